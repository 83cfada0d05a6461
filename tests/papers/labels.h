/* What the tests of the rules on Hancock and Kittler's five labels share. */
#ifndef LABELS_H
#define LABELS_H

#include "methods/papers/hancock-kittler/labellings.h"
#include "trial.h"

typedef double Window[ER_WINDOW][ER_LABELS];
/* Gives the centre's new probabilities, or numbers in proportion to them. */
typedef void (*PlainRule)(Window window, double *weights);

double label_probability(const Trial *trial, const ErField *field, int x, int y, int label);
void read_window(const Trial *trial, const ErField *field, int x, int y, Window window);
/* With a noise level of 8. */
ErSettings unsmoothed(const char *method);
/* Compares single iterations with the plain rule, on pictures of many shapes and at every CPU level. */
void check_rule(ErSettings settings, PlainRule rule);

#endif
