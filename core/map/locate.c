/* Reads the colours around the nodes, and no others. */
#include "locate.h"

enum { HALO = ER_LOCATE_HALO, PITCH = ER_LOCATE_PITCH, PLANE = ER_LOCATE_PLANE, STRETCH = ER_LOCATE_STRETCH };

typedef struct {
    ErGraph *graph;
    const ErPicture *picture;
    ErTiling tiling;
} Locating;

/* The nodes among 64 pixels of a tile's row, from column x on. */
static uint64_t nodes_at(const ErGraph *graph, ErRect area, int x, int y)
{
    uint64_t bits = er_bits_at(&graph->places, er_place(&graph->grid, area.x + x, area.y + y));
    return area.width - x < 64 ? bits & ((UINT64_C(1) << (area.width - x)) - 1) : bits;
}

/* For each row of the planes, a bit for each stretch of STRETCH columns that has a node within the halo. */
static void find_stretches(const ErGraph *graph, ErRect area, uint8_t *rows)
{
    for (int y = 0; y < area.height; y++) {
        unsigned own = 0;
        for (int x = 0; x < area.width; x += 64) {
            uint64_t nodes = nodes_at(graph, area, x, y);
            own |= (unsigned)(((uint32_t)nodes != 0) + 2 * (nodes >> STRETCH != 0)) << x / STRETCH;
        }
        for (int row = y; row <= y + 2 * HALO; row++)
            rows[row] |= own;
    }
}

static void read_row(const ErPicture *picture, ErRect area, int y, unsigned stretches, float *planes)
{
    if (!stretches)
        return;
    int first = er_lowest_bit(stretches) * STRETCH, end = first;
    while (stretches >> end / STRETCH)
        end += STRETCH;
    float *row = planes + y * PITCH + first;
    er_picture_colour(picture, area.x - HALO + first, area.y - HALO + y, end - first + STRETCH, row, row + PLANE,
                      row + 2 * PLANE);
}

static ErStatus locate_tile(void *data, int index, void *scratch)
{
    const Locating *locating = data;
    const ErGraph *graph = locating->graph;
    const ErLocateKernels *kernels = ER_PICK_KERNELS(locating->picture->cpu, er_locate_kernels);
    ErRect area = er_tile(&locating->tiling, index);
    area.x--;
    area.y--;
    uint8_t stretches[ER_LOCATE_HEIGHT + 2 * HALO] = {0};
    find_stretches(graph, area, stretches);
    for (int y = 0; y < area.height + 2 * HALO; y++)
        read_row(locating->picture, area, y, stretches[y], scratch);
    ErNodeBatch batch = {0};
    for (int y = 0; y < area.height; y++) {
        ErNode *node = er_node(graph, er_place(&graph->grid, area.x, area.y + y));
        __builtin_prefetch(node);
        for (int x = 0; x < area.width && stretches[y]; x += 64)
            for (uint64_t nodes = nodes_at(graph, area, x, y); nodes; nodes &= nodes - 1) {
                batch.pixels[batch.count] = (y + HALO) * PITCH + HALO + x + er_lowest_bit(nodes);
                batch.nodes[batch.count++] = node++;
                if (batch.count == ER_LOCATE_BATCH) {
                    kernels->locate(scratch, &batch, graph->on_cracks);
                    batch.count = 0;
                }
            }
    }
    kernels->locate(scratch, &batch, graph->on_cracks);
    return ER_OK;
}

ErStatus er_graph_locate_steps(ErGraph *graph, const ErPicture *picture, ErJob *job, double share)
{
    /* The tiles begin in the frame, whose corners lie on the picture's top and left borders. */
    Locating locating = {graph, picture,
                         er_tiling(picture->width + 1, picture->height + 1, ER_LOCATE_WIDTH, ER_LOCATE_HEIGHT)};
    return er_parallel(job, share, locating.tiling.count, sizeof(float[3][PLANE]), locate_tile, &locating);
}
