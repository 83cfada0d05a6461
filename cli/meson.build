vips = dependency('vips', version: '>= 8.15', required: get_option('cli'), disabler: true)
# Libraries that libvips itself is built on.
file_libraries = [vips]
foreach name, version : {'gdk-pixbuf-2.0': '2.40', 'lcms2': '2.9', 'libjpeg': '1.5', 'libtiff-4': '4.5', 'zlib': '1.2.9'}
  file_libraries += dependency(name, version: '>= ' + version, required: get_option('cli'), disabler: true)
endforeach
# A GLib that is linked into libvips has no such part of its own.
file_libraries += dependency('gmodule-no-export-2.0', required: false)
vips_prefix = vips.get_variable('prefix', default_value: '.')
vips_libdir = vips.get_variable('libdir', default_value: 'lib').replace(vips_prefix, '')

self_description = static_library('self-description', 'formats.c', 'help.c', 'options.c', dependencies: [common, vips])

command = executable(
  'edge-relax',
  files(
    'annotate.c',
    'batch.c',
    'colour.c',
    'hints.c',
    'input-names.c',
    'input.c',
    'interrupts.c',
    'levels.c',
    'libvips.c',
    'light.c',
    'load.c',
    'main.c',
    'mark.c',
    'output-file.c',
    'paths.c',
    'plan.c',
    'png-chunks.c',
    'readers/bmp.c',
    'readers/exr.c',
    'readers/general.c',
    'readers/jpeg.c',
    'readers/png.c',
    'readers/pnm-text.c',
    'readers/pnm.c',
    'readers/tiff.c',
    'recipe.c',
    'refused-types.c',
    'report.c',
    'save.c',
    'task.c',
  ),
  c_args: ['-D_GNU_SOURCE', '-DLIBDIR_IN_VIPS_PREFIX="' + vips_libdir + '"'],
  link_with: self_description,
  dependencies: [common, file_libraries],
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
