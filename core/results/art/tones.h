/* Filters on a small plane of tones. */
#ifndef ER_ART_TONES_H
#define ER_ART_TONES_H

#include "study.h"

/* Each needs a spare plane of the same size. */

/* Weights of 1, 2, 1 both ways. */
void er_soften(const ErBytes *plane, uint8_t *spare, uint8_t *to);
/* Each level becomes the highest within `radius` along both axes. */
void er_dilate(const ErBytes *plane, int radius, uint8_t *spare);
/* The same within an octagon. */
void er_dilate_round(const ErBytes *plane, int radius, uint8_t *spare);
void er_invert(const ErBytes *plane);
/* A morphological closing: fills in whatever is dark and no wider than twice the radius. */
void er_close(const ErBytes *plane, int radius, uint8_t *spare);
/* Each tone as a share, of 255, of that on the sides of a valley up to twice `radius` wide. `veil` lightens both, so
 * that noise in the shadows makes no valleys. */
void er_find_valleys(const ErBytes *tone, int radius, int veil, uint8_t *spare, const ErBytes *shares);

#endif
