#include "closing.h"

#include "base/arithmetic.h"
#include "faces.h"

#include <stdlib.h>
#include <string.h>

/* When a region was joined: for want of a line, for being small, or else at that strength. */
enum { UNDIVIDED, TOO_SMALL, NEVER = 255 };

/* Sealing takes a border that is this much stronger than a line needs to be. */
enum { SEAL_MARGIN = 18 };

/* Sealing anything smaller would fill in the gaps between letters. */
enum { LEAST_SEALED_AREA = 300 };

typedef enum { SEAL, KEEP_ONLY_OUTLINES, DROP_SMALL } Purpose;

/* The faces are the leaves of a dendrogram, which is read afterwards, so no path is shortened. The smaller of two
 * regions joins the larger, which keeps it shallow. */
typedef struct {
    ErGraphFace whole; /* with all that have joined it */
    int32_t parent;
    int32_t weakest; /* its border with the least merit */
    uint8_t joined;
    bool grown; /* since its borders were rated */
} Region;

typedef struct {
    int32_t sides[2];
    float merit;              /* the strength at which it gives way */
    int64_t cracks, strength; /* the second is a sum over the first */
} Border;

typedef struct {
    const ErContourGraph *graph;
    ErGraphFaces faces;
    ErJob *job;
    Region *regions;
    Border *borders;
    int32_t *slots; /* a hash table of the borders */
    int border_count;
    bool rated;        /* no region has grown since */
    float least_merit; /* of any border, then */
} Joining;

static int32_t whole_of(const Region *regions, int32_t region)
{
    while (regions[region].parent != region)
        region = regions[region].parent;
    return region;
}

static bool join(Region *regions, const int32_t sides[2], int when)
{
    int32_t a = whole_of(regions, sides[0]), b = whole_of(regions, sides[1]);
    if (a == b)
        return false;
    int32_t larger = regions[a].whole.area >= regions[b].whole.area ? a : b, smaller = a + b - larger;
    regions[larger].whole.area += regions[smaller].whole.area;
    for (int c = 0; c < 3; c++)
        regions[larger].whole.colour[c] += regions[smaller].whole.colour[c];
    regions[larger].grown = true;
    regions[smaller].parent = larger;
    regions[smaller].joined = (uint8_t)when;
    return true;
}

static int when_joined(const Region *regions, const int32_t sides[2])
{
    int when = UNDIVIDED;
    for (int32_t a = sides[0], b = sides[1]; a != b && when != NEVER;) {
        /* A parent joined no sooner than its child, and is larger. */
        bool first = regions[a].joined != regions[b].joined ? regions[a].joined < regions[b].joined
                                                            : regions[a].whole.area < regions[b].whole.area;
        int32_t *climber = first ? &a : &b;
        when = regions[*climber].joined;
        *climber = regions[*climber].parent;
    }
    return when;
}

static bool has_grown(const Joining *joining, const Border *border)
{
    return joining->regions[border->sides[0]].grown || joining->regions[border->sides[1]].grown;
}

/* The slot that holds the border with the same sides, or else an empty one. */
static int32_t *slot_for(const Joining *joining, const Border *border, uint32_t size)
{
    uint32_t hash = ((uint32_t)border->sides[0] * 0x85EBCA6BU + (uint32_t)border->sides[1]) * 0x9E3779B1U;
    uint32_t slot = (uint32_t)((uint64_t)hash * size >> 32);
    while (joining->slots[slot] >= 0 &&
           memcmp(joining->borders[joining->slots[slot]].sides, border->sides, sizeof border->sides) != 0)
        slot = slot + 1 < size ? slot + 1 : 0;
    return &joining->slots[slot];
}

/* Leaves one border between each two regions that are still apart. */
static ErStatus gather_borders(Joining *joining)
{
    uint32_t size = 2 * (uint32_t)joining->border_count + 1;
    memset(joining->slots, -1, size * sizeof *joining->slots);
    ErStatus status = ER_OK;
    int count = 0;
    for (int i = 0; status == ER_OK && i < joining->border_count; status = er_job_poll(joining->job, i++)) {
        Border border = joining->borders[i];
        int32_t a = whole_of(joining->regions, border.sides[0]), b = whole_of(joining->regions, border.sides[1]);
        if (a == b)
            continue;
        border.sides[0] = ER_MIN(a, b), border.sides[1] = ER_MAX(a, b);
        int32_t none = -1, *slot = has_grown(joining, &border) ? slot_for(joining, &border, size) : &none;
        if (*slot < 0) {
            joining->regions[a].weakest = joining->regions[b].weakest = count;
            joining->borders[ *slot = count++] = border;
        } else {
            joining->borders[*slot].cracks += border.cracks;
            joining->borders[*slot].strength += border.strength;
        }
    }
    joining->border_count = count;
    return status;
}

/* In levels of 255, with hue counting for more than lightness. */
static float colour_distance(const ErGraphFace *a, const ErGraphFace *b)
{
    float sum = 0;
    for (int c = 0; c < 3; c++) {
        float difference = (float)(a->colour[c] / a->area - b->colour[c] / b->area);
        sum += (c ? 4.0f : 1.0f) * difference * difference;
    }
    return 255 * sqrtf(sum);
}

/* Its mean strength, and more where people would sooner draw it: round a large, compact region of its own colour. */
static float merit_of(const Border *border, const ErGraphFace *a, const ErGraphFace *b)
{
    float area = (float)ER_MIN(a->area, b->area), cracks = (float)border->cracks;
    float size = er_logarithm(ER_MIN(area, 5000) / 500), contrast = er_logarithm((colour_distance(a, b) + 8) / 45);
    float straggle = er_logarithm(cracks / sqrtf(area) / 2);
    return (float)border->strength / cracks + 7 * size + 13 * contrast - 4 * straggle;
}

