/* The deepest creases are followed first, and each stroke keeps later ones at a distance. Places are in the pixels of
 * the study's creases. */
#include "accents.h"

#include "art.h"
#include "faces/zones.h"
#include "islands.h"

#include <stdlib.h>

enum { SEED_CELL = 5, MOST_STEPS = 48 };

static const float STEP = 2;

/* No stroke starts where one was tried in vain, or where there is ink or none may be. */
typedef enum { FREE, TRIED, TAKEN } Use;

typedef struct {
    uint32_t depth, pixel;
} Seed;

typedef struct {
    const ErDetector *detector;
    const ErFaces *faces;
    const ErSketch *sketch;
    const ErBytes *creases;
    ErPoint zoom;  /* from the picture's pixels */
    ErBytes taken; /* each is a Use */
    float faintest;
} Accents;

/* Its points run from `first` to `last`. */
typedef struct {
    ErPoint points[2 * MOST_STEPS + 1];
    float depths[2 * MOST_STEPS + 1];
    int first, last;
} Stroke;

static ErPoint in_picture(const Accents *accents, ErPoint at)
{
    return (ErPoint){at.x / accents->zoom.x, at.y / accents->zoom.y};
}

static void use_round(const ErBytes *taken, ErPoint at, float radius, Use use)
{
    int left = (int)ER_MAX(at.x - radius + 0.5f, 0), right = (int)ER_MIN(at.x + radius + 0.5f, (float)taken->width);
    int top = (int)ER_MAX(at.y - radius + 0.5f, 0), bottom = (int)ER_MIN(at.y + radius + 0.5f, (float)taken->height);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            taken->levels[(size_t)y * taken->width + x] |= (uint8_t)use;
}

static void take_round(const ErBytes *taken, ErPoint at, float radius)
{
    use_round(taken, at, radius, TAKEN);
}

static void take_lines(const Accents *accents)
{
    const ErTrack *track = accents->sketch->track;
    for (const uint32_t *piece = track->pieces; piece < track->pieces + track->piece_count; piece++) {
        ErDab from = track->dabs[*piece - 1], to = track->dabs[*piece];
        int steps = 1 + (int)(er_distance(from.at, to.at) * accents->zoom.x / STEP);
        for (int i = 1; i <= steps; i++) {
            ErPoint at = er_between(from.at, to.at, (float)i / (float)steps);
            take_round(&accents->taken, (ErPoint){at.x * accents->zoom.x, at.y * accents->zoom.y},
                       2 + ER_MIN(to.width * accents->zoom.x / 2, 6));
        }
    }
}

static void take_solids(const Accents *accents, const ErSolids *solids)
{
    ErPoint zoom = {accents->zoom.x / solids->zoom.x, accents->zoom.y / solids->zoom.y};
    for (int y = 0; y < solids->depths.height; y += 2)
        for (int x = 0; x < solids->depths.width; x += 2)
            if (solids->depths.levels[(size_t)y * solids->depths.width + x] > ER_RIM)
                take_round(&accents->taken, (ErPoint){((float)x + 0.5f) * zoom.x, ((float)y + 0.5f) * zoom.y}, 3);
}

static void take_face(const Accents *accents, const ErFace *face)
{
    const ErBytes *taken = &accents->taken;
    ErZones zones = er_zones_of(face);
    ErRect area = er_overlap(er_area_round(face, accents->zoom, 2), (ErRect){0, 0, taken->width, taken->height});
    for (int y = area.y + 1; y < area.y + area.height; y += 3)
        for (int x = area.x + 1; x < area.x + area.width; x += 3) {
            ErPoint at = {(float)x + 0.5f, (float)y + 0.5f};
            ErPoint own = er_into_frame(face->frame, in_picture(accents, at));
            if (own.y > -1.2f && er_skin_depth(&zones, own) > -0.1f)
                take_round(taken, at, 1.5f);
        }
}

static bool is_free(const Accents *accents, ErPoint at)
{
    return er_byte_at(&accents->taken, (int)at.x, (int)at.y) < TAKEN;
}

/* 1 on the subject and 0 in its background. Without its hair, even faint, a head looks bald. */
static float interest_at(const Accents *accents, ErPoint at)
{
    ErPoint point = in_picture(accents, at);
    float interest =
        ER_CLAMP(2 * er_focus_at(accents->sketch->focus, point) - 0.68f - 0.4f * accents->sketch->focus->clarity, 0, 1);
    for (const ErFace *face = accents->faces->items; face < accents->faces->items + accents->faces->count; face++)
        if (er_distance(er_into_frame(face->frame, point), (ErPoint){0, -0.7f}) < 1.9f)
            return 2.5f * interest;
    return interest;
}

