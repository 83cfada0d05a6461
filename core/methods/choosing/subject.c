/* A network looks at a thumbnail, and says roughly where the subject is. A random walk settles that on the outlines. */
#include "subject.h"

#include "base/arithmetic.h"
#include "base/bitmap.h"
#include "network/colours.h"
#include "spread.h"

#include <stdlib.h>

/* A picture of any shape is squeezed into a square. Each of the network's cells speaks for 4 by 4 of its pixels. */
enum { CELL = 4 };

/* It has one level more than the other networks. */
enum { BLOCK = 2 * ER_NETWORK_BLOCK };

/* It learnt at a size between these, and the two views make different mistakes. */
static const int SIDES[] = {224, 320};

typedef struct {
    int first, end;
} Range;

/* The overview's pixels, of `count`, in one of the thumbnail's. Its margins repeat its border. */
static Range range_of(int place, int side, int count)
{
    int64_t own = ER_CLAMP(place, 0, side - 1);
    int first = (int)(own * count / side);
    return (Range){first, ER_MAX((int)((own + 1) * count / side), first + 1)};
}

static void squeeze_row(const ErColours *colours, const ErPatches *patches, int plane, int y,
                        const ErColours *thumbnail)
{
    Range rows = range_of(y, thumbnail->height, patches->height);
    for (int x = -ER_NETWORK_MARGIN; x < thumbnail->width + ER_NETWORK_MARGIN; x++) {
        Range columns = range_of(x, thumbnail->width, patches->width);
        float sum = 0;
        for (int down = rows.first; down < rows.end; down++)
            for (int across = columns.first; across < columns.end; across++)
                sum += er_colour_row(colours, plane, down)[across];
        er_colour_row(thumbnail, plane, y)[x] = sum / (float)((rows.end - rows.first) * (columns.end - columns.first));
    }
}

static void add_odds(const ErPatches *patches, const ErTensor *cells, bool flipped, float weight, float *odds)
{
    int side = CELL * cells->width;
    float width = (float)patches->width, height = (float)patches->height, unit = sqrtf(width * height);
    for (int i = 0; i < patches->count; i++) {
        ErPoint centre = patches->items[i].centre;
        int x = ER_MIN((int)((centre.x * unit + 0.5f) / width * (float)side), side - 1);
        int y = ER_MIN((int)((centre.y * unit + 0.5f) / height * (float)side), side - 1);
        x = flipped ? side - 1 - x : x;
        uint8_t output = er_cell(cells, x / CELL, y / CELL)[y % CELL * CELL + x % CELL];
        odds[i] += weight * er_output_value(output);
    }
}

/* Adds the mean of the network's log-odds for a thumbnail and its mirror image, times a weight. */
static ErStatus look_at(const ErPatches *patches, const ErColours *colours, int side, float weight, ErJob *job,
                        float *odds)
{
    size_t work_bytes = er_network_scratch(&er_subject_weights, side, side);
    uint8_t *memory = er_allocate(ER_ALIGNMENT + work_bytes + er_colours_scratch(side, side), 1);
    if (!memory)
        return ER_NO_MEMORY;
    uint8_t *work = er_aligned(memory);
    ErColours thumbnail = er_colours_in(work + work_bytes, side, side);
    for (int plane = 0; plane < 3; plane++)
        for (int y = -ER_NETWORK_MARGIN; y < side + ER_NETWORK_MARGIN; y++)
            squeeze_row(colours, patches, plane, y, &thumbnail);
    ErStatus status = ER_OK;
    for (int flipped = 0; flipped < 2 && status == ER_OK; flipped++) {
        ErTensor cells;
        status = er_network_run(&er_subject_weights, &thumbnail, 1, job, 0, work, &cells);
        if (status == ER_OK)
            add_odds(patches, &cells, flipped, weight / 2, odds);
        er_flip_colours(&thumbnail);
    }
    free(memory);
    return status;
}

