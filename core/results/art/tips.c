/* The loose ends of a sketch: an outline's reach across small gaps, and the others taper. */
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
    float cost; /* the least so far */
    ErPoint to;
    uint32_t dab;
    bool found;
} Bridge;

/* Straight ahead is cheapest, and nothing behind or far aside will do. */
static void consider(Bridge *bridge, ErPoint to, uint32_t dab)
{
    ErPoint span = er_minus(to, bridge->from);
    float length = er_length(span), ahead = er_dot(span, bridge->heading), cost = 3 * length - 2 * ahead;
    if (ahead > 0.3f * length && cost < bridge->cost)
        *bridge = (Bridge){bridge->from, bridge->heading, cost, to, dab, true};
}

static void consider_dab(void *data, const ErDab *dab, uint32_t index)
{
    consider(data, dab->at, index);
}

ErStatus er_bridge_tips(ErSketch *sketch, float gap, int width, int height, ErJob *job)
{
    ErTrack *track = sketch->track;
    ErStatus status = ER_OK;
    for (size_t index = 0; index < sketch->tip_count && status == ER_OK; index++) {
        ErTip *tip = &sketch->tips[index];
        if (tip->bridged)
            continue;
        ErDab end = track->dabs[tip->dab];
        float reach = gap * (0.05f + tip->urge);
        reach = ER_MIN(reach, er_distance(end.at, track->dabs[(tip->dab + tip->other_end) / 2].at));
        Bridge bridge = {.from = end.at, .heading = heading_of(track, tip, gap / 3), .cost = reach};
        er_visit_track(track, end.at, reach, consider_dab, &bridge);
        const ErPoint borders[] = {{0, end.at.y}, {end.at.x, 0}, {(float)width, end.at.y}, {end.at.x, (float)height}};
        for (int i = 0; i < ER_COUNT(borders); i++)
            consider(&bridge, borders[i], UINT32_MAX);
        if (!bridge.found)
            continue;
        tip->bridged = true;
        /* The tips are in the order of their dabs. */
        ErTip *other = sketch->tips;
        for (size_t count = sketch->tip_count; count > 1; count -= count / 2)
            other += other[count / 2].dab <= bridge.dab ? count / 2 : 0;
        other->bridged |= other->dab == bridge.dab;
        end.width = ER_MAX(end.width, sketch->width * (1 - 0.6f * sketch->variety));
        status = er_pen_down(track, end);
        if (status == ER_OK)
            status = er_pen_to(track, (ErDab){bridge.to, end.width});
        if (status == ER_OK)
            status = index % 256 ? ER_OK : er_job_advance(job, 0);
    }
    return status == ER_OK ? er_file_track(track, width, height, job) : status;
}

void er_taper_tips(const ErSketch *sketch)
{
    ErDab *dabs = sketch->track->dabs;
    for (size_t index = 0; index < sketch->tip_count; index++) {
        const ErTip *tip = &sketch->tips[index];
        float along = 0,
              reach = ER_MIN(10 * sketch->width, er_distance(dabs[tip->dab].at, dabs[tip->other_end].at) / 2);
        for (ErDab *dab = &dabs[tip->dab]; !tip->bridged && along < reach && dab != &dabs[tip->other_end];
             dab += way_in(tip)) {
            float left = 1 - along / reach;
            dab->width *= 1 - ER_MIN(1.2f * sketch->variety, 0.85f) * left * left;
            along += er_distance(dab->at, dab[way_in(tip)].at);
        }
    }
}
