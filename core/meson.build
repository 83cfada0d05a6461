core_include = include_directories('.')
openmp = dependency('openmp', required: get_option('openmp'))
core_dependencies = [cc.find_library('m', required: false), openmp]
# The GIMP that gimp.org builds for Windows has none of GCC's runtime DLLs, so their code is linked in.
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  runtime = (openmp.found() ? '-lgomp,' : '') + '-lgcc_eh,-lwinpthread'
  core_dependencies += declare_dependency(link_args: ['-static-libgcc', f'-Wl,-Bstatic,@runtime@,-Bdynamic'])
endif

core_sources = files('detector.c', 'edges.c', 'parameters.c')
# Compiled once for each CPU level; see base/kernels.h.
kernel_sources = []

# Each of these includes only those before it.
subdir('base')
subdir('network')
subdir('faces')
subdir('map')
subdir('methods')
subdir('results')

core_arguments = []
levels = {}
if host_machine.cpu_family() == 'x86_64'
  core_arguments += '-DER_X86_LEVELS'
  # job.c asks the processor for the same features.
  avx2 = ['-mavx2', '-mbmi', '-mbmi2']
  # GCC cannot align Windows' stack to 32 bytes, so its spills must not assume that.
  if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
    avx2 += '-Wa,-muse-unaligned-vector-move'
  endif
  avx512 = avx2 + ['-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi', '-mavx512vnni', '-mprefer-vector-width=512']
  levels = {'avx2': avx2, 'avx512': avx512}
elif host_machine.cpu_family() == 'aarch64' and host_machine.system() == 'linux'
  # On macOS the dot product is part of the baseline.
  core_arguments += '-DER_ARM_LEVELS'
  levels = {'dotprod': ['-march=armv8.2-a+dotprod']}
endif

vector_kernels = []
foreach level, level_arguments : levels
  vector_kernels += static_library(
    'kernels-' + level,
    kernel_sources,
    c_args: core_arguments + level_arguments + ['-DER_LEVEL=' + level],
    dependencies: core_dependencies,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

core_library = static_library(
  'edge-relax',
  core_sources + kernel_sources,
  c_args: core_arguments,
  link_whole: vector_kernels,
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
