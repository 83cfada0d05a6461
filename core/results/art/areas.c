/* Areas that a crayon cannot fill. */
#include "choice.h"

#include <stdlib.h>

typedef struct {
    float area, rim, on_solid, clutter; /* the last two are parts of the rim */
    uint32_t neighbour;                 /* one more than its only one, or UINT32_MAX if it has several */
    uint32_t weakest;                   /* one more than that arc */
} Area;

typedef struct {
    ErCut *cut;
    const ErTraits *traits;
    float amount;
    uint32_t (*sides)[2];
    ErSetLink *sets;
    Area *areas;
} Joining;

static float merit_at(const Joining *joining, uint32_t arc)
{
    return er_merit(&joining->cut->arcs->items[arc], &joining->traits[arc], joining->amount);
}

static ErStatus measure_areas(const Joining *joining, const ErRegionTree *tree, const ErTotal *totals, ErJob *job)
{
    const ErArcs *arcs = joining->cut->arcs;
    ErStatus status = ER_OK;
    for (uint32_t arc = 0; arc < arcs->count && status == ER_OK; status = er_job_poll(job, arc++)) {
        er_regions_beside(arcs, &tree->regions, &arcs->items[arc], joining->sides[arc]);
        if (!joining->cut->shown[arc])
            er_unite(joining->sets, joining->sides[arc][0], joining->sides[arc][1]);
    }
    for (uint32_t region = 0; region < tree->regions.count && status == ER_OK; status = er_job_poll(job, region++))
        joining->areas[er_find_root(joining->sets, region)].area += (float)totals[region].sums[ER_AREA];
    for (uint32_t arc = 0; arc < arcs->count && status == ER_OK; status = er_job_poll(job, arc++)) {
        uint32_t *sides = joining->sides[arc];
        for (int side = 0; side < 2; side++)
            sides[side] = er_find_root(joining->sets, sides[side]);
        for (int side = 0; side < 2 && sides[0] != sides[1]; side++) {
            Area *area = &joining->areas[sides[side]];
            float length = (float)arcs->items[arc].length, merit = merit_at(joining, arc);
            area->rim += length;
            area->neighbour = !area->neighbour || area->neighbour == sides[!side] + 1 ? sides[!side] + 1 : UINT32_MAX;
            area->on_solid += length * joining->traits[arc].of[ER_ON_SOLID];
            area->clutter += length * joining->traits[arc].of[ER_CLUTTER];
            if (!area->weakest || merit < merit_at(joining, area->weakest - 1))
                area->weakest = arc + 1;
        }
    }
    return status;
}

/* An island with little round it, or one that is inked in, is an eye or a button, and stays. A background
 * keeps only large areas. */
static bool should_join(const Joining *joining, const Area *area, float least_side)
{
    uint32_t weakest = area->weakest - 1;
    float clutter = area->clutter / area->rim;
    least_side *= 1 + 7 * clutter * clutter;
    bool small = area->area < least_side * least_side || area->area < area->rim * least_side / 7;
    bool alone = area->neighbour != UINT32_MAX && joining->traits[weakest].of[ER_CROWDED] < 0.5f;
    return small && (clutter > 0.5f || (!alone && area->on_solid <= 0.3f * area->rim)) &&
           !isinf(merit_at(joining, weakest));
}

ErStatus er_join_small_areas(const ErDetector *detector, const ErTraits *traits, ErJob *job, ErCut *cut)
{
    const ErRegionTree *tree;
    const ErTotal *totals;
    ErStatus status = er_map_tree(detector->map, job, 0, &tree);
    if (status == ER_OK)
        status = er_map_totals(detector->map, job, 0, &totals);
    if (status != ER_OK)
        return status;
    uint32_t count = tree->regions.count;
    Joining joining = {cut,
                       traits,
                       er_declutter_of(detector),
                       er_allocate(cut->arcs->count, sizeof *joining.sides),
                       er_allocate_zeroed(count, sizeof(ErSetLink)),
                       er_allocate_zeroed(count, sizeof(Area))};
    status = joining.sides && joining.sets && joining.areas ? ER_OK : ER_NO_MEMORY;
    if (status == ER_OK)
        status = measure_areas(&joining, tree, totals, job);
    float side = joining.amount * er_size_of(detector) / 85;
    for (uint32_t region = 0; region < count && status == ER_OK; status = er_job_poll(job, region++)) {
        const Area *area = &joining.areas[region];
        if (!area->weakest || !should_join(&joining, area, side))
            continue;
        uint32_t arc = area->weakest - 1, *sides = joining.sides[arc];
        /* Once it has joined another, it has room. */
        if (er_find_root(joining.sets, sides[0]) == er_find_root(joining.sets, sides[1]) || !cut->shown[arc])
            continue;
        er_unite(joining.sets, sides[0], sides[1]);
        er_hide_line(cut, arc);
    }
    free(joining.sides);
    free((void *)joining.sets);
    free(joining.areas);
    return status;
}
