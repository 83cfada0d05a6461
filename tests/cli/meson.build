# Compiled here so that the linters see them.
static_library('fuzz-texts', 'fuzz-texts.c', include_directories: '../../cli', dependencies: common)
executable('library-example', '../../docs/library-example.c', dependencies: core)

foreach name, needs : {
  'batches': {},
  'faults': {},
  'files': {},
  'highlights': {},
  'hints': {},
  'manuals': {},
  'pages': {},
  'replacing': {},
  'resolution': {},
  'skipping': {},
  'usage': {},
  'vectors': {'rsvg-convert': find_program('rsvg-convert', required: false).found()},
  'operation': has_operation,
  'in_gimp': has_operation + has_gimp,
  'filter_presets': has_operation + has_gimp,
  'install': has_operation + has_gimp,
  'filter_dialog': has_operation + has_gimp + has_display,
}
  python_suites += {'name': name, 'suite': 'cli', 'files': files(f'test_@name@.py'), 'needs': has_command + needs}
endforeach
