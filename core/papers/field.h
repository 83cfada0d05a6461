/* What the papers' relaxations work on: two probabilities to a pixel, for the contrast to its right and below it.
 * They are cracks in the 1980 method, and an upright and a level arrow in Hancock and Kittler's. */
#ifndef ER_FIELD_H
#define ER_FIELD_H

#include "method.h"

enum { ER_RIGHT, ER_BELOW, ER_SIDES };

/* Probabilities are kept in steps of 1 / ER_ONE, so that storing one loses nothing and none becomes denormal. */
enum { ER_ONE = 1 << 14 };

/* What a crack knows of the gradient that it lies in. */
enum { ER_WIDTH, ER_DARK_SIDE, ER_LIGHT_SIDE, ER_TRAITS };

typedef struct {
    int width, height;
    int16_t *codes[ER_SIDES];             /* see er_encode() */
    uint8_t *traits[ER_SIDES][ER_TRAITS]; /* NULL unless the rule reads them */
} ErEvidence;

typedef struct {
    uint16_t *levels[ER_SIDES];
} ErField;

ER_INLINE float er_snap(float probability)
{
    const float shift = (float)(3 << 22) / ER_ONE;
    float shifted = probability + shift;
    return shifted - shift;
}

/* The sign of the contrast, times one more than the probability's level. */
ER_INLINE int16_t er_encode(float contrast, float probability)
{
    float size = probability * ER_ONE + 1.5f;
    return (int16_t)(int32_t)(contrast > 0 ? size : contrast < 0 ? -size : 0);
}

ER_INLINE int er_level_of(int16_t code)
{
    int size = code < 0 ? -code : code;
    return ER_MAX(size - 1, 0);
}

/* From a level of ER_ONE to one of 65535. */
ER_INLINE uint16_t er_widen(uint16_t level)
{
    return level >= ER_ONE ? 65535 : (uint16_t)(level * (65536 / ER_ONE));
}

/* Whether an iteration's inconsistency, for each million pixels, is under the options' tolerance. */
static inline bool er_has_settled(const ErMeasures *measures, const ErEvidence *evidence, const ErOptions *options)
{
    return measures->inconsistency * 1e6 < options->settle * evidence->width * evidence->height;
}

/* Vectors that straddle two cache lines are slow, so a task asks for this much more scratch and aligns it. */
enum { ER_ALIGNMENT = 64 };

static inline void *er_align(void *scratch)
{
    return (char *)scratch + -(uintptr_t)scratch % ER_ALIGNMENT;
}

/* These two store what they have made even if they fail. */
ErStatus er_evidence_new(const ErPicture *picture, bool traits, void **evidence);
ErStatus er_field_new(const ErEvidence *evidence, void **field);
void er_evidence_free(void *evidence);
void er_field_free(void *field);

#endif
