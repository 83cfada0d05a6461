/* First each column finds how far above or below each row its nearest growing pixel is. Where that is beyond the radius
 * the row has a gap, into which the columns on either side may still reach. */
#include "dilate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NEVER = -2 * ER_LARGEST_RADIUS, STILL = 2 * ER_LONGEST_DILATION };

typedef struct {
    const ErDilation *dilation;
    int origin, columns; /* the area, and whatever can reach it */
    int left, words;     /* those of the columns that the bitmap has */
    uint64_t last_word;  /* which bits of the last word are among them */
    uint64_t *growing;   /* in the row where a sweep is */
    int16_t *seen;       /* the step of the sweep at which each column last had a growing pixel, or STILL */
    int16_t *distances;  /* for each row and column; at most one more than the radius */
    uint8_t *beyond;     /* 1 for each column of one row whose distance is that, and a 0 after them */
    int16_t reaches[ER_LARGEST_RADIUS + 2]; /* half the disc's chord at each distance */
} Work;

static bool has_row(const Work *work, int y)
{
    return y >= -1 && y <= work->dilation->grid->height;
}

ER_INLINE uint64_t growing_bits(const Work *work, int y, int word)
{
    const ErDilation *dilation = work->dilation;
    uint64_t bits = er_bits_at(dilation->bitmap, er_place(dilation->grid, work->left + 64 * word, y));
    return (dilation->inverted ? ~bits : bits) & (word == work->words - 1 ? work->last_word : UINT64_MAX);
}

ER_INLINE void note(const Work *work, int word, uint64_t bits, int step)
{
    for (int16_t *seen = work->seen + work->left - work->origin + 64 * word; bits; bits &= bits - 1)
        seen[er_lowest_bit(bits)] = (int16_t)step;
}

/* A sweep from row `start` begins with what lies behind it. */
static void look_back(const Work *work, int start, int way)
{
    for (int i = 0; i < work->columns; i++)
        work->seen[i] = NEVER;
    for (int word = 0; word < work->words; word++) {
        uint64_t found = work->growing[word] = has_row(work, start) ? growing_bits(work, start, word) : 0;
        note(work, word, found, STILL);
        for (int back = 1; back <= work->dilation->radius && ~found; back++) {
            uint64_t bits = has_row(work, start - way * back) ? growing_bits(work, start - way * back, word) : 0;
            note(work, word, bits & ~found, -back);
            found |= bits;
        }
    }
}

static void enter_row(const Work *work, int y, int step)
{
    bool exists = has_row(work, y);
    for (int word = 0; word < work->words; word++) {
        uint64_t bits = exists ? growing_bits(work, y, word) : 0, before = work->growing[word];
        if (bits == before)
            continue;
        note(work, word, bits & ~before, STILL);
        note(work, word, before & ~bits, step - 1);
        work->growing[word] = bits;
    }
}

/* Down the rows, and then up them. */
ER_INLINE void sweep(const Work *work, int way)
{
    const ErDilation *dilation = work->dilation;
    int first = way > 0 ? 0 : dilation->row_count - 1, start = dilation->rows[first];
    int16_t far = (int16_t)(dilation->radius + 1);
    look_back(work, start, way);
    for (int row = first, step = 0; row >= 0 && row < dilation->row_count; row += way) {
        for (; start + way * step != dilation->rows[row]; step++)
            enter_row(work, start + way * (step + 1), step + 1);
        int16_t *restrict distances = work->distances + (size_t)row * work->columns;
        const int16_t *restrict seen = work->seen;
        for (int i = 0, count = work->columns; i < count; i++) {
            int16_t distance = (int16_t)(step - seen[i]);
            distance = ER_MAX(distance, 0);
            distances[i] = ER_MIN(distance, way > 0 ? far : distances[i]);
        }
    }
}

/* How many pixels of a gap are reached from the `room` columns on one side of it. `edge` is the first of those. */
ER_INLINE int reach_into(const Work *work, const int16_t *edge, int way, int room, int gap)
{
    int most = 0, radius = work->dilation->radius;
    for (int i = 0; i < room && radius - i > most && most < gap; i++)
        most = ER_MAX(most, work->reaches[edge[way * i]] - i);
    return most;
}

static void find_gaps(const Work *work, int row)
{
    const ErDilation *dilation = work->dilation;
    const int16_t *restrict distances = work->distances + (size_t)row * work->columns;
    uint8_t *restrict beyond = work->beyond;
    int16_t radius = (int16_t)dilation->radius;
    int columns = work->columns, first = dilation->x - work->origin, last = first + dilation->width;
    for (int i = 0; i < columns; i++)
        beyond[i] = distances[i] > radius;
    beyond[columns] = 0;
    for (const uint8_t *start = beyond + first, *stop;
         start < beyond + last && (start = memchr(start, 1, beyond + last - start)); start = stop) {
        stop = memchr(start, 0, beyond + columns + 1 - start);
        int from = (int)(start - beyond), to = (int)(stop - beyond);
        from += from ? reach_into(work, distances + from - 1, -1, from, to - from) : 0;
        to -= reach_into(work, distances + to, 1, columns - to, to - from);
        if (from < ER_MIN(to, last))
            dilation->take_gap(dilation->data, row, work->origin + from, work->origin + ER_MIN(to, last));
    }
}

static ErStatus dilate(const ErDilation *dilation)
{
    int radius = dilation->radius, end = dilation->x + dilation->width;
    int left = ER_MAX(dilation->x - radius, -1), right = ER_MIN(end + radius, dilation->grid->width + 1);
    Work work = {dilation, ER_MIN(dilation->x, left), .left = left, .words = (ER_MAX(right - left, 0) + 63) / 64,
                 .last_word = UINT64_MAX >> ((left - right) & 63)};
    work.columns = ER_MAX(end, right) - work.origin;
    size_t levels = (size_t)(dilation->row_count + 1) * work.columns;
    work.growing = er_allocate(work.words * sizeof(uint64_t) + levels * sizeof(int16_t) + work.columns + 1, 1);
    if (!work.growing)
        return ER_NO_MEMORY;
    work.seen = (int16_t *)(work.growing + work.words);
    work.distances = work.seen + work.columns;
    work.beyond = (uint8_t *)(work.seen + levels);
    /* Along a slope, the nearest pixel's centre lies a little further in than the edge does. */
    float wider = (float)radius + 0.35f;
    for (int i = 0; i <= radius; i++)
        work.reaches[i] = (int16_t)sqrtf(wider * wider - (float)(i * i));
    sweep(&work, 1);
    sweep(&work, -1);
    for (int row = 0; row < dilation->row_count; row++)
        find_gaps(&work, row);
    free(work.growing);
    return ER_OK;
}

const ErDilateKernels ER_KERNELS(er_dilate_kernels) = {dilate};
