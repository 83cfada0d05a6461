glib = dependency('glib-2.0', version: '>= 2.70', required: false, disabler: true)
common_dependencies = [core, glib, dependency('intl', required: false)]
common_sources = files('memory-check.c', 'presets.c', 'ready-presets.c', 'values.c')

common = declare_dependency(
  link_with: static_library(
    'common',
    common_sources,
    dependencies: common_dependencies,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: '.',
  dependencies: common_dependencies,
)

install_data('../data/org.gimp.GIMP.Plugin.EdgeRelax.metainfo.xml', install_dir: get_option('datadir') / 'metainfo')
