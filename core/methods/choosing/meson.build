core_sources += files(
  'choose.c',
  'chooser.c',
  'drop.c',
  'inking.c',
  'mask.c',
  'patches.c',
  'spread.c',
  'subject.c',
)
