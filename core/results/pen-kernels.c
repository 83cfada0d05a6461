#include "pen.h"

#include <string.h>

enum { LANES = ER_COVER_LANES };

/* A piece of the track, in the cover's pixels. */
typedef struct {
    ErPoint from, chord;
    float width, widening;
} Piece;

/* Each pixel keeps the most that any piece covers of it, so their order does not matter. */
ER_INLINE void cover_lanes(const Piece *piece, float scale, int x, int y, uint8_t *restrict out)
{
    /* Most of a wide line's pixels are full already. */
    uint64_t halves[2];
    _Static_assert(sizeof halves == LANES, "the halves hold the lanes");
    memcpy(halves, out, LANES);
    if ((halves[0] & halves[1]) == UINT64_MAX)
        return;
    int32_t levels[LANES];
#pragma omp simd
    for (int i = 0; i < LANES; i++) {
        ErPoint offset = {(float)(x + i) + 0.5f - piece->from.x, (float)y + 0.5f - piece->from.y};
        float along = er_dot(offset, piece->chord) * scale;
        along = ER_MAX(along, 0);
        along = ER_MIN(along, 1);
        float width = piece->width + piece->widening * along;
        float share = (ER_MAX(width, 1) + 1) / 2 - er_length(er_along(offset, piece->chord, -along));
        share = ER_MAX(share, 0);
        levels[i] = (int32_t)(ER_MIN(share, 1) * ER_MIN(width, 1) * 255 + 0.5f);
    }
#pragma omp simd
    for (int i = 0; i < LANES; i++)
        out[i] = ER_MAX(out[i], (uint8_t)levels[i]);
}

ER_INLINE void draw_piece(Piece piece, ErCover *cover)
{
    ErRect area = cover->area;
    ErPoint from = piece.from, chord = piece.chord;
    float reach = (ER_MAX(piece.width + ER_MAX(piece.widening, 0), 1) + 1) / 2;
    float left = from.x + ER_MIN(chord.x, 0) - reach, right = from.x + ER_MAX(chord.x, 0) + reach;
    /* Rounding is done within the area, as casts go the wrong way below 0. */
    float first_row = (float)area.y - 0.5f, first_column = (float)area.x - 0.5f;
    int top = ER_MAX((int)(from.y + ER_MIN(chord.y, 0) - reach - first_row), 0);
    int bottom = ER_MIN((int)(from.y + ER_MAX(chord.y, 0) + reach - first_row), area.height);
    if (top >= bottom || right < (float)area.x || left > (float)(area.x + area.width))
        return;
    /* In each row, only the pixels in the band along the piece need a look. */
    bool level = fabsf(chord.y) < 0.01f;
    float slope = level ? 0 : chord.x / chord.y, half_band = level ? right - left : reach * sqrtf(1 + slope * slope);
    float scale = 1 / (er_dot(chord, chord) + 1e-12f);
    for (int y = top; y < bottom; y++) {
        float middle = from.x + ((float)(area.y + y) + 0.5f - from.y) * slope;
        int end = ER_MIN((int)(ER_MIN(middle + half_band, right) - first_column), area.width);
        for (int x = ER_MAX((int)(ER_MAX(middle - half_band, left) - first_column), 0); x < end; x += LANES)
            cover_lanes(&piece, scale, area.x + x, area.y + y, &cover->rows[y][x]);
    }
}

/* In a reduced view several thin lines may share a pixel, so their ink adds up. */
ER_INLINE void scatter_piece(Piece piece, ErCover *cover)
{
    ErRect area = cover->area;
    float length = er_length(piece.chord);
    int drops = 1 + (int)length;
    float step = 1 / (float)drops, ink = 255 * length * step * (piece.width + piece.widening / 2);
    /* From the centre of the pixel before the area's first. */
    ErPoint from = er_minus(piece.from, (ErPoint){(float)area.x - 0.5f, (float)area.y - 0.5f});
    for (int drop = 0; drop < drops; drop++) {
        ErPoint at = er_along(from, piece.chord, ((float)drop + 0.5f) * step);
        if (at.x < 0 || at.y < 0 || at.x >= (float)(area.width + 1) || at.y >= (float)(area.height + 1))
            continue;
        int x = (int)at.x, y = (int)at.y;
        float across[] = {(float)x + 1 - at.x, at.x - (float)x}, down[] = {(float)y + 1 - at.y, at.y - (float)y};
        for (int row = y == 0; row < 2 && y + row <= area.height; row++)
            for (int column = x == 0; column < 2; column++) {
                uint8_t *pixel = &cover->rows[y + row - 1][x + column - 1];
                int sum = *pixel + (int)(ink * across[column] * down[row] + 0.5f);
                *pixel = (uint8_t)ER_MIN(sum, 255);
            }
    }
}

/* Whether a reduced view could not tell the pieces on either side of a dab from one straight piece. */
ER_INLINE bool lies_between(const ErDab *from, const ErDab *dab, const ErDab *to, const ErCover *cover)
{
    const float unseen = 0.06f; /* pixels of the view */
    ErPoint chord = er_minus(to->at, from->at);
    float aside = er_cross(chord, er_minus(dab->at, from->at)) * cover->zoom;
    return aside * aside < unseen * unseen * er_dot(chord, chord) && er_dot(chord, er_minus(to->at, dab->at)) > 0 &&
           fabsf(to->width - from->width) * cover->scale < unseen;
}

static void draw(const ErDab *dabs, const uint32_t *pieces, uint32_t count, ErCover *cover)
{
    for (uint32_t i = 0; i < count; i++) {
        const ErDab *to = &dabs[pieces[i]], *from = to - 1;
        for (; cover->zoom < 1 && i + 1 < count && pieces[i + 1] == pieces[i] + 1 &&
               lies_between(from, to, to + 1, cover);
             i++)
            to++;
        Piece piece = {er_times(from->at, cover->zoom), er_times(er_minus(to->at, from->at), cover->zoom),
                       from->width * cover->scale + cover->extra, (to->width - from->width) * cover->scale};
        if (cover->zoom < 1 && piece.width <= 1)
            scatter_piece(piece, cover);
        else
            draw_piece(piece, cover);
    }
}

const ErPenKernels ER_KERNELS(er_pen_kernels) = {draw};
