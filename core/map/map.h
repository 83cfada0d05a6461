/* The boundary map, which every method ends in and every result reads: arcs, their curves, the regions between them
 * and their merge tree. It holds the faintest edges too, and a cut (cut.h) chooses among them.
 *
 * Each part is made when it is first asked for, and kept. Several threads may ask at once. */
#ifndef ER_MAP_H
#define ER_MAP_H

#include "curves.h"
#include "spots.h"
#include "tree.h"

typedef struct ErMap ErMap;

/* Lines use curves of this tolerance, in pixels. The map also keeps those of one other, for paths. */
#define ER_USUAL_TOLERANCE 0.4f

/* NULL means that there is no memory. The map has no edges until it is given some. */
ErMap *er_map_new(void);
void er_map_free(ErMap *map);

/* Nothing else may use the map during these two. The first drops its parts, for when the edges have changed. The
 * second says where to read the edges, and the tolerance of paths. */
void er_map_forget(ErMap *map);
void er_map_prepare(ErMap *map, const ErEdges *edges, float path_tolerance);

const ErEdges *er_map_edges(const ErMap *map);
/* A part that is already made takes no share of the job. */
ErStatus er_map_arcs(ErMap *map, ErJob *job, double share, const ErArcs **arcs);
ErStatus er_map_curves(ErMap *map, bool for_paths, ErJob *job, double share, const ErCurves **curves);
ErStatus er_map_tree(ErMap *map, ErJob *job, double share, const ErRegionTree **tree);
/* One for each of the tree's regions. */
ErStatus er_map_totals(ErMap *map, ErJob *job, double share, const ErTotal **totals);
/* Those of the band that holds a row, made on the calling thread. NULL if the edges have no strengths, the band is
 * crowded or there is no memory. */
const ErSpots *er_map_spots(ErMap *map, int y);

/* A result may leave a block of memory with the map. It lasts as long as what it is a note on, and each of these
 * rests on those after it. */
typedef enum { ER_NOTE_ON_ARCS, ER_NOTE_ON_SUBJECT, ER_NOTE_ON_EVIDENCE, ER_NOTE_ON_PICTURE } ErNote;

/* NULL if there is none yet. */
const void *er_map_note(ErMap *map, ErNote note);
/* Takes the block over, and gives the one that is kept. */
const void *er_map_keep_note(ErMap *map, ErNote note, void *block);
/* Drops a note, and those that rest on it. */
void er_map_drop_note(ErMap *map, ErNote note);

#endif
