#include "closing.h"

#include "base/arithmetic.h"
#include "faces.h"

#include <stdlib.h>
#include <string.h>

/* When a region was joined: for want of a line, for being small, or else at that strength. */
enum { UNDIVIDED, TOO_SMALL, NEVER = 255 };

/* Sealing takes a border that is this much stronger than a line needs to be. */
enum { SEAL_MARGIN = 18 };

/* The faces are the leaves of a merge tree. The smaller of two regions joins the larger, which keeps it shallow. */
typedef struct {
    ErFace whole; /* with all that have joined it */
    int32_t parent;
    int32_t weakest; /* its border with the least merit */
    uint8_t joined;
} Region;

typedef struct {
    int32_t sides[2];
    float merit;              /* the strength at which it gives way */
    int64_t cracks, strength; /* the second is a sum over the first */
} Border;

typedef struct {
    const ErContourGraph *graph;
    Region *regions;
    int32_t (*sides)[2]; /* of each arc */
    Border *borders;
    int32_t *slots; /* a hash table of the borders */
    int border_count;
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

/* Leaves one border between each two regions that are still apart. */
static void gather_borders(Joining *joining)
{
    uint32_t size = 2 * (uint32_t)joining->border_count + 1;
    memset(joining->slots, -1, size * sizeof *joining->slots);
    int count = 0;
    for (int i = 0; i < joining->border_count; i++) {
        Border border = joining->borders[i];
        int32_t a = whole_of(joining->regions, border.sides[0]), b = whole_of(joining->regions, border.sides[1]);
        if (a == b)
            continue;
        border.sides[0] = ER_MIN(a, b), border.sides[1] = ER_MAX(a, b);
        uint32_t hash = ((uint32_t)border.sides[0] * 0x85EBCA6BU + (uint32_t)border.sides[1]) * 0x9E3779B1U;
        uint32_t slot = (uint32_t)((uint64_t)hash * size >> 32);
        while (joining->slots[slot] >= 0 &&
               memcmp(joining->borders[joining->slots[slot]].sides, border.sides, sizeof border.sides) != 0)
            slot = slot + 1 < size ? slot + 1 : 0;
        if (joining->slots[slot] < 0) {
            joining->regions[a].weakest = joining->regions[b].weakest = count;
            joining->borders[joining->slots[slot] = count++] = border;
        } else {
            joining->borders[joining->slots[slot]].cracks += border.cracks;
            joining->borders[joining->slots[slot]].strength += border.strength;
        }
    }
    joining->border_count = count;
}

/* In levels of 255, with hue counting for more than lightness. */
static float colour_distance(const ErFace *a, const ErFace *b)
{
    float sum = 0;
    for (int c = 0; c < 3; c++) {
        float difference = (float)(a->colour[c] / a->area - b->colour[c] / b->area);
        sum += (c ? 4.0f : 1.0f) * difference * difference;
    }
    return 255 * sqrtf(sum);
}

/* Its mean strength, and more where people would sooner draw it: round a large, compact region of its own colour. */
static float merit_of(const Border *border, const ErFace *a, const ErFace *b)
{
    float area = (float)ER_MIN(a->area, b->area), cracks = (float)border->cracks;
    float size = er_logarithm(ER_MIN(area, 5000) / 500), contrast = er_logarithm((colour_distance(a, b) + 8) / 45);
    float straggle = er_logarithm(cracks / sqrtf(area) / 2);
    return (float)border->strength / cracks + 7 * size + 13 * contrast - 4 * straggle;
}

/* Each region that is too small, or whose weakest border is not above `strength`, joins across that border.
 * Gives whether any did. */
static bool join_weakest(Joining *joining, double least_area, int strength)
{
    Region *regions = joining->regions;
    const Border *borders = joining->borders;
    gather_borders(joining);
    for (Border *border = joining->borders; border < borders + joining->border_count; border++)
        border->merit = merit_of(border, &regions[border->sides[0]].whole, &regions[border->sides[1]].whole);
    for (int i = 0; i < joining->border_count; i++)
        for (int side = 0; side < 2; side++) {
            int32_t *weakest = &regions[borders[i].sides[side]].weakest;
            *weakest = borders[i].merit < borders[*weakest].merit ? i : *weakest;
        }
    bool any = false;
    for (int i = 0; i < joining->border_count; i++)
        for (int side = 0; side < 2; side++) {
            const Region *region = &regions[borders[i].sides[side]];
            bool small = region->joined == NEVER && region->whole.area < least_area;
            if (region->weakest == i && (small || borders[i].merit <= (float)strength))
                any |= join(regions, borders[i].sides, strength);
        }
    return any;
}

static ErStatus build_tree(Joining *joining, double least_area, bool closed, ErJob *job)
{
    const ErContourGraph *graph = joining->graph;
    for (int i = 0; i < graph->arc_count; i++) {
        const ErContourArc *arc = &graph->arcs[i];
        joining->borders[i] = (Border){
            {joining->sides[i][0], joining->sides[i][1]}, 0, arc->cracks, (int64_t)arc->cracks * arc->strength};
        if (!closed && arc->strength < ER_FAINTEST)
            join(joining->regions, joining->sides[i], UNDIVIDED);
    }
    ErStatus status = ER_OK;
    while (status == ER_OK && join_weakest(joining, least_area, TOO_SMALL))
        status = er_job_advance(job, 0);
    /* Each step takes a pass over the borders, and most of those go among the strengths that never show. */
    for (int strength = TOO_SMALL + 1; status == ER_OK && closed && strength < NEVER;
         strength += strength < ER_FAINTEST - 4 ? 4 : 2) {
        join_weakest(joining, 0, strength);
        status = er_job_advance(job, 0);
    }
    return status;
}

ErStatus er_join_regions(const ErContourGraph *graph, const ErPicture *picture, ErClosing closing, double least_area,
                         ErJob *job, double share)
{
    ErFaces faces;
    ErStatus status = er_find_faces(graph, picture, job, &faces);
    Joining joining = {graph, .sides = faces.sides, .border_count = graph->arc_count};
    if (status == ER_OK) {
        joining.regions = er_allocate(faces.count, sizeof(Region));
        joining.borders = er_allocate(graph->arc_count, sizeof(Border));
        joining.slots = er_allocate(2 * (size_t)graph->arc_count + 1, sizeof(int32_t));
        status = joining.regions && joining.borders && joining.slots ? ER_OK : ER_NO_MEMORY;
    }
    for (int i = 0; status == ER_OK && i < faces.count; i++)
        joining.regions[i] = (Region){faces.faces[i], .parent = i, .joined = NEVER};
    free(faces.faces);
    if (status == ER_OK)
        status = build_tree(&joining, least_area, closing != ER_DROP_SMALL_REGIONS, job);
    for (int i = 0; status == ER_OK && i < graph->arc_count; i++) {
        int when = when_joined(joining.regions, joining.sides[i]);
        if (closing == ER_SEAL_OUTLINES)
            graph->arcs[i].strength = (uint8_t)ER_MAX(graph->arcs[i].strength, when - SEAL_MARGIN);
        else if (closing == ER_KEEP_ONLY_OUTLINES || when == TOO_SMALL)
            graph->arcs[i].strength = (uint8_t)when;
    }
    free(joining.regions);
    free(joining.sides);
    free(joining.borders);
    free(joining.slots);
    return status == ER_OK ? er_job_advance(job, share) : status;
}
