/* Floats whose highlights go beyond 1, which libvips' own conversions would clip. */
#ifndef CLI_LIGHT_H
#define CLI_LIGHT_H

#include "libvips.h"

/* Turns linear RGB or XYZ, with premultiplied alpha or none, into sRGB. */
gboolean encode_light(VipsImage **image);
/* Converts grey or RGB, with or without alpha, from the embedded profile to sRGB. */
gboolean apply_profile_unclipped(VipsImage **image);

#endif
