/* Which strokes lie inside which closed ones. */
#ifndef ER_NESTING_H
#define ER_NESTING_H

#include "base/bezier.h"

typedef struct {
    uint32_t ring;
    uint32_t next; /* one more than the stroke's next link, or 0 */
} ErRingLink;

/* A ring that is round another of a stroke's rings is left out of its list. */
typedef struct {
    uint32_t *first_links; /* for each stroke: one more than the first link in the list of the rings round it, or 0 */
    uint32_t *held;        /* for each stroke: how many lists it is in */
    ErRingLink *links;
    size_t link_count, link_room;
} ErNesting;

/* Clear the nesting even if this fails. */
ErStatus er_nest_strokes(const ErPaths *paths, int height, ErJob *job, ErNesting *nesting);
void er_clear_nesting(ErNesting *nesting);

#endif
