core_sources += files(
  'bezier.c',
  'bitmap.c',
  'blur.c',
  'chamfer.c',
  'hints-picture.c',
  'hints.c',
  'job.c',
  'noise.c',
  'picture.c',
  'sort.c',
  'thin.c',
  'widen.c',
)

kernel_sources += files('blur-kernels.c', 'picture-kernels.c', 'thin-kernels.c')
