#include "sight.h"

#include "calming.h"
#include "steps.h"

#include <string.h>

/* Each of the network's outputs has two planes of 2 by 2 pixels. */
enum { PLANE_CHANNELS = 4, OUTPUT_CHANNELS = 2 * PLANE_CHANNELS };

/* The second look begins this far before the first, so that its cells fall differently at every level. */
enum { LEAD = 5 };

/* The side of the network's input. */
static int padded(const ErSight *sight, int side)
{
    return er_round_up(side + sight->both_ways * (LEAD + 1), ER_NETWORK_BLOCK);
}

static ErRect largest_input(const ErSight *sight)
{
    return (ErRect){0, 0, padded(sight, ER_MIN(sight->tiling.tile_width + 2 * sight->halo, sight->view.width)),
                    padded(sight, ER_MIN(sight->tiling.tile_height + 2 * sight->halo, sight->view.height))};
}

static size_t network_scratch(const ErSight *sight)
{
    return er_network_scratch(sight->weights, largest_input(sight).width, largest_input(sight).height);
}

size_t er_sight_scratch(const ErSight *sight)
{
    return network_scratch(sight) +
           er_colours_scratch(largest_input(sight).width + LEAD, largest_input(sight).height + LEAD);
}

/* The view's pixel (x, y) is the network's at `origin` plus (x, y), or plus (-x, y) if it was flipped. */
typedef struct {
    ErTensor cells;
    ErCorner origin;
    bool flipped;
} Answer;

/* Pixels from `x` on, out of cells that each hold two. */
static void copy_pairs(const uint8_t *pairs, int channels, int x, int count, uint8_t *row)
{
    int i = x & 1;
    pairs += x / 2 * channels;
    row[0] = pairs[i];
    for (pairs += i * channels; i + 1 < count; i += 2, pairs += channels)
        memcpy(row + i, pairs, 2);
    if (i < count)
        row[i] = pairs[0];
}

/* A flipped answer is averaged with the first. In it, the crack to the right of a pixel is the one to its left. */
static void store_plane(const Answer *answer, const ErQuestion *question, ErRect tile, bool below)
{
    int channels = answer->cells.channels, plane = question->output * OUTPUT_CHANNELS + below * PLANE_CHANNELS;
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        int own_y = answer->origin.y + y;
        const uint8_t *pairs = er_cell(&answer->cells, 0, own_y / 2) + plane + own_y % 2 * 2;
        uint8_t *row = er_crack_row(question->odds, y, below) + tile.x;
        if (answer->flipped)
            for (int i = 0, x = answer->origin.x - tile.x - !below; i < tile.width; i++, x--)
                row[i] = (uint8_t)((row[i] + pairs[(x >> 1) * channels + (x & 1)] + 1) >> 1);
        else
            copy_pairs(pairs, channels, answer->origin.x + tile.x, tile.width, row);
    }
}

bool er_sight_reaches(const ErSight *sight, ErRect tile, ErRect pixels)
{
    /* The input is padded to whole blocks, twice over, and has a margin. */
    ErRect read = er_with_margin(tile, sight->halo + 3 * ER_NETWORK_BLOCK);
    double across = (double)sight->view.picture->width / sight->view.width;
    double down = (double)sight->view.picture->height / sight->view.height;
    ErRect source = {(int)(read.x * across), (int)(read.y * down), (int)(read.width * across),
                     (int)(read.height * down)};
    return er_has_pixels(er_overlap(source, pixels));
}

ErStatus er_look_at_tile(const ErSight *sight, ErRect tile, const ErQuestion *questions, int question_count, ErJob *job,
                         double share, uint8_t *scratch)
{
    ErRect seen = er_overlap(er_with_margin(tile, sight->halo), er_all_cracks(questions[0].odds));
    int width = padded(sight, seen.width), height = padded(sight, seen.height), lead = sight->both_ways * LEAD;
    ErRect area = {seen.x - lead, seen.y - lead, width + lead, height + lead};
    ErColours colours;
    ErStatus status = er_read_colours(&sight->view, area, job, 0.3 * share, scratch + network_scratch(sight), &colours);
    for (int flipped = 0; status == ER_OK && flipped <= sight->both_ways; flipped++) {
        if (flipped)
            er_flip_colours(&colours);
        int skipped = flipped ? colours.width - width : lead * (colours.stride + 1);
        ErColours input = {width, height, colours.stride, colours.plane_stride, colours.planes + skipped};
        Answer answer = {.origin = flipped ? (ErCorner){area.x + width - 1, -area.y} : (ErCorner){-seen.x, -seen.y},
                         .flipped = flipped};
        status = er_network_run(sight->weights, &input, sight->gain, job, 0.7 * share / (1 + sight->both_ways), scratch,
                                &answer.cells);
        for (int i = 0; status == ER_OK && i < 2 * question_count; i++) {
            store_plane(&answer, &questions[i / 2], tile, i % 2);
            status = er_job_advance(job, 0);
        }
    }
    if (status != ER_OK)
        return status;
    if (sight->both_ways)
        er_flip_colours(&colours);
    for (int y = tile.y; sight->grey && y < tile.y + tile.height; y++)
        er_grey_row(er_colour_row(&colours, 0, y - area.y) + tile.x - area.x, tile.width,
                    sight->grey + (size_t)y * sight->view.width + tile.x);
    const ErCracks *odds = questions[0].odds;
    if (sight->calmed)
        er_smooth_doubt(odds, tile);
    er_break_ties(odds, tile);
    ER_PICK_KERNELS(job->cpu, er_step_kernels)
        ->favour_steps(&colours, (ErCorner){tile.x - area.x, tile.y - area.y}, sight->sides, tile, odds);
    return ER_OK;
}
