/* A method's edges, as the map takes them. */
#ifndef ER_EDGES_H
#define ER_EDGES_H

#include "base/bitmap.h"
#include "base/picture.h"

typedef struct ErGraph ErGraph;

/* Edges with strengths, among which sensitivity only has to choose. */
typedef struct {
    /* For each row of pixels, the cracks to their right and then those below them. NULL if there are no strengths. */
    const uint8_t *strengths;
    uint8_t faintest, usual, shown; /* the least that shows at the highest sensitivity, the default, and this one */
} ErGrades;

/* What every edge has where there are no strengths. */
enum { ER_STRONGEST = UINT8_MAX };

typedef struct {
    const ErPicture *picture;
    bool on_cracks;
    ErGrades grades;
    const void *source;
    /* Without strengths, the edges are the probabilities of half of 65535 or more. This reads those of the pixels, or
     * of the cracks to their right and below them. */
    void (*read)(const void *source, int x, int y, int count, uint16_t *levels, uint16_t *below);
    /* The probabilities as pixels show them, whether or not the edges are on cracks. */
    void (*read_pixels)(const void *source, int x, int y, int count, uint16_t *levels);
    /* With strengths: the one that each pixel shows, and the probabilities that such strengths now stand for. */
    void (*read_strengths)(const void *source, int x, int y, int count, uint8_t *strengths);
    void (*tone)(const void *source, const uint8_t *strengths, int count, uint16_t *levels);
    /* As er_picture_on_paper(), for the regions' totals. */
    void (*read_colours)(const void *source, int x, int y, int count, uint16_t *const rows[4]);
    /* Sets each node's shift and blur. */
    ErStatus (*locate)(const void *source, ErJob *job, double share, ErGraph *graph);
    /* Adds to edges on pixels what parts regions and is never drawn. May be NULL. */
    ErStatus (*add_dams)(const void *source, ErJob *job, ErBitmap *lines);
} ErEdges;

#endif
