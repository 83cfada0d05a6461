/* Brings samples of any type and range to the three that the core takes. */
#ifndef CLI_LEVELS_H
#define CLI_LEVELS_H

#include "libvips.h"

/* Whether only the samples can tell where white is, as with floats and 32-bit counts. */
gboolean has_open_range(VipsImage *image);
/* Gives 8 or 16 bits at full range, or floats whose white is 1. An image with an open range must be in memory. */
gboolean scale_levels(VipsImage **image);

#endif
