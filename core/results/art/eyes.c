/* An eye is a dark, round island with few others near, which lies high on the subject but off its outline. The weights
 * are those of a logistic regression on 185 model-labelled eyes and noses, in photographs from BSDS500's training set
 * and Debian's packages. */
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
    float darkest, lightest, green, purple;
    float subject; /* the share of it that is on that */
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

static float subject_at(const ErMarkSearch *search, ErPoint at)
{
    const ErBytes *subject = &search->focus->subject;
    return (float)level_at(subject, er_times(at, (float)subject->width / (float)search->study->luma.width)) / 255;
}

void er_place_subject(ErMarkSearch *search)
{
    ErPoint sum = {0, 0}, squares = {0, 0};
    float total = 1e-3f;
    for (int y = 0, step = 1 + (int)search->size / 80; y < search->study->luma.height; y += step)
        for (int x = 0; x < search->study->luma.width; x += step) {
            ErPoint at = {(float)x, (float)y};
            float share = subject_at(search, at), weight = share * share;
            sum = er_along(sum, at, weight);
            squares = er_along(squares, (ErPoint){at.x * at.x, at.y * at.y}, weight);
            total += weight;
        }
    ErPoint mean = search->subject_middle = er_times(sum, 1 / total);
    search->subject_spread = (ErPoint){sqrtf(ER_MAX(squares.x / total - mean.x * mean.x, 1)),
                                       sqrtf(ER_MAX(squares.y / total - mean.y * mean.y, 1))};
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
        ring.lightest = ER_MAX(ring.lightest, (float)level_at(tone, at));
        ring.purple += (float)(level_at(&chroma[0], at) + level_at(&chroma[1], at) - 256) / RING_POINTS;
        ring.subject += subject_at(search, at) / RING_POINTS;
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

static float odds_from_look(const ErMarkSearch *search, const ErMark *mark)
{
    const ErStudy *study = search->study;
    float contrast = mark->beyond - mark->tone;
    float glint = ER_MAX((float)level_at(&study->luma, er_glint_of(&study->luma, mark)) - mark->tone, 0);
    float blur = (float)(level_at(&study->blur, mark->middle) - search->focus->medium.sharp) / 32;
    float wide = mark->axes[0].x * mark->axes[0].x,
          tall = mark->axes[0].y * mark->axes[0].y + mark->axes[1].y * mark->axes[1].y;
    return 1.07f * er_logarithm(125 * mark->radius / search->size) + 4.41f * er_darkness_of(mark) -
           4.59f * er_steepness_of(mark) - 0.89f * er_logarithm(1 + mark->company) -
           2.22f * er_logarithm(mark->elongation) - 0.245f * er_logarithm(tall / wide) + 2.52f * er_fill_of(mark) +
           1.56f * ER_MIN((float)mark->deepest / (contrast + 5), 1.5f) +
           1.16f * er_logarithm(1 + 3 * glint / (contrast + 10)) - 0.73f * blur;
}

/* A head is near the middle of a picture, and at the top or an end of its subject. */
static float odds_from_place(const ErMarkSearch *search, ErPoint at)
{
    float across = at.x / (float)search->tone.width - 0.5f, down = at.y / (float)search->tone.height - 0.4f;
    ErPoint way = er_minus(at, search->subject_middle), spread = search->subject_spread;
    return 2.18f * subject_at(search, at) - 12.6f * ER_MIN(across * across / 2 + down * down, 0.22f) +
           0.71f * ER_MIN(fabsf(way.x) / spread.x, 2) - 0.33f * ER_CLAMP(way.y / spread.y, -1.5f, 1.5f);
}

static float odds_from_rings(const ErMarkSearch *search, const ErMark *mark)
{
    Ring rim = ring_round(search, mark, 1, 0), ground = ring_round(search, mark, 1.5f, 1.5f),
         near = ring_round(search, mark, 4, search->size / 100), far = ring_round(search, mark, 1, search->size / 20);
    return 1.33f * rim.line_odds - 0.86f * rim.most_outline_odds +
           1.45f * (ground.darkest - mark->tone) / (mark->beyond + 25) +
           2.56f * er_logarithm((ground.lightest + 20) / (mark->beyond + 20)) - 0.91f * er_logarithm(1 + ground.green) +
           2.18f * ground.subject - 3.51f * near.lined + 0.25f * near.most_outline_odds - 0.038f * near.purple +
           1.65f * far.outline_odds - 8.87f * far.lined +
           0.78f * er_logarithm((far.darkest + 20) / (mark->beyond + 20));
}

float er_odds_of_eye(const ErMarkSearch *search, const ErMark *mark)
{
    /* Only a small mark may be a cat's slit pupil. */
    float most_elongation = mark->radius < search->size / 110 ? 2.2f : 1.7f;
    if (er_darkness_of(mark) < 0.12f || mark->elongation > most_elongation || er_fill_of(mark) < 0.6f)
        return -INFINITY;
    float odds = odds_from_look(search, mark) + odds_from_place(search, mark->middle) - 0.19f;
    /* The rings take long, and hardly ever make up for so little. */
    return odds < 0.5f ? -INFINITY : odds + odds_from_rings(search, mark);
}
