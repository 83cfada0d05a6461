/* The picture is sampled across the stroke at regular stations. Dynamic programming then finds the offset at each
 * that gathers the most evidence for the least moving and bending. Evidence adds up along the stroke, so an edge
 * far too faint for the method still holds it. */
#include "snapping.h"

#include <stdlib.h>

enum { MOST_OFFSETS = 2 * ER_MOST_SNAP + 1, MOST_SIDE = 4, POOLED = 5, MARGIN = 2 * MOST_SIDE };

/* For each station, against 1 for a clear edge: lying on one of the method's lines, lying at the end of the reach,
 * moving sideways at 45 degrees, and lying under white paint. */
static const float ON_LINE = 0.7f, AT_FULL_REACH = 0.7f, SLANTING = 0.8f, ERASED = 4;

typedef struct {
    ErPoint at, normal;
    int offset;
} Station;

/* Luma, blue and red at each offset, and in a margin at both ends. */
typedef struct {
    float colours[3][MOST_OFFSETS + 2 * MARGIN];
} Profile;

typedef struct {
    const ErPicture *picture;
    const ErLinePlane *plane;
    int reach, spacing, side; /* `side` is how many pixels make one side of an edge */
    int count;
    Station *stations;
    int8_t *turns;            /* for each station and offset: the way to the best offset of the station before */
    Profile profiles[POOLED]; /* of the latest stations, in turn */
} Snapping;

/* The mean of the points around one, as far as there are as many on both sides. */
static ErPoint smoothed(const ErPaintedStroke *stroke, int index, int radius)
{
    radius = ER_MIN(radius, ER_MIN(index, stroke->count - 1 - index));
    ErPoint own = stroke->points[index], sum = {0, 0};
    for (int i = index - radius; i <= index + radius; i++)
        sum = er_plus(sum, er_minus(stroke->points[i], own));
    return er_along(own, sum, 1 / (float)(2 * radius + 1));
}

static void place_stations(const Snapping *snapping, const ErPaintedStroke *stroke)
{
    for (int i = 0; i < snapping->count; i++) {
        int index = (int)((int64_t)i * (stroke->count - 1) / (snapping->count - 1));
        ErPoint ahead = er_unit(er_minus(smoothed(stroke, ER_MIN(index + snapping->reach, stroke->count - 1), 2),
                                         smoothed(stroke, ER_MAX(index - snapping->reach, 0), 2)));
        snapping->stations[i] = (Station){smoothed(stroke, index, snapping->spacing), {ahead.y, -ahead.x}, 0};
    }
}

static ErPoint point_at(const Station *station, int offset)
{
    return er_along(station->at, station->normal, (float)offset);
}

/* An edge between pixels is sampled half a pixel to its side, at the pixels' centres. */
static void take_profile(Snapping *snapping, int index)
{
    const Station *station = &snapping->stations[ER_CLAMP(index, 0, snapping->count - 1)];
    Profile *profile = &snapping->profiles[(index + POOLED) % POOLED];
    int first = -snapping->reach - MARGIN;
    for (int i = 0; i <= -2 * first; i++) {
        ErPoint at = er_along(point_at(station, first + i), station->normal, snapping->plane->on_cracks ? 0.5f : 0);
        er_picture_colour(snapping->picture, (int)ER_MAX(at.x, 0), (int)ER_MAX(at.y, 0), 1, &profile->colours[0][i],
                          &profile->colours[1][i], &profile->colours[2][i]);
    }
}

static float mean_of(const float *values, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum / (float)count;
}

/* On cracks, the step between the two sides. Else how far the middle stands out from both. */
static float contrast_at(const Snapping *snapping, const Profile *profile, int at)
{
    float step = 0, from_left = 0, from_right = 0, agreement = 0;
    int side = snapping->side;
    for (int c = 0; c < 3; c++) {
        const float *own = &profile->colours[c][at];
        if (snapping->plane->on_cracks) {
            float change = mean_of(own, side) - mean_of(own - side, side);
            step += change * change;
            continue;
        }
        float middle = (own[-1] + 2 * own[0] + own[1]) / 4;
        float left = middle - mean_of(own - MARGIN + 2, side), right = middle - mean_of(own + MARGIN - 1 - side, side);
        from_left += left * left;
        from_right += right * right;
        agreement += left * right;
    }
    return sqrtf(agreement > 0 ? ER_MIN(from_left, from_right) : step);
}

/* The level of the weaker half, which no edge lifts. */
static float noise_in(const float *contrasts, int count)
{
    float mean = mean_of(contrasts, count), sum = 0, taken = 1e-6f;
    for (int i = 0; i < count; i++)
        if (contrasts[i] <= mean)
            sum += contrasts[i], taken++;
    return sum / taken;
}

