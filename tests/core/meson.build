portrait = custom_target(input: 'portrait.pgm', output: 'portrait.c', command: [embed, 'portrait_file', '@INPUT@', '@OUTPUT@'])
samples = static_library('samples', 'samples.c', portrait, dependencies: test_support)

core_tests = {'job': [], 'sort': [], 'settings': [], 'chosen': [], 'properties': [], 'network': [], 'tracing': [], 'renewing': [], 'contours': [], 'hints': [], 'faces': []}
allocator_wrappers = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free'
if cc.has_link_argument(allocator_wrappers)
  core_tests += {'faults': allocator_wrappers}
  # Its pictures are too large for an emulator or a sanitizer.
  if host_machine.system() == 'linux' and not meson.is_cross_build() and get_option('b_sanitize') == 'none'
    core_tests += {'limits': allocator_wrappers}
  endif
endif

# A few cases on large pictures would take minutes under an emulator or a sanitizer.
slowness = [
  '-DEMULATED=@0@'.format(meson.is_cross_build().to_int()),
  '-DSLOWED=@0@'.format((meson.is_cross_build() or get_option('b_sanitize') != 'none').to_int()),
]

foreach name, link_arguments : core_tests
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    c_args: slowness,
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
