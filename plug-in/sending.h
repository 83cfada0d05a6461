/* Sends pixels to a new drawable. GIMP takes them a tile at a time, so meanwhile another thread makes the next. */
#ifndef PLUG_IN_SENDING_H
#define PLUG_IN_SENDING_H

#include <gegl.h>

/* Writes rows without padding. It must not call libgimp. */
typedef void (*MakeTile)(const void *user, GeglRectangle tile, const Babl *format, void *out);

/* The buffer must hold zeros, as tiles of nothing else are not sent. */
void send_pixels(GeglBuffer *buffer, GeglRectangle area, MakeTile make, const void *user);

#endif
