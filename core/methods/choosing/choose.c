/* Geodesic distances from the dabs give a first answer, and so the colours of the thing and of its ground. Two random
 * walks then settle it on the outlines. The numbers were fitted on the training photographs of BSDS500. */
#include "choose.h"

#include "base/arithmetic.h"
#include "base/union-find.h"
#include "spread.h"

#include <stdlib.h>

/* Each array has a value for each patch. */
typedef struct {
    const ErPatches *patches;
    ErJob *job;
    float *trust;     /* in its paint: up to 1 for the thing, and down to -1 for the ground */
    float *as_ground; /* how far its stretch of the picture's border counts as ground */
    float *from_thing, *from_ground, *nearness;
    float *in_thing, *in_ground, *colour_odds;
    float *values; /* over 0.5 in the thing */
    float *votes;
    ErPull *pulls;
    ErSetLink *parts;
    bool *chosen;
} Choice;

enum { FLOAT_ARRAYS = 10 };

/* In log-odds. The network spreads a line over the places where it may run. */
static const float FAINTEST_OUTLINE = -3.5f;

/* A little paint in a patch is often the rim of a stroke that slipped over an outline, so it is trusted less than the
 * usual amount. The thing's usual amount is its own: a small dab on it must hold against broad strokes round it. */
static bool weigh_paint(const Choice *choice, const float *paint)
{
    float sums[2] = {0}, squares[2] = {0};
    for (int i = 0; i < choice->patches->count; i++)
        for (int thing = 0; thing <= (paint[i] > 0); thing++) {
            sums[thing] += fabsf(paint[i]);
            squares[thing] += paint[i] * paint[i];
        }
    for (int i = 0; i < choice->patches->count; i++)
        if (paint[i] != 0)
            choice->trust[i] = ER_CLAMP(paint[i] * sums[paint[i] > 0] / squares[paint[i] > 0], -1, 1);
    return sums[1] > 0;
}

/* A part is a run of neighbours that are all chosen and not parted by a painted line, or all not chosen. Each patch's
 * vote becomes the sum of its part's. */
static void count_votes_by_part(const Choice *choice)
{
    const ErPatches *patches = choice->patches;
    for (int i = 0; i < patches->count; i++)
        choice->parts[i] = 0;
    for (const ErPatchLink *link = patches->links; link < patches->links + patches->link_count; link += 2)
        if (choice->chosen[link[0].to] == choice->chosen[link[1].to] && !(link->painted && choice->chosen[link->to]))
            er_unite(choice->parts, link[0].to, link[1].to);
    for (int i = 0; i < patches->count; i++)
        if (choice->parts[i])
            choice->votes[er_find_root(choice->parts, i)] += choice->votes[i];
    for (int i = 0; i < patches->count; i++)
        choice->votes[i] = choice->votes[er_find_root(choice->parts, i)];
}

/* Trusts the larger of the parts that are surest to be the subject, as if they were painted, and what is surely not. */
static void trust_subject(const Choice *choice, const float *subject)
{
    const ErPatches *patches = choice->patches;
    float sum = 1e-9f, squares = 0, most = 0;
    for (int i = 0; i < patches->count; i++) {
        choice->votes[i] = patches->items[i].area * subject[i] * subject[i];
        sum += choice->votes[i];
        squares += choice->votes[i] * subject[i];
    }
    for (int i = 0; i < patches->count; i++) {
        choice->chosen[i] = subject[i] > 0.8f * squares / sum;
        choice->votes[i] *= (float)choice->chosen[i];
    }
    count_votes_by_part(choice);
    for (int i = 0; i < patches->count; i++)
        most = ER_MAX(most, choice->votes[i]);
    for (int i = 0; i < patches->count; i++)
        choice->trust[i] = (float)((choice->votes[i] > 0.15f * most) - (subject[i] < 0.2f * squares / sum));
}

static float cost_of_start(float trust)
{
    return trust > 0 ? 0.12f * (1 / (trust + 0.09f) - 1 / 1.09f) : ER_UNREACHED;
}

