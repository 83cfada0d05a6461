test(
  'tone-curve',
  executable('test-highlights', 'test-highlights.c', dependencies: test_support),
  protocol: 'tap',
  suite: 'core',
  timeout: 300,
)
