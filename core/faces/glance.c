#include "glance.h"

#include "base/bitmap.h"

#include <string.h>

static ErColours colours_for(const ErGlance *glance)
{
    int stride = glance->width + 2 * ER_NETWORK_MARGIN;
    return (ErColours){glance->width, glance->height, stride, (size_t)stride * (glance->height + 2 * ER_NETWORK_MARGIN),
                       NULL};
}

size_t er_glance_scratch(const ErGlance *glance)
{
    return er_network_scratch(glance->weights, glance->width, glance->height) +
           3 * colours_for(glance).plane_stride * sizeof(float);
}

/* From 0 to 1, between the four nearest pixels. */
static float tone_at(const ErBytes *plane, ErPoint at)
{
    float across = ER_CLAMP(at.x - 0.5f, 0, (float)(plane->width - 1));
    float down = ER_CLAMP(at.y - 0.5f, 0, (float)(plane->height - 1));
    int x = (int)across, y = (int)down, right = x + 1 < plane->width, below = y + 1 < plane->height ? plane->width : 0;
    const uint8_t *own = plane->levels + (size_t)y * plane->width + x;
    float upper = (float)own[0] + (across - (float)x) * (float)(own[right] - own[0]);
    float lower = (float)own[below] + (across - (float)x) * (float)(own[below + right] - own[below]);
    return (upper + (down - (float)y) * (lower - upper)) * (1.0f / 255);
}

typedef struct {
    const ErBytes *plane;
    ErFrame frame;
    ErColours colours;
} Sampling;

/* The rows count from the top margin. */
static ErStatus sample_rows(void *data, int first, int end)
{
    const Sampling *sampling = data;
    const ErColours *colours = &sampling->colours;
    for (int y = first - ER_NETWORK_MARGIN; y < end - ER_NETWORK_MARGIN; y++) {
        float *row = er_colour_row(colours, 0, y) - ER_NETWORK_MARGIN;
        ErPoint start = er_out_of_frame(sampling->frame, (ErPoint){0.5f - ER_NETWORK_MARGIN, (float)y + 0.5f});
        for (int x = 0; x < colours->stride; x++)
            row[x] = tone_at(sampling->plane, er_along(start, sampling->frame.unit, (float)x));
        for (int plane = 1; plane < 3; plane++)
            memset(row + plane * colours->plane_stride, 0, colours->stride * sizeof *row);
    }
    return ER_OK;
}

ErStatus er_glance(const ErBytes *plane, const ErGlance *glance, ErJob *job, uint8_t *scratch, ErTensor *output)
{
    Sampling sampling = {plane, glance->frame, colours_for(glance)};
    sampling.colours.planes =
        (float *)(void *)(scratch + er_network_scratch(glance->weights, glance->width, glance->height));
    ErStatus status = er_sweep_items(job, 0, glance->height + 2 * ER_NETWORK_MARGIN, 32, sample_rows, &sampling);
    return status == ER_OK ? er_network_run(glance->weights, &sampling.colours, 1, job, 0, scratch, output) : status;
}
