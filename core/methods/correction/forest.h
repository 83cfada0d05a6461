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

/* Sets each link's `needed` and `in_bulk`. */
ErStatus er_weigh_links(const ErLinePlane *plane, const ErLinks *links, ErHold hold, ErJob *job);

#endif
