# Every test prints TAP, so that each case is counted.
test_support = declare_dependency(
  link_with: static_library('test-support', 'support/check.c', 'support/canvas.c', dependencies: core),
  include_directories: 'support',
  dependencies: core,
)

pytest = find_program('pytest-3', 'pytest', required: false)
pytest_arguments = ['-p', 'no:cacheprovider', '-p', 'no:terminal', '-p', 'tap_report']
pytest_environment = {
  'PYTHONPATH': meson.current_source_dir() / 'support' + ':' + meson.project_source_root() / 'bench',
  'PYTHONDONTWRITEBYTECODE': '1',
  'EDGE_RELAX_BUILD': meson.project_build_root(),
}

subdir('core')
subdir('papers')
subdir('results')
subdir('quality')
subdir('cli')
subdir('gimp')
