core_sources += files('conditionals.c', 'contrast.c', 'crack.c')
kernel_sources += files('contrast-kernels.c', 'crack-kernels.c')
