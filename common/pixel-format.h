/* The core's pixels and colours, for the front ends that have GEGL. */
#ifndef COMMON_PIXEL_FORMAT_H
#define COMMON_PIXEL_FORMAT_H

#include "edge-relax.h"

#include <gegl.h>

/* The format of the core's samples: perceptual sRGB. */
static inline const Babl *pixel_format(int channels, ErDepth depth)
{
    static const char *const models[] = {"Y'", "Y'A", "R'G'B'", "R'G'B'A"};
    static const char *const types[] = {[ER_U8] = "u8", [ER_U16] = "u16", [ER_FLOAT] = "float"};
    g_autofree char *name = g_strjoin(" ", models[channels - 1], types[depth], NULL);
    return babl_format(name);
}

/* These two convert between a GeglColor and 0xRRGGBB. Asking for bytes would cost babl 30 ms of searching. */
static inline double value_of_colour(GObject *colour)
{
    float samples[4] = {0};
    if (colour)
        gegl_color_get_pixel(GEGL_COLOR(colour), pixel_format(4, ER_FLOAT), samples);
    int value = 0;
    for (int c = 0; c < 3; c++)
        value = value << 8 | (samples[c] > 0 ? (int)(MIN(samples[c], 1) * 255 + 0.5f) : 0);
    return value;
}

static inline GObject *colour_of_value(double value)
{
    g_autofree char *text = g_strdup_printf("#%06x", (unsigned)value);
    return G_OBJECT(gegl_color_new(text));
}

#endif
