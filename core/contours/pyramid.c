#include "context.h"

#include <string.h>

enum { TILE_WIDTH = 256, TILE_HEIGHT = 32, STRIDE = 2 * TILE_WIDTH + 16, SLICE = 4 };
enum { PLANE_STRIDE = (2 * SLICE + 2) * STRIDE };

typedef struct {
    const ErWorking *working;
    const ErPlanes *finer; /* NULL to start from the working picture */
    ErPlanes *level;
    ErTiling tiling;
} Halving;

static void halve_slice(const Halving *halving, ErRect slice, float *planes)
{
    const ErContextKernels *kernels = ER_PICK_KERNELS(halving->working->picture->cpu, er_context_kernels);
    ErRect area = {2 * slice.x - 1, 2 * slice.y - 1, 2 * slice.width + 2, 2 * slice.height + 2};
    float *inside = planes + STRIDE + 1;
    if (halving->finer) {
        er_planes_read(halving->finer, area, planes, STRIDE, PLANE_STRIDE);
    } else {
        er_working_read(halving->working, area, planes, STRIDE, PLANE_STRIDE);
        for (int y = 0; y < 2 * slice.height; y++)
            kernels->texture(inside + y * STRIDE, 2 * slice.width, STRIDE, PLANE_STRIDE);
    }
    for (int y = 0; y < slice.height; y++)
        for (int plane = 0; plane < ER_PYRAMID_PLANES; plane++) {
            const float *upper = inside + plane * PLANE_STRIDE + 2 * y * STRIDE;
            float row[TILE_WIDTH];
            kernels->halve(upper, upper + STRIDE, slice.width, row);
            er_planes_write(halving->level, plane, slice.x, slice.y + y, slice.width, row);
        }
}

static ErStatus halve_tile(void *data, int index, void *scratch)
{
    const Halving *halving = data;
    ErRect tile = er_tile(&halving->tiling, index);
    for (int y = 0; y < tile.height; y += SLICE)
        halve_slice(halving, (ErRect){tile.x, tile.y + y, tile.width, ER_MIN(SLICE, tile.height - y)}, scratch);
    return ER_OK;
}

ErStatus er_build_pyramid(const ErWorking *working, ErJob *job, double share, ErPlanes levels[ER_CONTEXT_LEVELS])
{
    ErStatus status = ER_OK;
    int width = working->width, height = working->height;
    for (int i = 0; i < ER_CONTEXT_LEVELS && status == ER_OK; i++) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        Halving halving = {working, i ? &levels[i - 1] : NULL, &levels[i],
                           er_tiling(width, height, TILE_WIDTH, TILE_HEIGHT)};
        levels[i] = (ErPlanes){width, height, ER_PYRAMID_PLANES, ER_COLOUR_STEP, job->cpu, NULL};
        status = er_planes_allocate(&levels[i]);
        if (status == ER_OK)
            status = er_parallel(job, i ? 0 : share, halving.tiling.count,
                                 sizeof(float) * ER_PYRAMID_PLANES * PLANE_STRIDE, halve_tile, &halving);
    }
    return status;
}

static int half_rounded_down(int value)
{
    return (value - (value < 0)) / 2;
}

void er_planes_read_doubled(const ErPlanes *planes, ErRect area, float *out, int stride, int plane_stride)
{
    enum { HALF = ER_DOUBLED_WIDTH / 2 + 2 };
    float pair[ER_CONTEXT_HIDDEN][2][HALF], doubled[2 * HALF];
    ErRect source = {half_rounded_down(area.x - 1), 0, area.width / 2 + 2, 2};
    int skipped = area.x - (2 * source.x + 1);
    for (int y = 0; y < area.height; y++) {
        source.y = half_rounded_down(area.y + y - 1);
        int near = area.y + y - (2 * source.y + 1);
        if (y == 0 || near == 0)
            er_planes_read(planes, source, pair[0][0], HALF, 2 * HALF);
        for (int plane = 0; plane < planes->count; plane++) {
            ER_PICK_KERNELS(planes->cpu, er_context_kernels)
                ->double_row(pair[plane][near], pair[plane][!near], source.width - 1, doubled);
            memcpy(out + plane * plane_stride + y * stride, doubled + skipped, area.width * sizeof *out);
        }
    }
}