static ErPoint turned(ErPoint heading, float slope)
{
    return er_unit(er_along(heading, (ErPoint){-heading.y, heading.x}, slope));
}

static float depth_ahead(const Accents *accents, ErPoint at, ErPoint heading)
{
    return er_level_between(accents->creases, er_along(at, heading, STEP)) +
           er_level_between(accents->creases, er_along(at, heading, 2 * STEP));
}

static ErPoint heading_at(const Accents *accents, ErPoint at)
{
    const float sixteenth_of_turn = 0.41421f;
    ErPoint heading = {1, 0}, best = heading;
    float deepest = 0;
    for (int i = 0; i < 8; i++, heading = turned(heading, sixteenth_of_turn)) {
        float depth = depth_ahead(accents, at, heading) + depth_ahead(accents, at, er_times(heading, -1));
        if (depth > deepest)
            deepest = depth, best = heading;
    }
    return best;
}

/* Goes one way from the stroke's middle, and gives the index of the last point that is free and of interest. */
static int follow_crease(const Accents *accents, ErPoint heading, int way, Stroke *stroke)
{
    enum { MOST_TAKEN = 4 };
    const ErBytes *creases = accents->creases;
    float least = ER_MAX(0.35f * stroke->depths[MOST_STEPS], accents->faintest / 4);
    int end = MOST_STEPS;
    for (int i = MOST_STEPS + way; abs(i - MOST_STEPS) <= MOST_STEPS && abs(i - end) <= MOST_TAKEN; i += way) {
        ErPoint from = stroke->points[i - way];
        float left = depth_ahead(accents, from, turned(heading, -0.4f));
        float right = depth_ahead(accents, from, turned(heading, 0.4f));
        heading = turned(heading, ER_CLAMP(0.7f * (right - left) / (right + left + 1), -0.3f, 0.3f));
        ErPoint at = stroke->points[i] = er_along(from, heading, STEP);
        stroke->depths[i] = er_level_between(creases, at);
        if (stroke->depths[i] < least || ER_MIN(at.x, at.y) < 0 || at.x > (float)creases->width ||
            at.y > (float)creases->height || !er_hints_allow_ink(accents->detector, in_picture(accents, at)))
            break;
        if (is_free(accents, at) && interest_at(accents, at) > 0)
            end = i;
    }
    return end;
}

/* How much the creases round a point change along a heading, which is little if they all run that way. */
static float disorder_at(const Accents *accents, ErPoint at, ErPoint heading)
{
    enum { REACH = 2, SPACING = 5 };
    float sum = 0;
    for (int y = -REACH; y <= REACH; y++)
        for (int x = -REACH; x <= REACH; x++) {
            ErPoint near = er_along(at, (ErPoint){(float)x, (float)y}, SPACING);
            sum += fabsf(er_level_between(accents->creases, er_along(near, heading, STEP)) -
                         er_level_between(accents->creases, er_along(near, heading, -STEP)));
        }
    return sum / ((2 * REACH + 1) * (2 * REACH + 1));
}

/* A faint stroke must be long, and a short one deep. Amid disorder it must be both, or it would be a scribble. */
static bool is_worth_drawing(const Accents *accents, const Stroke *stroke, ErPoint heading)
{
    float sum = 0;
    for (int i = stroke->first; i <= stroke->last; i++)
        if (is_free(accents, stroke->points[i]))
            sum += interest_at(accents, stroke->points[i]) * ER_MIN(stroke->depths[i], 80);
    sum -= 9 * accents->faintest;
    if (stroke->last == stroke->first || sum < 0)
        return false;
    float disorder = disorder_at(accents, stroke->points[MOST_STEPS], heading);
    return sum > 35 * disorder;
}

static ErStatus draw_stroke(const Accents *accents, Stroke *stroke)
{
    const ErSketch *sketch = accents->sketch;
    ErPoint *points = stroke->points;
    er_smooth_points(points + stroke->first, stroke->last - stroke->first + 1, 3);
    float mean = 0, steps = (float)(stroke->last - stroke->first);
    for (int i = stroke->first; i <= stroke->last; i++)
        mean += stroke->depths[i] / (steps + 1);
    ErStatus status = ER_OK;
    for (int i = stroke->first; i <= stroke->last && status == ER_OK; i++) {
        float from_end = (float)ER_MIN(i - stroke->first, stroke->last - i) / ER_MIN(steps / 2, 5);
        float taper = ER_MAX(1 - from_end, 0), pressure = ER_MIN(0.25f + (mean + stroke->depths[i]) / 250, 1.3f);
        ErDab dab = {in_picture(accents, points[i]),
                     ER_MAX(sketch->width * pressure, 0.9f) * (1 - 0.7f * taper * taper)};
        status = i == stroke->first ? er_pen_down(sketch->track, dab) : er_pen_to(sketch->track, dab);
        /* Faint strokes only hint at a texture, and lie far apart. */
        take_round(&accents->taken, points[i], ER_CLAMP(180 / mean, 3, 9));
    }
    return status;
}

