/* For the front ends that have babl. */
#ifndef COMMON_PIXEL_FORMAT_H
#define COMMON_PIXEL_FORMAT_H

#include "edge-relax.h"

#include <babl/babl.h>
#include <glib.h>

/* The format of the core's samples: perceptual sRGB. */
static inline const Babl *pixel_format(int channels, ErDepth depth)
{
    static const char *const models[] = {"Y'", "Y'A", "R'G'B'", "R'G'B'A"};
    static const char *const types[] = {[ER_U8] = "u8", [ER_U16] = "u16", [ER_FLOAT] = "float"};
    g_autofree char *name = g_strjoin(" ", models[channels - 1], types[depth], NULL);
    return babl_format(name);
}

#endif
