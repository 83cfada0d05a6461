core_sources += files(
  'arcs.c',
  'chains.c',
  'circles.c',
  'corners.c',
  'curves.c',
  'cut.c',
  'graph.c',
  'junctions.c',
  'locate.c',
  'map.c',
  'marks.c',
  'regions.c',
  'smooth.c',
  'spots.c',
  'straights.c',
  'totals.c',
  'tree.c',
  'walls.c',
)

kernel_sources += files('fit-kernels.c', 'locate-kernels.c')
