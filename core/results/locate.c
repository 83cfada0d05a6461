/* Where an edge lies between pixels: at the centre of gravity of the change in colour across it. */
#include "graph.h"

enum { TILE_WIDTH = 256, TILE_HEIGHT = 64, HALO = 3, PITCH = TILE_WIDTH + 2 * HALO };
enum { PLANE = PITCH * (TILE_HEIGHT + 2 * HALO), TAPS = 5, MIDDLE = TAPS / 2 };

typedef struct {
    ErGraph *graph;
    const ErPicture *picture;
    ErTiling tiling;
} Locating;

typedef struct {
    float c[3];
} Colour;

static float similarity(Colour a, Colour b)
{
    return a.c[0] * b.c[0] + 0.5f * (a.c[1] * b.c[1] + a.c[2] * b.c[2]);
}

/* The change from a pixel to the one `across` from it, taken over the lines of pixels that touch the node. */
ER_INLINE Colour change_at(const float *pixel, int across, int along, bool on_cracks)
{
    Colour change;
    for (int c = 0; c < 3; c++, pixel += PLANE) {
        change.c[c] = (pixel[across] - pixel[0]) + (pixel[along + across] - pixel[along]);
        if (!on_cracks)
            change.c[c] += (pixel[across] - pixel[0]) + (pixel[across - along] - pixel[-along]);
    }
    return change;
}

/* The offset from the crack after `pixel`. Changes of the other sign, or that rise again, are other edges'. */
ER_INLINE float centre_of_change(const float *pixel, int across, int along, bool on_cracks, float *softness)
{
    Colour middle = change_at(pixel, across, along, on_cracks);
    float weights[TAPS], total = 1e-12f, moment = 0;
    for (int i = 0; i < TAPS; i++) {
        float weight = similarity(middle, change_at(pixel + (i - MIDDLE) * across, across, along, on_cracks));
        weights[i] = ER_MAX(weight, 0);
    }
    weights[0] = ER_MIN(weights[0], weights[1]);
    weights[TAPS - 1] = ER_MIN(weights[TAPS - 1], weights[TAPS - 2]);
    float floor = ER_MIN(ER_MIN(weights[0], weights[TAPS - 1]), weights[MIDDLE]);
    for (int i = 0; i < TAPS; i++) {
        total += weights[i] - floor;
        moment += (weights[i] - floor) * (float)(i - MIDDLE);
    }
    *softness = floor / (weights[MIDDLE] + 1e-12f);
    /* The top of a soft edge is too flat to say more than the method did. */
    return ER_CLAMP(moment / total, -1, 1) * (1 - *softness * *softness);
}

ER_INLINE void locate_node(const float *pixel, bool on_cracks, ErNode *node)
{
    /* A corner has one crack each way to choose from, and a pixel has two. */
    int best = 0;
    float strongest = -1, softness;
    for (int i = 0; i < (on_cracks ? 2 : 4); i++) {
        int across = i % 2 ? PITCH : 1;
        Colour change = change_at(pixel - i / 2 * across, across, PITCH + 1 - across, on_cracks);
        float strength = similarity(change, change);
        best = strength > strongest ? i : best;
        strongest = ER_MAX(strongest, strength);
    }
    int across = best % 2 ? PITCH : 1;
    float shift = centre_of_change(pixel - best / 2 * across, across, PITCH + 1 - across, on_cracks, &softness);
    if (!on_cracks)
        shift = ER_CLAMP(shift + (best < 2 ? 0.5f : -0.5f), -1, 1);
    er_set_shift(node, best % 2 ? (ErPoint){0, shift} : (ErPoint){shift, 0});
    node->blur = (uint8_t)((on_cracks ? 2.5f : 3.5f) + 4 * softness);
}

static ErStatus locate_tile(void *data, int index, void *scratch)
{
    const Locating *locating = data;
    const ErGraph *graph = locating->graph;
    ErRect tile = er_tile(&locating->tiling, index);
    int left = tile.x - 1, top = tile.y - 1, rows_read = 0;
    for (int y = 0; y < tile.height; y++) {
        int first = er_place(&graph->grid, left, top + y), end = first + tile.width;
        if (er_next_bit(&graph->places, first, end) == end)
            continue;
        for (rows_read = ER_MAX(rows_read, y); rows_read <= y + 2 * HALO; rows_read++) {
            float *row = (float *)scratch + rows_read * PITCH;
            er_picture_colour(locating->picture, left - HALO, top + rows_read - HALO, tile.width + 2 * HALO, row,
                              row + PLANE, row + 2 * PLANE);
        }
        const float *row = (const float *)scratch + (y + HALO) * PITCH + HALO;
        ErNode *node = er_node(graph, first);
        ER_FOR_EACH_BIT (place, &graph->places, first, end) {
            if (graph->on_cracks)
                locate_node(row + (place - first), true, node++);
            else
                locate_node(row + (place - first), false, node++);
        }
    }
    return ER_OK;
}

ErStatus er_graph_locate_steps(ErGraph *graph, const ErPicture *picture, ErJob *job, double share)
{
    /* The tiles begin in the frame, whose corners lie on the picture's top and left borders. */
    Locating locating = {graph, picture, er_tiling(picture->width + 1, picture->height + 1, TILE_WIDTH, TILE_HEIGHT)};
    return er_parallel(job, share, locating.tiling.count, sizeof(float[3][PLANE]), locate_tile, &locating);
}
