#include "base/arithmetic.h"
#include "ridges.h"

enum { RIM = ER_GRADIENT_RIM, ROW = ER_GRADIENT_COLUMNS };

/* Between two equal pixels the left or upper one wins, whatever the rounding. */
static const float TIE = 1.0002f;

/* 0 unless it is kept. */
ER_INLINE uint16_t strength_of(bool kept, float size)
{
    int32_t strength = (int32_t)(size * ER_FULL_STRENGTH);
    return (uint16_t)(ER_MIN(strength, UINT16_MAX) & -(int32_t)kept);
}

ER_INLINE bool is_peak(float behind, float here, float ahead)
{
    return (here > behind * TIE) & (here * TIE >= ahead);
}

/* A pixel's gradient, and through it those around. */
typedef struct {
    const float *x, *y, *size;
    bool centred;
} Pixel;

/* Without a centre, the two sides of a hairline are neighbours. They face away from each other, and do not compete. */
ER_INLINE float rival(Pixel own, int step)
{
    return own.centred ? own.size[step] : er_if(own.x[0] * own.x[step] + own.y[0] * own.y[step] > 0, own.size[step]);
}

ER_INLINE bool is_maximum(bool interpolate, Pixel own)
{
    float x = own.x[0], y = own.y[0], major = ER_MAX(fabsf(x), fabsf(y)), minor = ER_MIN(fabsf(x), fabsf(y));
    bool upright = fabsf(x) >= fabsf(y), falling = x * y > 0;
    float ahead = er_either(upright, rival(own, 1), rival(own, ROW));
    float behind = er_either(upright, rival(own, -1), rival(own, -ROW));
    float upper_right = rival(own, 1 - ROW), lower_left = rival(own, ROW - 1);
    float far_ahead = er_either(falling, rival(own, ROW + 1), er_either(upright, upper_right, lower_left));
    float far_behind = er_either(falling, rival(own, -ROW - 1), er_either(upright, lower_left, upper_right));
    /* Canny interpolates along the gradient; the plain test takes the nearest of four directions. */
    float far = interpolate ? minor : er_if(minor > 0.41421356f * major, major), near = major - far;
    return is_peak(near * behind + far * far_behind, major * own.size[0], near * ahead + far * far_ahead);
}

/* A maximum along a diagonal may lie below its neighbours in both its row and its column. */
enum { NOT_MAXIMUM, SHOULDER, CREST };

ER_INLINE void rank_row(bool interpolate, bool centred, const ErGradientTile *tile, int row, float *restrict ranks)
{
    const float *x = tile->x[row], *y = tile->y[row], *size = tile->size[row];
    for (int i = RIM - 1, end = RIM + tile->area.width + 1; i < end; i++) {
        Pixel own = {x + i, y + i, size + i, centred};
        bool falls = er_falls_steeply(x[i], y[i]);
        float above = rival(own, -ROW), below = rival(own, ROW);
        bool in_row = is_peak(rival(own, -1), size[i], rival(own, 1));
        bool in_column = is_peak(er_either(falls, below, above), size[i], er_either(falls, above, below));
        ranks[i] = er_if(is_maximum(interpolate, own), er_either(in_row | in_column, CREST, SHOULDER));
    }
}

/* A shoulder in the corner between two crests would only thicken the line. */
static void keep_row(const float *ranks, const float *size, int count, uint16_t *restrict out)
{
    for (int i = 0; i < count; i++) {
        float beside = ER_MAX(ranks[i - 1], ranks[i + 1]), above = ER_MAX(ranks[i - ROW], ranks[i + ROW]);
        bool cornered = beside + above == 2 * CREST;
        out[i] = strength_of((ranks[i] == CREST) | ((ranks[i] == SHOULDER) & !cornered), size[i]);
    }
}

static size_t row_start(const ErRidges *ridges, const ErGradientTile *tile, int row)
{
    return (size_t)(tile->area.y + row) * ridges->width + tile->area.x;
}

