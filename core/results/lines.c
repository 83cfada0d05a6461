/* The curves, drawn with a round pen. */
#include "draw.h"
#include "map/curve.h"

enum { ON_TRANSPARENCY, ON_PAPER };

/* In pixels: how far the curves may stray from the edges. */
static const float TOLERANCE = 0.4f;

typedef struct {
    ErPen pen;
    const ErPenKernels *kernels;
} Inking;

static ErStatus draw_curve(void *data, int batch, size_t chain, const ErAnchor *anchors, int count)
{
    (void)batch;
    (void)chain;
    const Inking *inking = data;
    inking->kernels->draw(&inking->pen, anchors, count);
    return ER_OK;
}

static void mix_inks(const ErOptions *options, ErDrawing *drawing)
{
    bool paper = options->background == ON_PAPER;
    for (int cover = 0; cover < 256; cover++) {
        ErColour *ink = &drawing->inks[cover];
        int mixed[3];
        for (int c = 0; c < 3; c++) {
            int pure = options->line_colour >> (16 - 8 * c) & 255;
            mixed[c] = (pure * cover + 255 * (255 - cover) + 127) / 255;
            ink->samples[c] = (uint8_t)(paper ? mixed[c] : pure);
        }
        ink->samples[3] = (uint8_t)(paper ? 255 : cover);
        drawing->inks_on_paper[cover] =
            drawing->result == ER_SELECTION ? er_colour(cover, cover, cover) : er_colour(mixed[0], mixed[1], mixed[2]);
    }
}

ErStatus er_draw_lines(ErDrawing *drawing, ErJob *job)
{
    const ErOptions *options = &drawing->detector->options;
    mix_inks(options, drawing);
    ErCurves curves;
    ErStatus status = er_curves_find(drawing->detector, job, 0.5, &curves);
    if (status == ER_OK) {
        int across = er_round_up(drawing->width, ER_COVER_SIDE) / ER_COVER_SIDE;
        size_t words = (size_t)across * er_round_up(drawing->height, ER_COVER_SIDE);
        drawing->coverage =
            (ErCoverage){drawing->width, drawing->height, across, er_allocate_zeroed(words, sizeof(uint64_t))};
        float width = (float)options->line_width;
        Inking inking = {{drawing->coverage, (ER_MAX(width, 1) + 1) / 2, 255 * ER_MIN(width, 1)},
                         ER_PICK_KERNELS(job->cpu, er_pen_kernels)};
        status =
            drawing->coverage.words ? er_curves_fit(&curves, job, 0.5, TOLERANCE, draw_curve, &inking) : ER_NO_MEMORY;
    }
    er_curves_free(&curves);
    return status;
}

ER_INLINE void read_as(const ErCoverage coverage, const ErColour *inks, int x, int y, int count, int channels,
                       uint8_t *out)
{
    er_paint_run(inks[0], count, channels, out);
    const _Atomic uint64_t *words = er_cover_word(&coverage, x, y);
    for (int start = -(x % ER_COVER_SIDE); start < count; start += ER_COVER_SIDE, words += ER_COVER_SIDE) {
        uint64_t word = atomic_load_explicit(words, memory_order_relaxed);
        if (!word)
            continue;
        uint8_t covers[ER_COVER_SIDE];
        memcpy(covers, &word, sizeof word);
        for (int i = ER_MAX(start, 0); i < ER_MIN(start + ER_COVER_SIDE, count); i++)
            memcpy(out + i * channels, inks[covers[i - start]].samples + (channels == 1 ? 3 : 0), channels);
    }
}

void er_read_lines(const ErDrawing *drawing, int x, int y, int count, int channels, uint8_t *out)
{
    if (channels == 4)
        read_as(drawing->coverage, drawing->inks, x, y, count, 4, out);
    else if (channels == 3)
        read_as(drawing->coverage, drawing->inks_on_paper, x, y, count, 3, out);
    else
        read_as(drawing->coverage, drawing->inks_on_paper, x, y, count, 1, out);
}
