gegl = dependency('gegl-0.4', version: '>= 0.4.50', required: get_option('gegl'), disabler: true, include_type: 'system')

operation = shared_module(
  'relax-edges',
  files('controls.c', 'operation.c', 'properties.c', 'render.c'),
  # GIMP shows the messages of GEGL's domain to the user.
  c_args: ['-DG_LOG_DOMAIN="GEGL"', '-DGETTEXT_PACKAGE="edge-relax"'],
  dependencies: [common, gegl, dependency('gmodule-2.0', required: get_option('gegl'), disabler: true)],
  gnu_symbol_visibility: 'hidden',
  name_prefix: '',
  install: true,
  install_dir: get_option('libdir') / 'gegl-0.4',
)