ER_INLINE void keep_maxima(bool interpolate, const ErRidges *ridges, ErGradientTile *tile)
{
    for (int y = RIM - 1; y <= RIM + tile->area.height; y++)
        if (ridges->centred)
            rank_row(interpolate, true, tile, y, tile->spare[y]);
        else
            rank_row(interpolate, false, tile, y, tile->spare[y]);
    for (int row = 0; row < tile->area.height; row++)
        keep_row(tile->spare[RIM + row] + RIM, tile->size[RIM + row] + RIM, tile->area.width,
                 ridges->strengths + row_start(ridges, tile, row));
}

static void maxima(const void *ridges, ErGradientTile *tile)
{
    keep_maxima(false, ridges, tile);
}

static void canny(const void *ridges, ErGradientTile *tile)
{
    keep_maxima(true, ridges, tile);
}

/* The two sides of a thin stripe face away from each other, and must not merge into one band. */
static void band_row(const float *x, const float *y, const float *size, int count, uint16_t *restrict out)
{
    for (int i = 0; i < count; i++) {
        float beside = x[i] * x[i + 1] + y[i] * y[i + 1], below = x[i] * x[i + ROW] + y[i] * y[i + ROW];
        out[i] = strength_of(ER_MIN(beside, below) >= 0, size[i]);
    }
}

static void bands(const void *ridges, ErGradientTile *tile)
{
    for (int row = 0, y = RIM; row < tile->area.height; row++, y++)
        band_row(tile->x[y] + RIM, tile->y[y] + RIM, tile->size[y] + RIM, tile->area.width,
                 ((const ErRidges *)ridges)->strengths + row_start(ridges, tile, row));
}

/* Spacek's surface. Gradients lie at the corners of pixels, so a pixel is the centre of twelve of them. */

typedef struct {
    float x, y;
} Vector;

static const float NO_MAXIMUM = 8;

ER_INLINE Vector centre_gradient(const float *x, const float *y)
{
    return (Vector){(x[-ROW - 1] + x[0]) + (x[-ROW] + x[-1]), (y[-ROW - 1] + y[0]) + (y[-ROW] + y[-1])};
}

/* A gradient that opposes the centre's belongs to another edge, and counts as none. */
ER_INLINE float sample(const ErGradientTile *tile, Vector centre, int row, int column)
{
    return er_if(tile->x[row][column] * centre.x + tile->y[row][column] * centre.y > 0, tile->size[row][column]);
}

/* How far the maximum along the gradient lies, on the axis that is nearer to the gradient. */
ER_INLINE float fit_surface(const ErGradientTile *tile, int y, int x)
{
    Vector g = centre_gradient(&tile->x[y][x], &tile->y[y][x]);
    float nw = sample(tile, g, y - 1, x - 1), ne = sample(tile, g, y - 1, x);
    float sw = sample(tile, g, y, x - 1), se = sample(tile, g, y, x);
    float wn = sample(tile, g, y - 1, x - 2), ws = sample(tile, g, y, x - 2);
    float en = sample(tile, g, y - 1, x + 1), es = sample(tile, g, y, x + 1);
    float nnw = sample(tile, g, y - 2, x - 1), nne = sample(tile, g, y - 2, x);
    float ssw = sample(tile, g, y + 1, x - 1), sse = sample(tile, g, y + 1, x);

    /* The least-squares coefficients of x, y, x^2, y^2 and xy. */
    float west = wn + ws, east = en + es, north = nnw + nne, south = ssw + sse, inner = (nw + se) + (ne + sw);
    float cx = ((ne + se + nne + sse) - (nw + sw + nnw + ssw) + 3 * (east - west)) * (1.0f / 22);
    float cy = ((sw + se + ws + es) - (nw + ne + wn + en) + 3 * (south - north)) * (1.0f / 22);
    float cxx = (west + east - inner) / 8, cyy = (north + south - inner) / 8;
    float cxy = ((nw + se) - (ne + sw) + 3 * ((wn + es + nnw + sse) - (ws + en + nne + ssw))) * (1.0f / 19);

    float slope = cx * g.x + cy * g.y, bend = -2 * (cxx * g.x * g.x + cxy * g.x * g.y + cyy * g.y * g.y);
    float major = er_either(fabsf(g.x) >= fabsf(g.y), g.x, g.y);
    bool concave = bend * fabsf(major) > 1e-20f;
    return er_either(concave, slope * (g.x * g.x + g.y * g.y) / er_either(concave, bend * major, 1), NO_MAXIMUM);
}

