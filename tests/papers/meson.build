papers_support = declare_dependency(
  link_with: static_library('papers-support', 'trial.c', dependencies: test_support),
  dependencies: test_support,
)

foreach name : ['arrows', 'cases', 'crack-numbers', 'crack-options', 'crack-plain', 'gradient', 'measures', 'ridges']
  test(
    'papers-' + name,
    executable('test-papers-' + name, 'test-' + name + '.c', dependencies: papers_support),
    protocol: 'tap',
    suite: 'core',
    timeout: 600,
  )
endforeach
