core_sources += files(
  'clip.c',
  'cutout/cells.c',
  'cutout/cutout.c',
  'cutout/drop-regions.c',
  'cutout/matte.c',
  'cutout/outline.c',
  'cutout/posts.c',
  'cutout/rim.c',
  'cutout/selection.c',
  'draw.c',
  'fill.c',
  'flats.c',
  'graze.c',
  'inks.c',
  'limit.c',
  'lines.c',
  'memory.c',
  'mosaic.c',
  'nesting.c',
  'offset.c',
  'order.c',
  'paths.c',
  'pen.c',
  'probability.c',
  'reduce.c',
  'shapes.c',
  'svg.c',
  'vectors.c',
)

kernel_sources += files('cutout/matting-kernels.c', 'dilate-kernels.c', 'pen-kernels.c', 'reduce-kernels.c')

subdir('art')
