#include "creases.h"

#include "tones.h"

#include <stdlib.h>
#include <string.h>

enum { PIXELS = 330000, MARGIN = 6, ROWS_IN_PART = 32 };

/* For eight slants of a line: the steps in x and y to one side of it, and then along it. */
static const int STEPS[][4] = {{4, 0, 0, 3},  {3, 1, -1, 2},   {3, 3, -2, 2},   {1, 3, -2, 1},
                               {0, 4, -3, 0}, {-1, 3, -2, -1}, {-3, 3, -2, -2}, {-3, 1, -1, -2}};

ErBytes er_crease_plane(const ErBytes *luma)
{
    float zoom = ER_MIN(sqrtf(PIXELS / ((float)luma->width * (float)luma->height)), 1.6f);
    return (ErBytes){1 + (int)((float)luma->width * zoom), 1 + (int)((float)luma->height * zoom), NULL};
}

typedef struct {
    const ErBytes *luma, *depths;
    ErBytes tones; /* at the size of the depths, with margins */
} Creases;

static ErStatus resample_rows(void *data, int first, int end)
{
    const Creases *creases = data;
    ErPoint step = {(float)creases->luma->width / (float)creases->depths->width,
                    (float)creases->luma->height / (float)creases->depths->height};
    for (int y = first; y < end; y++) {
        uint8_t *row = creases->tones.levels + (size_t)y * creases->tones.width;
        for (int x = 0; x < creases->tones.width; x++)
            row[x] = (uint8_t)er_level_between(
                creases->luma, (ErPoint){((float)x + 0.5f - MARGIN) * step.x, ((float)y + 0.5f - MARGIN) * step.y});
    }
    return ER_OK;
}

static inline int16_t along_line(const uint8_t *middle, ptrdiff_t along)
{
    return (int16_t)(middle[-along] + middle[0] + middle[along]);
}

static void deepen(const uint8_t *restrict tones, ptrdiff_t across, ptrdiff_t along, int count,
                   uint8_t *restrict depths)
{
    for (int x = 0; x < count; x++) {
        int side = ER_MIN(along_line(tones + x - across, along), along_line(tones + x + across, along));
        /* The constant keeps the noise of shadows from counting as deep. */
        int depth = (int)(255 * (float)(side - along_line(tones + x, along)) / (float)(side + 100));
        depths[x] = (uint8_t)ER_MAX(depths[x], depth);
    }
}

static ErStatus measure_rows(void *data, int first, int end)
{
    const Creases *creases = data;
    ptrdiff_t stride = creases->tones.width, width = creases->depths->width;
    for (int y = first; y < end; y++) {
        uint8_t *depths = creases->depths->levels + y * width;
        memset(depths, 0, width);
        for (int slant = 0; slant < ER_COUNT(STEPS); slant++)
            deepen(creases->tones.levels + (y + MARGIN) * stride + MARGIN, STEPS[slant][0] + STEPS[slant][1] * stride,
                   STEPS[slant][2] + STEPS[slant][3] * stride, (int)width, depths);
    }
    return ER_OK;
}

ErStatus er_measure_creases(const ErBytes *luma, ErJob *job, const ErBytes *depths)
{
    Creases creases = {luma, depths, {depths->width + 2 * MARGIN, depths->height + 2 * MARGIN, NULL}};
    size_t pixels = (size_t)creases.tones.width * creases.tones.height;
    uint8_t *block = creases.tones.levels = er_allocate(pixels, 3);
    ErStatus status =
        block ? er_sweep_items(job, 0, creases.tones.height, ROWS_IN_PART, resample_rows, &creases) : ER_NO_MEMORY;
    if (status == ER_OK) {
        ErBytes softer = {creases.tones.width, creases.tones.height, block + pixels};
        er_soften(&creases.tones, block + 2 * pixels, softer.levels);
        er_soften(&softer, block + 2 * pixels, block);
        status = er_sweep_items(job, 0, depths->height, ROWS_IN_PART, measure_rows, &creases);
    }
    free(block);
    return status;
}
