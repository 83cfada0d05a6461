papers_support = declare_dependency(
  link_with: static_library('papers-support', 'labels.c', 'trial.c', dependencies: test_support),
  dependencies: test_support,
)

papers_tests = [
  'cases',
  'crack-numbers',
  'crack-options',
  'crack-plain',
  'dictionary',
  'discrete',
  'gradient',
  'measures',
  'pairwise',
  'ridges',
]
foreach name : papers_tests
  test(
    'papers-' + name,
    executable('test-papers-' + name, 'test-' + name + '.c', dependencies: papers_support),
    protocol: 'tap',
    suite: 'core',
    timeout: 1200,
  )
endforeach
