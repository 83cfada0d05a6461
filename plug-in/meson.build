gimp_ui = dependency('gimpui-3.0', required: get_option('plug-in'), disabler: true, include_type: 'system')
plug_in_folder = get_option('libdir') / 'gimp' / '3.0' / 'plug-ins' / 'edge-relax'

ui_sources = files(
  '../ui/automatic-number.c',
  '../ui/controls.c',
  '../ui/dialog.c',
  '../ui/frame.c',
  '../ui/mnemonics.c',
  '../ui/monitor.c',
  '../ui/outcome.c',
  '../ui/patch.c',
  '../ui/picking.c',
  '../ui/plot.c',
  '../ui/preset-menu.c',
  '../ui/preview-input.c',
  '../ui/preview.c',
  '../ui/procedure-config.c',
  '../ui/render.c',
  '../ui/sheet.c',
  '../ui/sidebar.c',
  '../ui/subject.c',
  '../ui/viewer.c',
  '../ui/worker.c',
)

plug_in = executable(
  'edge-relax',
  files('arguments.c', 'delivery.c', 'hints-layer.c', 'interactive.c', 'layers.c', 'main.c', 'paths.c', 'sending.c', 'source.c'),
  ui_sources,
  include_directories: '../ui',
  dependencies: [common, gimp_ui],
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_folder,
)
