core_sources += files(
  'clip.c',
  'draw.c',
  'fill.c',
  'lines.c',
  'order.c',
  'paths.c',
  'pen.c',
  'reduce.c',
  'svg.c',
)

kernel_sources += files('pen-kernels.c', 'reduce-kernels.c')
