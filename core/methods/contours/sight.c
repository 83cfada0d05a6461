#include "sight.h"

#include "base/bitmap.h"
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

typedef struct {
    const ErSight *sight;
    ErRect tile;
    const ErQuestion *questions;
    Answer answer;
    ErColours colours;
    ErCorner corner; /* of the colours, in the view */
} Look;

static ErStatus store_planes(void *data, int first, int end)
{
    const Look *look = data;
    for (int i = first; i < end; i++)
        store_plane(&look->answer, &look->questions[i / 2], look->tile, i % 2);
    return ER_OK;
}

static ErStatus finish_rows(void *data, int first, int end)
{
    const Look *look = data;
    const ErSight *sight = look->sight;
    ErRect band = {look->tile.x, look->tile.y + first, look->tile.width, end - first};
    ErCorner origin = {band.x - look->corner.x, band.y - look->corner.y};
    for (int y = 0; sight->grey && y < band.height; y++)
        er_grey_row(er_colour_row(&look->colours, 0, origin.y + y) + origin.x, band.width,
                    sight->grey + (size_t)(band.y + y) * sight->view.width + band.x);
    ER_PICK_KERNELS(sight->view.picture->cpu, er_step_kernels)
        ->favour_steps(&look->colours, origin, sight->sides, band, look->questions[0].odds);
    return ER_OK;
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
    Look look = {sight, tile, questions, .corner = {area.x, area.y}};
    const ErColours *colours = &look.colours;
    ErStatus status =
        er_read_colours(&sight->view, area, job, 0.3 * share, scratch + network_scratch(sight), &look.colours);
    for (int flipped = 0; status == ER_OK && flipped <= sight->both_ways; flipped++) {
        if (flipped)
            er_flip_colours(colours);
        int skipped = flipped ? colours->width - width : lead * (colours->stride + 1);
        ErColours input = {width, height, colours->stride, colours->plane_stride, colours->planes + skipped};
        look.answer =
            (Answer){.origin = flipped ? (ErCorner){area.x + width - 1, -area.y} : (ErCorner){-seen.x, -seen.y},
                     .flipped = flipped};
        status = er_network_run(sight->weights, &input, sight->gain, job, 0.7 * share / (1 + sight->both_ways), scratch,
                                &look.answer.cells);
        if (status == ER_OK)
            status = er_sweep_items(job, 0, 2 * question_count, 1, store_planes, &look);
    }
    if (status != ER_OK)
        return status;
    if (sight->both_ways)
        er_flip_colours(colours);
    if (sight->calmed)
        er_smooth_doubt(questions[0].odds, tile);
    er_break_ties(questions[0].odds, tile);
    return er_sweep_items(job, 0, tile.height, 64, finish_rows, &look);
}
