/* Each stroke stands for one point, in its middle, which is inside a ring that passes its right an odd number of times.
 * The points are filed by their rows, so a piece of a ring meets only those beside it. */
#include "nesting.h"

#include "base/arithmetic.h"
#include "base/sort.h"

#include <stdlib.h>

typedef struct {
    ErPoint at;
    uint32_t stroke;
} Probe;

typedef struct {
    const ErPaths *paths;
    ErJob *job;
    ErNesting *nesting;
    int rows;
    float rows_per_pixel;
    uint32_t *row_starts;
    Probe *probes;  /* by rows */
    ErKeyed *rings; /* by the size of their bounds; what a ring holds is smaller */
    uint32_t ring_count;
    uint8_t *states; /* for each stroke */
    size_t work;     /* the probes looked at since the last report */
} Nester;

enum { PROBES_BETWEEN_REPORTS = 1 << 20 };

enum { INSIDE = 1, LARGER = 2 }; /* than the ring in hand, or that ring itself */

static int row_of(const Nester *nester, float y)
{
    return ER_CLAMP((int)(y * nester->rows_per_pixel), 0, nester->rows - 1);
}

static ErPoint middle_of(const ErPaths *paths, const ErStroke *stroke)
{
    ErCubic cubic = er_cubic_of(er_segment_of(paths, stroke, er_segment_count(stroke) / 2));
    return er_cubic_at(&cubic, 0.5f);
}

static ErStatus file_probes(const Nester *nester)
{
    const ErPaths *paths = nester->paths;
    ErStatus status = ER_OK;
    for (size_t i = 0; i < paths->stroke_count && status == ER_OK; status = er_job_poll(nester->job, i++))
        nester->row_starts[row_of(nester, middle_of(paths, &paths->strokes[i]).y)]++;
    for (int row = 1; row <= nester->rows; row++)
        nester->row_starts[row] += nester->row_starts[row - 1];
    for (uint32_t i = 0; i < paths->stroke_count && status == ER_OK; status = er_job_poll(nester->job, i++)) {
        ErPoint at = middle_of(paths, &paths->strokes[i]);
        nester->probes[--nester->row_starts[row_of(nester, at.y)]] = (Probe){at, i};
    }
    return status;
}

static ErStatus list_rings(Nester *nester)
{
    ErStatus status = ER_OK;
    for (uint32_t i = 0; i < nester->paths->stroke_count && status == ER_OK; status = er_job_poll(nester->job, i++))
        if (nester->paths->strokes[i].closed) {
            ErPoint low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
            er_widen_bounds(nester->paths, &nester->paths->strokes[i], &low, &high);
            /* Floats that are not negative sort as their bits do. */
            ErFloatBits size = {.value = fabsf(high.x - low.x + high.y - low.y)};
            nester->rings[nester->ring_count++] = er_keyed((uint32_t)size.bits, i);
            nester->states[i] = LARGER;
        }
    return status == ER_OK ? er_sort(nester->rings, nester->ring_count, nester->job) : status;
}

static ErStatus report_now_and_then(Nester *nester)
{
    if (nester->work < PROBES_BETWEEN_REPORTS)
        return ER_OK;
    nester->work = 0;
    return er_job_advance(nester->job, 0);
}

static void cross_probes(Nester *nester, ErPoint from, ErPoint to)
{
    uint32_t end = nester->row_starts[row_of(nester, ER_MAX(from.y, to.y)) + 1];
    uint32_t first = nester->row_starts[row_of(nester, ER_MIN(from.y, to.y))];
    nester->work += 1 + end - first;
    for (uint32_t i = first; i < end; i++) {
        ErPoint at = nester->probes[i].at;
        if ((from.y <= at.y) != (to.y <= at.y) &&
            (er_cross(er_minus(to, from), er_minus(at, from)) > 0) == (to.y > from.y))
            nester->states[nester->probes[i].stroke] ^= INSIDE;
    }
}

static ErStatus link_to_ring(ErNesting *nesting, uint32_t stroke, uint32_t ring)
{
    ErRingLink *links = er_grow(nesting->links, nesting->link_count, &nesting->link_room, sizeof *links);
    if (!links)
        return ER_NO_MEMORY;
    nesting->links = links;
    links[nesting->link_count++] = (ErRingLink){ring, nesting->first_links[stroke]};
    nesting->first_links[stroke] = (uint32_t)nesting->link_count;
    nesting->held[ring]++;
    return ER_OK;
}

static ErStatus fill_ring(Nester *nester, uint32_t ring)
{
    const ErStroke *stroke = &nester->paths->strokes[ring];
    ErNesting *nesting = nester->nesting;
    ErPoint from = nester->paths->anchors[stroke->first].at;
    float top = from.y, bottom = from.y;
    ErStatus status = ER_OK;
    for (size_t i = 0; i < stroke->count && status == ER_OK; status = report_now_and_then(nester), i++) {
        ErSegment segment = er_segment_of(nester->paths, stroke, i);
        ErCubic cubic = er_cubic_of(segment);
        for (int step = 1, steps = er_cubic_steps(&cubic, 0.2f, INFINITY); step <= steps; step++) {
            ErPoint to = step < steps ? er_cubic_at(&cubic, (float)step / (float)steps) : segment.to;
            cross_probes(nester, from, to);
            top = ER_MIN(top, to.y);
            bottom = ER_MAX(bottom, to.y);
            from = to;
        }
    }
    const Probe *first = nester->probes + nester->row_starts[row_of(nester, top)];
    const Probe *end = nester->probes + nester->row_starts[row_of(nester, bottom) + 1];
    for (const Probe *probe = first; probe < end && status == ER_OK; probe++) {
        uint32_t link = nesting->links ? nesting->first_links[probe->stroke] : 0;
        if (nester->states[probe->stroke] == INSIDE &&
            (!link || nester->states[nesting->links[link - 1].ring] != INSIDE))
            status = link_to_ring(nesting, probe->stroke, ring);
    }
    for (const Probe *probe = first; probe < end; probe++)
        nester->states[probe->stroke] &= LARGER;
    nester->states[ring] = 0;
    return status;
}

ErStatus er_nest_strokes(const ErPaths *paths, int height, ErJob *job, ErNesting *nesting)
{
    size_t count = paths->stroke_count;
    *nesting = (ErNesting){.first_links = er_allocate_zeroed(count, sizeof(uint32_t)),
                           .held = er_allocate_zeroed(count, sizeof(uint32_t))};
    int rows = (int)ER_MIN((size_t)height, count + 1);
    Nester nester = {paths,
                     job,
                     nesting,
                     rows,
                     (float)rows / (float)height,
                     er_allocate_zeroed(rows + 1, sizeof(uint32_t)),
                     er_allocate(count, sizeof(Probe)),
                     er_allocate(count, sizeof(ErKeyed)),
                     .states = er_allocate_zeroed(count, 1)};
    bool made =
        nesting->first_links && nesting->held && nester.row_starts && nester.probes && nester.rings && nester.states;
    ErStatus status = made ? file_probes(&nester) : ER_NO_MEMORY;
    if (status == ER_OK)
        status = list_rings(&nester);
    for (uint32_t i = 0; i < nester.ring_count && status == ER_OK; i++)
        status = fill_ring(&nester, er_number_of(nester.rings[i]));
    free(nester.row_starts);
    free(nester.probes);
    free(nester.rings);
    free(nester.states);
    return status;
}

void er_clear_nesting(ErNesting *nesting)
{
    free(nesting->first_links);
    free(nesting->held);
    free(nesting->links);
}
