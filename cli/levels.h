/* Brings samples of any type and range to the three that the core takes. */
#ifndef CLI_LEVELS_H
#define CLI_LEVELS_H

#include "libvips.h"

/* Whether only the samples can tell where white is, as with floats and 32-bit counts. */
gboolean has_open_range(VipsImage *image);
/* Whether they are 8 or 16 bits, with white at the top. */
gboolean has_full_range(VipsImage *image);
/* Gives 8 or 16 bits at full range, or floats from 0 to 1. An image with an open range must be in memory. */
gboolean scale_levels(VipsImage **image);

#endif
