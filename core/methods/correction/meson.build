core_sources += files('black.c', 'correction.c', 'forest.c', 'joining.c', 'plane.c', 'snapping.c', 'trail.c')
