# Compiled here so that the linters see them. docs/command.md says how to run the fuzzer.
static_library('fuzz-texts', 'fuzz-texts.c', include_directories: '../../cli', dependencies: common)
executable('library-example', '../../docs/library-example.c', dependencies: core)

names = []
if command.found()
  names += ['batches', 'faults', 'files', 'manuals', 'usage']
  names += operation.found() ? ['operation'] : []
  names += operation.found() and plug_in.found() ? ['filter_dialog', 'in_gimp', 'install'] : []
endif

harness = meson.project_source_root() / 'tests' / 'gimp'
foreach name : pytest.found() ? names : []
  test(
    name,
    pytest,
    args: [pytest_arguments, files(f'test_@name@.py')],
    env: pytest_environment + {'PYTHONPATH': pytest_environment['PYTHONPATH'] + ':' + harness},
    protocol: 'tap',
    suite: 'cli',
    timeout: 1800,
  )
endforeach
