/* Chamfer distances in a plane of bytes. */
#ifndef ER_CHAMFER_H
#define ER_CHAMFER_H

#include <stdint.h>

/* No way leads through a barrier. */
enum { ER_BARRIER = UINT8_MAX, ER_FURTHEST = UINT8_MAX - 1 };

typedef struct {
    uint8_t *distances;
    int width, height;
    int straight, diagonal; /* the lengths of the steps */
} ErChamfer;

/* Lowers each distance to a neighbour's and a step, going down the plane if `way` is 1, and up if it is -1. One pass of
 * each is enough where there are no barriers. */
void er_chamfer_pass(ErChamfer chamfer, int way);

#endif
