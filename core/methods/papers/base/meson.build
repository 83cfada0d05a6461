core_sources += files('calibration.c', 'field.c', 'gradient.c', 'relaxation.c', 'stencils.c', 'thinning.c')
kernel_sources += files('gradient-kernels.c', 'relaxation-kernels.c')