static int compare_seeds(const void *left, const void *right)
{
    const Seed *a = left, *b = right;
    return a->depth != b->depth ? (int)b->depth - (int)a->depth : (int)a->pixel - (int)b->pixel;
}

static ErPoint middle_of(const Accents *accents, uint32_t pixel)
{
    uint32_t y = pixel / accents->creases->width;
    return (ErPoint){(float)(pixel % accents->creases->width) + 0.5f, (float)y + 0.5f};
}

/* Of its free pixels. The depth and the place share a number, so that the search has no branch. */
static Seed deepest_in_cell(const Accents *accents, uint32_t corner)
{
    uint32_t best = 0, width = accents->creases->width;
    for (uint32_t y = 0; y < SEED_CELL; y++)
        for (uint32_t x = 0, row = corner + y * width; x < SEED_CELL; x++) {
            uint32_t depth = accents->creases->levels[row + x] * (accents->taken.levels[row + x] == FREE);
            best = ER_MAX(best, depth << 16 | y << 8 | x);
        }
    return (Seed){best >> 16, corner + (best >> 8 & 255) * width + (best & 255)};
}

/* One for each cell on the subject, the deepest first. */
static size_t list_seeds(const Accents *accents, Seed *seeds)
{
    const ErBytes *creases = accents->creases;
    size_t count = 0;
    for (int top = 0; top + SEED_CELL <= creases->height; top += SEED_CELL)
        for (int left = 0; left + SEED_CELL <= creases->width; left += SEED_CELL) {
            ErPoint middle = {(float)left + SEED_CELL / 2.0f, (float)top + SEED_CELL / 2.0f};
            float interest = interest_at(accents, middle);
            Seed best = interest > 0 ? deepest_in_cell(accents, top * creases->width + left) : (Seed){0, 0};
            if ((float)best.depth * ER_MIN(interest, 2) > 0.7f * accents->faintest)
                seeds[count++] = best;
        }
    qsort(seeds, count, sizeof *seeds, compare_seeds);
    return count;
}

static ErStatus draw_from(const Accents *accents, Seed seed)
{
    Stroke stroke;
    ErPoint at = stroke.points[MOST_STEPS] = middle_of(accents, seed.pixel);
    if (accents->taken.levels[seed.pixel] || !er_hints_allow_ink(accents->detector, in_picture(accents, at)))
        return ER_OK;
    ErPoint heading = heading_at(accents, at);
    stroke.depths[MOST_STEPS] = (float)seed.depth;
    stroke.first = follow_crease(accents, er_times(heading, -1), -1, &stroke);
    stroke.last = follow_crease(accents, heading, 1, &stroke);
    if (is_worth_drawing(accents, &stroke, heading))
        return draw_stroke(accents, &stroke);
    for (int i = stroke.first; i <= stroke.last; i++)
        use_round(&accents->taken, stroke.points[i], 1.5f, TRIED);
    return ER_OK;
}

ErStatus er_draw_accents(const ErDetector *detector, const ErFaces *faces, const ErSolids *solids, ErJob *job,
                         const ErSketch *sketch)
{
    const ErBytes *creases = &sketch->study->creases;
    size_t pixels = (size_t)creases->width * creases->height;
    Accents accents = {
        detector,
        faces,
        sketch,
        creases,
        {(float)creases->width / (float)detector->image.width, (float)creases->height / (float)detector->image.height},
        {creases->width, creases->height, er_allocate_zeroed(pixels, 1)},
        800 / (float)detector->options.accents};
    Seed *seeds = er_allocate(pixels / SEED_CELL / SEED_CELL + 1, sizeof *seeds);
    ErStatus status = seeds && accents.taken.levels ? ER_OK : ER_NO_MEMORY;
    if (status == ER_OK) {
        take_lines(&accents);
        if (solids->depths.levels)
            take_solids(&accents, solids);
        for (int i = 0; i < faces->count; i++)
            take_face(&accents, &faces->items[i]);
        for (size_t i = 0, count = list_seeds(&accents, seeds); i < count && status == ER_OK; i++)
            status = draw_from(&accents, seeds[i]);
    }
    free(seeds);
    free(accents.taken.levels);
    return status == ER_OK ? er_file_track(sketch->track, detector->image.width, detector->image.height, job) : status;
}
