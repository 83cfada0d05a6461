/* How well a window of hard labels matches the dictionary, when each label is wrong with some probability. */
#ifndef ER_CONGRUENCY_H
#define ER_CONGRUENCY_H

#include "labellings.h"

#include <stdatomic.h>

/* A window is a number of nine digits in base 5, its first pixel lowest. */
enum { ER_ROW_LABELLINGS = 125, ER_WINDOW_LABELLINGS = 125 * 125 * 125 };

/* Logarithms are kept in steps of 1 / ER_LOG_ONE, so that their sums are exact. */
enum { ER_LOG_ONE = 256 };

typedef struct {
    /* a^K, where K counts the labels of one row that differ from an entry's; 0 past the last entry. */
    float likeness[3][ER_ROW_LABELLINGS][ER_MOST_ENTRIES];
    /* Filled as windows are met. Threads that race store the same value. */
    _Atomic int16_t scores[ER_WINDOW_LABELLINGS];
} ErCongruency;

/* Prepares zeroed memory for a label-error probability. */
void er_congruency_start(ErCongruency *congruency, const ErDictionary *dictionary, float error);
/* The logarithm of the sum of a^K over the entries, with a = error / (1 - error), plus a constant that makes it
 * positive. */
int er_score_window(ErCongruency *congruency, int window);

/* The same, or 0 if it has not been asked for yet. */
static inline int er_known_score(ErCongruency *congruency, int window)
{
    return atomic_load_explicit(&congruency->scores[window], memory_order_relaxed);
}

#endif
