/* In a drawing, outlines run along both sides of a stroke, and a thing would stop short of the ink round it. */
#ifndef ER_INKING_H
#define ER_INKING_H

#include "network/network.h"

/* Adds those strokes to the cells that are `side`, among zeros and ones that stand for the colours' pixels. */
ErStatus er_take_in_strokes(const ErColours *colours, int width, int height, uint8_t side, ErJob *job, uint8_t *cells);

#endif
