core_sources += files('annealing.c', 'arrows.c', 'congruency.c', 'dictionary.c', 'discrete.c', 'labellings.c', 'pairwise.c')
kernel_sources += files('arrows-kernels.c', 'rules-kernels.c')
