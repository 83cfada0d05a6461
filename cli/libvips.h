/* Starting libvips, and its errors. */
#ifndef CLI_LIBVIPS_H
#define CLI_LIBVIPS_H

#include <vips/vips.h>

gboolean start_libvips(int threads, GError **error);
/* Adds the loaders of HEIF and JPEG XL, where libvips has them as modules. */
void load_libvips_modules(void);

/* Sets the error to libvips' first message and returns FALSE. All threads share that message. */
gboolean fail_in_libvips(GError **error, const char *what);

/* Replaces an image with what a call makes of it, and gives FALSE if the call failed:
 *     STEP(&image, vips_invert(image, &next, NULL)) */
gboolean libvips_step(VipsImage **image, VipsImage **next, int failed);
#define STEP(image, call) libvips_step(image, &next, call)

/* Leaves an image that is in memory already as it is. */
gboolean copy_to_memory(VipsImage **image);

#endif
