core_sources += files(
  'clip.c',
  'cutout/cells.c',
  'cutout/choose.c',
  'cutout/chooser.c',
  'cutout/cutout.c',
  'cutout/drop.c',
  'cutout/inking.c',
  'cutout/mask.c',
  'cutout/matte.c',
  'cutout/outline.c',
  'cutout/patches.c',
  'cutout/posts.c',
  'cutout/rim.c',
  'cutout/selection.c',
  'cutout/spread.c',
  'draw.c',
  'fill.c',
  'flats.c',
  'lines.c',
  'order.c',
  'paths.c',
  'pen.c',
  'reduce.c',
  'svg.c',
)

kernel_sources += files('cutout/matting-kernels.c', 'pen-kernels.c', 'reduce-kernels.c')

subdir('art')
