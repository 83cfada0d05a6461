core_sources += files('methods.c')

subdir('centre-lines')
subdir('choosing')
subdir('contours')
subdir('correction')
subdir('palette')
subdir('papers')
