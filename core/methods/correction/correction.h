/* Keeps a method's lines in step with the black, white, yellow and blue hints. Only the tiles that a change of paint
 * can reach are undone and done again, and the lines are always those that all the paint at once would give. */
#ifndef ER_CORRECTION_H
#define ER_CORRECTION_H

#include "methods/method.h"
#include "plane.h"

/* A method's own way with white, yellow and blue. The tiles have no edits yet. They hold the whole of each patch of
 * yellow or blue that they touch, and a tile's width around it. */
typedef ErStatus (*ErAdjustDetail)(const ErStages *stages, const ErLinePlane *plane, ErTileList tiles, ErJob *job,
                                   void *data);

/* Does the work of ErCorrector.correct. The plane needs no `hints` or `journals`. */
ErStatus er_correct_lines(const ErStages *stages, ErLinePlane plane, ErAdjustDetail adjust, void *data, ErJob *job,
                          void **undo);
void er_free_corrections(void *undo);

#endif
