/* Pencil, chalk and crayon leave their strokes in grains, which must be smoothed into lines. Hatching and small print
 * look as rough, and smoothing would melt them. */
#include "base/arithmetic.h"
#include "base/blur.h"
#include "base/point.h"
#include "ink.h"

#include <math.h>
#include <stdlib.h>

/* Ink that runs further both ways is shading. */
enum { WIDEST_STROKE = 40 };

/* How many more pixels of a stroke lie one way from a probe. */
static int run_from(const ErInk *ink, int x, int y, int dx, int dy)
{
    int count = 0;
    while (count < WIDEST_STROKE &&
           (float)er_ink_at(ink, x + (count + 1) * dx, y + (count + 1) * dy) > 0.3f * ink->depth)
        count++;
    return count;
}

/* Whether the ink stays the same for a few pixels in some direction, as it does along a pen's stroke. */
static bool is_even(const ErInk *ink, int x, int y)
{
    int own = er_ink_at(ink, x, y);
    for (int direction = 0; direction < ER_DIRECTIONS; direction++) {
        int dx = er_step_x(direction), dy = er_step_y(direction), change = 0;
        for (int i = 1; i <= 4; i++)
            change += abs(er_ink_at(ink, x + i * dx, y + i * dy) - er_ink_at(ink, x + (i - 1) * dx, y + (i - 1) * dy));
        if (10 * change < own)
            return true;
    }
    return false;
}

/* The width of the finer strokes, or 0 if the strokes are nearly all even along their middles. */
static float width_if_rough(const ErInk *ink, const ErProbes *probes)
{
    float widths[ER_COUNT(probes->items)] = {0};
    int even = 0, count = 0;
    for (int i = 0; i < probes->count; i++) {
        int x = probes->items[i].x, y = probes->items[i].y;
        int left = run_from(ink, x, y, -1, 0), right = run_from(ink, x, y, 1, 0), up = run_from(ink, x, y, 0, -1),
            down = run_from(ink, x, y, 0, 1);
        int width = ER_MIN(left + right, up + down) + 1;
        if (width < WIDEST_STROKE)
            widths[count++] = (float)width;
        even +=
            left + right < up + down ? is_even(ink, x + (right - left) / 2, y) : is_even(ink, x, y + (down - up) / 2);
    }
    qsort(widths, count, sizeof *widths, er_compare_floats);
    return 3 * even < 2 * probes->count ? widths[count / 4] : 0;
}

/* Whether a pixel lies on a small, round blot: one whose perimeter is short for its area. */
static bool is_on_speck(const ErInk *ink, int x, int y)
{
    enum { REACH = 15, SIDE = 2 * REACH + 1 };
    bool seen[SIDE * SIDE] = {false};
    int queue[SIDE * SIDE], area = 1, perimeter = 0;
    queue[0] = SIDE * SIDE / 2;
    seen[queue[0]] = true;
    for (int i = 0; i < area; i++)
        for (int direction = 0; direction < ER_DIRECTIONS; direction++) {
            int dx = queue[i] % SIDE - REACH + er_step_x(direction),
                dy = queue[i] / SIDE - REACH + er_step_y(direction);
            if (abs(dx) > REACH || abs(dy) > REACH)
                return false;
            int next = (dy + REACH) * SIDE + dx + REACH;
            if ((float)er_ink_at(ink, x + dx, y + dy) <= ink->depth / 2) {
                perimeter += direction % 2 == 0;
            } else if (!seen[next]) {
                seen[next] = true;
                queue[area++] = next;
            }
        }
    return perimeter * perimeter < 32 * area;
}

/* Crayon sheds specks, and letters and hatching have next to none. */
static const float FEW_SPECKS = 0.04f, MANY_SPECKS = 0.17f;

static float share_of_specks(const ErInk *ink, const ErProbes *probes)
{
    int count = 0;
    for (int i = 0; i < probes->count; i++)
        count += is_on_speck(ink, probes->items[i].x, probes->items[i].y);
    return (float)count / (float)ER_MAX(probes->count, 1);
}

/* That of an edge of 5 levels in 255, in a block that grows with its blur. */
static const float FAINT_ENERGY = 1.6e-3f;
static const float SCALES[] = {0.7f, 1.4f, 2, 2.8f, 4, 5.6f, 8};

/* The main direction of the gradients in a block, from their structure tensor. Its angle is doubled, so that the two
 * sides of a stroke agree. Its length is 1 if they are all parallel, and 0 if they favour no direction or are
 * faint. */
