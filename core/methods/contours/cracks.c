#include "cracks.h"

ErStatus er_cracks_new(int width, int height, ErCracks *cracks)
{
    *cracks = (ErCracks){width, height, er_allocate_zeroed((size_t)width * height, 2)};
    return cracks->rows ? ER_OK : ER_NO_MEMORY;
}

void er_show_cracks(const ErCracks *strengths, ErCpu cpu, int x, int y, int count, uint8_t *out)
{
    ER_PICK_KERNELS(cpu, er_strength_kernels)
        ->show_in_pixels(er_crack_row(strengths, y, false) + x, er_crack_row(strengths, y, true) + x,
                         er_crack_row(strengths, ER_MIN(y + 1, strengths->height - 1), false) + x, count, out);
}
