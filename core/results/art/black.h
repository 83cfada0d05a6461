/* A drawing's black, where lines of ink, pupils and filled areas all run together. */
#ifndef ER_ART_BLACK_H
#define ER_ART_BLACK_H

#include "study.h"

/* Raises the depths over all of it but the middles of its broad areas, which keep a rim as wide as `pen`. `spare` is
 * five planes. */
ErStatus er_write_black(const ErStudy *study, float pen, uint8_t *spare, const ErBytes *depths);

#endif
