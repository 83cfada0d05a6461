/* A round pen's track, kept as short straight pieces and filed by place, so that any area is drawn quickly. */
#ifndef ER_PEN_H
#define ER_PEN_H

#include "base/bezier.h"
#include "base/kernels.h"

/* Start from zeros, and clear it even after a failure. */
typedef struct {
    ErDab *dabs;
    uint32_t *pieces; /* each is the dab at which it ends */
    size_t dab_count, dab_room, piece_count, piece_room;
    float widest;
    int across, down; /* in cells */
    uint32_t *cell_ends;
} ErTrack;

ErStatus er_pen_down(ErTrack *track, ErDab dab);
ErStatus er_pen_to(ErTrack *track, ErDab dab);
/* Follows a stroke with an even line. */
ErStatus er_pen_along(ErTrack *track, const ErPaths *paths, const ErStroke *stroke, float width);
/* After this the track can be drawn. If it is added to, it must be filed again. */
ErStatus er_file_track(ErTrack *track, int width, int height, ErJob *job);
/* Visits the filed dabs within `reach` of a point, and some others. */
void er_visit_track(const ErTrack *track, ErPoint point, float reach,
                    void (*visit)(void *data, const ErDab *dab, uint32_t index), void *data);
/* Gives the place of the nearest filed dab, if one is within `reach`. */
bool er_find_dab(const ErTrack *track, ErPoint point, float reach, ErPoint *found);
void er_clear_track(ErTrack *track);

enum { ER_COVER_WIDTH = 256, ER_COVER_HEIGHT = 64, ER_COVER_LANES = 16 };

/* How much of each pixel of a small area the pen covers, of 255. */
typedef struct {
    ErRect area; /* of the picture at `zoom` */
    float zoom;
    float scale, extra; /* a line's width in the cover is its own times the first, plus the second */
    uint8_t rows[ER_COVER_HEIGHT][ER_COVER_WIDTH + ER_COVER_LANES];
} ErCover;

/* Gives false, and leaves the rows unset, if the track does not come near. */
bool er_draw_track(const ErTrack *track, ErCpu cpu, ErCover *cover);

typedef struct {
    /* Takes the pieces of one cell. */
    void (*draw)(const ErDab *dabs, const uint32_t *pieces, uint32_t count, ErCover *cover);
} ErPenKernels;

ER_DECLARE_KERNELS(ErPenKernels, er_pen_kernels);

#endif
