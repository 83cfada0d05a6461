/* An eye is a dark, round island with few others near, which lies inside a thing but off its outline. The weights
 * are those of a logistic regression on model-labelled eyes and noses, in 114 photographs of animals from BSDS500's
 * training set, GCompris and Tux Paint. */
#include "base/arithmetic.h"
#include "marks.h"
#include "methods/contours/evidence.h"

enum { RING_POINTS = 16 };

/* The network is far surer of a blank ground than of any in a photograph. */
static const float LEAST_ODDS = -5;

/* What lies along an ellipse round a mark. */
typedef struct {
    float line_odds, outline_odds, most_outline_odds;
    float lined; /* the share of it that is on a line */
    float darkest, green;
} Ring;

static ErPoint heading_of(int point)
{
    static const float cosines[RING_POINTS] = {1,  0.924f,  0.707f,  0.383f,  0, -0.383f, -0.707f, -0.924f,
                                               -1, -0.924f, -0.707f, -0.383f, 0, 0.383f,  0.707f,  0.924f};
    return (ErPoint){cosines[point], cosines[(point + 3 * RING_POINTS / 4) % RING_POINTS]};
}

static int level_at(const ErBytes *plane, ErPoint at)
{
    return er_byte_at(plane, (int)at.x, (int)at.y);
}

static Ring ring_round(const ErMarkSearch *search, const ErMark *mark, float scale, float margin)
{
    const ErBytes *tone = &search->tone, *chroma = search->study->chroma;
    Ring ring = {.most_outline_odds = LEAST_ODDS, .darkest = INFINITY};
    for (int point = 0; point < RING_POINTS; point++) {
        ErPoint heading = heading_of(point),
                at = er_along(er_on_ellipse(mark, er_times(heading, scale)), heading, margin);
        float line = (float)(er_odds_in(search->lines, tone, at) - ER_EVEN_ODDS) / 16;
        float outline = (float)(er_odds_in(search->outlines, tone, at) - ER_EVEN_ODDS) / 16;
        float green = 0.19f * (float)(128 - level_at(&chroma[0], at)) + 0.51f * (float)(128 - level_at(&chroma[1], at));
        ring.line_odds += line / RING_POINTS;
        ring.lined += ER_CLAMP(0.9f + line / 4, 0, 1) / RING_POINTS;
        ring.outline_odds += outline / RING_POINTS;
        ring.most_outline_odds = ER_MAX(ring.most_outline_odds, outline);
        ring.darkest = ER_MIN(ring.darkest, (float)level_at(tone, at));
        ring.green += ER_MAX(green, 0) / RING_POINTS;
    }
    ring.outline_odds = ER_MAX(ring.outline_odds, LEAST_ODDS);
    return ring;
}

ErPoint er_glint_of(const ErBytes *luma, const ErMark *mark)
{
    ErPoint glint = mark->middle;
    for (int point = 0; point < RING_POINTS; point++)
        for (int ring = 1 + point % 2; ring <= 2; ring++) {
            ErPoint at = er_on_ellipse(mark, er_times(heading_of(point), 0.3f * (float)ring));
            glint = level_at(luma, at) > level_at(luma, glint) ? at : glint;
        }
    return glint;
}

float er_odds_of_eye(const ErMarkSearch *search, const ErMark *mark)
{
    const ErStudy *study = search->study;
    float contrast = mark->beyond - mark->tone, fill = mark->island->area / (3.14f * mark->radius * mark->radius);
    if (er_darkness_of(mark) < 0.12f || mark->elongation > 3 || fill < 0.6f)
        return -INFINITY;
    float glint = ER_MAX((float)level_at(&study->luma, er_glint_of(&study->luma, mark)) - mark->tone, 0);
    float across = mark->middle.x / (float)study->luma.width - 0.5f,
          down = mark->middle.y / (float)study->luma.height - 0.4f;
    float blur = (float)(level_at(&study->blur, mark->middle) - search->sharp) / 32;
    float odds = 1.11f + 0.92f * er_logarithm(125 * mark->radius / search->size) + 4.46f * er_darkness_of(mark) -
                 6.97f * er_steepness_of(mark) - 1.04f * er_logarithm(1 + mark->company) -
                 2.23f * er_logarithm(mark->elongation) + 1.11f * ER_MIN((float)mark->deepest / (contrast + 5), 1.5f) +
                 1.45f * er_logarithm(1 + 3 * glint / (contrast + 10)) - 0.80f * blur -
                 10.0f * ER_MIN(across * across / 2 + down * down, 0.22f) + 4.14f * fill;
    /* The rings take long, and hardly ever make up for so little. */
    if (odds < 2)
        return -INFINITY;
    Ring rim = ring_round(search, mark, 1, 0), ground = ring_round(search, mark, 1.5f, 1.5f),
         near = ring_round(search, mark, 4, search->size / 100), far = ring_round(search, mark, 1, search->size / 20);
    return odds + 1.11f * rim.line_odds - 0.77f * rim.most_outline_odds +
           0.83f * (ground.darkest - mark->tone) / (mark->beyond + 25) - 1.00f * er_logarithm(1 + ground.green) -
           2.60f * near.lined + 0.31f * near.most_outline_odds + 1.01f * far.outline_odds - 4.92f * far.lined;
}
