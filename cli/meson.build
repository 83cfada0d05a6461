vips = dependency('vips', version: '>= 8.15', required: get_option('cli'), disabler: true)

self_description = static_library('self-description', 'formats.c', 'help.c', 'options.c', dependencies: [common, vips])

command = executable(
  'edge-relax',
  files(
    'batch.c',
    'colour.c',
    'levels.c',
    'libvips.c',
    'load.c',
    'main.c',
    'output-file.c',
    'plan.c',
    'pnm.c',
    'recipe.c',
    'report.c',
    'save.c',
  ),
  c_args: '-D_GNU_SOURCE',
  link_with: self_description,
  dependencies: [common, vips],
  install: true,
)

if meson.can_run_host_binaries()
  manuals = executable('manuals', 'manuals.c', link_with: self_description, dependencies: common)
  custom_target(
    output: 'edge-relax.1',
    command: [manuals, 'man', '@OUTPUT@'],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  custom_target(
    output: 'edge-relax.bash',
    command: [manuals, 'completion', '@OUTPUT@'],
    install: true,
    install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  )
  run_target('update-reference', command: [manuals, 'reference', meson.project_source_root() / 'docs' / 'parameters.md'])
endif