static void fit_row(const ErGradientTile *tile, int y, float *restrict offsets)
{
    for (int x = RIM - 1, end = RIM + tile->area.width + 1; x < end; x++)
        offsets[x] = fit_surface(tile, y, x);
}

/* Two neighbours may both place a maximum between them. The nearer keeps it, where their estimates cross. */
static void claim_row(const ErGradientTile *tile, int row, float scale, uint16_t *restrict strengths,
                      uint8_t *restrict offsets)
{
    const float *x = tile->x[RIM + row] + RIM, *y = tile->y[RIM + row] + RIM;
    const float *fitted = tile->spare[RIM + row] + RIM;
    for (int i = 0, count = tile->area.width; i < count; i++) {
        Vector g = centre_gradient(x + i, y + i);
        bool upright = fabsf(g.x) >= fabsf(g.y), back = fitted[i] < 0;
        float own = fabsf(fitted[i]);
        float other = er_either(back, er_either(upright, fitted[i - 1], fitted[i - ROW]),
                                -er_either(upright, fitted[i + 1], fitted[i + ROW]));
        bool shared = (other > 0) & (other < NO_MAXIMUM);
        float distance = er_either(shared, own / (own + fabsf(other) + 1e-9f), own);
        bool kept =
            (own < 1) & (er_either(back, distance + 0.001f, distance - 0.001f) < er_either(shared, 0.5f, 0.75f));
        strengths[i] = strength_of(kept, sqrtf(g.x * g.x + g.y * g.y) * scale);
        float direction = er_either(upright, ER_TO_RIGHT, ER_DOWN) + er_if(back, ER_TO_LEFT);
        offsets[i] = (uint8_t)(int32_t)(direction + ER_MIN(distance * 128 + 0.5f, ER_DISTANCE_BITS));
    }
}

static void move_to_corners(ErGradientTile *tile)
{
    for (int row = 0; row < tile->area.height + 2 * RIM - 1; row++) {
        float *x = tile->x[row], *y = tile->y[row], *size = tile->size[row];
        for (int i = 0, end = tile->area.width + 2 * RIM - 1; i < end; i++) {
            Vector sum = centre_gradient(x + i + ROW + 1, y + i + ROW + 1);
            x[i] = sum.x / 4;
            y[i] = sum.y / 4;
            size[i] = sqrtf(x[i] * x[i] + y[i] * y[i]);
        }
    }
}

static void spacek(const void *data, ErGradientTile *tile)
{
    const ErRidges *ridges = data;
    if (ridges->centred)
        move_to_corners(tile);
    for (int y = RIM - 1; y <= RIM + tile->area.height; y++)
        fit_row(tile, y, tile->spare[y]);
    for (int row = 0; row < tile->area.height; row++) {
        size_t at = row_start(ridges, tile, row);
        claim_row(tile, row, ridges->corner_scale, ridges->strengths + at, ridges->offsets + at);
    }
}

static void classify(const uint16_t *restrict strengths, int count, uint16_t low, uint16_t high,
                     uint8_t *restrict marks)
{
    for (int i = 0; i < count; i++)
        marks[i] = (uint8_t)((strengths[i] > low) + (strengths[i] > high));
}

const ErRidgeKernels ER_KERNELS(er_ridge_kernels) = {maxima, canny, spacek, bands, classify};
