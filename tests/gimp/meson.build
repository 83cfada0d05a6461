if not (pytest.found() and find_program('gimp-console', required: false).found() and find_program('msgfmt', required: false).found())
  subdir_done()
endif

# Each group shares one GIMP.
gimp_tests = {
  'procedure': ['test_results.py', 'test_sources.py', 'test_faults.py', 'test_scripting.py'],
  'translations': ['test_translations.py'],
}
if find_program('Xvfb', required: false).found() and find_program('xdotool', required: false).found()
  gimp_tests += {'dialog': ['windowed/test_dialog.py', 'windowed/test_preview.py']}
endif

foreach name, sources : gimp_tests
  test(
    name,
    pytest,
    args: pytest_arguments + files(sources),
    env: pytest_environment,
    depends: [plug_in, translations[0], is_disabler(command) ? [] : command],
    protocol: 'tap',
    suite: 'gimp',
    timeout: 1800,
  )
endforeach
