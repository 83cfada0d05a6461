core_sources += files('arrows.c', 'congruency.c', 'dictionary.c', 'discrete.c', 'labellings.c', 'pairwise.c')
kernel_sources += files('arrows-kernels.c')
