#include "window.h"

#include <stdlib.h>
#include <string.h>

enum { PITCH = ER_WINDOW_PITCH, HALO = ER_WINDOW_HALO, BLIND = ER_WINDOW_BLIND };

static void read_row(const ErPicture *picture, int x, int y, uint8_t *const out[4])
{
    uint16_t levels[4][PITCH];
    int first = ER_MAX(-x, 0), end = ER_MIN(picture->width - x, PITCH);
    er_picture_on_paper(picture, x + first, ER_CLAMP(y, 0, picture->height - 1), end - first,
                        (uint16_t *[]){levels[0], levels[1], levels[2], levels[3]});
    for (int c = 0; c < 4; c++) {
        uint8_t *restrict row = out[c] + first;
        for (int i = 0; i < end - first; i++)
            row[i] = (uint8_t)(levels[c][i] >> 8);
        memset(out[c], out[c][first], first);
        memset(out[c] + end, out[c][end - 1], PITCH - end);
    }
}

static void mark_uneven(const uint8_t *restrict plane, int count, int step, uint8_t grain, uint8_t *restrict uneven)
{
    for (int i = 0; i < count - step; i++)
        uneven[i] |= (uint8_t)(ER_MAX(plane[i], plane[i + step]) - ER_MIN(plane[i], plane[i + step])) > grain;
}

static bool is_in_even_square(const ErWindow *window, int index)
{
    for (int corner = 0; corner < 4; corner++) {
        int at = index - corner % 2 - corner / 2 * PITCH;
        if (!(window->uneven[0][at] | window->uneven[0][at + PITCH] | window->uneven[1][at] |
              window->uneven[1][at + 1]))
            return true;
    }
    return false;
}

/* A line drawn without anti-aliasing. */
static bool runs_evenly(const ErWindow *window, int index, int along)
{
    for (int i = -BLIND; i < BLIND; i++)
        if (window->uneven[along > 1][index + i * along])
            return false;
    return true;
}

static ErPixelKind kind_across(const ErWindow *window, int index, int step)
{
    const uint8_t *uneven = window->uneven[step > 1] + index;
    if (!uneven[-step] || !uneven[0])
        return ER_CORNER_PIXEL;
    ErTint own = er_tint_at(window, index);
    ErTint near[] = {er_tint_at(window, index - step), er_tint_at(window, index + step)};
    ErTint far[] = {er_tint_at(window, index - 2 * step), er_tint_at(window, index + 2 * step)};
    if (er_tint_dot(er_tint_minus(own, near[0]), er_tint_minus(own, near[1])) < 0)
        return ER_BLEND;
    /* A stroke that spills well over both sides of a pixel covers it. */
    float spills[] = {er_tint_share(near[0], far[0], own), er_tint_share(near[1], far[1], own)};
    if (ER_MIN(spills[0], spills[1]) > 0.12f && spills[0] + spills[1] > 0.7f && ER_MAX(spills[0], spills[1]) < 1)
        return ER_FULL;
    if (!uneven[-2 * step] && !uneven[step] && runs_evenly(window, index, PITCH + 1 - step))
        return ER_FULL;
    return 4 * er_tint_distance(far[0], far[1]) < er_tint_distance(own, far[0]) ? ER_LONE : ER_RIDGE;
}

static ErPixelKind kind_of(const ErWindow *window, int index)
{
    if (is_in_even_square(window, index))
        return ER_FULL;
    ErPixelKind across = kind_across(window, index, 1), down = kind_across(window, index, PITCH);
    return across == ER_BLEND || down == ER_BLEND ? ER_BLEND : ER_MIN(across, down);
}

void er_read_window(const ErPicture *picture, ErRect tile, int grain, ErWindow *window)
{
    int rows = tile.height + 2 * HALO, count = rows * PITCH;
    for (int y = 0, at = 0; y < rows; y++, at += PITCH)
        read_row(picture, tile.x - HALO, tile.y - HALO + y,
                 (uint8_t *[]){window->planes[0] + at, window->planes[1] + at, window->planes[2] + at,
                               window->planes[3] + at});
    memset(window->uneven, 0, sizeof window->uneven);
    for (int i = 0; i < 8; i++)
        mark_uneven(window->planes[i / 2], count, i % 2 ? PITCH : 1, (uint8_t)grain, window->uneven[i % 2]);
    for (int i = PITCH; i < count; i++)
        window->kinds[i] =
            window->uneven[0][i] | window->uneven[0][i - 1] | window->uneven[1][i] | window->uneven[1][i - PITCH];
    for (int y = BLIND; y < rows - BLIND; y++) {
        uint8_t *kind = window->kinds + y * PITCH + BLIND, *end = kind + tile.width + 2 * (HALO - BLIND);
        for (; (kind = memchr(kind, 1, end - kind)); kind++)
            *kind = (uint8_t)kind_of(window, (int)(kind - window->kinds));
    }
}

int er_run_in_window(const ErWindow *window, int index, int end)
{
    int next = index + 1;
    if (next < end && !er_repeats_in_window(window, next, 1))
        return 1;
    while (next + 16 <= end && er_repeats_in_window(window, next, 16))
        next += 16;
    while (next < end && er_repeats_in_window(window, next, 1))
        next++;
    return next - index;
}
