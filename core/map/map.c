#include "map.h"

#include <stdlib.h>

typedef enum {
    ARCS,
    LINES,
    CURVES,
    PATH_CURVES,
    TREE,
    TOTALS,
    SPOTS,
    NOTES,
    PART_COUNT = NOTES + ER_NOTE_ON_PICTURE + 1
} Part;

struct ErMap {
    ErEdges edges;
    float path_tolerance;
    _Atomic(void *) parts[PART_COUNT];
};

typedef struct {
    int count;
    _Atomic(ErSpots *) spots[];
} Bands;

static void free_part(Part part, void *made)
{
    if (made && part == ARCS)
        er_clear_arcs(made);
    else if (made && part == LINES)
        er_clear_smooth_lines(made);
    else if (made && part == TREE)
        er_clear_tree(made);
    else if (made && (part == CURVES || part == PATH_CURVES))
        er_clear_curves(made);
    for (int i = 0; made && part == SPOTS && i < ((Bands *)made)->count; i++)
        free(((Bands *)made)->spots[i]);
    free(made);
}

/* Where two threads made the same part, both go on with the first. */
static ErStatus keep_part(ErMap *map, Part part, void *made, ErStatus status)
{
    void *none = NULL;
    if (status != ER_OK || !atomic_compare_exchange_strong(&map->parts[part], &none, made))
        free_part(part, made);
    return status;
}

ErMap *er_map_new(void)
{
    return er_allocate_zeroed(1, sizeof(ErMap));
}

void er_map_forget(ErMap *map)
{
    for (Part part = 0; part <= NOTES + ER_NOTE_ON_ARCS; part++)
        free_part(part, atomic_exchange(&map->parts[part], NULL));
}

void er_map_free(ErMap *map)
{
    if (!map)
        return;
    er_map_forget(map);
    er_map_drop_note(map, ER_NOTE_ON_PICTURE);
    free(map);
}

void er_map_prepare(ErMap *map, const ErEdges *edges, float path_tolerance)
{
    if (path_tolerance != map->path_tolerance)
        free_part(PATH_CURVES, atomic_exchange(&map->parts[PATH_CURVES], NULL));
    map->edges = *edges;
    map->path_tolerance = path_tolerance;
}

const ErEdges *er_map_edges(const ErMap *map)
{
    return &map->edges;
}

ErStatus er_map_arcs(ErMap *map, ErJob *job, double share, const ErArcs **arcs)
{
    ErStatus status = ER_OK;
    if (!map->parts[ARCS]) {
        ErArcs *made = er_allocate(1, sizeof *made);
        status = keep_part(map, ARCS, made, made ? er_link_arcs(&map->edges, job, share, made) : ER_NO_MEMORY);
    }
    *arcs = map->parts[ARCS];
    return status;
}

ErStatus er_map_curves(ErMap *map, bool for_paths, ErJob *job, double share, const ErCurves **curves)
{
    float tolerance = for_paths ? map->path_tolerance : ER_USUAL_TOLERANCE;
    Part part = tolerance == ER_USUAL_TOLERANCE ? CURVES : PATH_CURVES;
    const ErArcs *arcs;
    ErStatus status = er_map_arcs(map, job, share / 2, &arcs);
    if (status == ER_OK && !map->parts[LINES]) {
        ErSmoothLines *made = er_allocate(1, sizeof *made);
        status = keep_part(map, LINES, made, made ? er_smooth_lines(arcs, job, share / 4, made) : ER_NO_MEMORY);
    }
    if (status == ER_OK && !map->parts[part]) {
        ErCurves *made = er_allocate(1, sizeof *made);
        status =
            keep_part(map, part, made,
                      made ? er_fit_curves(arcs, map->parts[LINES], tolerance, job, share / 4, made) : ER_NO_MEMORY);
    }
    *curves = map->parts[part];
    return status;
}

ErStatus er_map_tree(ErMap *map, ErJob *job, double share, const ErRegionTree **tree)
{
    const ErArcs *arcs = NULL;
    ErStatus status = map->edges.grades.strengths ? er_map_arcs(map, job, share / 2, &arcs) : ER_OK;
    if (status == ER_OK && !map->parts[TREE]) {
        ErRegionTree *made = er_allocate(1, sizeof *made);
        status =
            keep_part(map, TREE, made, made ? er_grow_tree(&map->edges, arcs, job, share / 2, made) : ER_NO_MEMORY);
    }
    *tree = map->parts[TREE];
    return status;
}

ErStatus er_map_totals(ErMap *map, ErJob *job, double share, const ErTotal **totals)
{
    const ErRegionTree *tree;
    ErStatus status = er_map_tree(map, job, share / 2, &tree);
    if (status == ER_OK && !map->parts[TOTALS]) {
        ErTotal *made = er_allocate(tree->regions.count, sizeof *made);
        status = keep_part(map, TOTALS, made,
                           made ? er_total_regions(&tree->regions, &map->edges, job, share / 2, made) : ER_NO_MEMORY);
    }
    *totals = map->parts[TOTALS];
    return status;
}

const ErSpots *er_map_spots(ErMap *map, int y)
{
    if (map->edges.grades.strengths && !map->parts[SPOTS]) {
        int count = map->edges.picture->height / ER_BAND_ROWS + 1;
        Bands *made = er_allocate_zeroed(1, sizeof *made + count * sizeof *made->spots);
        if (made)
            made->count = count;
        keep_part(map, SPOTS, made, ER_OK);
    }
    Bands *bands = map->parts[SPOTS];
    if (!bands)
        return NULL;
    _Atomic(ErSpots *) *kept = &bands->spots[y / ER_BAND_ROWS];
    if (!*kept) {
        ErSpots *made = er_list_spots(&map->edges, y / ER_BAND_ROWS), *none = NULL;
        if (!atomic_compare_exchange_strong(kept, &none, made))
            free(made);
    }
    const ErSpots *spots = *kept;
    return spots && !spots->crowded ? spots : NULL;
}

const void *er_map_note(ErMap *map, ErNote note)
{
    return map->parts[NOTES + note];
}

const void *er_map_keep_note(ErMap *map, ErNote note, void *block)
{
    keep_part(map, (Part)(NOTES + note), block, ER_OK);
    return er_map_note(map, note);
}

void er_map_drop_note(ErMap *map, ErNote note)
{
    for (Part part = NOTES; part <= NOTES + note; part++)
        free(atomic_exchange(&map->parts[part], NULL));
}
