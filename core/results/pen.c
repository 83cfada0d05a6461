#include "pen.h"

#include <stdlib.h>
#include <string.h>

/* In pixels. A piece is filed in the cell where it ends. */
enum { CELL = 64, LONGEST_PIECE = 32 };

/* How far the straight pieces may stray from a curve. */
static const float FLATNESS = 0.04f;

static ErStatus make_room(ErTrack *track, size_t more)
{
    ErDab *dabs = er_grow(track->dabs, track->dab_count + more - 1, &track->dab_room, sizeof *dabs);
    track->dabs = dabs ? dabs : track->dabs;
    uint32_t *pieces = er_grow(track->pieces, track->piece_count + more - 1, &track->piece_room, sizeof *pieces);
    track->pieces = pieces ? pieces : track->pieces;
    return dabs && pieces ? ER_OK : ER_NO_MEMORY;
}

static ErStatus need_room(ErTrack *track, size_t more)
{
    bool enough = track->dab_count + more <= track->dab_room && track->piece_count + more <= track->piece_room;
    return enough ? ER_OK : make_room(track, more);
}

ErStatus er_pen_down(ErTrack *track, ErDab dab)
{
    if (need_room(track, 1) != ER_OK)
        return ER_NO_MEMORY;
    track->dabs[track->dab_count++] = dab;
    track->widest = ER_MAX(track->widest, dab.width);
    return ER_OK;
}

/* There must be room. */
static void add_piece(ErTrack *track, ErDab dab)
{
    track->pieces[track->piece_count++] = (uint32_t)track->dab_count;
    track->dabs[track->dab_count++] = dab;
}

ErStatus er_pen_to(ErTrack *track, ErDab dab)
{
    ErDab from = track->dabs[track->dab_count - 1];
    int pieces = 1 + (int)(ER_MAX(fabsf(dab.at.x - from.at.x), fabsf(dab.at.y - from.at.y)) / (LONGEST_PIECE - 1));
    if (need_room(track, pieces) != ER_OK)
        return ER_NO_MEMORY;
    for (int i = 1; i < pieces; i++) {
        float share = (float)i / (float)pieces;
        add_piece(track, (ErDab){er_between(from.at, dab.at, share), from.width + (dab.width - from.width) * share});
    }
    add_piece(track, dab);
    track->widest = ER_MAX(track->widest, dab.width);
    return ER_OK;
}

ErStatus er_pen_along(ErTrack *track, const ErPaths *paths, const ErStroke *stroke, float width)
{
    ErStatus status = er_pen_down(track, (ErDab){paths->anchors[stroke->first].at, width});
    for (size_t index = 0; index < er_segment_count(stroke) && status == ER_OK; index++) {
        ErCubic cubic = er_cubic_of(er_segment_of(paths, stroke, index));
        int steps = er_cubic_steps(&cubic, FLATNESS, LONGEST_PIECE - 1);
        status = need_room(track, steps);
        for (int i = 1; i <= steps && status == ER_OK; i++)
            add_piece(track, (ErDab){er_cubic_at(&cubic, (float)i / (float)steps), width});
    }
    return status;
}

static int cell_at(float position, int count)
{
    return (int)ER_CLAMP(position / CELL, 0, (float)(count - 1));
}

static uint32_t *cell_of(const ErTrack *track, uint32_t piece)
{
    ErPoint at = track->dabs[piece].at;
    return &track->cell_ends[1 + (size_t)cell_at(at.y, track->down) * track->across + cell_at(at.x, track->across)];
}

/* A counting sort. `cell_ends` begins with a 0, so that each cell's start is the entry before its own. */
ErStatus er_file_track(ErTrack *track, int width, int height, ErJob *job)
{
    track->across = width / CELL + 1;
    track->down = height / CELL + 1;
    size_t cells = (size_t)track->across * track->down;
    free(track->cell_ends);
    track->cell_ends = er_allocate_zeroed(cells + 1, sizeof *track->cell_ends);
    uint32_t *sorted = er_allocate(track->piece_count, sizeof *sorted);
    ErStatus status = track->cell_ends && sorted ? ER_OK : ER_NO_MEMORY;
    for (size_t i = 0; i < track->piece_count && status == ER_OK; status = er_job_poll(job, i++))
        ++*cell_of(track, track->pieces[i]);
    for (size_t cell = 1, start = 0; cell <= cells && status == ER_OK; cell++) {
        uint32_t count = track->cell_ends[cell];
        track->cell_ends[cell] = (uint32_t)start;
        start += count;
    }
    for (size_t i = 0; i < track->piece_count && status == ER_OK; status = er_job_poll(job, i++))
        sorted[(*cell_of(track, track->pieces[i]))++] = track->pieces[i];
    free(track->pieces);
    track->pieces = sorted;
    track->piece_room = track->piece_count;
    return status;
}

void er_visit_track(const ErTrack *track, ErPoint point, float reach,
                    void (*visit)(void *data, const ErDab *dab, uint32_t index), void *data)
{
    reach += LONGEST_PIECE;
    int left = cell_at(point.x - reach, track->across), right = cell_at(point.x + reach, track->across);
    for (int y = cell_at(point.y - reach, track->down); y <= cell_at(point.y + reach, track->down); y++) {
        const uint32_t *ends = track->cell_ends + (size_t)y * track->across;
        for (const uint32_t *piece = track->pieces + ends[left]; piece < track->pieces + ends[right + 1]; piece++)
            for (uint32_t dab = *piece - 1; dab <= *piece; dab++)
                visit(data, &track->dabs[dab], dab);
    }
}

typedef struct {
    ErPoint at;
    float distance;
    ErPoint nearest;
} Nearest;

static void consider_dab(void *data, const ErDab *dab, uint32_t index)
{
    (void)index;
    Nearest *nearest = data;
    float distance = er_distance(dab->at, nearest->at);
    if (distance < nearest->distance)
        nearest->distance = distance, nearest->nearest = dab->at;
}

bool er_find_dab(const ErTrack *track, ErPoint point, float reach, ErPoint *found)
{
    Nearest nearest = {point, reach, {0, 0}};
    er_visit_track(track, point, reach, consider_dab, &nearest);
    *found = nearest.nearest;
    return nearest.distance < reach;
}

void er_clear_track(ErTrack *track)
{
    free(track->dabs);
    free(track->pieces);
    free(track->cell_ends);
}

bool er_draw_track(const ErTrack *track, ErCpu cpu, ErCover *cover)
{
    ErRect area = cover->area;
    float step = 1 / cover->zoom;
    float margin = LONGEST_PIECE + ((track->widest * cover->scale + cover->extra) / 2 + 2) * step;
    int left = cell_at((float)area.x * step - margin, track->across);
    int right = cell_at((float)(area.x + area.width) * step + margin, track->across);
    int bottom = cell_at((float)(area.y + area.height) * step + margin, track->down);
    bool near = false;
    for (int y = cell_at((float)area.y * step - margin, track->down); y <= bottom; y++) {
        const uint32_t *ends = track->cell_ends + (size_t)y * track->across;
        if (ends[right + 1] == ends[left])
            continue;
        if (!near)
            memset(cover->rows, 0, area.height * sizeof *cover->rows);
        near = true;
        for (const uint32_t *cell = ends + left; cell <= ends + right; cell++)
            if (cell[1] > cell[0])
                ER_PICK_KERNELS(cpu, er_pen_kernels)
                    ->draw(track->dabs, track->pieces + cell[0], cell[1] - cell[0], cover);
    }
    return near;
}
