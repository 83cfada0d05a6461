#include "gradient.h"
#include "arithmetic.h"

static const ErGradientKernels *kernels(const ErPicture *picture)
{
    return ER_PICK_KERNELS(picture->cpu, er_gradient_kernels);
}

ErGaussian er_gaussian(float sigma)
{
    ErGaussian gaussian = {.radius = ER_MIN((int)(2.7f * sigma + 0.5f), ER_MOST_RADIUS)};
    er_gaussian_taps(sigma, gaussian.radius, gaussian.taps);
    return gaussian;
}

/* The picture is mirrored in its borders. Repeating a border pixel would turn its noise into a step. */
static int mirror(int place, int size)
{
    int turned = (place < 0 ? -1 - place : place) % (2 * size);
    return turned < size ? turned : 2 * size - 1 - turned;
}

static void mirror_ends(float *row, int x, int count, int width)
{
    for (int i = 0; i < -x; i++)
        row[i] = row[ER_MIN(mirror(x + i, width) - x, count - 1)];
    for (int i = width - x; i < count; i++)
        row[i] = row[ER_MAX(mirror(x + i, width) - x, 0)];
}

static void read_raw_row(ErSmoother *smoother, float *luma, int channel_stride)
{
    const ErPicture *picture = smoother->picture;
    int radius = smoother->gaussian->radius, x = smoother->x - radius, count = smoother->count + 2 * radius;
    int y = mirror(smoother->y - radius + smoother->rows_read++, picture->height);
    float *blue = smoother->channels > 1 ? luma + channel_stride : NULL;
    er_picture_colour(picture, x, y, count, luma, blue, blue ? blue + channel_stride : NULL);
    for (int channel = 0; channel < smoother->channels; channel++)
        mirror_ends(luma + channel * channel_stride, x, count, picture->width);
}

static void read_next_row(ErSmoother *smoother)
{
    int size = 2 * smoother->gaussian->radius + 1, row = smoother->rows_read;
    read_raw_row(smoother, smoother->raw[0], ER_COUNT(smoother->raw[0]));
    for (int channel = 0; channel < smoother->channels; channel++) {
        const float *shifted[2 * ER_MOST_RADIUS + 1];
        for (int i = 0; i < size; i++)
            shifted[i] = smoother->raw[channel] + i;
        kernels(smoother->picture)
            ->blur(smoother->gaussian, shifted, smoother->count, smoother->ring[row % size][channel]);
    }
}

void er_smoother_start(ErSmoother *smoother, const ErPicture *picture, const ErGaussian *gaussian, int x, int y,
                       int count, int channels)
{
    smoother->picture = picture;
    smoother->gaussian = gaussian;
    smoother->x = x;
    smoother->y = y;
    smoother->count = er_round_up(count, ER_BLUR_LANES);
    smoother->channels = channels;
    smoother->rows_read = 0;
    for (int i = 0; i < 2 * gaussian->radius; i++)
        read_next_row(smoother);
}

void er_smoother_next(ErSmoother *smoother, float (*rows)[ER_SMOOTH_SPAN])
{
    if (smoother->gaussian->radius == 0) {
        read_raw_row(smoother, rows[0], ER_SMOOTH_SPAN);
        return;
    }
    read_next_row(smoother);
    int size = 2 * smoother->gaussian->radius + 1, oldest = smoother->rows_read % size;
    for (int channel = 0; channel < smoother->channels; channel++) {
        const float *stacked[2 * ER_MOST_RADIUS + 1];
        for (int i = 0; i < size; i++)
            stacked[i] = smoother->ring[oldest + i < size ? oldest + i : oldest + i - size][channel];
        kernels(smoother->picture)->blur(smoother->gaussian, stacked, smoother->count, rows[channel]);
    }
}

static float tap(const ErGaussian *gaussian, int place)
{
    int distance = place < 0 ? -place : place;
    return distance <= gaussian->radius ? gaussian->taps[distance] : 0;
}

