#include "gradient.h"

enum { RING = 2 * ER_MOST_REACH + 1 };

typedef struct {
    const ErPicture *picture;
    const ErGradientFilter *filter;
    ErTiling tiling;
    ErUseGradient use;
    const void *data;
} Scan;

typedef struct {
    ErSmoothRow rows[RING];
    _Alignas(ER_ALIGNMENT) ErSmoother smoother;
    _Alignas(ER_ALIGNMENT) ErGradientTile tile;
} Buffers;

/* Near a mirror pixels count twice, and less of their noise is smoothed away. This factor makes up for it. */
static float calm_at(const ErGaussian *gaussian, int distance)
{
    float own = 0, mirrored = 0;
    for (int i = -gaussian->radius; i <= gaussian->radius; i++) {
        own += er_tap(gaussian, i) * er_tap(gaussian, i);
        mirrored += er_tap(gaussian, i) * er_tap(gaussian, 2 * distance + 1 - i);
    }
    return sqrtf(own / (own + mirrored));
}

/* Mends a row or column near a border. Beyond it only the edges that cross it go on. */
static void calm_line(const ErGaussian *gaussian, int place, int size, float *along, float *across, float *sizes,
                      int count, int step)
{
    int distance = ER_MIN(place, size - 1 - place);
    if (distance >= gaussian->radius)
        return;
    float calm = calm_at(gaussian, distance), kept = distance >= 0 ? 1 : 0;
    for (int i = 0; i < count * step; i += step) {
        along[i] *= calm;
        across[i] *= kept;
        sizes[i] = sqrtf(along[i] * along[i] + across[i] * across[i]);
    }
}

static void calm_borders(const Scan *scan, ErGradientTile *tile)
{
    /* The fits smooth much by themselves. */
    const ErGradientFilter *filter = scan->filter;
    ErGaussian gaussian = er_reach(filter->stencil) > 1 ? er_gaussian(filter->spread) : filter->gaussian;
    int columns = tile->area.width + 2 * ER_GRADIENT_RIM, rows = tile->area.height + 2 * ER_GRADIENT_RIM;
    for (int y = 0; y < rows; y++)
        calm_line(&gaussian, tile->area.y - ER_GRADIENT_RIM + y, scan->picture->height, tile->x[y], tile->y[y],
                  tile->size[y], columns, 1);
    for (int x = 0; x < columns; x++)
        calm_line(&gaussian, tile->area.x - ER_GRADIENT_RIM + x, scan->picture->width, &tile->y[0][x], &tile->x[0][x],
                  &tile->size[0][x], rows, ER_GRADIENT_COLUMNS);
}

static ErStatus scan_tile(void *data, int index, void *scratch)
{
    const Scan *scan = data;
    Buffers *buffers = scratch;
    ErRect area = buffers->tile.area = er_tile(&scan->tiling, index);
    int count = er_round_up(area.width + 2 * ER_GRADIENT_RIM, 8);
    int channels = scan->picture->image.channels < 3 ? 1 : ER_CHANNELS;
    int reach = er_reach(scan->filter->stencil), side = 2 * reach + 1;
    const ErGradientKernels *kernels = ER_PICK_KERNELS(scan->picture->cpu, er_gradient_kernels);
    er_smoother_start(&buffers->smoother, scan->picture, &scan->filter->gaussian, area.x - ER_GRADIENT_RIM - reach,
                      area.y - ER_GRADIENT_RIM - reach, count + 2 * reach, channels);
    for (int y = 1 - side; y < area.height + 2 * ER_GRADIENT_RIM; y++) {
        er_smoother_next(&buffers->smoother, buffers->rows[(y + side - 1) % side]);
        if (y < 0)
            continue;
        ErSmoothRow *rows[RING];
        for (int i = 0; i < side; i++)
            rows[i] = &buffers->rows[(y + i) % side];
        kernels->differentiate(scan->filter, channels, rows, count, y, &buffers->tile);
    }
    calm_borders(scan, &buffers->tile);
    scan->use(scan->data, &buffers->tile);
    return ER_OK;
}

ErStatus er_scan_gradient(const ErPicture *picture, const ErGradientFilter *filter, ErJob *job, ErUseGradient use,
                          const void *data)
{
    Scan scan = {picture, filter, er_tiling(picture->width, picture->height, ER_GRADIENT_WIDTH, ER_GRADIENT_HEIGHT),
                 use, data};
    return er_parallel(job, 1, scan.tiling.count, sizeof(Buffers), scan_tile, &scan);
}
