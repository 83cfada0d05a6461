/* Hancock and Kittler's labels, and their dictionary of the consistent labellings of a 3x3 window. */
#ifndef ER_LABELLINGS_H
#define ER_LABELLINGS_H

#include "methods/papers/base/field.h"

/* An arrow runs along its edge. Contrast to the right gives the upright two, and contrast below the level two. */
enum { ER_NO_EDGE, ER_ARROW_DOWN, ER_ARROW_UP, ER_ARROW_LEFT, ER_ARROW_RIGHT, ER_LABELS, ER_ARROWS = ER_LABELS - 1 };

ER_INLINE int er_arrow(int side, bool negative)
{
    return ER_ARROW_DOWN + 2 * side + negative;
}

enum { ER_WINDOW = 9, ER_CENTRE = 4, ER_MOST_ENTRIES = 192 };

typedef struct {
    int count;
    uint8_t entries[ER_MOST_ENTRIES][ER_WINDOW]; /* row by row; the first is empty */
} ErDictionary;

void er_compile_dictionary(ErDictionary *dictionary);
/* Whether an arrow at the centre and another at a place can follow each other in a chain. */
bool er_in_line(int arrow, int place, int other);
/* The share of the entries that have the label at that place. */
double er_label_frequency(const ErDictionary *dictionary, int place, int label);
/* The prior of no edge over that of an arrow: their frequencies at the centre. */
float er_arrow_gain(const ErDictionary *dictionary);

#endif
