/* A tile's gradient, and the smooth guide that goes with it. */
#include "basins.h"

#include "context.h"

enum { T = ER_TILE, M = ER_MARGIN, COLOUR_ROW = ER_COLOURS * ER_PADDED };

ER_INLINE void smooth_within(int radius, const float *restrict taps, const float *restrict in, int step, int count,
                             float *restrict out)
{
    for (int i = 0; i < count; i++) {
        float sum = taps[0] * in[i];
        for (int k = 1; k <= radius; k++)
            sum += taps[k] * (in[i - k * step] + in[i + k * step]);
        out[i] = sum;
    }
}

/* Smooths along a row, with a step of 1, or across rows. */
static void smooth(const ErEvidence *evidence, const float *in, int step, int count, float *out)
{
    if (evidence->radius == 0)
        memcpy(out, in, count * sizeof *out);
    else if (evidence->radius == 2)
        smooth_within(2, evidence->taps, in, step, count, out);
    else if (evidence->radius == 4)
        smooth_within(4, evidence->taps, in, step, count, out);
    else
        smooth_within(ER_MOST_SMOOTHING_RADIUS, evidence->taps, in, step, count, out);
}

static void interleave(const float *restrict planes, int plane_stride, const float *restrict last, int count,
                       float *restrict out)
{
    for (int i = 0; i < count; i++) {
        for (int c = 0; c < 3; c++)
            out[4 * i + c] = planes[c * plane_stride + i];
        out[4 * i + 3] = last ? last[i] : 1;
    }
}

/* The whole gradient, not only its part across the crack: pixels then drain away from an edge, not along it. */
static void gradients(const float *restrict above, const float *restrict row, const float *restrict under, int count,
                      float *restrict right, float *restrict below)
{
    for (int i = 0; i < count; i++) {
        float at_right = 0, at_below = 0;
        for (int c = 0; c < ER_COLOURS; c++) {
            int x = c * ER_PADDED + i;
            float across = row[x + 1] - row[x];
            float along = ((under[x] - above[x]) + (under[x + 1] - above[x + 1])) * 0.25f;
            at_right += across * across + along * along;
            across = under[x] - row[x];
            along = ((row[x + 1] - row[x - 1]) + (under[x + 1] - under[x - 1])) * 0.25f;
            at_below += across * across + along * along;
        }
        right[i] = sqrtf(at_right);
        below[i] = sqrtf(at_below);
    }
}

static void read_context(const ErEvidence *evidence, ErRect tile, ErBasins *basins)
{
    enum { ROWS = 8 };
    float planes[ROWS][ER_CONTEXT_PLANES][T];
    for (int top = 0; top < tile.height; top += ROWS) {
        ErRect slice = {tile.x, tile.y + top, tile.width, ER_MIN(ROWS, tile.height - top)};
        er_planes_read_doubled(&evidence->context, slice, planes[0][0], ER_CONTEXT_PLANES * T, T);
        for (int y = 0; y < slice.height; y++) {
            interleave(planes[y][0], T, planes[y][3], tile.width, basins->context[top + y][0]);
            memcpy(basins->guide[top + y], planes[y][0], tile.width * sizeof(float));
        }
    }
}

/* The cap keeps a strong edge from tilting the guide across a faint one beside it. */
static void blur_gradient(const ErEvidence *evidence, ErRect tile, ErBasins *basins)
{
    enum { R = ER_GUIDE_RADIUS };
    static const float taps[R + 1] = {0.2f, 0.18f, 0.125f, 0.068f, 0.027f};
    float row[T + 2 * R], cap = 5 * evidence->unit;
    for (int y = -R; y < tile.height + R; y++) {
        int inside = ER_CLAMP(y, 0, tile.height - 1);
        for (int x = 0; x < tile.width; x++)
            row[R + x] = ER_MIN(0.5f * (basins->right[inside][x] + basins->below[inside][x]), cap);
        er_repeat_border(row, R, R + tile.width, tile.width + 2 * R);
        smooth_within(R, taps, row + R, 1, tile.width, basins->unrest[R + y]);
    }
    for (int y = 0; y < tile.height; y++)
        smooth_within(R, taps, basins->unrest[R + y], T, tile.width, basins->guide[y]);
}

static void measure(const ErEvidence *evidence, ErRect tile, ErBasins *basins)
{
    int margin = ER_REACH + evidence->radius, width = tile.width + 2 * margin;
    er_working_read(&evidence->working, (ErRect){tile.x - margin, tile.y - margin, width, tile.height + 2 * margin},
                    &basins->colours[M - margin][0][M - margin], COLOUR_ROW, ER_PADDED);
    for (int c = 0; c < ER_COLOURS; c++) {
        float weight = evidence->weights[c];
        for (int y = M - margin; y < M + tile.height + margin && weight != 1; y++)
            for (int x = M - margin; x < M - margin + width; x++)
                basins->colours[y][c][x] *= weight;
    }
    float rows[3][ER_COLOURS][ER_PADDED], tall[ER_PADDED] = {0};
    for (int y = M - ER_REACH; y < M + tile.height + ER_REACH; y++) {
        float(*row)[ER_PADDED] = rows[y % 3];
        for (int c = 0; c < ER_COLOURS; c++) {
            smooth(evidence, &basins->colours[y][c][M - margin], COLOUR_ROW, width, tall);
            smooth(evidence, tall + evidence->radius, 1, tile.width + 2 * ER_REACH, &row[c][M - ER_REACH]);
        }
        interleave(&basins->colours[y][0][M - ER_REACH], ER_PADDED, NULL, tile.width + 2 * ER_REACH,
                   basins->pixels[y][M - ER_REACH]);
        if (y > M && y <= M + tile.height)
            gradients(&rows[(y - 2) % 3][0][M], &rows[(y - 1) % 3][0][M], &row[0][M], tile.width,
                      basins->right[y - M - 1], basins->below[y - M - 1]);
    }
    if (evidence->photograph)
        read_context(evidence, tile, basins);
    else
        blur_gradient(evidence, tile, basins);
}

const ErSlopeKernels ER_KERNELS(er_slope_kernels) = {measure};