/* Finds each region's weakest border. */
static ErStatus rate_borders(Joining *joining)
{
    Region *regions = joining->regions;
    Border *borders = joining->borders;
    ErStatus status = gather_borders(joining);
    joining->least_merit = NEVER;
    for (int i = 0; status == ER_OK && i < joining->border_count; status = er_job_poll(joining->job, i++)) {
        Border *border = &borders[i];
        if (has_grown(joining, border))
            border->merit = merit_of(border, &regions[border->sides[0]].whole, &regions[border->sides[1]].whole);
        joining->least_merit = ER_MIN(joining->least_merit, border->merit);
    }
    for (int i = 0; status == ER_OK && i < joining->border_count; status = er_job_poll(joining->job, i++))
        for (int side = 0; side < 2; side++) {
            Region *region = &regions[borders[i].sides[side]];
            region->weakest = borders[i].merit < borders[region->weakest].merit ? i : region->weakest;
            region->grown = false;
        }
    joining->rated = true;
    return status;
}

/* Each region that is too small, or whose weakest border is not above `strength`, joins across that border. */
static ErStatus join_weakest(Joining *joining, double least_area, int strength)
{
    const Border *borders = joining->borders;
    ErStatus status = joining->rated ? ER_OK : rate_borders(joining);
    if (least_area <= 1 && joining->least_merit > (float)strength)
        return status;
    for (int i = 0; status == ER_OK && i < joining->border_count; status = er_job_poll(joining->job, i++))
        for (int side = 0; side < 2; side++) {
            const Region *region = &joining->regions[borders[i].sides[side]];
            bool small = region->joined == NEVER && region->whole.area < least_area;
            if (region->weakest == i && (small || borders[i].merit <= (float)strength) &&
                join(joining->regions, borders[i].sides, strength))
                joining->rated = false;
        }
    return status == ER_OK ? er_job_advance(joining->job, 0) : status;
}

/* Each face is a region, and each arc a border. */
static ErStatus plant_tree(Joining *joining, Purpose purpose)
{
    const ErContourGraph *graph = joining->graph;
    ErStatus status = ER_OK;
    for (int i = 0; status == ER_OK && i < joining->faces.count; status = er_job_poll(joining->job, i++))
        joining->regions[i] = (Region){joining->faces.faces[i], .parent = i, .joined = NEVER, .grown = true};
    joining->border_count = 0;
    joining->rated = false;
    for (int i = 0; status == ER_OK && i < graph->arc_count; status = er_job_poll(joining->job, i++)) {
        const ErContourArc *arc = &graph->arcs[i];
        const int32_t *sides = joining->faces.sides[i];
        if (purpose == DROP_SMALL && arc->strength < ER_FAINTEST)
            join(joining->regions, sides, UNDIVIDED);
        else
            joining->borders[joining->border_count++] =
                (Border){{sides[0], sides[1]}, 0, arc->cracks, (int64_t)arc->cracks * arc->strength};
    }
    return status;
}

static ErStatus join_regions(Joining *joining, Purpose purpose, double least_area)
{
    ErStatus status = plant_tree(joining, purpose);
    while (status == ER_OK && !joining->rated)
        status = join_weakest(joining, least_area, TOO_SMALL);
    /* Each step takes a pass over the borders, and most of those go among the strengths that never show. */
    for (int strength = TOO_SMALL + 1; status == ER_OK && purpose != DROP_SMALL && strength < NEVER;
         strength += strength < ER_FAINTEST - 4 ? 4 : 2)
        status = join_weakest(joining, 0, strength);
    for (int i = 0; status == ER_OK && i < joining->graph->arc_count; status = er_job_poll(joining->job, i++)) {
        uint8_t *strength = &joining->graph->arcs[i].strength;
        int when = when_joined(joining->regions, joining->faces.sides[i]);
        if (purpose == SEAL)
            *strength = (uint8_t)ER_MAX(*strength, when - SEAL_MARGIN);
        else if (purpose == KEEP_ONLY_OUTLINES || when == TOO_SMALL)
            *strength = (uint8_t)when;
    }
    return status;
}

ErStatus er_close_regions(const ErContourGraph *graph, const ErPicture *picture, ErClosingRule rule, ErJob *job,
                          double share)
{
    bool pruned = rule.only_outlines || rule.least_area > 1;
    if (!rule.sealed && !pruned)
        return er_job_advance(job, share);
    Joining joining = {graph, .job = job};
    ErStatus status = er_find_graph_faces(graph, picture, job, &joining.faces);
    if (status == ER_OK) {
        joining.regions = er_allocate(joining.faces.count, sizeof(Region));
        joining.borders = er_allocate(graph->arc_count, sizeof(Border));
        joining.slots = er_allocate(2 * (size_t)graph->arc_count + 1, sizeof(int32_t));
        status = joining.regions && joining.borders && joining.slots ? ER_OK : ER_NO_MEMORY;
    }
    if (status == ER_OK && rule.sealed)
        status = join_regions(&joining, SEAL, LEAST_SEALED_AREA);
    if (status == ER_OK && pruned)
        status = join_regions(&joining, rule.only_outlines ? KEEP_ONLY_OUTLINES : DROP_SMALL, rule.least_area);
    er_graph_faces_clear(&joining.faces);
    free(joining.regions);
    free(joining.borders);
    free(joining.slots);
    return status == ER_OK ? er_job_advance(job, share) : status;
}
