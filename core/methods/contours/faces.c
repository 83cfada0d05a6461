#include "faces.h"

#include "map/regions.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Colours are added up as whole numbers, which vectorises and leaves the order free. */
enum { COLOUR_UNIT = 1 << 16 };

/* The pixel to the left of a crack, or above it. Gives whether the crack is upright. */
static bool place_of_crack(const ErContourGraph *graph, const ErGrid *grid, int corner, int *place)
{
    ErCorner a = graph->corners[corner], b = graph->corners[corner + 1];
    *place = er_place(grid, ER_MAX(a.x, b.x) - 1 - graph->area.x, ER_MAX(a.y, b.y) - 1 - graph->area.y);
    return a.x == b.x;
}

/* Free the regions even if this fails. */
static ErStatus label_pixels(const ErContourGraph *graph, ErJob *job, ErRegions *regions)
{
    ErMarks walls = {.grid = er_grid(graph->area.width, graph->area.height), .on_cracks = true};
    bool made = er_bitmap_new(&walls.grid, &walls.right) == ER_OK && er_bitmap_new(&walls.grid, &walls.below) == ER_OK;
    ErStatus status = made && walls.right.words && walls.below.words ? ER_OK : ER_NO_MEMORY;
    for (int a = 0; status == ER_OK && a < graph->arc_count; status = er_job_poll(job, a++))
        for (int i = graph->arcs[a].first, place; i < graph->arcs[a].first + graph->arcs[a].cracks; i++) {
            bool upright = place_of_crack(graph, &walls.grid, i, &place);
            er_set_bit(upright ? &walls.right : &walls.below, place);
        }
    if (status == ER_OK)
        status = er_regions_label(&walls, job, 0, regions);
    er_marks_free(&walls);
    return status;
}

typedef struct {
    const ErContourGraph *graph;
    const ErPicture *picture;
    const ErRegions *regions;
    ErGraphFace *faces;
} Measuring;

/* A reduced pixel takes the colour at its centre. */
static void read_colours(const Measuring *measuring, const ErSpan *span, float colours[3][ER_READ_SPAN])
{
    const ErContourGraph *graph = measuring->graph;
    const ErPicture *picture = measuring->picture;
    int left = graph->area.x + span->x, y = (int)((graph->area.y + span->y + 0.5) * picture->height / graph->height);
    if (picture->width == graph->width) {
        er_picture_colour(picture, left, y, span->count, colours[0], colours[1], colours[2]);
        return;
    }
    double step = (double)picture->width / graph->width;
    ErCornerColours centres;
    for (int first = 0; first < span->count; first += ER_MOST_CORNERS) {
        centres.count = ER_MIN(ER_MOST_CORNERS, span->count - first);
        for (int i = 0; i < centres.count; i++) {
            int x = (int)((left + first + i + 0.5) * step);
            centres.x[i] = ER_MAX(x, 1);
            centres.y[i] = ER_MAX(y, 1);
        }
        er_colours_at_corners(picture, &centres);
        for (int c = 0; c < 3; c++)
            memcpy(colours[c] + first, centres.colours[c], centres.count * sizeof(float));
    }
}

static void add_atomically(double *sum, double more)
{
    _Atomic double *shared = (_Atomic double *)sum;
    double old = atomic_load_explicit(shared, memory_order_relaxed);
    while (!atomic_compare_exchange_weak_explicit(shared, &old, old + more, memory_order_relaxed, memory_order_relaxed))
        continue;
}

ER_INLINE void measure(const Measuring *measuring, int first, int end, bool beside_others)
{
    const ErRegions *regions = measuring->regions;
    float colours[3][ER_READ_SPAN];
    for (ErSpan span = {.place = first}; er_next_span(&regions->grid, end, &span);) {
        read_colours(measuring, &span, colours);
        uint32_t run = er_run_at(regions, span.place);
        for (int from = 0, to; from < span.count; from = to) {
            ErGraphFace *face = &measuring->faces[er_region_of_run(regions, run++)];
            int32_t sums[3] = {0};
            to = er_run_end(regions, &span, from);
            for (int i = from; i < to; i++)
                for (int c = 0; c < 3; c++)
                    sums[c] += (int32_t)(colours[c][i] * COLOUR_UNIT);
            if (beside_others) {
                atomic_fetch_add_explicit((_Atomic int32_t *)&face->area, to - from, memory_order_relaxed);
                for (int c = 0; c < 3; c++)
                    add_atomically(&face->colour[c], sums[c] * (1.0 / COLOUR_UNIT));
            } else {
                face->area += to - from;
                for (int c = 0; c < 3; c++)
                    face->colour[c] += sums[c] * (1.0 / COLOUR_UNIT);
            }
        }
    }
}

static ErStatus measure_alone(void *measuring, int first, int end)
{
    measure(measuring, first, end, false);
    return ER_OK;
}

static ErStatus measure_together(void *measuring, int first, int end)
{
    measure(measuring, first, end, true);
    return ER_OK;
}

ErStatus er_find_graph_faces(const ErContourGraph *graph, const ErPicture *picture, ErJob *job, ErGraphFaces *faces)
{
    ErRegions regions = {0};
    *faces = (ErGraphFaces){0};
    ErStatus status = label_pixels(graph, job, &regions);
    if (status == ER_OK) {
        *faces = (ErGraphFaces){er_allocate_zeroed(regions.count, sizeof(ErGraphFace)),
                                er_allocate(graph->arc_count, sizeof *faces->sides), (int)regions.count};
        status = faces->faces && faces->sides ? ER_OK : ER_NO_MEMORY;
    }
    /* A lone face is compared with none. */
    if (status == ER_OK && faces->count > 1)
        status = er_sweep(job, 0, &regions.grid, job->threads > 1 ? measure_together : measure_alone,
                          &(Measuring){graph, picture, &regions, faces->faces});
    for (int i = 0, place; status == ER_OK && i < graph->arc_count; status = er_job_poll(job, i++)) {
        int across = place_of_crack(graph, &regions.grid, graph->arcs[i].first, &place) ? 1 : regions.grid.stride;
        faces->sides[i][0] = (int32_t)er_region_at(&regions, place);
        faces->sides[i][1] = (int32_t)er_region_at(&regions, place + across);
    }
    er_regions_free(&regions);
    return status;
}

void er_graph_faces_clear(ErGraphFaces *faces)
{
    free(faces->faces);
    free(faces->sides);
}
