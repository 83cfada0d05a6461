/* Brings any colour model and profile to grey or sRGB, with or without alpha. */
#ifndef CLI_COLOUR_H
#define CLI_COLOUR_H

#include "libvips.h"

/* Takes what scale_levels() gives. As in GIMP, samples with no profile are sRGB already, floats too. */
gboolean convert_to_srgb(VipsImage **image);

#endif
