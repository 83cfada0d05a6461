#include "glance.h"

#include "base/bitmap.h"
#include "network/colours.h"

#include <string.h>

size_t er_glance_scratch(const ErGlance *glance)
{
    return er_network_scratch(glance->weights, glance->width, glance->height) +
           er_colours_scratch(glance->width, glance->height);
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
            row[x] = er_level_between(sampling->plane, er_along(start, sampling->frame.unit, (float)x)) * (1.0f / 255);
        for (int plane = 1; plane < 3; plane++)
            memset(row + plane * colours->plane_stride, 0, colours->stride * sizeof *row);
    }
    return ER_OK;
}

ErStatus er_glance(const ErBytes *plane, const ErGlance *glance, ErJob *job, uint8_t *scratch, ErTensor *output)
{
    uint8_t *planes = scratch + er_network_scratch(glance->weights, glance->width, glance->height);
    Sampling sampling = {plane, glance->frame, er_colours_in(planes, glance->width, glance->height)};
    ErStatus status = er_sweep_items(job, 0, glance->height + 2 * ER_NETWORK_MARGIN, 32, sample_rows, &sampling);
    return status == ER_OK ? er_network_run(glance->weights, &sampling.colours, 1, job, 0, scratch, output) : status;
}
