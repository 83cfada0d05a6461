#include "pen.h"

#include <string.h>

enum { SIDE = ER_COVER_SIDE, MOST_STAMPS = 64 };

/* In pixels: how far the straight pieces may stray from a curve. */
static const float FLATNESS = 0.04f;

/* Words that a piece of line passes through. Listing them first leaves loops with no branches to mispredict. */
typedef struct {
    ErPoint from, chord;
    int x, y;
} Stamp;

typedef struct {
    const ErPen *pen;
    int count;
    Stamp stamps[MOST_STAMPS];
} Stamping;

static void raise_word(_Atomic uint64_t *word, const uint8_t *restrict levels)
{
    uint64_t old = atomic_load_explicit(word, memory_order_relaxed), raised;
    do {
        uint8_t bytes[SIDE];
        memcpy(bytes, &old, SIDE);
#pragma omp simd
        for (int i = 0; i < SIDE; i++)
            bytes[i] = ER_MAX(bytes[i], levels[i]);
        memcpy(&raised, bytes, SIDE);
    } while (!atomic_compare_exchange_weak_explicit(word, &old, raised, memory_order_relaxed, memory_order_relaxed));
}

static void flush(Stamping *stamping)
{
    const ErPen pen = *stamping->pen;
    int32_t wide[MOST_STAMPS * SIDE];
    uint8_t levels[MOST_STAMPS * SIDE];
    for (int s = 0; s < stamping->count; s++) {
        Stamp stamp = stamping->stamps[s];
        __builtin_prefetch((const void *)er_cover_word(&pen.coverage, stamp.x, stamp.y));
        float scale = 1 / (er_dot(stamp.chord, stamp.chord) + 1e-12f);
#pragma omp simd
        for (int i = 0; i < SIDE; i++) {
            float x = (float)(stamp.x + i) - stamp.from.x + 0.5f, y = (float)stamp.y + 0.5f - stamp.from.y;
            float along = (x * stamp.chord.x + y * stamp.chord.y) * scale;
            along = ER_MAX(along, 0);
            along = ER_MIN(along, 1);
            x -= stamp.chord.x * along;
            y -= stamp.chord.y * along;
            wide[s * SIDE + i] = (int32_t)((pen.reach - sqrtf(x * x + y * y)) * pen.opacity + 0.5f);
        }
    }
    /* Bytes fill whole vectors only in a loop of their own. */
    for (int i = 0, most = (int)(pen.opacity + 0.5f); i < stamping->count * SIDE; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the loop above wrote these */
        levels[i] = (uint8_t)ER_CLAMP(wide[i], 0, most);
    for (int s = 0; s < stamping->count; s++)
        raise_word(er_cover_word(&pen.coverage, stamping->stamps[s].x, stamping->stamps[s].y), levels + s * SIDE);
    stamping->count = 0;
}

static void draw_piece(Stamping *stamping, ErPoint from, ErPoint to)
{
    const ErPen *pen = stamping->pen;
    ErPoint chord = er_minus(to, from);
    float reach = pen->reach, left = ER_MIN(from.x, to.x) - reach, right = ER_MAX(from.x, to.x) + reach;
    /* In each row, only the pixels in the band along the piece need a look. */
    bool level = fabsf(chord.y) < 0.01f;
    float slope = level ? 0 : chord.x / chord.y, half_band = level ? right - left : reach * sqrtf(1 + slope * slope);
    int bottom = ER_MIN((int)(ER_MAX(from.y, to.y) + reach + 0.5f), pen->coverage.height);
    for (int y = ER_MAX((int)(ER_MIN(from.y, to.y) - reach + 0.5f), 0); y < bottom; y++) {
        float middle = from.x + ((float)y + 0.5f - from.y) * slope;
        int end = ER_MIN((int)(ER_MIN(middle + half_band, right) + 0.5f), pen->coverage.width);
        for (int x = ER_MAX((int)(ER_MAX(middle - half_band, left) + 0.5f), 0) & -SIDE; x < end; x += SIDE) {
            stamping->stamps[stamping->count++] = (Stamp){from, chord, x, y};
            if (stamping->count == MOST_STAMPS)
                flush(stamping);
        }
    }
}

static void draw_segment(Stamping *stamping, const ErAnchor *from, const ErAnchor *to)
{
    ErCubic cubic = er_cubic(from->at, from->after, to->before, to->at);
    float bend = ER_MAX(er_length(cubic.square), er_length(er_along(cubic.square, cubic.cube, 3)));
    bool straight = er_distance(from->at, from->after) + er_distance(to->at, to->before) == 0;
    int pieces = straight ? 1 : 1 + (int)sqrtf(bend / (4 * FLATNESS));
    ErPoint last = from->at;
    for (int i = 1; i <= pieces; i++) {
        ErPoint next = er_cubic_at(&cubic, (float)i / (float)pieces);
        draw_piece(stamping, last, next);
        last = next;
    }
}

static void draw(const ErPen *pen, const ErAnchor *anchors, int count)
{
    Stamping stamping;
    stamping.pen = pen;
    stamping.count = 0;
    for (int i = 1; i < count; i++)
        draw_segment(&stamping, &anchors[i - 1], &anchors[i]);
    flush(&stamping);
}

const ErPenKernels ER_KERNELS(er_pen_kernels) = {draw};
