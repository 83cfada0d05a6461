/* The rules that update the probabilities of the five labels. */
#ifndef ER_RULES_H
#define ER_RULES_H

#include "labellings.h"
#include "methods/papers/base/relaxation.h"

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
    float arrow_gain;                                 /* see er_arrow_gain() */
} ErDictionaryRule;

/* In the order of the choices of `pairwise-rule`. */
typedef enum { ER_ROSENFELD, ER_PELEG, ER_BERTHOD_FAUGERAS, ER_PAIRWISE_FORMULAS } ErPairwiseFormula;

/* Opposite neighbours have the same compatibilities, so the four places before the centre stand for all.
 * A neighbour's P(none) is 1 less its arrows', which folds its compatibility into the others. */
typedef struct {
    float with_none[ER_CENTRE][ER_LABELS];
    float weights[ER_CENTRE][ER_ARROWS][ER_LABELS]; /* less that with no edge */
    float constant[ER_LABELS];                      /* 1, and all eight neighbours' with no edge */
} ErPairwiseRule;

/* Of a label at the centre with another at a place. */
double er_compatibility(const ErDictionary *dictionary, ErPairwiseFormula formula, int label, int place, int other);

typedef struct {
    ErStep dictionary;                     /* by an ErDictionaryRule */
    ErStep pairwise[ER_PAIRWISE_FORMULAS]; /* by an ErPairwiseRule */
} ErRuleKernels;

ER_DECLARE_KERNELS(ErRuleKernels, er_rule_kernels);

#endif
