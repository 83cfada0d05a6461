/* Which pen drew each stroke. A thin or light stroke is a weaker dose of its ink, so pens are told apart by the way in
 * which they change the paper's colour, and not by how far. */
#include "limit.h"
#include "paths.h"
#include "vectors.h"

#include <stdlib.h>

enum { PAPER_GRID = 32, SAMPLES = 9 };

/* In pixels. Anything shorter may show another pen's ink only because the two cross there. */
static const float SHORTEST_CHANGE = 16;

typedef struct {
    const ErPicture *picture;
    const ErPaths *paths;
    int paper[3];
    /* For each segment, at the index of its first anchor. */
    ErColour *inks, *pens;
    float *lengths;
} Sorting;

static ErColour colour_at(const ErPicture *picture, int x, int y)
{
    uint16_t levels[3];
    er_picture_on_paper(picture, ER_CLAMP(x, 0, picture->width - 1), ER_CLAMP(y, 0, picture->height - 1), 1,
                        (uint16_t *[]){levels, levels + 1, levels + 2, NULL});
    return (ErColour){{(uint8_t)(levels[0] >> 8), (uint8_t)(levels[1] >> 8), (uint8_t)(levels[2] >> 8), 255}};
}

static int compare_bytes(const void *a, const void *b)
{
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

static uint8_t median_of(uint8_t *levels, int count)
{
    qsort(levels, count, 1, compare_bytes);
    return levels[count / 2];
}

static void find_paper(Sorting *sorting)
{
    const ErPicture *picture = sorting->picture;
    uint8_t levels[3][PAPER_GRID * PAPER_GRID];
    for (int i = 0; i < PAPER_GRID * PAPER_GRID; i++) {
        ErColour colour = colour_at(picture, (2 * (i % PAPER_GRID) + 1) * picture->width / (2 * PAPER_GRID),
                                    (2 * (i / PAPER_GRID) + 1) * picture->height / (2 * PAPER_GRID));
        for (int c = 0; c < 3; c++)
            levels[c][i] = colour.samples[c];
    }
    for (int c = 0; c < 3; c++)
        sorting->paper[c] = median_of(levels[c], PAPER_GRID * PAPER_GRID);
}

static int dose_of(const Sorting *sorting, ErColour colour)
{
    int dose = 1;
    for (int c = 0; c < 3; c++)
        dose = ER_MAX(dose, abs(colour.samples[c] - sorting->paper[c]));
    return dose;
}

/* Of the four pixels round a point. */
static ErColour strongest_at(const Sorting *sorting, ErPoint point)
{
    ErColour best = {0};
    for (int i = 0; i < 4; i++) {
        ErColour colour = colour_at(sorting->picture, (int)(point.x + 0.5f) - i % 2, (int)(point.y + 0.5f) - i / 2);
        best = i == 0 || dose_of(sorting, colour) > dose_of(sorting, best) ? colour : best;
    }
    return best;
}

static void sample_segment(const Sorting *sorting, ErSegment segment, size_t index)
{
    ErCubic cubic = er_cubic_of(segment);
    uint8_t levels[3][SAMPLES];
    sorting->lengths[index] = 1;
    for (int i = 0; i < SAMPLES; i++) {
        float t = ((float)i + 0.5f) / SAMPLES;
        ErColour colour = strongest_at(sorting, er_cubic_at(&cubic, t));
        for (int c = 0; c < 3; c++)
            levels[c][i] = colour.samples[c];
        sorting->lengths[index] += er_length(er_cubic_velocity(&cubic, t)) / SAMPLES;
    }
    ErColour ink = {{median_of(levels[0], SAMPLES), median_of(levels[1], SAMPLES), median_of(levels[2], SAMPLES), 255}};
    sorting->inks[index] = sorting->pens[index] = ink;
    /* Bare paper, as under a bridge, says nothing, and faint ink little. */
    int dose = dose_of(sorting, ink);
    for (int c = 0; c < 3; c++)
        sorting->pens[index].samples[c] = (uint8_t)(128 + 127 * (ink.samples[c] - sorting->paper[c]) / dose);
    sorting->lengths[index] *= ER_MIN((float)dose / 64, 1);
}

static ErStatus sample_strokes(void *data, int first, int end)
{
    const Sorting *sorting = data;
    for (const ErStroke *stroke = sorting->paths->strokes + first; stroke < sorting->paths->strokes + end; stroke++)
        for (size_t i = 0; i < er_segment_count(stroke); i++)
            sample_segment(sorting, er_segment_of(sorting->paths, stroke, i), stroke->first + i);
    return ER_OK;
}

/* Short stretches take the pen of the long one before them, or at the start that of the first long one. */
static void steady_pens(const Sorting *sorting, const ErStroke *stroke)
{
    ErColour *pens = sorting->pens + stroke->first, pen = pens[0];
    size_t count = er_segment_count(stroke), settled = 0;
    float longest = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        float length = 0;
        for (; end < count && er_colour_key(pens[end]) == er_colour_key(pens[first]); end++)
            length += sorting->lengths[stroke->first + end];
        if (length > ER_MIN(longest, SHORTEST_CHANGE))
            pen = pens[first];
        longest = ER_MAX(longest, length);
        for (; settled < end && (longest > SHORTEST_CHANGE || end == count); settled++)
            pens[settled] = pen;
    }
}

