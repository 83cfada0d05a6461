/* What a long island is like across its width. */
#ifndef ER_ART_PROFILE_H
#define ER_ART_PROFILE_H

#include "islands.h"
#include "solids.h"

#include <stdlib.h>

/* A colour of the study. */
typedef struct {
    int y, blue, red;
} ErShade;

/* Colours that differ by less than this look alike. */
enum { ER_SAME_SHADE = 14 };

static inline ErShade er_shade_at(const ErStudy *study, int x, int y)
{
    return (ErShade){er_byte_at(&study->luma, x, y), er_byte_at(&study->chroma[0], x, y),
                     er_byte_at(&study->chroma[1], x, y)};
}

static inline int er_shade_difference(ErShade a, ErShade b)
{
    return abs(a.y - b.y) + abs(a.blue - b.blue) + abs(a.red - b.red);
}

typedef struct {
    const ErStudy *study;
    const ErSolids *solids;
    const ErBytes *plane;
    int threshold;
    bool sloped; /* whether the island is only the flat middle of what is measured, between its sloping sides */
} ErProfiling;

/* All but the first four are shares of its cross-sections. */
typedef struct {
    float width, widest; /* the first is the median */
    float length;        /* in widths */
    ErShade colour;
    float marked;  /* in a small mark already */
    float even;    /* about as wide as the median */
    float plain;   /* about the mean colour */
    float open;    /* with a side of its own colour */
    float valley;  /* darker than both sides */
    float ridge;   /* lighter than both */
    float striped; /* with another edge close by on each side */
} ErProfile;

/* It is all zeros for an island of a pixel or two. */
ErProfile er_profile_of(const ErProfiling *profiling, const ErIsland *island);

#endif
