embed = executable('embed', 'embed.c', native: true)
foreach name : ['overview', 'close-up', 'face-finder', 'landmarks', 'subject', 'eyes']
  core_sources += custom_target(
    input: name + '.weights',
    output: name + '-weights.c',
    command: [embed, 'er_@0@_weights'.format(name.underscorify()), '@INPUT@', '@OUTPUT@'],
  )
endforeach

core_sources += files('colours.c', 'network.c')
kernel_sources += files('colours-kernels.c', 'features-kernels.c', 'layer-kernels.c')