/* Moves one pen's segments from the sorting to the builder, and gives the mean of their ink, most of all the strong. */
static ErStatus take_segments(const Sorting *sorting, uint32_t pen, ErPathBuilder *builder, ErColour *ink)
{
    double sums[3] = {0}, total = 1e-9;
    ErStatus status = ER_OK;
    for (size_t s = 0; s < sorting->paths->stroke_count; s++) {
        const ErStroke *stroke = &sorting->paths->strokes[s];
        size_t run = 0;
        for (size_t i = 0, at = stroke->first; i < er_segment_count(stroke) && status == ER_OK; i++, at++) {
            run = er_colour_key(sorting->pens[at]) == pen ? run + 1 : 0;
            ErSegment segment = er_segment_of(sorting->paths, stroke, i);
            status = run == 1 ? er_begin_stroke(builder, segment.from) : ER_OK;
            if (run == 0 || status != ER_OK)
                continue;
            status = er_add_segment(builder, segment);
            double dose = dose_of(sorting, sorting->inks[at]),
                   weight = sorting->lengths[at] * dose * dose * dose * dose;
            for (int c = 0; c < 3; c++)
                sums[c] += weight * sorting->inks[at].samples[c];
            total += weight;
            sorting->pens[at] = (ErColour){0};
        }
        if (status == ER_OK && stroke->closed && run == stroke->count)
            er_close_stroke(builder);
    }
    for (int c = 0; c < 3; c++)
        ink->samples[c] = (uint8_t)(sums[c] / total + 0.5);
    return status;
}

static ErStatus add_pen(const Sorting *sorting, uint32_t pen, ErJob *job, ErShapeBuilder *builder)
{
    ErPaths *paths = &builder->strokes.paths;
    size_t first = paths->stroke_count;
    ErColour ink = {{[3] = 255}};
    ErStatus status = take_segments(sorting, pen, &builder->strokes, &ink);
    if (status != ER_OK)
        return status;
    ErPaths own = {paths->strokes + first, paths->anchors, paths->stroke_count - first, paths->anchor_count};
    status = er_order_strokes(&own, sorting->picture->width, sorting->picture->height, job, 0);
    return status == ER_OK ? er_end_shape(builder, ER_STROKED, ink) : status;
}

ErStatus er_sort_into_pens(const ErDetector *detector, const ErPaths *paths, ErJob *job, ErShapeBuilder *builder)
{
    size_t count = paths->anchor_count;
    Sorting sorting = {&detector->picture, paths, .inks = er_allocate(count, sizeof(ErColour)),
                       .pens = er_allocate_zeroed(count, sizeof(ErColour)),
                       .lengths = er_allocate(count, sizeof(float))};
    find_paper(&sorting);
    ErStatus status = sorting.inks && sorting.pens && sorting.lengths
                          ? er_sweep_items(job, 0, (int)paths->stroke_count, 64, sample_strokes, &sorting)
                          : ER_NO_MEMORY;
    if (status == ER_OK)
        status =
            er_limit_colours(sorting.pens, sorting.lengths, (uint32_t)count, detector->options.ink_colours, job, NULL);
    for (size_t i = 0; i < paths->stroke_count && status == ER_OK; i++)
        steady_pens(&sorting, &paths->strokes[i]);
    for (size_t i = 0; i < count && status == ER_OK; i++)
        if (sorting.pens[i].samples[3])
            status = add_pen(&sorting, er_colour_key(sorting.pens[i]), job, builder);
    free(sorting.inks);
    free(sorting.pens);
    free(sorting.lengths);
    return status;
}
