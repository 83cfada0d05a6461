/* Starting libvips, and its errors. */
#ifndef CLI_LIBVIPS_H
#define CLI_LIBVIPS_H

#include <vips/vips.h>

/* The inputs' names tell whether its add-on modules are worth their time to load; NULL loads them. */
gboolean start_libvips(char **inputs, int threads, GError **error);

/* Sets the error to libvips' first message and returns FALSE. All threads share that message. */
gboolean fail_in_libvips(GError **error, const char *what);

/* Replaces an image with what a call makes of it, and gives FALSE if the call failed:
 *     STEP(&image, vips_invert(image, &next, NULL)) */
gboolean libvips_step(VipsImage **image, VipsImage **next, int failed);
#define STEP(image, call) libvips_step(image, &next, call)

#endif
