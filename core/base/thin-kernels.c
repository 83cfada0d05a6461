#include "thin.h"

enum { BATCH = 4 };

ER_INLINE uint64_t at_least_two(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    return (a & b) | (c & d) | ((a | b) & (c | d));
}

ER_INLINE uint64_t exactly_one(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    return (a | b | c | d) & ~at_least_two(a, b, c, d);
}

ER_INLINE uint64_t removable(const uint64_t *word, const int *steps)
{
    uint64_t e = er_bits_from(word, steps[0]), se = er_bits_from(word, steps[1]), s = er_bits_from(word, steps[2]),
             sw = er_bits_from(word, steps[3]), w = er_bits_from(word, steps[4]), nw = er_bits_from(word, steps[5]),
             n = er_bits_from(word, steps[6]), ne = er_bits_from(word, steps[7]);
    uint64_t one_crossing = exactly_one(~e & (se | s), ~s & (sw | w), ~w & (nw | n), ~n & (ne | e));
    uint64_t no_end = at_least_two(e | se, s | sw, w | nw, n | ne) & at_least_two(se | s, sw | w, nw | n, ne | e);
    uint64_t buried = (e | se) & (s | sw) & (w | nw) & (n | ne) & (se | s) & (sw | w) & (nw | n) & (ne | e);
    uint64_t sheltered = (se | s | ~ne) & e;
    return one_crossing & no_end & ~buried & ~sheltered;
}

ER_INLINE uint64_t peel_batch(const ErPeeling *peeling, int first, int count)
{
    const uint64_t *from = peeling->from + first, *kept = peeling->kept + first;
    uint64_t *to = peeling->to + first, changes = 0;
#pragma omp simd reduction(| : changes)
    for (int64_t i = 0; i < count; i++) {
        uint64_t removed = from[i] & ~kept[i] & removable(from + i, peeling->steps);
        to[i] = from[i] ^ removed;
        changes |= (uint64_t)(removed != 0) << i;
    }
    return changes;
}

/* Peeling a settled word along with its neighbours does no harm. */
static uint64_t peel(const ErPeeling *peeling, int first, int count, uint64_t unsettled)
{
    ErPeeling own = *peeling;
    uint64_t changes = 0;
    for (int i = 0; i < count; i += BATCH)
        if (unsettled >> i & ((1U << BATCH) - 1))
            changes |=
                (i + BATCH <= count ? peel_batch(&own, first + i, BATCH) : peel_batch(&own, first + i, count - i)) << i;
    return changes;
}

const ErThinKernels ER_KERNELS(er_thin_kernels) = {peel};
