core_sources += files(
  'chains.c',
  'corners.c',
  'curves.c',
  'fit.c',
  'graph.c',
  'junctions.c',
  'locate.c',
  'marks.c',
  'regions.c',
  'smooth.c',
  'walls.c',
)

kernel_sources += files('locate-kernels.c')
