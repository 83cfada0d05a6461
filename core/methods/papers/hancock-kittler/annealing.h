/* Geman and Geman's stochastic relaxation: labels are drawn by chance, ever more in favour of the best. */
#ifndef ER_ANNEALING_H
#define ER_ANNEALING_H

#include <stddef.h>
#include <stdint.h>

/* Their schedule, C / log(1 + k), for sweep k of 1 to `last`. The last is at zero, to leave no stray label. */
float er_temperature(int sweep, int last);

/* From 0 up to 1. It depends on its arguments alone, and so not on the order in which threads ask. */
float er_chance(int seed, int sweep, size_t pixel);

/* The Gibbs sampler: an index, in proportion to exp(score / temperature). Scores are of ER_LOG_ONE. */
int er_sample(const int *scores, int count, float temperature, float chance);

#endif
