/* Where an edge lies between pixels: at the centre of gravity of the change in colour across it. */
#include "locate.h"

enum { PITCH = ER_LOCATE_PITCH, PLANE = ER_LOCATE_PLANE, BATCH = ER_LOCATE_BATCH, TAPS = 5, MIDDLE = TAPS / 2 };

/* For each node, the change from a pixel to the next, at places along a line across the edge. */
typedef float Changes[3][BATCH];

ER_INLINE float similarity(Changes a, Changes b, int i)
{
    return a[0][i] * b[0][i] + 0.5f * (a[1][i] * b[1][i] + a[2][i] * b[2][i]);
}

/* The change from a pixel to the one `across` from it, taken over the lines of pixels that touch the node. */
ER_INLINE float change_at(const float *pixel, int across, bool on_cracks)
{
    int along = PITCH + 1 - across;
    float change = (pixel[across] - pixel[0]) + (pixel[along + across] - pixel[along]);
    return on_cracks ? change : change + ((pixel[across] - pixel[0]) + (pixel[across - along] - pixel[-along]));
}

/* A corner has one crack each way to choose from, and a pixel has two. The odd ones lie below a pixel, and the
 * last two before the node. */
ER_INLINE void choose_cracks(const float *planes, const int *pixels, int count, bool on_cracks, int *restrict cracks)
{
    Changes changes[4];
    int choices = on_cracks ? 2 : 4;
    for (int i = 0; i < count; i++)
#pragma GCC unroll 4
        for (int crack = 0; crack < choices; crack++)
            for (int c = 0, across = crack % 2 ? PITCH : 1; c < 3; c++)
                changes[crack][c][i] =
                    change_at(planes + c * PLANE + pixels[i] - crack / 2 * across, across, on_cracks);
    for (int i = 0; i < count; i++) {
        float strongest = -1;
        int best = 0;
#pragma GCC unroll 4
        for (int crack = 0; crack < choices; crack++) {
            float strength = similarity(changes[crack], changes[crack], i);
            best = strength > strongest ? crack : best;
            strongest = ER_MAX(strongest, strength);
        }
        cracks[i] = best;
    }
}

/* The offset from the middle crack. Changes of the other sign, or that rise again, are other edges'. */
static void find_centres(Changes *restrict changes, int count, float *restrict offsets, float *restrict softness)
{
    for (int i = 0; i < count; i++) {
        float weights[TAPS], total = 1e-12f, moment = 0;
        for (int tap = 0; tap < TAPS; tap++) {
            float weight = similarity(changes[MIDDLE], changes[tap], i);
            weights[tap] = ER_MAX(weight, 0);
        }
        weights[0] = ER_MIN(weights[0], weights[1]);
        weights[TAPS - 1] = ER_MIN(weights[TAPS - 1], weights[TAPS - 2]);
        float floor = ER_MIN(weights[0], weights[TAPS - 1]);
        floor = ER_MIN(floor, weights[MIDDLE]);
        for (int tap = 0; tap < TAPS; tap++) {
            total += weights[tap] - floor;
            moment += (weights[tap] - floor) * (float)(tap - MIDDLE);
        }
        softness[i] = floor / (weights[MIDDLE] + 1e-12f);
        /* The top of a soft edge is too flat to say more than the method did. */
        offsets[i] = ER_CLAMP(moment / total, -1, 1) * (1 - softness[i] * softness[i]);
    }
}

ER_INLINE void locate_as(const float *planes, const ErNodeBatch *batch, bool on_cracks)
{
    int count = batch->count, cracks[BATCH];
    choose_cracks(planes, batch->pixels, count, on_cracks, cracks);
    Changes changes[TAPS];
    for (int i = 0; i < count; i++) {
        int across = 1 + cracks[i] % 2 * (PITCH - 1);
        const float *first = planes + batch->pixels[i] - (cracks[i] / 2 + MIDDLE) * across;
        for (int c = 0; c < 3; c++)
            for (int tap = 0; tap < TAPS; tap++)
                changes[tap][c][i] = change_at(first + c * PLANE + tap * across, across, on_cracks);
    }
    float offsets[BATCH], softness[BATCH];
    find_centres(changes, count, offsets, softness);
    int8_t shifts[BATCH];
    for (int i = 0; i < count; i++)
        shifts[i] =
            er_shift_steps(on_cracks ? offsets[i] : ER_CLAMP(offsets[i] + (cracks[i] < 2 ? 0.5f : -0.5f), -1, 1));
    for (int i = 0; i < count; i++) {
        ErNode *node = batch->nodes[i];
        /* An odd crack shifts down, and an even one across. */
        node->shift_y = (int8_t)(shifts[i] & -(cracks[i] & 1));
        node->shift_x = (int8_t)(shifts[i] - node->shift_y);
        node->blur = (uint8_t)((on_cracks ? 2.5f : 3.5f) + 4 * softness[i]);
    }
}

static void locate(const float *planes, const ErNodeBatch *batch, bool on_cracks)
{
    if (on_cracks)
        locate_as(planes, batch, true);
    else
        locate_as(planes, batch, false);
}

const ErLocateKernels ER_KERNELS(er_locate_kernels) = {locate};
