#include "trail.h"

#include <stdlib.h>

/* A trail is found in legs, each the cheapest path in a small window. In sites. */
enum { LEG = 6, MOST_MAGNET = 4, LONGEST_LEG = LEG + 2 * MOST_MAGNET + 2, BERTH = 3, SMALL_LOOP = 12 };
enum { WINDOW = LONGEST_LEG + 2 * BERTH + 1, WINDOW_SITES = WINDOW * WINDOW };

/* The costs of a step along a line, off one, and under white paint. */
static const float ON_LINE = 0.3f, OFF_LINE = 1, ERASED = 4;

ErStatus er_step_trail(ErTrail *trail, ErSite site)
{
    for (size_t back = 1; back <= ER_MIN(trail->count, SMALL_LOOP); back++)
        if (er_same_site(trail->sites[trail->count - back], site)) {
            trail->count -= back - 1;
            return ER_OK;
        }
    ErSite *sites = er_grow(trail->sites, trail->count, &trail->capacity, sizeof *sites);
    if (!sites)
        return ER_NO_MEMORY;
    trail->sites = sites;
    sites[trail->count++] = site;
    return ER_OK;
}

typedef struct {
    const ErLinePlane *plane;
    ErPoint through, direction; /* of the straight line that it keeps near */
    ErRect window;
    float costs[WINDOW_SITES];   /* of going on from each site to the leg's end */
    int8_t onward[WINDOW_SITES]; /* the direction to take for that; -1 until one is known */
} Leg;

static bool in_window(const Leg *leg, ErSite site)
{
    int x = site.x - leg->window.x, y = site.y - leg->window.y;
    return x >= 0 && y >= 0 && x < leg->window.width && y < leg->window.height;
}

static int slot_of(const Leg *leg, ErSite site)
{
    return (site.y - leg->window.y) * leg->window.width + site.x - leg->window.x;
}

/* Negative if there can be no link. */
static float step_cost(const Leg *leg, ErSite site, int direction)
{
    const ErLinePlane *plane = leg->plane;
    ErSite next = er_site_towards(site, direction);
    int strength = er_strength_between(plane, site, next);
    if (strength < 0)
        return -1;
    float astray = er_cross(leg->direction, er_minus(er_site_point(plane, next), leg->through));
    float cost = strength >= plane->faintest ? ON_LINE + fabsf(astray) / 16 : OFF_LINE + fabsf(astray) / 2;
    return (direction % 2 ? 1.414f : 1) * cost + (er_is_erased_at(plane, next) ? ERASED : 0);
}

/* Spreads the costs back from the end until none falls that could matter to the start. */
static void spread_costs(Leg *leg, ErSite start, ErSite end)
{
    ErSite queue[WINDOW_SITES] = {end};
    bool waiting[WINDOW_SITES] = {false};
    for (int i = 0; i < leg->window.width * leg->window.height; i++)
        leg->costs[i] = INFINITY, leg->onward[i] = -1;
    leg->costs[slot_of(leg, end)] = 0;
    const float *whole = &leg->costs[slot_of(leg, start)];
    for (int head = 0, tail = 1; head != tail; head = (head + 1) % WINDOW_SITES) {
        ErSite site = queue[head];
        float own = leg->costs[slot_of(leg, site)];
        waiting[slot_of(leg, site)] = false;
        for (int direction = 0; own < *whole && direction < ER_DIRECTIONS; direction += er_link_turn(leg->plane)) {
            ErSite next = er_site_towards(site, direction);
            int slot = slot_of(leg, next);
            float cost =
                !in_window(leg, next) || leg->costs[slot] <= own + ON_LINE ? -1 : step_cost(leg, site, direction);
            if (cost < 0 || own + cost >= leg->costs[slot])
                continue;
            leg->costs[slot] = own + cost;
            leg->onward[slot] = (int8_t)er_opposite(direction);
            if (!waiting[slot])
                queue[tail] = next, tail = (tail + 1) % WINDOW_SITES;
            waiting[slot] = true;
        }
    }
}

