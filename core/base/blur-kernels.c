#include "blur.h"

enum { TAPS_AT_ONCE = 4 };

/* Adds the pairs of rows from `first` away, to the centre row's share or to what `out` holds. */
ER_INLINE void add_taps(const float *taps, const float *const *centre, int first, int pairs, int count,
                        float *restrict out)
{
    for (int x = 0; x < count; x++) {
        float sum = first == 1 ? taps[0] * centre[0][x] : out[x];
        for (int k = first; k < first + pairs; k++)
            sum += taps[k] * (centre[-k][x] + centre[k][x]);
        out[x] = sum;
    }
}

static void blur(const ErGaussian *gaussian, const float *const *rows, int count, float *restrict out)
{
    const float *const *centre = rows + gaussian->radius;
    int pairs = (gaussian->radius - 1) % TAPS_AT_ONCE + 1;
    if (pairs == 1)
        add_taps(gaussian->taps, centre, 1, 1, count, out);
    else if (pairs == 2)
        add_taps(gaussian->taps, centre, 1, 2, count, out);
    else if (pairs == 3)
        add_taps(gaussian->taps, centre, 1, 3, count, out);
    else
        add_taps(gaussian->taps, centre, 1, TAPS_AT_ONCE, count, out);
    for (int done = pairs; done < gaussian->radius; done += TAPS_AT_ONCE)
        add_taps(gaussian->taps, centre, ER_MAX(done, 1) + 1, TAPS_AT_ONCE, count, out);
}

const ErBlurKernels ER_KERNELS(er_blur_kernels) = {blur};
