/* Areas that a crayon cannot fill. */
#include "choice.h"

#include <stdlib.h>

typedef struct {
    float area, rim, on_solid, clutter; /* the last two are parts of the rim */
    uint32_t neighbour;                 /* one more than its only one, or UINT32_MAX if it has several */
    uint32_t weakest;                   /* one more than that arc */
    float least_merit;
} Area;

typedef struct {
    ErCut *cut;
    const ErTraits *traits;
    float amount;
    uint32_t *drawn, drawn_count; /* the arcs that were shown at first */
    uint32_t (*sides)[2];         /* of each of those */
    ErSetLink *sets;
    Area *areas; /* of each set's root */
} Joining;

/* Gives whether they were two. */
static bool join(const Joining *joining, const uint32_t sides[2])
{
    uint32_t a = er_find_root(joining->sets, sides[0]), b = er_find_root(joining->sets, sides[1]);
    if (a == b)
        return false;
    er_unite(joining->sets, a, b);
    joining->areas[ER_MIN(a, b)].area += joining->areas[ER_MAX(a, b)].area;
    return true;
}

static ErStatus list_drawn_arcs(Joining *joining, const ErRegionTree *tree, const ErTotal *totals, ErJob *job)
{
    const ErArcs *arcs = joining->cut->arcs;
    ErStatus status = ER_OK;
    for (uint32_t region = 0; region < tree->regions.count && status == ER_OK; status = er_job_poll(job, region++))
        joining->areas[region].area = (float)totals[region].sums[ER_AREA];
    for (uint32_t arc = 0; arc < arcs->count && status == ER_OK; status = er_job_poll(job, arc++)) {
        uint32_t *sides = joining->sides[joining->drawn_count];
        er_regions_beside(arcs, &tree->regions, &arcs->items[arc], sides);
        if (joining->cut->shown[arc])
            joining->drawn[joining->drawn_count++] = arc;
        else
            join(joining, sides);
    }
    return status;
}

static void add_to_rims(const Joining *joining, uint32_t arc, const uint32_t sides[2])
{
    const ErArc *item = &joining->cut->arcs->items[arc];
    float length = (float)item->length, merit = er_merit(item, &joining->traits[arc], joining->amount);
    for (int side = 0; side < 2; side++) {
        Area *area = &joining->areas[sides[side]];
        area->rim += length;
        area->neighbour = !area->neighbour || area->neighbour == sides[!side] + 1 ? sides[!side] + 1 : UINT32_MAX;
        area->on_solid += length * joining->traits[arc].of[ER_ON_SOLID];
        area->clutter += length * joining->traits[arc].of[ER_CLUTTER];
        if (!area->weakest || merit < area->least_merit)
            area->weakest = arc + 1, area->least_merit = merit;
    }
}

static ErStatus measure_areas(const Joining *joining, ErJob *job)
{
    ErStatus status = ER_OK;
    for (uint32_t i = 0; i < joining->drawn_count && status == ER_OK; status = er_job_poll(job, i++))
        if (!joining->cut->shown[joining->drawn[i]])
            join(joining, joining->sides[i]);
    for (uint32_t i = 0; i < joining->drawn_count && status == ER_OK; status = er_job_poll(job, i++))
        for (uint32_t *side = joining->sides[i]; side < joining->sides[i] + 2; side++) {
            *side = er_find_root(joining->sets, *side);
            joining->areas[*side] = (Area){.area = joining->areas[*side].area};
        }
    for (uint32_t i = 0; i < joining->drawn_count && status == ER_OK; status = er_job_poll(job, i++))
        if (joining->sides[i][0] != joining->sides[i][1])
            add_to_rims(joining, joining->drawn[i], joining->sides[i]);
    return status;
}

/* An island with little round it, or one that is inked in, is an eye or a button, and stays; a speck of subject does
 * not. A background keeps only large areas. */
static bool should_join(const Joining *joining, const Area *area, float least_side)
{
    float clutter = area->clutter / area->rim;
    least_side *= 1 + 4 * clutter + 7 * clutter * clutter;
    bool small = area->area < least_side * least_side || area->area < area->rim * least_side / 7;
    const float *of = joining->traits[area->weakest - 1].of;
    bool alone = area->neighbour != UINT32_MAX && of[ER_CROWDED] < 0.5f && of[ER_SILHOUETTE] < 0.5f;
    bool feature = clutter <= 0.5f && (alone || area->on_solid > 0.3f * area->rim);
    return small && !feature && !isinf(area->least_merit);
}

static ErStatus join_small_areas(const Joining *joining, float least_side, ErJob *job)
{
    ErStatus status = measure_areas(joining, job);
    for (uint32_t i = 0; i < joining->drawn_count && status == ER_OK; status = er_job_poll(job, i++))
        for (int side = 0; side < 2; side++) {
            uint32_t arc = joining->drawn[i];
            const Area *area = &joining->areas[joining->sides[i][side]];
            if (area->weakest == arc + 1 && joining->cut->shown[arc] && should_join(joining, area, least_side) &&
                join(joining, joining->sides[i]))
                er_hide_line(joining->cut, arc);
        }
    return status;
}

ErStatus er_tidy_areas(const ErDetector *detector, const ErTraits *traits, const ErCurves *curves, ErJob *job,
                       ErCut *cut)
{
    const ErRegionTree *tree;
    const ErTotal *totals;
    ErStatus status = er_map_tree(detector->map, job, 0, &tree);
    if (status == ER_OK)
        status = er_map_totals(detector->map, job, 0, &totals);
    if (status != ER_OK)
        return status;
    Joining joining = {cut,
                       traits,
                       er_declutter_of(detector),
                       er_allocate(cut->arcs->count, sizeof *joining.drawn),
                       .sides = er_allocate(cut->arcs->count, sizeof *joining.sides),
                       .sets = er_allocate_zeroed(tree->regions.count, sizeof(ErSetLink)),
                       .areas = er_allocate(tree->regions.count, sizeof(Area))};
    bool room = joining.drawn && joining.sides && joining.sets && joining.areas;
    status = room ? list_drawn_arcs(&joining, tree, totals, job) : ER_NO_MEMORY;
    float scale = joining.amount * er_size_of(detector);
    /* Each line that goes leaves others loose, and areas that may still be too small. */
    for (int round = 0; round < 4 && status == ER_OK; round++) {
        status = join_small_areas(&joining, scale / 85, job);
        for (uint32_t i = 0; i < joining.drawn_count && status == ER_OK; status = er_job_poll(job, i++))
            if (traits[joining.drawn[i]].of[ER_CLUTTER] > 0)
                er_hide_scrap(detector, traits, curves, joining.drawn[i], cut);
    }
    free(joining.drawn);
    free(joining.sides);
    free((void *)joining.sets);
    free(joining.areas);
    return status;
}
