#include "planes.h"

enum { SPAN = 1024 };

ErStatus er_planes_allocate(ErPlanes *planes)
{
    planes->values = er_allocate((size_t)planes->width * planes->height, planes->count * sizeof *planes->values);
    return planes->values ? ER_OK : ER_NO_MEMORY;
}

static int16_t *stored_at(const ErPlanes *planes, int plane, int x, int y)
{
    return planes->values + ((size_t)y * planes->count + plane) * planes->width + x;
}

void er_planes_write(const ErPlanes *planes, int plane, int x, int y, int count, const float *values)
{
    ER_PICK_KERNELS(planes->cpu, er_planes_kernels)->pack(values, planes->step, count, stored_at(planes, plane, x, y));
}

void er_planes_read(const ErPlanes *planes, ErRect area, float *out, int stride, int plane_stride)
{
    int first = ER_CLAMP(-area.x, 0, area.width - 1), end = ER_CLAMP(planes->width - area.x, first + 1, area.width);
    int x = ER_CLAMP(area.x, 0, planes->width - 1);
    for (int y = 0; y < area.height; y++)
        for (int plane = 0; plane < planes->count; plane++) {
            float *row = out + plane * plane_stride + y * stride;
            const int16_t *source = stored_at(planes, plane, x, ER_CLAMP(area.y + y, 0, planes->height - 1));
            const int16_t *ahead = stored_at(planes, plane, x, ER_CLAMP(area.y + y + 2, 0, planes->height - 1));
            er_prefetch(ahead, (end - first) * sizeof *ahead);
            ER_PICK_KERNELS(planes->cpu, er_planes_kernels)->unpack(source, planes->step, end - first, row + first);
            er_repeat_border(row, first, end, area.width);
        }
}

typedef struct {
    ErWorking *working;
    ErTiling tiling;
} Reduction;

static ErStatus reduce_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const Reduction *reduction = data;
    const ErPicture *picture = reduction->working->picture;
    const ErPlanesKernels *kernels = ER_PICK_KERNELS(picture->cpu, er_planes_kernels);
    ErRect tile = er_tile(&reduction->tiling, index);
    int scale = reduction->working->scale, count = tile.width * scale;
    float sums[ER_COLOURS][SPAN], row[ER_COLOURS][SPAN];
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        er_picture_colour(picture, tile.x * scale, y * scale, count, sums[0], sums[1], sums[2]);
        for (int k = 1; k < scale; k++) {
            er_picture_colour(picture, tile.x * scale, y * scale + k, count, row[0], row[1], row[2]);
            for (int c = 0; c < ER_COLOURS; c++)
                kernels->add_row(row[c], count, sums[c]);
        }
        for (int c = 0; c < ER_COLOURS; c++) {
            kernels->sum_runs(sums[c], scale, 1.0f / (float)(scale * scale), tile.width, row[c]);
            er_planes_write(&reduction->working->reduced, c, tile.x, y, tile.width, row[c]);
        }
    }
    return ER_OK;
}

ErStatus er_working_open(const ErPicture *picture, int scale, ErJob *job, double share, ErWorking *working)
{
    int width = (picture->width + scale - 1) / scale, height = (picture->height + scale - 1) / scale;
    *working = (ErWorking){picture, scale, width, height, {width, height, ER_COLOURS, ER_COLOUR_STEP, job->cpu, NULL}};
    if (scale == 1)
        return er_job_advance(job, share);
    Reduction reduction = {working, er_tiling(width, height, SPAN / scale, 256 / scale)};
    ErStatus status = er_planes_allocate(&working->reduced);
    return status == ER_OK ? er_parallel(job, share, reduction.tiling.count, 0, reduce_tile, &reduction) : status;
}

void er_working_read(const ErWorking *working, ErRect area, float *out, int stride, int plane_stride)
{
    if (working->scale > 1) {
        er_planes_read(&working->reduced, area, out, stride, plane_stride);
        return;
    }
    for (int y = 0; y < area.height; y++, out += stride)
        er_picture_colour(working->picture, area.x, area.y + y, area.width, out, out + plane_stride,
                          out + 2 * plane_stride);
}
