/* The picture that --hints names. */
#ifndef CLI_HINTS_H
#define CLI_HINTS_H

#include "load.h"

typedef struct {
    const char *path; /* NULL if there are no hints */
    Input input;
    Picture picture;
} Hints;

/* Reads the picture once, for all the inputs. The path may be NULL. */
gboolean hints_open(Hints *hints, const char *path, const ErSettings *settings, GError **error);
/* Refuses them for a picture of another size. */
gboolean hints_check_size(const Hints *hints, const ErImage *image, GError **error);
/* NULL if there are none. */
const ErImage *hints_pixels(const Hints *hints);
void hints_close(Hints *hints);

#endif
