#include "spread.h"

#include "base/arithmetic.h"

#include <stdlib.h>

/* The patches whose cost has fallen since their neighbours were last told. */
typedef struct {
    int *ring;
    bool *holds;
    int size, first, count;
} Queue;

static void enqueue(Queue *queue, int patch)
{
    if (!queue->holds[patch])
        queue->ring[(queue->first + queue->count++) % queue->size] = patch;
    queue->holds[patch] = true;
}

static int dequeue(Queue *queue)
{
    int patch = queue->ring[queue->first];
    queue->first = (queue->first + 1) % queue->size;
    queue->count--;
    queue->holds[patch] = false;
    return patch;
}

static float cost_beyond(const ErLink *link, ErPathCost kind, float cost)
{
    float outline = er_logistic(link->odds + 0.25f);
    return kind == ER_HIGHEST_OUTLINE ? ER_MAX(cost, outline) : cost + outline + 0.44f * link->distance;
}

ErStatus er_spread_costs(const ErPatches *patches, ErPathCost kind, ErJob *job, float *costs)
{
    enum { VISITS_IN_PART = 1 << 16 };
    Queue queue = {er_allocate(patches->count, sizeof(int)), er_allocate_zeroed(patches->count, sizeof(bool)),
                   .size = patches->count};
    ErStatus status = queue.ring && queue.holds ? ER_OK : ER_NO_MEMORY;
    for (int patch = 0; status == ER_OK && patch < patches->count; patch++)
        if (costs[patch] < ER_UNREACHED)
            enqueue(&queue, patch);
    for (unsigned visit = 0; status == ER_OK && queue.count; visit++) {
        int patch = dequeue(&queue);
        ER_FOR_EACH_LINK (link, patches, patch) {
            int to = patches->links[link].to;
            float cost = cost_beyond(&patches->links[link], kind, costs[patch]);
            if (cost < costs[to]) {
                costs[to] = cost;
                enqueue(&queue, to);
            }
        }
        if (visit % VISITS_IN_PART == 0)
            status = er_job_advance(job, 0);
    }
    free(queue.ring);
    free(queue.holds);
    return status;
}

/* A linear system, and the vectors of its conjugate gradients. */
typedef struct {
    const ErPatches *patches;
    float *ties; /* for each pair of links */
    float *diagonal, *residual, *direction, *product;
} System;

static void multiply(const System *system, const float *values)
{
    const ErLink *links = system->patches->links;
    for (int i = 0; i < system->patches->count; i++)
        system->product[i] = system->diagonal[i] * values[i];
    for (int i = 0; i < system->patches->link_count; i += 2) {
        system->product[links[i].to] -= system->ties[i / 2] * values[links[i + 1].to];
        system->product[links[i + 1].to] -= system->ties[i / 2] * values[links[i].to];
    }
}

static void set_up(const System *system, const ErPull *pulls, const float *values)
{
    const ErPatches *patches = system->patches;
    for (int i = 0; i < patches->count; i++)
        system->diagonal[i] = pulls[i].weight;
    for (int i = 0; i < patches->link_count; i++) {
        const ErLink *link = &patches->links[i];
        float open = er_logistic(-link->odds - 2.3f);
        system->ties[i / 2] = link->length / (link->distance + 0.01f) * (open * open * open + 1e-4f);
        system->diagonal[link->to] += system->ties[i / 2];
    }
    multiply(system, values);
    for (int i = 0; i < patches->count; i++)
        system->residual[i] = pulls[i].up - system->product[i];
}

ErStatus er_spread_values(const ErPatches *patches, const ErPull *pulls, ErJob *job, float *values)
{
    enum { MOST_STEPS = 80 };
    size_t count = patches->count;
    float *block = er_allocate_zeroed(4 * count + patches->link_count / 2, sizeof *block), last_error = 1;
    if (!block)
        return ER_NO_MEMORY;
    System system = {patches, block + 4 * count, block, block + count, block + 2 * count, block + 3 * count};
    set_up(&system, pulls, values);
    ErStatus status = ER_OK;
    for (int step = 0; step < MOST_STEPS && status == ER_OK; step++) {
        float error = 0, curvature = 0;
        for (size_t i = 0; i < count; i++)
            error += system.residual[i] * system.residual[i] / system.diagonal[i];
        if (error < 1e-6f)
            break;
        for (size_t i = 0; i < count; i++)
            system.direction[i] = system.residual[i] / system.diagonal[i] + error / last_error * system.direction[i];
        multiply(&system, system.direction);
        for (size_t i = 0; i < count; i++)
            curvature += system.direction[i] * system.product[i];
        for (size_t i = 0; i < count; i++) {
            values[i] += error / curvature * system.direction[i];
            system.residual[i] -= error / curvature * system.product[i];
        }
        last_error = error;
        status = er_job_advance(job, 0);
    }
    free(block);
    return status;
}

/* Luma begins at -0.5, which is transparency. */
enum { LUMAS = 20, CHROMAS = 32, BINS = LUMAS * CHROMAS * CHROMAS };

static int bin_of(const float colour[3])
{
    int luma = (int)(12 * colour[0] + 7), blue = (int)(30 * colour[1] + 16), red = (int)(30 * colour[2] + 16);
    return (ER_CLAMP(luma, 0, LUMAS - 1) * CHROMAS + ER_CLAMP(blue, 0, CHROMAS - 1)) * CHROMAS +
           ER_CLAMP(red, 0, CHROMAS - 1);
}

/* Each colour counts in the bins around its own too, by weights of 1, 2, 1 along each axis. */
static void count_colours(const ErPatches *patches, const float *weights, float *bins)
{
    float total = 1e-9f;
    for (int i = 0; i < patches->count; i++)
        total += weights[i] * patches->items[i].area;
    for (int i = 0; i < patches->count; i++) {
        int own = bin_of(patches->items[i].colour);
        float share = weights[i] * patches->items[i].area / total;
        for (int luma = -1; luma <= 1; luma++)
            for (int blue = -1; blue <= 1; blue++)
                for (int red = -1; red <= 1; red++) {
                    int bin = own + (luma * CHROMAS + blue) * CHROMAS + red;
                    bins[ER_CLAMP(bin, 0, BINS - 1)] += share * (float)((1 + !luma) * (1 + !blue) * (1 + !red));
                }
    }
}

ErStatus er_spread_colours(const ErPatches *patches, const float *in_thing, const float *in_ground, float *odds)
{
    const float unseen = 0.04f;
    float *thing = er_allocate_zeroed(2 * (size_t)BINS, sizeof *thing);
    if (!thing)
        return ER_NO_MEMORY;
    float *ground = thing + BINS;
    count_colours(patches, in_thing, thing);
    count_colours(patches, in_ground, ground);
    for (int i = 0; i < patches->count; i++) {
        int bin = bin_of(patches->items[i].colour);
        odds[i] = er_logarithm((thing[bin] + unseen) / (ground[bin] + unseen));
    }
    free(thing);
    return ER_OK;
}
