core_sources += files(
  'arcs.c',
  'chains.c',
  'circles.c',
  'corners.c',
  'curves.c',
  'cut.c',
  'fit.c',
  'graph.c',
  'junctions.c',
  'locate.c',
  'map.c',
  'marks.c',
  'regions.c',
  'smooth.c',
  'straights.c',
  'totals.c',
  'tree.c',
  'walls.c',
)

kernel_sources += files('locate-kernels.c')