static ErPoint orientation_in(ErSmoother *smoother, int side)
{
    float rows[2][1][ER_SMOOTH_SPAN], xx = 0, yy = 0, xy = 0;
    er_smoother_next(smoother, rows[0]);
    for (int y = 1; y <= side; y++) {
        er_smoother_next(smoother, rows[y % 2]);
        const float *above = rows[1 - y % 2][0], *below = rows[y % 2][0];
        for (int x = 0; x < side; x++) {
            float falling = below[x + 1] - above[x], rising = above[x + 1] - below[x];
            xx += falling * falling;
            yy += rising * rising;
            xy += falling * rising;
        }
    }
    return er_times((ErPoint){xx - yy, 2 * xy}, 1 / (xx + yy + FAINT_ENERGY));
}

typedef struct {
    float disorder; /* around each probe, from 0 to 1 */
    bool one_way;   /* the probes agree with each other, too */
} Texture;

static Texture texture_at(const ErPicture *picture, const ErProbes *probes, float scale, ErSmoother *smoother)
{
    ErGaussian gaussian = er_gaussian(scale);
    int side = (int)(7 * scale + 0.5f);
    ErPoint sum = {0, 0};
    float lengths = 0;
    for (int i = 0; i < probes->count; i++) {
        er_smoother_start(smoother, picture, &gaussian, probes->items[i].x - side / 2, probes->items[i].y - side / 2,
                          side + 1, 1);
        ErPoint orientation = orientation_in(smoother, side);
        sum = er_plus(sum, orientation);
        lengths += er_length(orientation);
    }
    return (Texture){1 - lengths / (float)ER_MAX(probes->count, 1), er_length(sum) > 0.8f * lengths};
}

/* Grains with paper between them hide the width of their stroke. But their edges point every way until they are
 * smoothed into a line, while those of hatching point more ways the more they are smoothed. */
static float smoothing_for_order(const ErPicture *picture, const ErProbes *probes, float width, float specks,
                                 ErSmoother *smoother)
{
    int side = ER_MIN(picture->width, picture->height);
    float worst = 0, last = 1, best = 0, harmless = 0, first = 0;
    /* The lines that loose grains make are never very orderly. In a thumbnail, the specks are its detail. */
    bool loose = specks >= MANY_SPECKS && side >= 300, fine = width < 5;
    float coarsest = 4 + (float)side / (loose ? 200 : 1000), to_beat = loose ? 0.55f : 0.3f,
          gain = ER_MAX(0.85f, 0.8f + specks / 5);
    for (int i = 0; i < ER_COUNT(SCALES) && SCALES[i] <= coarsest; i++) {
        Texture texture = texture_at(picture, probes, SCALES[i], smoother);
        /* Fine hatching that is in order already would be smoothed into bands. */
        if ((i == 0 && fine && texture.disorder < 0.33f) || (SCALES[i] >= 4 && texture.disorder > last))
            break;
        last = texture.disorder;
        worst = ER_MAX(worst, last);
        first = i ? first : last;
        harmless = last < ER_MAX(0.36f, 1.1f * first) ? 1.4f * SCALES[i] : harmless;
        /* Letters are grains too, and would be smoothed into their rows. */
        bool writing =
            worst > 0.5f ? texture.one_way || specks < FEW_SPECKS : texture.one_way && fine && specks < MANY_SPECKS;
        if (texture.disorder < ER_MIN(to_beat, gain * worst) && !writing) {
            best = SCALES[i];
            to_beat = (loose ? 0.96f : 0.8f) * texture.disorder - 0.02f;
        }
    }
    /* Broad strokes are smoothed for their streaks, unless that would melt the finer ones beside them. */
    return fine ? best : ER_MAX(best, ER_MIN(ER_MIN(width / 5, 4), harmless));
}

ErStatus er_smoothing_for_grain(const ErPicture *picture, const ErInk *ink, const ErProbes *probes, float *smoothing)
{
    float width = width_if_rough(ink, probes);
    *smoothing = 0;
    if (width == 0)
        return ER_OK;
    ErSmoother *smoother = er_allocate(1, sizeof *smoother);
    if (!smoother)
        return ER_NO_MEMORY;
    *smoothing = smoothing_for_order(picture, probes, width, share_of_specks(ink, probes), smoother);
    free(smoother);
    return ER_OK;
}
