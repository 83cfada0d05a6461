#include "medium.h"

#include "base/arithmetic.h"
#include "islands.h"
#include "methods/contours/evidence.h"

#include <stdlib.h>

/* Of the lines, down to faint ones. A frame round a photograph does not count. */
static float printed_share(const ErCracks *lines, const ErCracks *print)
{
    uint32_t all = 0, printed = 0;
    int margin = ER_MIN(lines->width, lines->height) / 20;
    for (int y = margin; y < lines->height - margin; y++) {
        const uint8_t *right = er_crack_row(lines, y, false), *below = er_crack_row(lines, y, true);
        const uint8_t *near = er_crack_row(print, y, false);
        for (int x = margin; x < lines->width - margin; x++) {
            bool line = ER_MAX(right[x], below[x]) > ER_EVEN_ODDS - 16;
            all += line;
            printed += line & (near[x] > ER_EVEN_ODDS);
        }
    }
    return (float)printed / ((float)all + 1);
}

/* Of the softened plane, over two pixels. The point must lie two pixels inside it. */
static int slope_at(const ErBytes *plane, int x, int y)
{
    const uint8_t *own = plane->levels + (size_t)y * plane->width + x;
    int across = 0, down = 0;
    for (ptrdiff_t side = -1, row = plane->width; side <= 1; side++) {
        const uint8_t *in_row = own + side * row, *in_column = own + side;
        int weight = side ? 1 : 2;
        across += weight * (in_row[2] + 2 * in_row[1] - 2 * in_row[-1] - in_row[-2]);
        down += weight * (in_column[2 * row] + 2 * in_column[row] - 2 * in_column[-row] - in_column[-2 * row]);
    }
    return (ER_MAX(abs(across), abs(down)) + 8) / 16;
}

static bool is_near_line(const ErCracks *lines, int x, int y)
{
    int reach = 2 + ER_MAX(lines->width, lines->height) / 400, left = ER_MAX(x - reach, 0), most = 0;
    for (int row = ER_MAX(y - reach, 0); row < ER_MIN(y + reach + 1, lines->height); row++) {
        const uint8_t *right = er_crack_row(lines, row, false), *below = er_crack_row(lines, row, true);
        for (int column = left; column < ER_MIN(x + reach + 1, lines->width); column++)
            most = ER_MAX(most, ER_MAX(right[column], below[column]));
    }
    return most > ER_EVEN_ODDS - 8;
}

/* Of the slopes that stand out from the grain, the share that lies on no line: texture and shading. */
static float shaded_share(const ErBytes *luma, const ErCracks *lines)
{
    enum { SAMPLES = 10000 };
    int step = 1 + (int)sqrtf((float)luma->width * (float)luma->height / SAMPLES), total = 0;
    int counts[256] = {0}, unlined[256] = {0};
    /* The columns shift from row to row, so that no ruled line is always hit or always missed. */
    for (int x = 2, y = 2; y < luma->height - 2; y += 1 + step / 4, x = 2 + 7 * y % (4 * step))
        for (; x < luma->width - 2; x += 4 * step, total++) {
            int slope = slope_at(luma, x, y);
            counts[slope]++;
            unlined[slope] +=
                slope >= 6 && !is_near_line(lines, x * lines->width / luma->width, y * lines->height / luma->height);
        }
    int grain = 0, sloping = 0, shaded = 0;
    for (int sum = counts[0]; 2 * sum < total; sum += counts[grain])
        grain++;
    for (int slope = 6 + 2 * grain; slope < 256; slope++)
        sloping += counts[slope], shaded += unlined[slope];
    return ((float)shaded + 1) / ((float)sloping + 1);
}

/* A quarter of the surest lines are sharper, unless a few are far sharper: those are then the subject's. */
static int sharp_blur(const ErBytes *blur, const ErCracks *lines)
{
    int counts[256] = {0}, total = 0, sharp = 0;
    for (int y = 0; y < blur->height; y += 2)
        for (int x = y / 2 % 3; x < blur->width; x += 3) {
            bool sure = er_odds_in(lines, blur, (ErPoint){(float)x + 0.5f, (float)y + 0.5f}) > ER_EVEN_ODDS - 10;
            counts[er_byte_at(blur, x, y)] += sure;
            total += sure;
        }
    int sharpest = 0;
    for (int sum = counts[0]; 4 * sum < total; sum += counts[sharp]) {
        sharpest = 30 * sum < total ? sharp : sharpest;
        sharp++;
    }
    return ER_MIN(sharp, sharpest + 24);
}

ErMedium er_medium_of(const ErDetector *detector, const ErStudy *study)
{
    if (!detector->method->line_odds)
        return (ErMedium){0};
    ErStages stages = er_stages_of(detector);
    const ErCracks *lines = detector->method->line_odds(&stages), *print = detector->method->print_odds(&stages);
    float odds = 2.2f * printed_share(lines, print) - er_logarithm(shaded_share(&study->luma, lines)) - 2.9f;
    return (ErMedium){odds, sharp_blur(&study->blur, lines)};
}