/* The picture's border stands in for red paint, but a thing may reach it where no outline is in the way. */
static ErStatus measure_nearness(const Choice *choice, bool may_reach_border)
{
    const ErPatches *patches = choice->patches;
    for (int i = 0; i < patches->count; i++)
        choice->from_thing[i] = choice->as_ground[i] = cost_of_start(choice->trust[i]);
    ErStatus status = er_spread_costs(patches, ER_ALL_OUTLINES, choice->job, choice->from_thing);
    if (status == ER_OK)
        status = er_spread_costs(patches, ER_HIGHEST_OUTLINE, choice->job, choice->as_ground);
    for (int i = 0; i < patches->count; i++) {
        float barrier = choice->as_ground[i] * choice->as_ground[i] + 1e-6f;
        choice->as_ground[i] = may_reach_border ? barrier / (barrier + 0.005f) : 1;
        float from_border = patches->items[i].border > 0 ? 0.17f / choice->as_ground[i] : ER_UNREACHED;
        choice->from_ground[i] = ER_MIN(cost_of_start(-choice->trust[i]), from_border);
    }
    if (status == ER_OK)
        status = er_spread_costs(patches, ER_ALL_OUTLINES, choice->job, choice->from_ground);
    for (int i = 0; i < patches->count; i++)
        choice->nearness[i] = er_logarithm((choice->from_ground[i] + 0.05f) / (choice->from_thing[i] + 0.05f));
    return status;
}

static ErPull pull_on(const Choice *choice, int patch, float by_area, float odds, float by_paint)
{
    float prior = by_area * choice->patches->items[patch].area;
    return (ErPull){prior + by_paint, prior * er_logistic(odds) + (choice->trust[patch] > 0 ? by_paint : 0)};
}

/* Well trusted paint reaches far. */
static ErStatus find_shape(const Choice *choice)
{
    const ErPatches *patches = choice->patches;
    for (int i = 0; i < patches->count; i++) {
        float share = choice->values[i] = er_logistic(2.8f * choice->nearness[i]);
        choice->in_thing[i] = share * share;
        choice->in_ground[i] = (1 - share) * (1 - share);
    }
    ErStatus status = er_spread_colours(patches, choice->in_thing, choice->in_ground, choice->colour_odds);
    for (int i = 0; i < patches->count; i++) {
        float odds = 1.4f * choice->nearness[i] + 0.55f * choice->colour_odds[i] - 0.65f;
        choice->pulls[i] = pull_on(choice, i, 10, odds, 0.9f * choice->trust[i] * choice->trust[i]);
        choice->pulls[i].weight += 5 * patches->items[i].border * choice->as_ground[i];
    }
    return status == ER_OK ? er_spread_values(patches, choice->pulls, choice->job, choice->values) : status;
}

/* Here each patch keeps close to the shape and the colours, and all paint has its way nearby. */
static ErStatus refine_shape(const Choice *choice)
{
    const ErPatches *patches = choice->patches;
    for (int i = 0; i < patches->count; i++) {
        choice->in_thing[i] = er_logistic(11 * (choice->values[i] - 0.5f));
        choice->in_ground[i] = 1 - choice->in_thing[i];
    }
    ErStatus status = er_spread_colours(patches, choice->in_thing, choice->in_ground, choice->colour_odds);
    for (int i = 0; i < patches->count; i++) {
        float odds = 7 * (choice->values[i] - 0.5f) + 1.05f * choice->colour_odds[i];
        choice->pulls[i] = pull_on(choice, i, 130, odds, 7 * fabsf(choice->trust[i]));
    }
    return status == ER_OK ? er_spread_values(patches, choice->pulls, choice->job, choice->values) : status;
}

/* The shape's middle level would bite into the thing at each gap in its outline. This takes the level that crosses the
 * least open ground for the area within it. */
static ErStatus cut_across_gaps(const Choice *choice)
{
    enum { LEVELS = 40 };
    const ErPatches *patches = choice->patches;
    float best = 0.5f, least = INFINITY;
    ErStatus status = ER_OK;
    for (int step = 1; step < LEVELS && status == ER_OK; step++) {
        float level = 0.6f * (float)(step * step) / (LEVELS * LEVELS), area = 1e-9f, open = 0;
        for (int i = 0; i < patches->count; i++)
            if (choice->values[i] > level) {
                area += patches->items[i].area;
                open += patches->items[i].border;
            }
        for (const ErPatchLink *link = patches->links; link < patches->links + patches->link_count; link += 2)
            if ((choice->values[link[0].to] > level) != (choice->values[link[1].to] > level))
                open += link->length * er_logistic(FAINTEST_OUTLINE - link->odds);
        if (area > 1e-6f && open / sqrtf(area) < least) {
            least = open / sqrtf(area);
            best = level;
        }
        status = er_job_advance(choice->job, 0);
    }
    for (int i = 0; i < patches->count; i++)
        choice->values[i] += 0.5f - best;
    return status;
}

