executable('redraw', 'redraw.c', dependencies: core)
executable('strokes', 'strokes.c', dependencies: core)
if host_machine.system() == 'linux'
  executable('limits', 'limits.c', dependencies: core)
  executable('threads', 'threads.c', dependencies: core, link_args: '-Wl,--wrap=er_parallel')
endif
