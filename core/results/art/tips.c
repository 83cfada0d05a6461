/* The loose ends of a sketch: an outline's reach across small gaps, a background's are rubbed out, and the others
 * taper. */
#include "art.h"
#include "sketch.h"

static int way_in(const ErTip *tip)
{
    return tip->other_end > tip->dab ? 1 : -1;
}

static ErPoint heading_of(const ErTrack *track, const ErTip *tip, float reach)
{
    const ErDab *end = &track->dabs[tip->dab], *behind = end;
    while (behind != &track->dabs[tip->other_end] && er_distance(behind->at, end->at) < reach)
        behind += way_in(tip);
    return er_unit(er_minus(end->at, behind->at));
}

typedef struct {
    ErPoint from, heading;
    float fussiness; /* how dear it is to turn aside */
    float cost;      /* the least so far */
    ErPoint to;
    uint32_t dab;
    bool found;
} Bridge;

/* Straight ahead is cheapest, and nothing behind or far aside will do. */
static void consider(Bridge *bridge, ErPoint to, uint32_t dab)
{
    ErPoint span = er_minus(to, bridge->from);
    float length = er_length(span), ahead = er_dot(span, bridge->heading),
          cost = length + bridge->fussiness * (length - ahead);
    if (ahead > 0.3f * length && cost < bridge->cost)
        *bridge = (Bridge){bridge->from, bridge->heading, bridge->fussiness, cost, to, dab, true};
}

static void consider_dab(void *data, const ErDab *dab, uint32_t index)
{
    consider(data, dab->at, index);
}

static void search(const ErTrack *track, ErPoint corner, Bridge *bridge)
{
    ErPoint at = bridge->from;
    er_visit_track(track, at, bridge->cost, consider_dab, bridge);
    const ErPoint borders[] = {{0, at.y}, {at.x, 0}, {corner.x, at.y}, {at.x, corner.y}};
    for (int i = 0; i < ER_COUNT(borders); i++)
        consider(bridge, borders[i], UINT32_MAX);
}

/* A long line of scenery runs straight on to part two areas, and further if it is level or upright, as a horizon or a
 * wall is. */
static Bridge carry_on(const ErTrack *track, const ErTip *tip, float gap, ErPoint corner)
{
    ErPoint at = track->dabs[tip->dab].at;
    float span = er_distance(at, track->dabs[tip->other_end].at);
    Bridge bridge = {at, heading_of(track, tip, span / 4), 12, .cost = ER_MIN(0.7f * span, 7 * gap) * tip->scenery};
    bool slanted = fabsf(bridge.heading.y) > 0.4f && fabsf(bridge.heading.x) > 0.25f;
    bridge.cost *= slanted ? 0.6f : 1;
    if (span < 3 * gap || bridge.cost < gap || er_dot(bridge.heading, heading_of(track, tip, gap / 2)) < 0.75f)
        return bridge;
    float across = (bridge.heading.x < 0 ? at.x : corner.x - at.x) / (fabsf(bridge.heading.x) + 1e-6f);
    float down = (bridge.heading.y < 0 ? at.y : corner.y - at.y) / (fabsf(bridge.heading.y) + 1e-6f);
    consider(&bridge, er_along(at, bridge.heading, ER_MIN(across, down)), UINT32_MAX);
    search(track, corner, &bridge);
    return bridge;
}

static bool is_allowed(const ErDetector *detector, const Bridge *bridge)
{
    for (int i = 1, steps = 2 + (int)er_distance(bridge->from, bridge->to) / 2; i < steps; i++)
        if (!er_hints_allow_ink(detector, er_between(bridge->from, bridge->to, (float)i / (float)steps)))
            return false;
    return true;
}