/* Colour alone would choose specks all over the ground. */
static void keep_what_joins_paint(const Choice *choice)
{
    int count = choice->patches->count;
    for (int i = 0; i < count; i++) {
        choice->chosen[i] = choice->values[i] > 0.5f;
        choice->votes[i] = (float)(choice->trust[i] > 0);
    }
    count_votes_by_part(choice);
    for (int i = 0; i < count; i++)
        choice->chosen[i] &= choice->votes[i] > 0;
}

/* An eye or a badge is part of the thing. A hole stays if it has red paint, or the colours of the ground outside. */
static ErStatus fill_holes(const Choice *choice)
{
    const ErPatches *patches = choice->patches;
    for (int i = 0; i < patches->count; i++)
        choice->votes[i] = patches->items[i].border + (float)(choice->trust[i] < 0);
    count_votes_by_part(choice);
    for (int i = 0; i < patches->count; i++) {
        choice->in_ground[i] = (float)(!choice->chosen[i] && choice->votes[i] > 0);
        choice->in_thing[i] = 1 - choice->in_ground[i];
    }
    ErStatus status = er_spread_colours(patches, choice->in_thing, choice->in_ground, choice->colour_odds);
    for (int i = 0; i < patches->count; i++)
        choice->votes[i] = patches->items[i].area * (choice->colour_odds[i] + 0.3f);
    count_votes_by_part(choice);
    for (int i = 0; i < patches->count; i++)
        choice->chosen[i] |= choice->in_thing[i] > 0 && choice->votes[i] > 0;
    return status;
}

float er_share_of_border(const ErPatches *patches, const bool *chosen)
{
    float all = 0, own = 0;
    for (int i = 0; i < patches->count; i++) {
        all += patches->items[i].border;
        own += chosen[i] ? patches->items[i].border : 0;
    }
    return own / all;
}

bool er_is_enclosed(const ErPatches *patches, const bool *chosen)
{
    float all = 0, outlined = 0;
    for (int i = 0; i < patches->count; i++)
        all += chosen[i] ? patches->items[i].border : 0;
    for (const ErPatchLink *link = patches->links; link < patches->links + patches->link_count; link += 2)
        if (chosen[link[0].to] != chosen[link[1].to]) {
            all += link->length;
            outlined += link->odds > FAINTEST_OUTLINE ? link->length : 0;
        }
    return outlined > 0.75f * all;
}

static ErStatus choose(const Choice *choice, bool may_reach_border)
{
    ErStatus status = measure_nearness(choice, may_reach_border);
    if (status == ER_OK)
        status = find_shape(choice);
    if (status == ER_OK)
        status = may_reach_border ? refine_shape(choice) : cut_across_gaps(choice);
    if (status != ER_OK)
        return status;
    keep_what_joins_paint(choice);
    return fill_holes(choice);
}

/* What reaches the border with no outline in the way may have leaked through a gap in its own. */
static ErStatus choose_without_leaking(const Choice *choice)
{
    ErStatus status = choose(choice, true);
    if (status != ER_OK || er_share_of_border(choice->patches, choice->chosen) == 0 ||
        er_is_enclosed(choice->patches, choice->chosen))
        return status;
    status = choose(choice, false);
    return status != ER_OK || er_is_enclosed(choice->patches, choice->chosen) ? status : choose(choice, true);
}

ErStatus er_choose_patches(const ErPatches *patches, const float *paint, const float *subject, ErJob *job, bool *chosen)
{
    size_t count = patches->count;
    Choice choice = {patches, job, .pulls = er_allocate(count, sizeof(ErPull)),
                     .parts = er_allocate(count, sizeof(ErSetLink))};
    choice.chosen = chosen;
    float *block = er_allocate_zeroed(count, FLOAT_ARRAYS * sizeof *block);
    float **arrays[FLOAT_ARRAYS] = {&choice.trust,    &choice.as_ground, &choice.from_thing, &choice.from_ground,
                                    &choice.nearness, &choice.in_thing,  &choice.in_ground,  &choice.colour_odds,
                                    &choice.values,   &choice.votes};
    ErStatus status = block && choice.pulls && choice.parts ? ER_OK : ER_NO_MEMORY;
    for (int i = 0; status == ER_OK && i < FLOAT_ARRAYS; i++)
        *arrays[i] = block + i * count;
    if (status == ER_OK && !weigh_paint(&choice, paint))
        trust_subject(&choice, subject);
    if (status == ER_OK)
        status = choose_without_leaking(&choice);
    free(block);
    free(choice.pulls);
    free((void *)choice.parts);
    return status;
}