/* The end is within LONGEST_LEG of the trail's, and the line from one point to the other shows the way. */
static ErStatus take_leg(const ErLinePlane *plane, ErSite end, ErPoint from, ErPoint to, ErTrail *trail)
{
    ErSite at = er_trail_end(trail);
    Leg leg = {.plane = plane, .through = from, .direction = er_unit(er_minus(to, from))};
    leg.window = (ErRect){ER_MIN(at.x, end.x) - BERTH, ER_MIN(at.y, end.y) - BERTH, abs(at.x - end.x) + 2 * BERTH + 1,
                          abs(at.y - end.y) + 2 * BERTH + 1};
    spread_costs(&leg, at, end);
    ErStatus status = ER_OK;
    while (status == ER_OK && leg.onward[slot_of(&leg, at)] >= 0) {
        at = er_site_towards(at, leg.onward[slot_of(&leg, at)]);
        status = er_step_trail(trail, at);
    }
    return status;
}

/* The nearest site of a line that passes close by, or else the point's own. */
static ErSite drawn_to_line(const ErLinePlane *plane, ErPoint point)
{
    ErSite own = er_site_near(plane, point), best = own;
    float nearest = ER_MIN(1.75f + plane->coarseness / 4, MOST_MAGNET);
    for (int reach = (int)nearest, y = own.y - reach; y <= own.y + reach; y++)
        for (ErSite site = {own.x - reach, y}; site.x <= own.x + reach; site.x++) {
            float distance = er_distance(er_site_point(plane, site), point);
            if (distance < nearest && !er_site_on_border(plane, site) && er_strength_at(plane, site) >= plane->faintest)
                nearest = distance, best = site;
        }
    return best;
}

static ErStatus go_straight(const ErLinePlane *plane, ErPoint from, ErPoint to, ErSite target, ErTrail *trail)
{
    ErPoint start = er_site_point(plane, er_trail_end(trail)), end = er_site_point(plane, target);
    float length = er_distance(start, end);
    int legs = length <= LONGEST_LEG ? 1 : (int)(length / LEG) + 1;
    ErStatus status = ER_OK;
    for (int i = 1; status == ER_OK && i <= legs; i++) {
        ErSite stop = i < legs ? drawn_to_line(plane, er_between(start, end, (float)i / (float)legs)) : target;
        /* Only a picture too thin to hold a line can leave the trail short of its last stop. */
        ErSite at = er_trail_end(trail);
        if (ER_MAX(abs(stop.x - at.x), abs(stop.y - at.y)) <= LONGEST_LEG)
            status = take_leg(plane, stop, from, to, trail);
    }
    return status;
}

ErStatus er_lead_trail_to(const ErLinePlane *plane, ErSite target, ErTrail *trail)
{
    if (!trail->count)
        return er_step_trail(trail, target);
    return go_straight(plane, er_site_point(plane, er_trail_end(trail)), er_site_point(plane, target), target, trail);
}

ErStatus er_follow_points(const ErLinePlane *plane, const ErPoint *points, int count, ErTrail *trail)
{
    ErStatus status = er_lead_trail_to(plane, drawn_to_line(plane, points[0]), trail);
    for (int i = 1, last = 0; status == ER_OK && i < count; i++)
        if (i == count - 1 || er_distance(points[i + 1], points[last]) > LEG) {
            status = go_straight(plane, points[last], points[i], drawn_to_line(plane, points[i]), trail);
            last = i;
        }
    return status;
}

void er_reverse_trail(const ErTrail *trail)
{
    for (size_t i = 0; i < trail->count / 2; i++) {
        ErSite first = trail->sites[i];
        trail->sites[i] = trail->sites[trail->count - 1 - i];
        trail->sites[trail->count - 1 - i] = first;
    }
}

ErStatus er_draw_trail(const ErLinePlane *plane, const ErTrail *trail)
{
    ErStatus status = ER_OK;
    for (size_t i = 1; status == ER_OK && i < trail->count; i++)
        status = er_draw_link(plane, trail->sites[i - 1], trail->sites[i]);
    return status;
}
