/* Which lines under blue paint can go. Lines that come in from outside must keep their strongest ways to each other, so
 * that every outline which crosses the paint's rim stays closed, at every strength. */
#ifndef ER_CORRECTION_FOREST_H
#define ER_CORRECTION_FOREST_H

#include "plane.h"

typedef struct {
    ErSite site;
    uint8_t direction, strength;
    uint8_t needed;  /* the strength that those ways need it to keep */
    uint8_t in_bulk; /* the greatest at which it is part of more than a small mark */
} ErLink;

typedef struct {
    ErLink *items;
    size_t count, capacity;
} ErLinks;

ErStatus er_add_link(ErLinks *links, ErSite site, int direction, int strength);

/* The strength of the line that goes on from a site, outside the links. */
typedef int (*ErHold)(const ErLinePlane *plane, ErSite site);

/* How many links a mark needs to be more than a detail. */
int er_bulk_of_mark(const ErLinePlane *plane);

/* Sets each link's `in_bulk`, for marks of `bulk` links or more. Unless `hold` is NULL, it sets `needed` too. */
ErStatus er_weigh_links(const ErLinePlane *plane, const ErLinks *links, int bulk, ErHold hold, ErJob *job);

#endif
