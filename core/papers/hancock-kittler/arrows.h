/* Relaxation of Hancock and Kittler's five labels. The signs of a pixel's contrasts leave it two of the four arrows,
 * and no rule revives a label of probability zero, so an ErField holds them. */
#ifndef ER_ARROWS_H
#define ER_ARROWS_H

#include "labellings.h"
#include "papers/base/gradient.h"
#include "papers/base/relaxation.h"

typedef struct {
    ErContrasts *evidence;
    float variance, correlation; /* of the two contrasts where there is no edge */
    float sharpening;
    float diagonal; /* if the lesser contrast is this share of the greater, a crest in a row or in a column will do */
} ErNoiseModel;

/* Rules read three rows of one plane for each arrow. This is where they find a neighbour's arrow. */
static inline int er_arrow_offset(int place, int arrow)
{
    return (place / 3 * ER_ARROWS + arrow - 1) * ER_ROW + place % 3 - 1;
}

enum { ER_LONGEST_CHAIN = 4, ER_LARGEST_GROUP = 48, ER_NO_OFFSET = -2 };

/* For each entry, the offsets of its arrows around the centre. */
typedef struct {
    int count;
    int offsets[ER_LARGEST_GROUP + 1][ER_LONGEST_CHAIN]; /* ER_NO_OFFSET follows the last */
} ErEntryGroup;

typedef struct {
    ErEntryGroup groups[ER_LABELS][ER_LONGEST_CHAIN]; /* by the centre's label and the arrows around it, less one */
} ErDictionaryRule;

/* Opposite neighbours have the same compatibilities, so the four places before the centre stand for all. */
typedef struct {
    float constant[ER_LABELS];
    float weights[ER_CENTRE][ER_ARROWS][ER_LABELS];
} ErPairwiseRule;

/* The correlation, over the dictionary, of a label at the centre with another at a place. */
double er_compatibility(const ErDictionary *dictionary, int label, int place, int other);

typedef struct {
    ErUseGradient label; /* by an ErNoiseModel */
    ErStep dictionary, pairwise;
} ErArrowKernels;

ER_DECLARE_KERNELS(ErArrowKernels, er_arrow_kernels);

/* `thin` is for a rule that neither thins nor joins lines, whose evidence must do both. */
ErStatus er_gather_arrows(const ErStages *stages, bool thin, ErJob *job, void **evidence);
void er_read_arrows(const ErStages *stages, int x, int y, int count, uint16_t *out);

/* The members of an ErMethod that the three methods share. */
#define ER_ARROW_STAGES \
    .sensitivity_stage = ER_STAGE_EVIDENCE, .bytes_per_pixel = 12, .free_evidence = er_contrasts_free, \
    .free_edges = er_field_free, .read_pixels = er_read_arrows

#endif
