/* The tones and shape of a mark. */
#include "marks.h"

/* The middle and the axes hold the sums of the moments, about the island's corner. */
static void measure_run(const ErBytes *tone, const ErIsland *island, const ErIslandRun *run, ErMark *sums)
{
    int reach = 3 + (int)(0.4f * sqrtf(island->area));
    for (int x = run->left, y = run->y; x < run->end; x++) {
        const uint8_t *level = sums->plane->levels + (size_t)y * tone->width + x;
        int own = tone->levels[(size_t)y * tone->width + x];
        ErPoint at = {(float)(x - island->left), (float)(y - island->top)};
        sums->middle = er_plus(sums->middle, at);
        sums->axes[0] = er_along(sums->axes[0], at, at.x);
        sums->axes[1].y += at.y * at.y;
        sums->tone += (float)own;
        sums->darkest = ER_MIN(sums->darkest, (float)own);
        sums->deepest = ER_MAX(sums->deepest, sums->threshold - *level);
        for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
            int across = er_step_x(direction), down = er_step_y(direction);
            if (level[down * tone->width + across] < sums->threshold)
                continue;
            int beyond = ER_MAX(er_byte_at(tone, x + 2 * across, y + 2 * down),
                                er_byte_at(tone, x + reach * across, y + reach * down));
            beyond = ER_MAX(beyond, er_byte_at(tone, x + (reach + 3) / 2 * across, y + (reach + 3) / 2 * down));
            sums->rim++;
            sums->rim_tone += (float)own;
            sums->step += (float)(er_byte_at(tone, x + across, y + down) - own);
            sums->beyond += (float)beyond;
            sums->mottle += (float)(beyond * beyond);
            sums->open += (float)(4 * beyond < 5 * own + 24);
        }
    }
}

/* The axes are the Cholesky factor of the moments, and a pixel's own add 1/12. */
static void fit_ellipse(const ErIsland *island, ErMark *mark)
{
    ErPoint mean = er_times(mark->middle, 1 / island->area);
    float xx = mark->axes[0].x / island->area - mean.x * mean.x + 1 / 12.0f;
    float xy = mark->axes[0].y / island->area - mean.x * mean.y;
    float yy = mark->axes[1].y / island->area - mean.y * mean.y + 1 / 12.0f;
    mark->middle = er_plus(mean, (ErPoint){(float)island->left + 0.5f, (float)island->top + 0.5f});
    mark->axes[0] = er_times((ErPoint){xx, xy}, 2 / sqrtf(xx));
    mark->axes[1] = (ErPoint){0, 2 * sqrtf(ER_MAX(yy - xy * xy / xx, 1 / 12.0f))};
    mark->radius = sqrtf(mark->axes[0].x * mark->axes[1].y);
    mark->elongation = 2 * (xx + yy) / (mark->radius * mark->radius);
}

void er_measure_mark(const ErBytes *tone, ErMark *mark)
{
    const ErIsland *island = mark->island;
    mark->darkest = 255;
    for (const ErIslandRun *run = island->runs; run; run = run->next)
        measure_run(tone, island, run, mark);
    mark->tone /= island->area;
    mark->step /= mark->rim, mark->beyond /= mark->rim, mark->open /= mark->rim;
    mark->mottle = sqrtf(ER_MAX(mark->mottle / mark->rim - mark->beyond * mark->beyond, 0));
    mark->rim_tone = mark->rim_tone / mark->rim + mark->step / 2;
    fit_ellipse(island, mark);
}
