/* What `centre-lines` relaxes: the pieces of line between ends and junctions, and the bridges that could join them. */
#ifndef ER_ARCS_H
#define ER_ARCS_H

#include "cover.h"
#include "methods/method.h"
#include "skeleton.h"

/* Arc n has the ends 2n and 2n + 1. */
typedef struct {
    int place;
    uint32_t mate;     /* the next end round its junction; itself if it is loose */
    int far_place;     /* where its bridge lands */
    uint8_t bridge;    /* how likely the bridge is if both arcs are lines, of 255; 0 if there is none */
    int8_t heading[2]; /* out of a loose end, of 127; zero for a dot or a junction */
} ErEnd;

typedef struct {
    ErEnd ends[2];
    float contrast, width;
    float probability[2]; /* after the even and the odd iterations */
    uint32_t mark;     /* the first of the arcs that meet this one, or each other: a letter, say, or a whole figure */
    float mark_length; /* in stroke widths */
} ErInkArc;

typedef struct {
    const ErInk *ink;
    const ErStrokes *strokes;
    float threshold; /* the contrast that gives even odds */
    ErSkeleton skeleton;
    ErChains chains; /* one to an arc */
    ErInkArc *arcs;
    int parity;          /* of the last iteration */
    uint32_t *node_ends; /* for each node, an end of an arc that it lies on */
} ErInkArcs;

static inline ErEnd *er_end(const ErInkArcs *arcs, uint32_t end)
{
    return &arcs->arcs[end / 2].ends[end % 2];
}

/* The arc that a place lies on, or one of them. */
static inline uint32_t er_arc_at(const ErInkArcs *arcs, int place)
{
    return arcs->node_ends[er_rank(&arcs->skeleton.graph.places, place)] / 2;
}

/* Letters lie close to each other, and to lines, on purpose. */
static inline bool er_may_be_letter(const ErInkArcs *arcs, uint32_t arc)
{
    return arcs->arcs[arc].mark_length < 48;
}

/* Calls a function for the arcs from `first` up to `end`, in parts that do not depend on the threads. */
enum { ER_ARCS_IN_PART = 256 };
ErStatus er_sweep_arcs(const ErInkArcs *arcs, ErJob *job, double share, ErSweep sweep, void *data);

/* Needs the first four members. Free the arcs even if this fails. */
ErStatus er_arcs_find(ErInkArcs *arcs, ErJob *job, double share);
void er_arcs_free(ErInkArcs *arcs);

ErStatus er_arcs_find_bridges(ErInkArcs *arcs, int max_gap, ErJob *job, double share);
/* Each arc has an automatic gap of its own. This is their mean, along the whole length of line. */
double er_arcs_typical_gap(const ErInkArcs *arcs);
/* Writes the probabilities, of 255, into a zeroed plane. */
ErStatus er_arcs_relax(ErInkArcs *arcs, int iterations, ErHistory *history, ErJob *job, double share,
                       _Atomic uint8_t *plane);

/* Adds to that plane the lines across gaps of a few pixels, whatever their shape, that would let one area leak into
 * another. */
ErStatus er_arcs_seal(const ErInkArcs *arcs, int max_gap, ErJob *job, double share, _Atomic uint8_t *plane);

/* The gap that counts as a few pixels, beside a stroke of a given width. */
static inline float er_small_gap(float width)
{
    return 5 + width / 4;
}

ErPoint er_offset_between(const ErGrid *grid, int from, int to);
int er_steps_between(const ErGrid *grid, int from, int to);

/* The pixels of the straight line between two places, numbered from 0 to `steps`. It always runs from the earlier
 * place, so that two ends that choose each other draw one line. */
typedef struct {
    int first, steps, stride;
    ErPoint step;
} ErChord;

ErChord er_chord_between(const ErGrid *grid, int from, int to);

/* The same, if the offset between the places is known. */
static inline ErChord er_chord_by(const ErGrid *grid, int from, int to, ErPoint offset)
{
    float steps = ER_MAX(fabsf(offset.x), fabsf(offset.y));
    return (ErChord){ER_MIN(from, to), (int)steps, grid->stride,
                     er_times(offset, (from < to ? 1.0f : -1.0f) / ER_MAX(steps, 1))};
}

static inline int er_place_along(const ErChord *line, int step)
{
    /* The added steps make the number positive, so that the cast rounds it down. */
    ErPoint offset = er_times(line->step, (float)step);
    int x = (int)(offset.x + (float)step + 0.5f) - step, y = (int)(offset.y + 0.5f);
    return line->first + y * line->stride + x;
}

#endif
