core_sources += files('calibration.c', 'field.c', 'gradient.c', 'relaxation.c', 'smoothing.c', 'stencils.c', 'thinning.c', 'tiles.c')
kernel_sources += files('gradient-kernels.c', 'relaxation-kernels.c', 'smoothing-kernels.c')