/* The sum of the squares of the Gaussian's taps after a filter of three. */
static float energy(const ErGaussian *gaussian, const float *filter)
{
    float sum = 0;
    for (int i = -gaussian->radius - 1; i <= gaussian->radius + 1; i++) {
        float value =
            filter[0] * tap(gaussian, i - 1) + filter[1] * tap(gaussian, i) + filter[2] * tap(gaussian, i + 1);
        sum += value * value;
    }
    return sum;
}

ErGradientFilter er_gradient_filter(ErStencil stencil, float smoothing)
{
    static const float along[][3] = {{0, -1, 1}, {0, -1, 1}, {-1, 0, 1}},
                       across[][3] = {{0, 1, 0}, {0, 1, 1}, {1, 2, 1}};
    ErGradientFilter filter = {.stencil = stencil, .gaussian = er_gaussian(smoothing)};
    const ErGaussian *gaussian = &filter.gaussian;
    filter.step = (tap(gaussian, 0) + (stencil == ER_SOBEL ? tap(gaussian, 1) : 0)) *
                  (across[stencil][0] + across[stencil][1] + across[stencil][2]);
    float difference = energy(gaussian, along[stencil]), variance = difference * energy(gaussian, across[stencil]);
    filter.deviation = sqrtf(variance) / filter.step;
    /* Only first differences share a pixel. */
    filter.correlation = stencil == ER_FIRST_DIFFERENCES ? difference * difference / 4 / variance : 0;
    return filter;
}

typedef struct {
    const ErPicture *picture;
    const ErGradientFilter *filter;
    ErTiling tiling;
    ErUseGradient use;
    const void *data;
} Scan;

typedef struct {
    ErSmoothRow rows[3];
    _Alignas(ER_ALIGNMENT) ErSmoother smoother;
    _Alignas(ER_ALIGNMENT) ErGradientTile tile;
} Buffers;

/* Near a mirror pixels count twice, and less of their noise is smoothed away. This factor makes up for it. */
static float calm_at(const ErGaussian *gaussian, int distance)
{
    float own = 0, mirrored = 0;
    for (int i = -gaussian->radius; i <= gaussian->radius; i++) {
        own += tap(gaussian, i) * tap(gaussian, i);
        mirrored += tap(gaussian, i) * tap(gaussian, 2 * distance + 1 - i);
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
    const ErGaussian *gaussian = &scan->filter->gaussian;
    int columns = tile->area.width + 2 * ER_GRADIENT_RIM, rows = tile->area.height + 2 * ER_GRADIENT_RIM;
    for (int y = 0; y < rows; y++)
        calm_line(gaussian, tile->area.y - ER_GRADIENT_RIM + y, scan->picture->height, tile->x[y], tile->y[y],
                  tile->size[y], columns, 1);
    for (int x = 0; x < columns; x++)
        calm_line(gaussian, tile->area.x - ER_GRADIENT_RIM + x, scan->picture->width, &tile->y[0][x], &tile->x[0][x],
                  &tile->size[0][x], rows, ER_GRADIENT_COLUMNS);
}

static ErStatus scan_tile(void *data, int index, void *scratch)
{
    const Scan *scan = data;
    Buffers *buffers = scratch;
    ErRect area = buffers->tile.area = er_tile(&scan->tiling, index);
    int count = er_round_up(area.width + 2 * ER_GRADIENT_RIM, 8);
    int channels = scan->picture->image.channels < 3 ? 1 : ER_CHANNELS;
    er_smoother_start(&buffers->smoother, scan->picture, &scan->filter->gaussian, area.x - ER_GRADIENT_RIM - 1,
                      area.y - ER_GRADIENT_RIM - 1, count + 2, channels);
    for (int y = -2; y < area.height + 2 * ER_GRADIENT_RIM; y++) {
        ErSmoothRow *rows[] = {&buffers->rows[(y + 3) % 3], &buffers->rows[(y + 4) % 3], &buffers->rows[(y + 5) % 3]};
        er_smoother_next(&buffers->smoother, *rows[2]);
        if (y >= 0)
            kernels(scan->picture)->differentiate(scan->filter, channels, rows, count, y, &buffers->tile);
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
