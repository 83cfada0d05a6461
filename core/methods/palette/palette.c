/* The method for logos and cartoons: its edges are wherever the pixels' swatches change. */
#include "palette.h"

#include "base/noise.h"
#include "methods/method.h"

#include <stdlib.h>

static void free_labelling(void *evidence)
{
    ErLabelling *labelling = evidence;
    free(labelling->labels);
    free(labelling->mixes);
    free(labelling);
}

static ErPalette empty_palette(const ErStages *stages)
{
    float noise = (float)stages->options->noise, coarseness = 1 - (float)stages->options->sensitivity / 100;
    if (stages->options->noise == ER_AUTOMATIC)
        noise = 255 * er_estimate_noise(stages->picture).in_any_channel;
    er_note_chosen(stages, "noise", noise);
    return (ErPalette){.grain = (int)ER_MIN(6 + 4 * noise, 60),
                       .spacing = 6 + 64 * coarseness * coarseness + 2 * noise,
                       .speck = 1 + (int)(24 * coarseness * coarseness * coarseness)};
}

static ErStatus gather(const ErStages *stages, ErJob *job, void **evidence)
{
    const ErPicture *picture = stages->picture;
    ErLabelling *labelling = *evidence = er_allocate(1, sizeof *labelling);
    if (!labelling)
        return ER_NO_MEMORY;
    size_t pixels = (size_t)picture->width * picture->height;
    *labelling = (ErLabelling){empty_palette(stages), picture->width, picture->height, er_allocate(pixels, 1),
                               er_allocate(pixels, sizeof(ErMix))};
    if (!labelling->labels || !labelling->mixes)
        return ER_NO_MEMORY;
    ErStatus status = er_choose_swatches(picture, job, 0.4, &labelling->palette);
    if (status == ER_OK)
        status = er_unmix(picture, job, 0.5, labelling);
    return status == ER_OK ? er_tidy_labels(labelling, job, 0.1) : status;
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    (void)stages;
    (void)history;
    (void)edges;
    return er_job_advance(job, 1);
}

static void compare_labels(const uint8_t *restrict a, const uint8_t *restrict b, int count, uint16_t *restrict levels)
{
    for (int i = 0; i < count; i++)
        levels[i] = (a[i] ^ b[i]) % ER_MIXED ? UINT16_MAX : 0;
}

static void read_cracks(const ErStages *stages, int x, int y, int count, uint16_t *right, uint16_t *below)
{
    const ErLabelling *labelling = stages->evidence;
    const uint8_t *labels = labelling->labels + er_pixel_index(labelling, x, y);
    right[count - 1] = 0;
    compare_labels(labels, labels + 1, ER_MIN(count, labelling->width - 1 - x), right);
    compare_labels(labels, labelling->labels + er_pixel_index(labelling, x, y + 1), count, below);
}

static void read_pixels(const ErStages *stages, int x, int y, int count, uint16_t *out)
{
    uint16_t below[ER_READ_SPAN];
    read_cracks(stages, x, y, count, out, below);
    for (int i = 0; i < count; i++)
        out[i] |= below[i];
}

static void read_colours(const ErStages *stages, int x, int y, int count, uint16_t *const rows[4])
{
    const ErLabelling *labelling = stages->evidence;
    const uint8_t *labels = labelling->labels + er_pixel_index(labelling, x, y);
    for (int from = 0, to = 0; from < count; from = to) {
        while (to < count && labels[to] == labels[from])
            to++;
        for (int c = 0; c < 4; c++) {
            float rounded = labelling->palette.swatches[labels[from] % ER_MIXED].levels[c] + 0.5f;
            uint16_t level = 257 * (uint16_t)rounded;
            for (int i = from; i < to; i++)
                rows[c][i] = level;
        }
    }
}

static ErStatus locate(const ErStages *stages, ErJob *job, double share, ErGraph *graph)
{
    return er_place_by_shares(stages->evidence, job, share, graph);
}

const ErMethod er_palette_method = {
    .info = {{"palette", N_("Palette"), N_("Finds the flat colours of a logo or cartoon, and outlines each exactly")},
             .on_cracks = true},
    .sensitivity_stage = ER_STAGE_EVIDENCE,
    .bytes_per_pixel = 1 + sizeof(ErMix),
    .gather = gather,
    .free_evidence = free_labelling,
    .relax = relax,
    .free_edges = free,
    .read_pixels = read_pixels,
    .read_cracks = read_cracks,
    .read_colours = read_colours,
    .locate = locate,
};
