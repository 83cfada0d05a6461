core_sources += files('linking.c', 'ridges.c')
kernel_sources += files('ridges-kernels.c')
