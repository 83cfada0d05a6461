/* A watershed by Kruskal's rule: pixels join across the lowest cracks first, while one side is still too small. */
#include "patches.h"

#include "base/bitmap.h"
#include "base/point.h"
#include "base/union-find.h"
#include "methods/contours/evidence.h"

#include <stdlib.h>

enum { HEIGHTS = 1200, OUTSIDE = HEIGHTS, CRACKS_IN_PART = 1 << 17, DOME_SIDE = 10, LARGEST_TO_LEAST = 16 };

typedef struct {
    const ErCracks *odds;
    const ErColours *colours;
    uint16_t *heights; /* of crack 2p, to the right of the pixel p, and 2p + 1, below it */
    uint32_t *order;   /* the cracks inside the picture, lowest first */
    int crack_count;
    ErSetLink *sets;
    uint32_t *areas; /* of each root's set */
} Flood;

static int from_middle_of_dome(int half_pixels)
{
    return abs(half_pixels % (2 * DOME_SIDE) - DOME_SIDE);
}

/* The network says where outlines are, and steps in colour place them exactly. Where there is neither, a faint lattice
 * keeps the patches compact. */
static ErStatus measure_heights(void *data, int first, int end)
{
    const Flood *flood = data;
    int width = flood->odds->width;
    for (int y = first; y < end; y++)
        for (int below = 0; below < 2; below++)
            for (int x = 0; x < width; x++) {
                float step = 0;
                for (int c = 0; c < 3; c++)
                    step += fabsf(er_colour_row(flood->colours, c, y)[x] -
                                  er_colour_row(flood->colours, c, y + below)[x + !below]);
                int lattice = from_middle_of_dome(2 * x + 2 - below) + from_middle_of_dome(2 * y + 1 + below);
                int height = 4 * er_crack_row(flood->odds, y, below)[x] + (int)(240 * ER_MIN(step, 0.5f)) + lattice;
                bool outside = below ? y == flood->odds->height - 1 : x == width - 1;
                flood->heights[2 * ((size_t)y * width + x) + below] = (uint16_t)(outside ? OUTSIDE : height);
            }
    return ER_OK;
}

static void sort_cracks(Flood *flood, int pixels)
{
    uint32_t starts[OUTSIDE + 2] = {0};
    for (int crack = 0; crack < 2 * pixels; crack++)
        starts[flood->heights[crack] + 1]++;
    for (int height = 0; height < OUTSIDE; height++)
        starts[height + 1] += starts[height];
    flood->crack_count = (int)starts[OUTSIDE];
    for (int crack = 0; crack < 2 * pixels; crack++)
        flood->order[starts[flood->heights[crack]]++] = crack;
}

/* Leaves in the order only those cracks that the limit of `largest` held back. */
static ErStatus join_small_sets(Flood *flood, uint32_t least, uint32_t largest, ErJob *job)
{
    int held_back = 0;
    for (int i = 0; i < flood->crack_count; i++) {
        if (i % CRACKS_IN_PART == 0 && er_job_advance(job, 0) != ER_OK)
            return ER_CANCELLED;
        uint32_t crack = flood->order[i], a = er_find_root(flood->sets, crack / 2);
        uint32_t b = er_find_root(flood->sets, crack / 2 + (crack % 2 ? flood->odds->width : 1));
        uint32_t area = flood->areas[a] + flood->areas[b];
        if (a == b || ER_MIN(flood->areas[a], flood->areas[b]) >= least)
            continue;
        /* A painted line waits too, or its pixels would join across it while the patch beside them is full. */
        int odds =
            er_crack_row(flood->odds, (int)(crack / 2) / flood->odds->width, crack % 2)[crack / 2 % flood->odds->width];
        if (area > largest || (odds > ER_HIGHEST_UNPAINTED && largest < UINT32_MAX)) {
            flood->order[held_back++] = crack;
            continue;
        }
        er_unite(flood->sets, a, b);
        flood->areas[ER_MIN(a, b)] = area;
    }
    flood->crack_count = held_back;
    return ER_OK;
}

static ErStatus label_pixels(Flood *flood, ErJob *job, ErPatches *patches)
{
    int pixels = patches->width * patches->height;
    uint32_t least = 2 + (uint32_t)(sqrtf((float)pixels) / 48), count = 0;
    ErStatus status =
        er_sweep_items(job, 0, patches->height, 1 + CRACKS_IN_PART / patches->width, measure_heights, flood);
    if (status != ER_OK)
        return status;
    sort_cracks(flood, pixels);
    for (int i = 0; i < pixels; i++)
        flood->areas[i] = 1;
    status = join_small_sets(flood, least, LARGEST_TO_LEAST * least, job);
    if (status == ER_OK)
        status = join_small_sets(flood, least, UINT32_MAX, job);
    er_number_sets(flood->sets, 0, pixels, &count);
    for (int i = 0; i < pixels; i++)
        patches->of_pixel[i] = flood->sets[i];
    patches->count = (int)count;
    return status;
}

