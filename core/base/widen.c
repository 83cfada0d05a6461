#include "bitmap.h"

typedef struct {
    const ErGrid *grid;
    const ErBitmap *from, *within;
    ErBitmap to, inside;
    bool diagonally;
} Widening;

static ErStatus widen_part(void *data, int first, int end)
{
    const Widening *widening = data;
    const uint64_t *from = widening->from->words, *within = widening->within->words;
    uint64_t *to = widening->to.words, corners = widening->diagonally ? UINT64_MAX : 0;
    int row = widening->grid->stride;
#pragma omp simd
    for (int i = first / 64; i < end / 64; i++) {
        const uint64_t *word = from + i;
        uint64_t beside =
            er_bits_from(word, -1) | er_bits_from(word, 1) | er_bits_from(word, -row) | er_bits_from(word, row);
        uint64_t aslant = er_bits_from(word, -row - 1) | er_bits_from(word, -row + 1) | er_bits_from(word, row - 1) |
                          er_bits_from(word, row + 1);
        to[i] = *word | ((beside | (aslant & corners)) & within[i]);
    }
    return ER_OK;
}

ErStatus er_bitmap_widen(const ErGrid *grid, const ErBitmap *from, const ErBitmap *within, int radius, ErJob *job,
                         ErBitmap *wider)
{
    *wider = (ErBitmap){0};
    Widening widening = {grid, from, .within = within ? within : &widening.inside};
    ErStatus status = within ? ER_OK : er_bitmap_frame(grid, &widening.inside);
    for (int i = 0; widening.inside.words && i < grid->words; i++)
        widening.inside.words[i] = ~widening.inside.words[i];
    for (int i = 0; i < radius && status == ER_OK; i++) {
        widening.diagonally = i % 2;
        status = widening.to.words ? ER_OK : er_bitmap_new(grid, &widening.to);
        if (status == ER_OK)
            status = er_sweep(job, 0, grid, widen_part, &widening);
        ErBitmap spare = *wider;
        *wider = widening.to;
        widening.to = spare;
        widening.from = wider;
    }
    er_bitmap_free(&widening.to);
    er_bitmap_free(&widening.inside);
    return status;
}
