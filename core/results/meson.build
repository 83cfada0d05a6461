core_sources += files(
  'bitmap.c',
  'chains.c',
  'corners.c',
  'curves.c',
  'draw.c',
  'fill.c',
  'fit.c',
  'graph.c',
  'junctions.c',
  'lines.c',
  'locate.c',
  'marks.c',
  'order.c',
  'paths.c',
  'regions.c',
  'smooth.c',
  'svg.c',
  'thin.c',
  'walls.c',
)

kernel_sources += files('locate-kernels.c', 'pen-kernels.c')