/* A planar graph has fewer than three edges for each vertex, so the links never run out. */
static void add_crack(ErPatches *patches, int a, int b, int odds)
{
    int link = patches->items[a].first_link;
    while (link != ER_NO_LINK && patches->links[link].to != b)
        link = patches->links[link].next;
    if (link == ER_NO_LINK) {
        link = patches->link_count;
        for (int way = 0; way < 2; way++) {
            ErPatch *from = &patches->items[way ? b : a];
            patches->links[patches->link_count] = (ErPatchLink){.to = way ? a : b, .next = from->first_link};
            from->first_link = patches->link_count++;
        }
    }
    patches->links[link & ~1].length++;
    patches->links[link & ~1].odds += (float)(odds - ER_EVEN_ODDS) / 16;
}

static void add_row(ErPatches *patches, const Flood *flood, int y)
{
    int width = patches->width;
    const uint32_t *row = patches->of_pixel + (size_t)y * width;
    bool last_row = y == patches->height - 1;
    for (int x = 0; x < width; x++) {
        ErPatch *patch = &patches->items[row[x]];
        patch->area++;
        patch->border += (float)(!x || !y || x == width - 1 || last_row);
        patch->centre = er_plus(patch->centre, (ErPoint){(float)x, (float)y});
        for (int c = 0; c < 3; c++)
            patch->colour[c] += er_colour_row(flood->colours, c, y)[x];
        if (x < width - 1 && row[x + 1] != row[x])
            add_crack(patches, (int)row[x], (int)row[x + 1], er_crack_row(flood->odds, y, false)[x]);
        if (!last_row && row[x + width] != row[x])
            add_crack(patches, (int)row[x], (int)row[x + width], er_crack_row(flood->odds, y, true)[x]);
    }
}

static float colour_distance(const float *a, const float *b)
{
    float luma = a[0] - b[0], blue = a[1] - b[1], red = a[2] - b[2];
    return sqrtf(luma * luma + 2 * (blue * blue + red * red));
}

static void turn_sums_into_means(ErPatches *patches)
{
    const float odds_of_contrast = 2.6f;
    float pixels = (float)patches->width * (float)patches->height, side = sqrtf(pixels);
    for (ErPatch *patch = patches->items; patch < patches->items + patches->count; patch++) {
        patch->centre = er_times(patch->centre, 1 / (patch->area * side));
        for (int c = 0; c < 3; c++)
            patch->colour[c] /= patch->area;
        patch->area /= pixels;
        patch->border /= side;
    }
    for (ErPatchLink *link = patches->links; link < patches->links + patches->link_count; link += 2) {
        const ErPatch *a = &patches->items[link[0].to], *b = &patches->items[link[1].to];
        link[0].painted = link[1].painted = 16 * link->odds / link->length > ER_HIGHEST_UNPAINTED - ER_EVEN_ODDS;
        link[0].odds = link[1].odds =
            link->odds / link->length + odds_of_contrast * colour_distance(a->colour, b->colour);
        link[0].length = link[1].length = link->length / side;
        link[0].distance = link[1].distance = er_distance(a->centre, b->centre);
    }
}

static ErStatus describe_patches(const Flood *flood, ErJob *job, ErPatches *patches)
{
    patches->items = er_allocate(patches->count, sizeof *patches->items);
    patches->links = er_allocate(patches->count, 6 * sizeof *patches->links);
    if (!patches->items || !patches->links)
        return ER_NO_MEMORY;
    for (int i = 0; i < patches->count; i++)
        patches->items[i] = (ErPatch){.first_link = ER_NO_LINK};
    for (int y = 0; y < patches->height; y++) {
        if (y % (1 + CRACKS_IN_PART / patches->width) == 0 && er_job_advance(job, 0) != ER_OK)
            return ER_CANCELLED;
        add_row(patches, flood, y);
    }
    turn_sums_into_means(patches);
    return ER_OK;
}

ErStatus er_find_patches(const ErCracks *odds, const ErColours *colours, ErJob *job, ErPatches *patches)
{
    size_t pixels = (size_t)odds->width * odds->height;
    *patches = (ErPatches){odds->width, odds->height, .of_pixel = er_allocate(pixels, sizeof *patches->of_pixel)};
    Flood flood = {odds,
                   colours,
                   er_allocate(2 * pixels, sizeof *flood.heights),
                   er_allocate(2 * pixels, sizeof *flood.order),
                   .sets = er_allocate_zeroed(pixels, sizeof *flood.sets),
                   .areas = patches->of_pixel};
    ErStatus status =
        flood.heights && flood.order && flood.sets && flood.areas ? label_pixels(&flood, job, patches) : ER_NO_MEMORY;
    free(flood.heights);
    free(flood.order);
    free((void *)flood.sets);
    return status == ER_OK ? describe_patches(&flood, job, patches) : status;
}

void er_clear_patches(ErPatches *patches)
{
    free(patches->of_pixel);
    free(patches->items);
    free(patches->links);
    *patches = (ErPatches){0};
}
