/* Flats are the colours that go with a drawing's ink. The paper around the drawing gets none. */
#include "draw.h"

#include <stdlib.h>

static bool are_flats(const ErOptions *options)
{
    return options->result == ER_REGIONS && options->region_colours == ER_DISTINCT_COLOURS &&
           er_method(options->method)->along_strokes;
}

bool er_makes_flats(const ErSettings *settings)
{
    ErOptions options;
    return settings && er_unpack_settings(settings, &options) == ER_OK && are_flats(&options);
}

bool er_draws_flats(const ErDrawing *drawing)
{
    return are_flats(&drawing->detector->options);
}

/* Whether a quarter of a region's outline is shared with the paper, going by a coarse grid. */
static bool lies_on_paper(const ErDrawing *drawing, uint32_t region, const uint32_t *contacts, uint32_t longest)
{
    int step = 1 + ER_MAX(drawing->width, drawing->height) / 128, outline = 0, shared = 0;
    for (int y = 0; y + step < drawing->height; y += step)
        for (int x = 0; x + step < drawing->width; x += step)
            for (int down = 0; down < 2; down++) {
                uint32_t one = er_region_of_pixel(&drawing->regions, x, y),
                         other = er_region_of_pixel(&drawing->regions, x + !down * step, y + down * step);
                if ((one == region) == (other == region))
                    continue;
                outline++;
                shared += contacts[one == region ? other : one] > longest / 2;
            }
    return 4 * shared > outline;
}

/* The paper touches the border for longest. It may also be left in a corner, beyond a figure that the border cuts off.
 * But a corner that is only one line away from the paper is a shirt, the ground or the sun. */
ErStatus er_paint_flats(const ErDrawing *drawing, ErJob *job)
{
    int right = drawing->width - 1, bottom = drawing->height - 1;
    uint32_t *contacts = er_allocate_zeroed(drawing->regions.count, sizeof *contacts), longest = 0;
    if (!contacts)
        return ER_NO_MEMORY;
    for (int y = 0; y <= bottom; y++)
        for (int x = 0; x <= right; x += y == 0 || y == bottom ? 1 : ER_MAX(right, 1)) {
            uint32_t contact = ++contacts[er_region_of_pixel(&drawing->regions, x, y)];
            longest = ER_MAX(longest, contact);
        }
    for (int corner = 0; corner < 4; corner++) {
        uint32_t region = er_region_of_pixel(&drawing->regions, corner % 2 * right, corner / 2 * bottom);
        if (contacts[region] <= longest / 2 && !lies_on_paper(drawing, region, contacts, longest))
            contacts[region] = longest;
    }
    ErStatus status = ER_OK;
    for (uint32_t region = 0; region < drawing->regions.count && status == ER_OK; status = er_job_poll(job, region++)) {
        bool outside = contacts[region] > longest / 2;
        drawing->region_colours[region] = outside ? er_colour(255, 255, 255) : er_distinct_colour(region);
        drawing->region_paints[region] = drawing->region_colours[region];
        drawing->region_paints[region].samples[3] = outside ? 0 : 255;
    }
    free(contacts);
    return status;
}
