#include "tree.h"

#include <stdlib.h>

enum { ARCS_IN_PART = 1 << 12 };

typedef struct {
    uint32_t sides[2];
    uint32_t next; /* one more than the next border of the same strength, or 0 */
} Border;

typedef struct {
    const ErArcs *arcs;
    ErRegionTree *tree;
    Border *borders; /* one for each arc */
    ErSetLink *sets;
} Growing;

void er_regions_beside(const ErArcs *arcs, const ErRegions *regions, const ErArc *arc, uint32_t sides[2])
{
    int places[2];
    er_places_beside(arcs, arc, places);
    for (int side = 0; side < 2; side++)
        sides[side] = er_region_at(regions, places[side]);
}

static ErStatus find_sides(void *data, int first, int end)
{
    const Growing *growing = data;
    for (int i = first; i < end; i++)
        er_regions_beside(growing->arcs, &growing->tree->regions, &growing->arcs->items[i], growing->borders[i].sides);
    return ER_OK;
}

/* Kruskal's algorithm: the weakest arcs give way first. */
static ErStatus merge(const Growing *growing, ErJob *job)
{
    Border *borders = growing->borders;
    uint32_t heads[ER_STRONGEST + 1] = {0};
    ErStatus status = ER_OK;
    for (uint32_t i = 0; i < growing->arcs->count && status == ER_OK; status = er_job_poll(job, i++)) {
        uint32_t *head = &heads[growing->arcs->items[i].strength];
        borders[i].next = *head;
        *head = borders[i].sides[0] == borders[i].sides[1] ? *head : i + 1;
    }
    for (uint32_t strength = 0, done = 0; strength < ER_STRONGEST; strength++)
        for (uint32_t i = heads[strength]; i && status == ER_OK; i = borders[i - 1].next) {
            uint32_t a = er_find_root(growing->sets, borders[i - 1].sides[0]);
            uint32_t b = er_find_root(growing->sets, borders[i - 1].sides[1]);
            if (a != b) {
                growing->tree->merges[ER_MAX(a, b)] = (ErMerge){ER_MIN(a, b), (uint8_t)strength};
                er_unite(growing->sets, a, b);
            }
            status = er_job_poll(job, ++done);
        }
    return status;
}

static ErStatus find_regions(const ErEdges *edges, ErJob *job, double share, ErRegions *regions)
{
    ErMarks marks;
    ErStatus status = er_marks_read(edges, job, share / 2, &marks);
    if (status == ER_OK && edges->add_dams)
        status = edges->add_dams(edges->source, job, &marks.pixels);
    if (status == ER_OK && !marks.on_cracks)
        status = er_marks_to_cracks(edges->picture, job, &marks);
    if (status == ER_OK)
        status = er_regions_label(&marks, job, share / 2, regions);
    er_marks_free(&marks);
    return status;
}

ErStatus er_grow_tree(const ErEdges *edges, const ErArcs *arcs, ErJob *job, double share, ErRegionTree *tree)
{
    *tree = (ErRegionTree){0};
    ErStatus status = find_regions(edges, job, share, &tree->regions);
    if (status != ER_OK)
        return status;
    tree->merges = er_allocate(tree->regions.count, sizeof *tree->merges);
    if (!tree->merges)
        return ER_NO_MEMORY;
    for (uint32_t region = 0; region < tree->regions.count && status == ER_OK; status = er_job_poll(job, region++))
        tree->merges[region] = (ErMerge){region, ER_STRONGEST};
    if (status != ER_OK || !edges->grades.strengths)
        return status;

    Growing growing = {arcs, tree, er_allocate(arcs->count, sizeof(Border)),
                       er_allocate_zeroed(tree->regions.count, sizeof(ErSetLink))};
    status = growing.borders && growing.sets
                 ? er_sweep_items(job, 0, (int)arcs->count, ARCS_IN_PART, find_sides, &growing)
                 : ER_NO_MEMORY;
    if (status == ER_OK)
        status = merge(&growing, job);
    free(growing.borders);
    free((void *)growing.sets);
    return status;
}

void er_clear_tree(ErRegionTree *tree)
{
    er_regions_free(&tree->regions);
    free(tree->merges);
}
