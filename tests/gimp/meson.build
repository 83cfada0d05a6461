# Each group shares one GIMP.
foreach name, group : {
  'procedure': [
    files('test_results.py', 'test_sources.py', 'test_drawn_layers.py', 'test_cut_out.py', 'test_flats.py', 'test_faults.py', 'test_hints.py', 'test_scripting.py', 'test_repeat.py'),
    {},
  ],
  'translations': [files('test_translations.py'), has_messages],
  'dialog': [files('windowed/test_dialog.py', 'windowed/test_preview.py', 'windowed/test_brushes.py', 'windowed/test_again.py'), has_display],
}
  python_suites += {'name': name, 'suite': 'gimp', 'files': group[0], 'needs': has_gimp + group[1]}
endforeach
