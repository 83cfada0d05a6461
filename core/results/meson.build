core_sources += files(
  'draw.c',
  'fill.c',
  'lines.c',
  'order.c',
  'paths.c',
  'svg.c',
)

kernel_sources += files('pen-kernels.c')
