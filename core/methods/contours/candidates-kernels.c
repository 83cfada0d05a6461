#include "candidates.h"

#include <stdlib.h>

/* `own` is a crack among others that lie the same way, with the next one across it and the next one along it these
 * steps away. `crossing` is the crack at its far end that leads back into its first pixel. */
ER_INLINE unsigned judge(const int16_t *own, const int16_t *crossing, int across, int along, bool below,
                         ErCandidateRule rule)
{
    int16_t odds = *own, before = own[-across], after = own[across], back = own[-along], on = own[along];
    /* Among equals, a pixel drains through its left, right, upper or lower crack, in that order. */
    int16_t bid = (int16_t)(odds + below);
    bool drains = ((odds < before) & (bid <= crossing[0]) & (bid <= crossing[-along])) |
                  ((odds <= after) & (bid <= crossing[across]) & (bid <= crossing[across - along]));

    before &= ER_BORDER_ODDS - 1, after &= ER_BORDER_ODDS - 1;
    back = back == ER_BORDER_ODDS ? odds : back, on = on == ER_BORDER_ODDS ? odds : on;
    /* A ripple on another line's flank is a maximum too, but it climbs more than it curves. */
    int16_t curve_across = (int16_t)(2 * odds - before - after), curve_along = (int16_t)(2 * odds - back - on);
    bool crest =
        (odds > before) & (odds >= after) & (2 * curve_across > curve_along) & (4 * curve_across > 3 * abs(on - back));

    bool certain = odds >= rule.certain;
    bool candidate = (odds >= rule.floor) & (odds != ER_BORDER_ODDS) & (certain | !drains);
    return candidate * (1 + ER_CREST * (crest | certain));
}

static void find_links(const int16_t *restrict right, const int16_t *restrict below, int count, ErCandidateRule rule,
                       uint8_t *restrict links)
{
    enum { ROW = ER_CANDIDATE_STRIDE };
    for (int x = 0; x < count; x++)
        links[x] = (uint8_t)(judge(below + x - ROW, right + x - ROW, ROW, 1, true, rule) |
                             judge(right + x - 1, below + x - 1, 1, ROW, false, rule) << 1);
}

const ErCandidateKernels ER_KERNELS(er_candidate_kernels) = {find_links};