ErStatus er_bridge_tips(const ErDetector *detector, ErSketch *sketch, float gap, ErJob *job)
{
    int width = detector->image.width, height = detector->image.height;
    ErTrack *track = sketch->track;
    ErPoint corner = {(float)width, (float)height};
    ErStatus status = ER_OK;
    for (size_t index = 0; index < sketch->tip_count && status == ER_OK; index++) {
        ErTip *tip = &sketch->tips[index];
        status = index % 64 ? ER_OK : er_job_advance(job, 0);
        if (tip->bridged || status != ER_OK)
            continue;
        ErDab end = track->dabs[tip->dab];
        /* In a photograph, even a faint outline closes a gap of a few pens' widths. */
        float least_urge = sketch->focus->photograph && tip->urge > 0.05f ? 0.45f : 0;
        float reach = gap * (0.05f + ER_MAX(tip->urge, least_urge));
        reach = ER_MIN(reach, er_distance(end.at, track->dabs[(tip->dab + tip->other_end) / 2].at));
        Bridge bridge = {end.at, heading_of(track, tip, gap / 3), 2, .cost = reach};
        search(track, corner, &bridge);
        if (!bridge.found)
            bridge = carry_on(track, tip, gap, corner);
        if (!bridge.found)
            continue;
        if (!is_allowed(detector, &bridge)) {
            tip->background = 0;
            continue;
        }
        tip->bridged = true;
        /* The tips are in the order of their dabs. */
        ErTip *other = sketch->tips;
        for (size_t count = sketch->tip_count; count > 1; count -= count / 2)
            other += other[count / 2].dab <= bridge.dab ? count / 2 : 0;
        other->bridged |= other->dab == bridge.dab;
        end.width = ER_MAX(end.width, sketch->width * (1 - 0.6f * sketch->variety) * (1 - tip->scenery));
        status = er_pen_down(track, end);
        if (status == ER_OK)
            status = er_pen_to(track, (ErDab){bridge.to, end.width});
    }
    return status == ER_OK ? er_file_track(track, width, height, job) : status;
}

/* The dabs of one stroke, and how near another comes to one of them. */
typedef struct {
    uint32_t first, last;
    ErPoint at;
    float distance;
} Meeting;

static void meet_dab(void *data, const ErDab *dab, uint32_t index)
{
    Meeting *meeting = data;
    if (dab->width > 0 && (index < meeting->first || index > meeting->last))
        meeting->distance = ER_MIN(meeting->distance, er_distance(dab->at, meeting->at));
}

static float distance_to_others(const ErTrack *track, const ErTip *tip, uint32_t dab, float reach)
{
    Meeting meeting = {ER_MIN(tip->dab, tip->other_end), ER_MAX(tip->dab, tip->other_end), track->dabs[dab].at, reach};
    er_visit_track(track, meeting.at, reach, meet_dab, &meeting);
    return meeting.distance;
}

/* As far back as the line's nearest meeting with another. */
static void erase_from(const ErSketch *sketch, const ErTip *tip)
{
    const ErTrack *track = sketch->track;
    float reach = er_dab_spacing(sketch);
    uint32_t end = tip->dab;
    for (float now = distance_to_others(track, tip, end, reach); end != tip->other_end; end += way_in(tip)) {
        float next = distance_to_others(track, tip, end + way_in(tip), reach);
        if (now < reach && next >= now)
            break;
        now = next;
    }
    for (uint32_t dab = tip->dab; dab != end; dab += way_in(tip))
        track->dabs[dab].width = 0;
    /* The pen must not taper off from the last dab that stays. */
    if (end == tip->other_end)
        track->dabs[end].width = 0;
    else if (end != tip->dab)
        track->dabs[end - way_in(tip)].at = track->dabs[end].at;
}

void er_erase_open_scenery(const ErSketch *sketch, float amount)
{
    /* A line that goes may have held another. */
    for (int round = 0; round < 2; round++)
        for (const ErTip *tip = sketch->tips; tip < sketch->tips + sketch->tip_count; tip++)
            if (!tip->bridged && amount * tip->background > 0.6f)
                erase_from(sketch, tip);
}

void er_taper_tips(const ErSketch *sketch)
{
    ErDab *dabs = sketch->track->dabs;
    for (size_t index = 0; index < sketch->tip_count; index++) {
        const ErTip *tip = &sketch->tips[index];
        float along = 0,
              reach = ER_MIN(10 * sketch->width, er_distance(dabs[tip->dab].at, dabs[tip->other_end].at) / 2);
        bool tapers = !tip->bridged && dabs[tip->dab].width > 0;
        for (ErDab *dab = &dabs[tip->dab]; tapers && along < reach && dab != &dabs[tip->other_end];
             dab += way_in(tip)) {
            float left = 1 - along / reach;
            dab->width *= 1 - ER_MIN(1.2f * sketch->variety, 0.85f) * left * left;
            along += er_distance(dab->at, dab[way_in(tip)].at);
        }
    }
}
