vips = dependency('vips', version: '>= 8.14', required: get_option('cli'), disabler: true)

command = executable('edge-relax', 'main.c', dependencies: [common, vips], install: true)
