/* Random pictures and settings, and a digest of everything that a detector gives. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "canvas.h"

/* Shapes on a plain ground, under noise or none. */
Canvas random_artwork(int width, int height, int channels, Random *random);
/* Shapes with texture at every size. */
Canvas random_photograph(int width, int height, Random *random);
/* Just large enough that `contours` sees it both reduced and closely. */
Canvas large_print(void);
/* The head from tests/quality/photographs/astronaut.jpg, 64 pixels square. On a grey canvas, `step` is the way from one
 * of those pixels to the next. */
void paste_portrait(const Canvas *canvas, ErPoint middle, ErPoint step);
Canvas portrait(int zoom);

ErSettings line_art_settings(void);
ErSettings random_settings(int method, Random *random);

/* A hard stroke (x, y, x, y and radius) on an RGB or RGBA canvas; ER_NO_HINT erases. Each gives an area that holds it.
 */
ErRect paint_hint(Canvas *hints, ErHint hint, const double *stroke);
ErRect paint_random_hint(Canvas *hints, Random *random);

/* Detects, makes the settings' result, and hashes that and the probabilities. */
ErStatus digest_of(ErDetector *detector, const ErImage *image, const ErSettings *settings, const ErControl *control,
                   uint64_t *digest);
uint64_t fresh_digest(const ErImage *image, const ErSettings *settings, const ErControl *control);

/* Adds some bytes to a uint64_t digest. It is an ErWrite. */
bool hash_text(void *digest, const char *text, size_t length);

#endif
