# Every test prints TAP, so that each case is counted.
test_support = declare_dependency(
  link_with: static_library('test-support', 'support/check.c', 'support/canvas.c', dependencies: core),
  include_directories: 'support',
  dependencies: core,
)

# The suites in Python: each has a name, a suite, files, and the things that it needs, by name.
python_suites = []

has_command = {'the command': command.found()}
has_operation = {'the GEGL operation': operation.found()}
has_gimp = {'the plug-in': plug_in.found(), 'GIMP': find_program('gimp-console', required: false).found()}
has_messages = {'gettext': find_program('msgfmt', required: false).found()}
has_display = {}
foreach program : ['Xvfb', 'xdotool']
  has_display += {program: find_program(program, required: false).found()}
endforeach

subdir('core')
subdir('picture')
subdir('papers')
subdir('results')
subdir('quality')
subdir('cli')
subdir('gimp')
subdir('cross')

pytest = find_program('pytest-3', 'pytest', required: false)
pytest_arguments = ['-p', 'no:cacheprovider', '-p', 'no:terminal', '-p', 'tap_report']
pytest_environment = environment({'PYTHONDONTWRITEBYTECODE': '1', 'EDGE_RELAX_BUILD': meson.project_build_root()})
foreach folder : ['tests/support', 'tests/gimp', 'bench']
  pytest_environment.prepend('PYTHONPATH', meson.project_source_root() / folder)
endforeach

front_ends = []
front_ends += command.found() ? [command] : []
front_ends += operation.found() ? [operation] : []
front_ends += plug_in.found() ? [plug_in] : []
front_ends += plug_in.found() and has_messages['gettext'] ? translations[0] : []

# A suite that cannot run is reported as skipped, with what it lacks.
foreach entry : python_suites
  lacking = []
  foreach name, found : entry['needs'] + {'pytest': pytest.found()}
    lacking += found ? [] : [name]
  endforeach
  skip = ['-c', 'print("1..0 # SKIP needs @0@")'.format(', '.join(lacking))]
  # These are the suites to repeat in another version of GIMP.
  in_gimp = 'GIMP' in entry['needs'] or 'the GEGL operation' in entry['needs'] ? ['in-gimp'] : []
  test(
    entry['name'],
    lacking == [] ? pytest : find_program('python3'),
    args: lacking == [] ? pytest_arguments + entry['files'] : skip,
    env: pytest_environment,
    depends: front_ends,
    protocol: 'tap',
    suite: [entry['suite']] + in_gimp,
    timeout: 1800,
  )
endforeach
