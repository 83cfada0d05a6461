#include "cracks.h"

#include <string.h>

ErStatus er_cracks_new(int width, int height, ErCracks *cracks)
{
    *cracks = (ErCracks){width, height, er_allocate_zeroed((size_t)width * height, 2)};
    return cracks->rows ? ER_OK : ER_NO_MEMORY;
}

ErStatus er_cracks_copy(const ErCracks *cracks, ErCracks *copy)
{
    ErStatus status = er_cracks_new(cracks->width, cracks->height, copy);
    if (status == ER_OK)
        memcpy(copy->rows, cracks->rows, 2 * (size_t)cracks->width * cracks->height);
    return status;
}

enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };

static ErStatus touch_pages(void *data, int index, void *scratch)
{
    (void)scratch;
    const ErCracks *cracks = data;
    size_t bytes = 2 * (size_t)cracks->width * cracks->height, start = (size_t)index * HUGE_PAGE;
    /* Huge pages begin only where the block is aligned, and the first and last are small. */
    size_t step = index == 0 || start + 2 * (size_t)HUGE_PAGE > bytes ? PAGE : HUGE_PAGE;
    for (size_t at = start; at < ER_MIN(start + HUGE_PAGE, bytes); at += step)
        cracks->rows[at] = 0;
    return ER_OK;
}

ErStatus er_touch_cracks(const ErCracks *cracks, ErJob *job)
{
    ErCracks own = *cracks;
    return er_parallel(job, 0, (int)(2 * (size_t)own.width * own.height / HUGE_PAGE) + 1, 0, touch_pages, &own);
}

void er_show_cracks(const ErCracks *strengths, ErCpu cpu, int x, int y, int count, uint8_t *out)
{
    ER_PICK_KERNELS(cpu, er_strength_kernels)
        ->show_in_pixels(er_crack_row(strengths, y, false) + x, er_crack_row(strengths, y, true) + x,
                         er_crack_row(strengths, ER_MIN(y + 1, strengths->height - 1), false) + x, count, out);
}

int er_odds_near(const ErCracks *odds, float across, float down)
{
    int left = (int)(across * (float)odds->width - 0.5f), top = (int)(down * (float)odds->height - 0.5f), best = 0;
    for (int y = top; y < ER_MIN(top + 2, odds->height); y++)
        for (int x = left; x < ER_MIN(left + 2, odds->width); x++)
            best = ER_MAX(best, ER_MAX(er_crack_row(odds, y, false)[x], er_crack_row(odds, y, true)[x]));
    return best;
}
