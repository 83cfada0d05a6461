core_sources += files('contrast.c', 'crack.c', 'field.c', 'relaxation.c')
kernel_sources += files('contrast-kernels.c', 'crack-kernels.c', 'relaxation-kernels.c')
