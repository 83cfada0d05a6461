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

ErStatus er_halve_plane(ErBytes *plane, uint8_t *half, ErJob *job)
{
    int width = plane->width / 2, height = plane->height / 2;
    ErStatus status = ER_OK;
    for (int y = 0; y < height && status == ER_OK; y++) {
        const uint8_t *upper = plane->levels + (size_t)2 * y * plane->width, *lower = upper + plane->width;
        uint8_t *row = half + (size_t)y * width;
        for (int x = 0; x < width; x++)
            row[x] = (uint8_t)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4);
        status = y % 512 ? ER_OK : er_job_advance(job, 0);
    }
    *plane = (ErBytes){width, height, half};
    return status;
}
