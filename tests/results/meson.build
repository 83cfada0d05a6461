results_support = declare_dependency(
  link_with: static_library('results-support', 'inked.c', 'traced.c', dependencies: test_support),
  dependencies: test_support,
)

foreach name : ['centre-lines', 'cutouts', 'drawing', 'gaps', 'ink-kernels', 'lines', 'map', 'offset', 'palette', 'paths', 'regions', 'shading', 'strokes', 'svg', 'vectors']
  test(
    'results-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: results_support),
    protocol: 'tap',
    suite: 'core',
    timeout: 1200,
  )
endforeach
