core_sources += files(
  'arcs.c',
  'bridges.c',
  'centre-lines.c',
  'corrections.c',
  'dams.c',
  'grain.c',
  'holes.c',
  'ink.c',
  'paper.c',
  'relax.c',
  'seal-proposals.c',
  'seals.c',
  'sections.c',
  'skeleton.c',
  'solids.c',
  'strokes.c',
)
kernel_sources += files('ink-kernels.c')
