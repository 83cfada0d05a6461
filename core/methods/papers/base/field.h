/* What the papers' relaxations work on: two probabilities to a pixel, for the contrast to its right and below it.
 * They are cracks in the 1980 method, and an upright and a level arrow in Hancock and Kittler's. */
#ifndef ER_FIELD_H
#define ER_FIELD_H

#include "methods/method.h"

enum { ER_RIGHT, ER_BELOW, ER_SIDES };

/* A probability times ER_CERTAIN. The scale is negative because 16 bits hold -32768 and not 32768: so 0 and 1 are
 * both exact, and a product is one instruction for sixteen pixels. */
typedef int16_t ErLevel;
enum { ER_CERTAIN = -32768 };

/* Rounded a * b / 32768. Of two levels it gives minus a level; the one overflow, 1 * 1, wraps back in a sum. */
ER_INLINE int16_t er_product(int16_t a, int16_t b)
{
    return (int16_t)((((a * b) >> 14) + 1) >> 1);
}

ER_INLINE ErLevel er_level(float probability)
{
    return (ErLevel)(int32_t)(probability * ER_CERTAIN - 0.5f);
}

ER_INLINE float er_probability(ErLevel level)
{
    return (float)level / ER_CERTAIN;
}

/* To the readers' scale, of 65535. */
ER_INLINE uint16_t er_widen(ErLevel level)
{
    return level == ER_CERTAIN ? 65535 : (uint16_t)(-2 * level);
}

/* An initial probability in steps of 2^-14, plus one, times the sign of its contrast. */
typedef int16_t ErCode;

ER_INLINE ErCode er_encode(float contrast, float probability)
{
    float size = probability * 16384 + 1.5f;
    return (ErCode)(int32_t)(contrast > 0 ? size : contrast < 0 ? -size : 0);
}

ER_INLINE ErLevel er_decode(ErCode code)
{
    int16_t size = (int16_t)(code < 0 ? -code : code);
    return (ErLevel)(2 - 2 * ER_MAX(size, 1));
}

/* What a crack knows of the gradient that it lies in. */
enum { ER_WIDTH, ER_DARK_SIDE, ER_LIGHT_SIDE, ER_TRAITS };

typedef struct {
    int width, height;
    ErCode *codes[ER_SIDES];
    uint8_t *traits[ER_SIDES][ER_TRAITS]; /* NULL unless the rule reads them */
} ErContrasts;

typedef struct {
    ErLevel *levels[ER_SIDES];
} ErField;

/* These two store what they have made even if they fail. */
ErStatus er_contrasts_new(const ErPicture *picture, bool traits, void **evidence);
ErStatus er_field_new(const ErContrasts *evidence, void **field);
void er_contrasts_free(void *evidence);
void er_field_free(void *field);

static inline const ErLevel *er_levels_at(const ErStages *stages, int side, int x, int y)
{
    return ((const ErField *)stages->edges)->levels[side] + (size_t)y * stages->picture->width + x;
}

#endif
