project(
  'edge-relax',
  'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')

# Every CPU level must give the same bits, so nothing is fused or reordered. The last three
# flags change no value: they let square roots, comparisons and marked loops vectorise.
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wvla', '-Wno-pass-failed'),
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math', '-fopenmp-simd'),
  '-DER_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

subdir('core')
subdir('common')
subdir('cli')
subdir('plug-in')
subdir('gegl')
subdir('po')
subdir('tests')
subdir('bench')
