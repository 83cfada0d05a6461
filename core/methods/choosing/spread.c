#include "spread.h"

#include "base/arithmetic.h"
#include "base/conjugate-gradients.h"

#include <stdlib.h>
#include <string.h>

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

static float cost_beyond(const ErPatchLink *link, ErPathCost kind, float cost)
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

/* A linear system, with unknowns that stay 0 after the patches' to fill the last chunk. */
typedef struct {
    const ErPatches *patches;
    int size;
    float *diagonal, *ties; /* the second for each pair of links */
} System;

static void multiply(const System *system, const float *values, float *product)
{
    const ErPatchLink *links = system->patches->links;
    for (int i = 0; i < system->size; i++)
        product[i] = system->diagonal[i] * values[i];
    for (int i = 0; i < system->patches->link_count; i += 2) {
        product[links[i].to] -= system->ties[i / 2] * values[links[i + 1].to];
        product[links[i + 1].to] -= system->ties[i / 2] * values[links[i].to];
    }
}

static void multiply_direction(const ErSolver *solver, void *system)
{
    multiply(system, solver->direction, solver->product);
}

static void set_up(const System *system, const ErPull *pulls, const ErSolver *solver)
{
    const ErPatches *patches = system->patches;
    for (int i = 0; i < system->size; i++)
        system->diagonal[i] = i < patches->count ? pulls[i].weight : 1;
    for (int i = 0; i < patches->link_count; i++) {
        const ErPatchLink *link = &patches->links[i];
        float open = er_logistic(-link->odds - 2.3f);
        system->ties[i / 2] = link->length / (link->distance + 0.01f) * (open * open * open + 1e-4f);
        system->diagonal[link->to] += system->ties[i / 2];
    }
    multiply(system, solver->values, solver->product);
    for (int i = 0; i < patches->count; i++)
        solver->residual[i] = pulls[i].up - solver->product[i];
}

ErStatus er_spread_values(const ErPatches *patches, const ErPull *pulls, ErJob *job, float *values)
{
    enum { MOST_STEPS = 80 };
    size_t size = er_round_up(patches->count, ER_CHUNK);
    float *block = er_allocate_zeroed(5 * size + patches->link_count / 2, sizeof *block);
    int *starts = er_allocate(size / ER_CHUNK, sizeof *starts);
    ErStatus status = block && starts ? ER_OK : ER_NO_MEMORY;
    if (status == ER_OK) {
        System system = {patches, (int)size, block + 4 * size, block + 5 * size};
        ErSolver solver = {starts, 0, block, block + size, system.diagonal, block + 2 * size, block + 3 * size, 0};
        for (int start = 0; start < system.size; start += ER_CHUNK)
            starts[solver.count++] = start;
        memcpy(solver.values, values, patches->count * sizeof *values);
        set_up(&system, pulls, &solver);
        for (int step = 0; step < MOST_STEPS && status == ER_OK && er_solver_step(&solver, multiply_direction, &system);
             step++)
            status = er_job_advance(job, 0);
        memcpy(values, solver.values, patches->count * sizeof *values);
    }
    free(block);
    free(starts);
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
