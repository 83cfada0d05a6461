/* The hard silhouette of what is chosen, at the picture's full size. */
#ifndef ER_MASK_H
#define ER_MASK_H

#include "base/bitmap.h"
#include "base/hints.h"

typedef struct {
    ErGrid grid;
    ErBitmap inside;
    ErBitmap painted;   /* green or red, and so beyond doubt */
    bool drops_outline; /* it is a ground, and the line round a dropped thing is that thing's */
} ErMask;

/* For these two, a pixel beyond the picture's border stands for the nearest one within it. */
static inline int er_mask_place(const ErMask *mask, int x, int y)
{
    return er_place(&mask->grid, ER_CLAMP(x, 0, mask->grid.width - 1), ER_CLAMP(y, 0, mask->grid.height - 1));
}

static inline bool er_mask_holds(const ErMask *mask, int x, int y)
{
    return er_bit_at(&mask->inside, er_mask_place(mask, x, y));
}

/* The first holds nothing. Clear the mask even if these two fail. */
ErStatus er_mask_new(int width, int height, ErMask *mask);
ErStatus er_mask_copy(const ErMask *from, ErMask *mask);
void er_mask_clear(ErMask *mask);

/* Adds or takes away part of a row. */
void er_mask_set_run(ErMask *mask, int x, int y, int count, bool inside);
/* Leaves in the mask what is in either of the two, or what is in both. They are of one size. */
void er_mask_combine(ErMask *mask, const ErMask *other, bool either);
/* Adds the smoothed shape of a smaller picture of zeros and ones. */
ErStatus er_mask_add_enlarged(ErMask *mask, const uint8_t *cells, int width, int height, ErJob *job);

/* Takes a run of green or red pixels in one row. */
typedef void (*ErTakeDab)(void *data, int x, int y, int count, bool keep);
/* `hints` may be NULL. */
ErStatus er_visit_dabs(const ErHints *hints, ErJob *job, ErTakeDab take, void *data);
/* Puts green pixels inside and red ones outside. */
ErStatus er_mask_obey_dabs(ErMask *mask, const ErHints *hints, ErJob *job);

typedef enum { ER_ALL_OUTSIDE, ER_ALL_INSIDE, ER_BOTH_SIDES } ErSides;

/* The area lies within the picture. */
ErSides er_mask_sides(const ErMask *mask, ErRect area);

#endif
