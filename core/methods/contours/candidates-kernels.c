#include "candidates.h"

#include <string.h>

enum { STRETCH = ER_CANDIDATE_STRETCH };

/* `own` is a crack among others that lie the same way, with the next one across it and the next one along it these
 * steps away. `crossing` is the crack at its far end that leads back into its first pixel.
 * Every value is kept in 16 bits, or the compiler would take half as many at a time. */
ER_INLINE int16_t judge(const int16_t *own, const int16_t *crossing, int across, int along, bool below, int16_t floor,
                        int16_t certain_odds)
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
    int16_t climb = (int16_t)(ER_MAX(on, back) - ER_MIN(on, back));
    bool crest = (odds > before) & (odds >= after) & ((int16_t)(2 * curve_across) > curve_along) &
                 ((int16_t)(4 * curve_across) > (int16_t)(3 * climb));

    bool certain = odds >= certain_odds;
    bool candidate = (odds >= floor) & (odds != ER_BORDER_ODDS) & (certain | !drains);
    int16_t link = (crest | certain) ? ER_LINK : 1;
    return candidate ? link : 0;
}

/* It works in whole blocks, and passes over those in which every crack is below the floor. */
static void find_links(const int16_t *restrict right, const int16_t *restrict below, int count, ErCandidateRule rule,
                       uint8_t *restrict links)
{
    enum { ROW = ER_CANDIDATE_STRIDE, BLOCK = 64 };
    int16_t floor = (int16_t)rule.floor, certain = (int16_t)rule.certain;
    uint8_t found[STRETCH] = {0};
    for (int start = 0; start < count; start += BLOCK) {
        int16_t highest = 0;
        for (int x = start; x < start + BLOCK; x++) {
            int16_t east = below[x - ROW] & (ER_BORDER_ODDS - 1), south = right[x - 1] & (ER_BORDER_ODDS - 1);
            int16_t higher = ER_MAX(east, south);
            highest = ER_MAX(highest, higher);
        }
        if (highest < floor)
            continue;
        for (int x = start; x < start + BLOCK; x++)
            found[x] = (uint8_t)(judge(below + x - ROW, right + x - ROW, ROW, 1, true, floor, certain) |
                                 judge(right + x - 1, below + x - 1, 1, ROW, false, floor, certain) << 1);
    }
    memcpy(links, found, count);
}

static void mirror_links(uint8_t *corners, int count, int step, int heading)
{
    uint8_t mirrored[ER_CANDIDATE_SPAN], link = (uint8_t)(ER_LINK << heading);
    for (int i = 0; i < count; i++)
        mirrored[i] = (uint8_t)((corners[i - step] & link) << 2);
    for (int i = 0; i < count; i++)
        corners[i] |= mirrored[i];
}

static void nip_ends(uint8_t *corners, int count, int step, int heading)
{
    uint8_t kept[ER_CANDIDATE_SPAN], end = (uint8_t)(1 << heading), rest = (uint8_t)~(ER_LINK << (heading ^ 2));
    for (int i = 0; i < count; i++) {
        kept[i] = corners[i] == end ? rest : UINT8_MAX;
        corners[i] = corners[i] == end ? 0 : corners[i];
    }
    for (int i = 0; i < count; i++)
        corners[i + step] &= kept[i];
}

static void mark_bare_ends(const uint8_t *restrict corners, int count, uint8_t *restrict bare)
{
    for (int i = 0; i < count; i++)
        bare[i] = er_is_bare_end(corners[i]);
}

static void count_links(const uint8_t *corners, int count, ErCandidates *candidates)
{
    uint16_t all = 0, linked = 0, passed = 0;
    for (int i = 0; i < count; i++) {
        uint8_t pairs = (uint8_t)((corners[i] & 5) + (corners[i] >> 1 & 5)),
                own = (uint8_t)((pairs & 3) + (pairs >> 2));
        all = (uint16_t)(all + own);
        linked = (uint16_t)(linked + (own > 0));
        passed = (uint16_t)(passed + (own == 2));
    }
    candidates->links += all;
    candidates->vertices += linked - passed;
    candidates->ends += all - 2 * passed;
}

const ErCandidateKernels ER_KERNELS(er_candidate_kernels) = {find_links, mirror_links, nip_ends, mark_bare_ends,
                                                             count_links};
