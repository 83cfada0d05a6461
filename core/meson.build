core_include = include_directories('.')
core_dependencies = [cc.find_library('m', required: false), dependency('openmp', required: get_option('openmp'))]

core_sources = files('detector.c', 'job.c', 'methods.c', 'parameters.c', 'picture.c')
# Compiled once for each CPU level; see kernels.h.
kernel_sources = files('picture-kernels.c')

subdir('contours')
subdir('papers')
subdir('results')

core_arguments = []
avx2_kernels = []
if host_machine.cpu_family() == 'x86_64'
  core_arguments += '-DER_HAVE_AVX2'
  avx2_arguments = ['-mavx2', '-DER_LEVEL=avx2']
  # GCC cannot align Windows' stack to 32 bytes, so its spills must not assume that.
  if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
    avx2_arguments += '-Wa,-muse-unaligned-vector-move'
  endif
  avx2_kernels = static_library(
    'kernels-avx2',
    kernel_sources,
    c_args: core_arguments + avx2_arguments,
    dependencies: core_dependencies,
    gnu_symbol_visibility: 'hidden',
  )
endif

core_library = static_library(
  'edge-relax',
  core_sources + kernel_sources,
  c_args: core_arguments,
  link_whole: avx2_kernels,
  dependencies: core_dependencies,
  gnu_symbol_visibility: 'hidden',
  install: true,
)
core = declare_dependency(
  link_with: core_library,
  include_directories: core_include,
  compile_args: core_arguments,
  dependencies: core_dependencies,
)

install_headers('edge-relax.h')
import('pkgconfig').generate(core_library, description: 'Edge detection by relaxation')
