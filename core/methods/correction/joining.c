#include "joining.h"

/* How many links a stroke follows a line for, to where that is stronger. */
enum { LONGEST_CLIMB = 24 };

typedef struct {
    ErSite site;
    float cost; /* its distance, and up to twice that to the side */
    bool found;
} Target;

static bool crosses_white(const ErLinePlane *plane, ErPoint from, ErPoint to)
{
    for (int steps = (int)(2 * er_distance(from, to)) + 1, i = 1; i <= steps; i++)
        if (er_is_erased_at(plane, er_site_near(plane, er_between(from, to, (float)i / (float)steps))))
            return true;
    return false;
}

/* The nearest line of some strength ahead of a tip, or the picture's border. With no heading, all ways are ahead. */
static Target line_ahead(const ErLinePlane *plane, const ErStrokeEnd *tip, int strength)
{
    ErPoint from = er_site_point(plane, tip->site);
    bool headed = er_length(tip->heading) > 0;
    Target best = {tip->site, INFINITY, false};
    for (int reach = (int)tip->reach, y = tip->site.y - reach; y <= tip->site.y + reach; y++)
        for (ErSite site = {tip->site.x - reach, y}; site.x <= tip->site.x + reach; site.x++) {
            ErPoint to = er_site_point(plane, site);
            float distance = er_distance(from, to),
                  ahead = headed ? er_dot(er_minus(to, from), tip->heading) : distance;
            float cost = 2 * distance - ahead;
            if (distance <= tip->reach && (!headed || ahead > 0.1f + distance / 8) && cost < best.cost &&
                er_has_site(plane, site) &&
                (er_site_on_border(plane, site) || er_strength_at(plane, site) >= strength) &&
                !crosses_white(plane, from, to))
                best = (Target){site, cost, true};
        }
    return best;
}

static ErStrokeEnd tip_of(const ErLinePlane *plane, const ErTrail *trail, float reach)
{
    size_t last = trail->count - 1, back = ER_MIN(last, (size_t)reach);
    ErPoint run = er_minus(er_site_point(plane, trail->sites[last]), er_site_point(plane, trail->sites[last - back]));
    return (ErStrokeEnd){trail->sites[last], trail->sites[last - (last > 0)], er_unit(run), reach};
}

ErStrokeEnd er_trim_overshoot(const ErLinePlane *plane, float reach, ErTrail *trail)
{
    ErStrokeEnd tip = tip_of(plane, trail, reach);
    ErPoint end = er_site_point(plane, tip.site);
    reach = ER_MIN(reach, line_ahead(plane, &tip, plane->shown).cost);
    for (size_t kept = trail->count; 3 * kept > 2 * trail->count; kept--) {
        ErSite site = trail->sites[kept - 1];
        if (er_distance(er_site_point(plane, site), end) > reach || trail->count - kept > 2 * (size_t)reach)
            break;
        if (er_strength_at(plane, site) >= plane->shown) {
            trail->count = kept;
            return tip_of(plane, trail, tip.reach);
        }
    }
    return tip;
}

/* The strongest link from a site that leads away from the one before; gives its strength. */
static int strongest_onward(const ErLinePlane *plane, ErSite before, ErSite site, ErSite *next)
{
    int strongest = 0;
    for (int direction = 0; direction < ER_DIRECTIONS; direction += er_link_turn(plane)) {
        ErSite other = er_site_towards(site, direction);
        int strength = er_strength_between(plane, site, other);
        if (!er_same_site(other, before) && strength > strongest)
            strongest = strength, *next = other;
    }
    return strongest;
}

/* A line fades towards a gap, so a lower sensitivity would part it from the stroke again. The trail goes on along it to
 * where it is strongest. */
static ErStatus climb(const ErLinePlane *plane, ErSite before, ErTrail *trail)
{
    ErSite sites[LONGEST_CLIMB + 2] = {before, er_trail_end(trail)};
    int top = 1;
    for (int i = 1, strongest = 0; i <= LONGEST_CLIMB && strongest < UINT8_MAX; i++) {
        int strength = strongest_onward(plane, sites[i - 1], sites[i], &sites[i + 1]);
        if (strength < plane->faintest)
            break;
        if (strength > strongest)
            strongest = strength, top = i;
    }
    ErStatus status = ER_OK;
    for (int i = 2; status == ER_OK && i <= top; i++)
        status = er_step_trail(trail, sites[i]);
    return status;
}

/* A line that shows by default comes before a nearer one that does not. */
static Target best_line_ahead(const ErLinePlane *plane, const ErStrokeEnd *tip)
{
    Target target = line_ahead(plane, tip, plane->shown);
    return target.found ? target : line_ahead(plane, tip, plane->faintest);
}

static ErStatus join_dab(const ErLinePlane *plane, ErStrokeEnd tip, ErTrail *trail)
{
    Target first = best_line_ahead(plane, &tip);
    tip.heading = er_unit(er_minus(er_site_point(plane, tip.site), er_site_point(plane, first.site)));
    ErStatus status = er_lead_trail_to(plane, first.site, trail);
    if (status == ER_OK && first.found)
        status = er_lead_trail_to(plane, best_line_ahead(plane, &tip).site, trail);
    for (int side = 0; status == ER_OK && side < 2; side++) {
        status = climb(plane, trail->sites[trail->count - 1 - (trail->count > 1)], trail);
        er_reverse_trail(trail);
    }
    return status;
}

static ErStatus join_end(const ErLinePlane *plane, const ErStrokeEnd *tip, ErTrail *trail)
{
    ErSite next;
    ErStatus status = er_lead_trail_to(plane, tip->site, trail);
    if (status == ER_OK && strongest_onward(plane, tip->before, tip->site, &next) < plane->shown)
        status = er_lead_trail_to(plane, best_line_ahead(plane, tip).site, trail);
    if (status != ER_OK)
        return status;
    return climb(plane, trail->count > 1 ? trail->sites[trail->count - 2] : tip->before, trail);
}

ErStatus er_join_tip(const ErLinePlane *plane, const ErStrokeEnd *tip, ErTrail *trail)
{
    trail->count = 0;
    ErStatus status = er_same_site(tip->site, tip->before) ? join_dab(plane, *tip, trail) : join_end(plane, tip, trail);
    return status == ER_OK ? er_draw_trail(plane, trail) : status;
}
