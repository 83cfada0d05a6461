#include "blur.h"
#include "arithmetic.h"

static const ErBlurKernels *kernels(const ErPicture *picture)
{
    return ER_PICK_KERNELS(picture->cpu, er_blur_kernels);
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
    bool colour = smoother->channels > 1;
    er_picture_colour(picture, x, y, count, luma, colour ? luma + channel_stride : NULL,
                      colour ? luma + 2 * channel_stride : NULL);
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
