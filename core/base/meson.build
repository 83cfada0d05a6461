core_sources += files(
  'bitmap.c',
  'hints-picture.c',
  'hints.c',
  'job.c',
  'picture.c',
  'thin.c',
)

kernel_sources += files('picture-kernels.c')
