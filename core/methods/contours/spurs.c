#include "spurs.h"

void er_trim_spur(const ErCracks *strengths, ErCorner corner, ErMayTrim may_trim, const void *data)
{
    while (!er_on_border(er_all_cracks(strengths), corner)) {
        int heading = 0, strongest = 0, second = 0;
        for (int other = 0; other < ER_HEADINGS; other++) {
            int strength = *er_crack_between(strengths, corner, er_corner_towards(corner, other));
            second = ER_MAX(second, ER_MIN(strongest, strength));
            heading = strength > strongest ? other : heading;
            strongest = ER_MAX(strongest, strength);
        }
        if (strongest == second || (may_trim && !may_trim(data, corner, heading)))
            return;
        *er_crack_between(strengths, corner, er_corner_towards(corner, heading)) = (uint8_t)second;
        corner = er_corner_towards(corner, heading);
    }
}
