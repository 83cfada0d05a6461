/* Iterates a rule that gives each pixel new probabilities from those of its 3x3 window. */
#ifndef ER_RELAXATION_H
#define ER_RELAXATION_H

#include "field.h"

/* A rule works on rows of ER_SPAN pixels at most, in whole blocks. A margin lies before and after them. */
enum { ER_BLOCK = 16, ER_SPAN = 64 * ER_BLOCK, ER_ROW_MARGIN = 2 * ER_BLOCK, ER_ROW = ER_SPAN + 2 * ER_ROW_MARGIN };

typedef struct {
    ErLevel p[ER_SIDES][ER_ROW];
} ErStateRow;

/* What stays the same through the iterations. */
typedef struct {
    int16_t sign[ER_SIDES][ER_ROW]; /* of the contrast: 1, -1 or 0 */
    int16_t traits[ER_SIDES][ER_TRAITS][ER_ROW];
} ErFixedRow;

/* The row above, the row itself and the row below. */
typedef struct {
    const ErStateRow *state[3];
    const ErFixedRow *fixed[3];
} ErRows;

/* The first columns of the blocks that can change. */
typedef struct {
    int count;
    int starts[ER_SPAN / ER_BLOCK];
} ErBlocks;

enum { ER_MOST_DEPTH = 20 };

typedef void (*ErStep)(const void *constants, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out);

typedef struct {
    ErStep step;
    const void *constants;
    int depth;    /* the most iterations in one pass, up to ER_MOST_DEPTH; a slow rule takes fewer, for cancelling */
    int restart;  /* the iteration after which p becomes max(initial, p); 0 for none */
    int restless; /* how many iterations change so much that looking for settled blocks does not pay */
} ErRule;

/* Makes an ErField from the stages' ErContrasts, by the options' iterations and tolerance. */
ErStatus er_relax_field(const ErStages *stages, const ErRule *rule, ErJob *job, ErHistory *history, void **field);

/* Makes it as it is before the first iteration. */
ErStatus er_start_field(const ErStages *stages, ErJob *job, double share, ErHistory *history, void **field);

/* ErMeasures in fixed point, so that the order of summing does not matter. */
enum { ER_ENTROPY, ER_INCONSISTENCY, ER_DRIFT, ER_MEASURES };
#define ER_TALLY_ONE 1073741824.0f

typedef struct {
    _Atomic int64_t sums[ER_MEASURES];
} ErTally;

void er_add_to_tally(ErTally *tally, const int64_t *sums);
/* Moves an iteration's tally into the history; returns whether its inconsistency is within the tolerance. */
bool er_record_tally(const ErStages *stages, ErTally *tally, int iteration, ErHistory *history);

typedef struct {
    void (*decode)(const ErCode *codes, int count, int16_t *sign, ErLevel *p);
    /* With `keep`, p becomes the more probable of itself and the level. */
    void (*load)(const ErLevel *levels, int count, bool keep, ErLevel *p);
    /* Bit n tells that block n has changed, or a pixel beside it. */
    uint64_t (*changes)(const ErStateRow *before, const ErStateRow *after, const ErBlocks *blocks);
    void (*tally)(const ErLevel *levels, const ErLevel *previous, const ErCode *initial, int count, int64_t *sums);
} ErRelaxationKernels;

ER_DECLARE_KERNELS(ErRelaxationKernels, er_relaxation_kernels);

#endif
