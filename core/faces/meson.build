core_sources += files('faces.c', 'features.c', 'finder.c', 'glance.c', 'landmarks.c', 'spline.c', 'zones.c')
