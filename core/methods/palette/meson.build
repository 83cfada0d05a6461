core_sources += files('census.c', 'choose.c', 'palette.c', 'place.c', 'tidy.c', 'unmix.c', 'window.c')
kernel_sources += files('unmix-kernels.c')
