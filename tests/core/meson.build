samples = static_library('samples', 'samples.c', dependencies: test_support)

core_tests = {'job': [], 'settings': [], 'properties': [], 'contours': []}
allocator_wrappers = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free'
if cc.has_link_argument(allocator_wrappers)
  core_tests += {'faults': allocator_wrappers}
endif

foreach name, link_arguments : core_tests
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    dependencies: test_support,
    link_with: samples,
    link_args: link_arguments,
  )
  test(name, program, protocol: 'tap', suite: 'core', timeout: 1200)
endforeach

# docs/architecture.md says how to build and run it as a fuzzer.
fuzz_target = static_library('fuzz-target', 'fuzz.c', dependencies: test_support, link_with: samples)
if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  executable('fuzz', link_whole: fuzz_target, dependencies: test_support, link_args: '-fsanitize=fuzzer')
endif
