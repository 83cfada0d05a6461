/* Iterates a rule that gives each pixel new probabilities from those of its 3x3 window. */
#ifndef ER_RELAXATION_H
#define ER_RELAXATION_H

#include "field.h"

/* A rule works on rows of ER_SPAN pixels at most, in whole blocks. A margin lies before and after them. */
enum { ER_BLOCK = 16, ER_SPAN = 640, ER_MARGIN = ER_BLOCK, ER_ROW = ER_SPAN + 2 * ER_MARGIN };

typedef struct {
    float p[ER_SIDES][ER_ROW];
} ErStateRow;

/* What stays the same through the iterations. */
typedef struct {
    float sign[ER_SIDES][ER_ROW]; /* 1, -1, or without contrast NaN, which equals no sign */
    float traits[ER_SIDES][ER_TRAITS][ER_ROW];
    ErStateRow initial;
} ErFixedRow;

/* The row above, the row itself and the row below. */
typedef struct {
    const ErStateRow *state[3];
    const ErFixedRow *fixed[3];
} ErRows;

/* Writes columns `first` to `end` - 1, through er_snap(). */
typedef void (*ErStep)(const void *constants, const ErRows *rows, int first, int end, ErStateRow *out);

typedef struct {
    ErStep step;
    const void *constants;
    int restart; /* the iteration after which p becomes max(initial, p); 0 for none */
} ErRule;

/* Makes an ErField from the stages' ErEvidence, by the options' iterations and tolerance. */
ErStatus er_relax_field(const ErStages *stages, const ErRule *rule, ErJob *job, ErHistory *history, void **field);

/* ErMeasures in fixed point, so that the order of summing does not matter. */
enum { ER_ENTROPY, ER_INCONSISTENCY, ER_DRIFT, ER_MEASURES };
#define ER_TALLY_ONE 1073741824.0f

typedef struct {
    void (*decode)(const int16_t *codes, int count, float *sign, float *p);
    /* With `keep`, p becomes the greater of itself and the level. */
    void (*load)(const uint16_t *levels, int count, bool keep, float *p);
    void (*store)(const float *p, int count, uint16_t *levels);
    void (*tally)(const float *p, const float *previous, const float *initial, int count, int64_t *sums);
} ErRelaxationKernels;

ER_DECLARE_KERNELS(ErRelaxationKernels, er_relaxation_kernels);

#endif