/* A small picture is not enlarged, and so has only one thumbnail. */
static ErStatus ask_network(const ErPatches *patches, const ErColours *colours, ErJob *job, float *odds)
{
    int largest = er_round_up(ER_MAX(patches->width, patches->height), BLOCK);
    int count = largest > SIDES[0] ? ER_COUNT(SIDES) : 1;
    ErStatus status = ER_OK;
    for (int i = 0; i < count && status == ER_OK; i++)
        status = look_at(patches, colours, ER_MIN(SIDES[i], largest), 1 / (float)count, job, odds);
    return status;
}

/* The first shares tell the subject's colours, which add to the odds. */
static ErStatus settle(const ErPatches *patches, const float *odds, float *spare, ErPull *pulls, ErJob *job,
                       float *shares)
{
    int count = patches->count;
    float *in_thing = spare, *in_ground = spare + count, *colour_odds = spare + 2 * count;
    for (int i = 0; i < count; i++) {
        in_thing[i] = shares[i] * shares[i];
        in_ground[i] = (1 - shares[i]) * (1 - shares[i]);
    }
    ErStatus status = er_spread_colours(patches, in_thing, in_ground, colour_odds);
    for (int i = 0; i < count && status == ER_OK; i++) {
        float weight = 120 * patches->items[i].area;
        pulls[i] = (ErPull){weight, weight * er_logistic(1.3f * odds[i] + 0.9f * colour_odds[i] + 0.4f)};
    }
    return status == ER_OK ? er_spread_values(patches, pulls, job, shares) : status;
}

/* In a face's units: how far a point lies outside where its head and body usually are. */
static float distance_from_figure(const ErFace *face, ErPoint point)
{
    ErPoint own = er_into_frame(face->frame, point);
    float from_head = er_distance(own, (ErPoint){0, -0.55f}) - 1.65f;
    float from_body = ER_MAX(fabsf(own.x) - ER_CLAMP(own.y - 0.6f, 0.7f, 2.6f), ER_MAX(1 - own.y, (own.y - 8) / 6));
    return ER_MIN(from_head, from_body);
}

/* People are the subject, unless they are tiny. */
static void favour_people(const ErPatches *patches, const ErFaces *faces, const ErPicture *picture, float *odds)
{
    float side = sqrtf((float)picture->width * (float)picture->height), units = 0;
    for (int i = 0; i < faces->count; i++)
        units += er_length(faces->items[i].frame.unit) / side;
    for (int patch = 0; patch < patches->count; patch++) {
        float nearest = INFINITY;
        for (int i = 0; i < faces->count; i++)
            nearest =
                ER_MIN(nearest, distance_from_figure(&faces->items[i], er_times(patches->items[patch].centre, side)));
        odds[patch] += ER_CLAMP(1.2f - 2 * nearest, -1.6f * ER_MIN(units * 14, 1), 3);
    }
}

/* What outlines shut off well from the picture's border is likelier to be a thing. */
static ErStatus favour_enclosed(const ErPatches *patches, float *barriers, ErJob *job, float *odds)
{
    for (int i = 0; i < patches->count; i++)
        barriers[i] = patches->items[i].border > 0 ? 0 : ER_UNREACHED;
    ErStatus status = er_spread_costs(patches, ER_HIGHEST_OUTLINE, job, barriers);
    for (int i = 0; i < patches->count && status == ER_OK; i++)
        odds[i] += 2 * (barriers[i] - 0.13f);
    return status;
}

ErStatus er_find_subject(const ErPatches *patches, const ErColours *colours, const ErFaces *faces,
                         const ErPicture *picture, ErJob *job, float *shares)
{
    float *odds = er_allocate_zeroed(patches->count, sizeof(float[4]));
    ErPull *pulls = er_allocate(patches->count, sizeof *pulls);
    ErStatus status = odds && pulls ? ask_network(patches, colours, job, odds) : ER_NO_MEMORY;
    for (int i = 0; i < patches->count && status == ER_OK; i++)
        odds[i] += shares[i];
    if (status == ER_OK && faces)
        favour_people(patches, faces, picture, odds);
    if (status == ER_OK)
        status = favour_enclosed(patches, shares, job, odds);
    for (int i = 0; i < patches->count && status == ER_OK; i++)
        shares[i] = er_logistic(odds[i]);
    if (status == ER_OK)
        status = settle(patches, odds, odds + patches->count, pulls, job, shares);
    free(odds);
    free(pulls);
    return status;
}
