# MinGW's C library has no timespec_get.
if host_machine.system() != 'windows'
  executable('redraw', 'redraw.c', dependencies: core)
  executable('strokes', 'strokes.c', dependencies: core)
endif
if host_machine.system() == 'linux'
  executable('limits', 'limits.c', dependencies: core)
  executable('threads', 'threads.c', dependencies: core, link_args: '-Wl,--wrap=er_parallel')
endif
