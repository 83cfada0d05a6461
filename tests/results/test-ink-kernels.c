/* The kernel of `centre-lines`, at each CPU level, against a slow and obvious version. */
#include "canvas.h"
#include "check.h"
#include "methods/centre-lines/strokes.h"

#include <math.h>

enum { COUNT = 77 };

static const ErInkKernels *kernels_for(int trial)
{
    return ER_PICK_KERNELS(er_job_start(&(ErControl){.cpu = ER_BASELINE + trial % 3}).cpu, er_ink_kernels);
}

static bool is_stroke(const ErInkWindow *window, int x, ErStrokeRules rules)
{
    int own = window->rows[ER_INK_REACH][x], peak = 0, margin = rules.margin, step = window->step;
    for (int y = 0; y < ER_COUNT(window->rows); y++)
        for (int dx = -ER_INK_REACH; dx <= ER_INK_REACH; dx++)
            peak = ER_MAX(peak, window->rows[y][x + dx * step]);
    int sum = 0, notch = margin + peak * 24 / 256;
    for (int dx = -4; dx <= 4; dx++) {
        int column = 0;
        for (int dy = -4; dy <= 4; dy++)
            column += (int)floor(window->rows[ER_INK_REACH + dy][x + dx * step] / 4.0);
        sum += (int)floor(column / 8.0);
    }
    bool shading = own - (int)floor(sum * 25891.0 / 65536) < rules.lift && peak - own > notch && own < rules.solid;
    bool ridge = false, valley = false, deep = false;
    for (int i = 0; i < 9; i++) {
        int dx = (i % 3 * 2 - 2) * step, dy = i / 3 * 2 - 2;
        int one = window->rows[ER_INK_REACH + dy][x + dx] - own, other = window->rows[ER_INK_REACH - dy][x - dx] - own;
        shading &= i == 4 || one + own > peak * 40 / 256;
        ridge |= one < -margin && other < -margin;
        valley |= one > notch && other > notch;
        deep |= step == 1 && own < (own + ER_MIN(one, other)) * 5 / 8;
    }
    return own > rules.faintest && own > peak * 40 / 256 &&
           ((ridge && !(valley && deep)) || (own >= peak / 2 && !valley && !shading));
}

static void strokes_follow_their_rules(void)
{
    Random random = {2};
    ErInkWindow window;
    for (int trial = 0; trial < 40; trial++) {
        window.step = 1 + trial / 3 % ER_LONGEST_INK_STEP;
        for (int y = 0; y < ER_COUNT(window.rows); y++)
            for (int x = 0; x < COUNT + 2 * ER_INK_REACH * window.step; x++)
                window.rows[y][x] = (int16_t)random_between(&random, -2000, 12000);
        ErStrokeRules rules = {(int16_t)(100 * trial), (int16_t)(140 * trial), (int16_t)(60 * trial),
                               (int16_t)(12000 - 150 * trial)};
        uint16_t found[COUNT];
        kernels_for(trial)->find_strokes(&window, COUNT, rules, found);
        for (int x = 0; x < COUNT; x++)
            CHECK(found[x] == (is_stroke(&window, x + ER_INK_REACH * window.step, rules) ? 65535 : 0));
    }
}

int main(void)
{
    RUN(strokes_follow_their_rules);
    return check_summary();
}
