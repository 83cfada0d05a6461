core_sources += files(
  'calming.c',
  'candidates.c',
  'closing.c',
  'colours.c',
  'contours.c',
  'corrections.c',
  'cracks.c',
  'enlarge.c',
  'evidence.c',
  'faces.c',
  'graph.c',
  'placing.c',
  'relax.c',
  'sight.c',
  'texture.c',
  'tracing.c',
)
kernel_sources += files('candidates-kernels.c', 'colours-kernels.c', 'cracks-kernels.c', 'relax-kernels.c', 'steps-kernels.c')