static void pool_contrasts(const Snapping *snapping, float *contrasts)
{
    Profile pooled = {0};
    for (int i = 0; i < POOLED; i++)
        for (int c = 0; c < 3; c++)
            for (int at = 0; at <= 2 * (snapping->reach + MARGIN); at++)
                pooled.colours[c][at] += snapping->profiles[i].colours[c][at] / POOLED;
    for (int i = 0; i <= 2 * snapping->reach; i++)
        contrasts[i] = contrast_at(snapping, &pooled, MARGIN + i);
}

static void weigh_offsets(const Snapping *snapping, const Station *station, float *merits)
{
    const ErLinePlane *plane = snapping->plane;
    int count = 2 * snapping->reach + 1;
    float contrasts[MOST_OFFSETS] = {0};
    pool_contrasts(snapping, contrasts);
    float noise = noise_in(contrasts, count) + 0.25f * snapping->picture->quantum;
    for (int i = 0; i < count; i++) {
        float peak = 1e-9f, far = (float)(i - snapping->reach) / (float)snapping->reach;
        for (int j = ER_MAX(i - snapping->side, 0); j <= ER_MIN(i + snapping->side, count - 1); j++)
            peak = ER_MAX(peak, contrasts[j]);
        /* A contrast counts from 3 times the noise, fully from 6 times, and little on the slopes of a peak. */
        float clear = ER_CLAMP(contrasts[i] / (3 * noise) - 1, 0, 1), top = contrasts[i] / peak;
        ErSite site = er_site_near(plane, point_at(station, i - snapping->reach));
        merits[i] = clear * top * top * top * top - AT_FULL_REACH * far * far +
                    (er_strength_at(plane, site) >= plane->faintest ? ON_LINE : 0) -
                    (er_is_erased_at(plane, site) ? ERASED : 0);
    }
}

/* Adds to each merit the best total that the station before can lead to it with. */
static void carry_totals(const Snapping *snapping, const float *totals, float *merits, int8_t *turns)
{
    int last = 2 * snapping->reach;
    for (int i = 0; i <= last; i++) {
        float best = totals[i];
        turns[i] = 0;
        for (int j = ER_MAX(i - snapping->spacing, 0); j <= ER_MIN(i + snapping->spacing, last); j++) {
            float total = totals[j] - SLANTING * (float)abs(j - i) / (float)snapping->spacing;
            if (total > best)
                best = total, turns[i] = (int8_t)(j - i);
        }
        merits[i] += best;
    }
}

static ErStatus choose_offsets(Snapping *snapping, const bool pinned[2], ErJob *job)
{
    const float out_of_reach = -1e4f;
    int count = 2 * snapping->reach + 1, best = snapping->reach;
    float totals[MOST_OFFSETS] = {0}, merits[MOST_OFFSETS];
    for (int i = -POOLED / 2; i < POOLED / 2; i++)
        take_profile(snapping, i);
    for (int i = 0; i < snapping->count; i++) {
        take_profile(snapping, i + POOLED / 2);
        weigh_offsets(snapping, &snapping->stations[i], merits);
        carry_totals(snapping, totals, merits, snapping->turns + (size_t)i * count);
        for (int j = 0; j < count; j++)
            totals[j] =
                i == 0 && pinned[0] && j != snapping->reach ? out_of_reach : merits[j] - merits[snapping->reach];
        if (i % 256 == 0 && er_job_advance(job, 0) != ER_OK)
            return ER_CANCELLED;
    }
    for (int j = 0; !pinned[1] && j < count; j++)
        best = totals[j] > totals[best] ? j : best;
    for (int i = snapping->count - 1; i >= 0; i--) {
        snapping->stations[i].offset = best - snapping->reach;
        best += snapping->turns[(size_t)i * count + best];
    }
    return ER_OK;
}

ErStatus er_snap_stroke(const ErPicture *picture, const ErLinePlane *plane, ErPaintedStroke *stroke, ErJob *job)
{
    Snapping snapping = {.picture = picture, .plane = plane, .reach = (int)(stroke->reach + 0.5f)};
    snapping.spacing = ER_CLAMP(snapping.reach / 4, 2, 6);
    snapping.side = ER_CLAMP((int)(plane->coarseness / 2) + 1, 2, MOST_SIDE);
    snapping.count = (stroke->count - 2) / snapping.spacing + 2;
    snapping.stations = er_allocate(snapping.count, sizeof(Station) + 2 * snapping.reach + 1);
    if (!snapping.stations)
        return ER_NO_MEMORY;
    snapping.turns = (int8_t *)(snapping.stations + snapping.count);
    place_stations(&snapping, stroke);
    ErStatus status = choose_offsets(&snapping, stroke->pinned, job);
    stroke->count = snapping.count;
    for (int i = 0; i < snapping.count; i++) {
        const Station *own = &snapping.stations[i];
        int apart = i > 0 && i < snapping.count - 1;
        ErPoint between =
            er_between(point_at(own - apart, own[-apart].offset), point_at(own + apart, own[apart].offset), 0.5f);
        stroke->points[i] = er_between(point_at(own, own->offset), between, 0.5f);
    }
    free(snapping.stations);
    return status;
}
