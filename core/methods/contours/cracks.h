/* A byte for each crack between two pixels: the network's log-odds, or a line's strength. */
#ifndef ER_CONTOURS_CRACKS_H
#define ER_CONTOURS_CRACKS_H

#include "base/job.h"
#include "base/kernels.h"

/* Each row of cracks to the right of the pixels is followed by the row of cracks below them. */
typedef struct ErCracks {
    int width, height;
    uint8_t *rows;
} ErCracks;

/* The strength of a line that just shows at the highest sensitivity, and at the default. No line has strength 0. */
enum { ER_FAINTEST = 68, ER_SHOWN = 128 };

/* From a strength where a line just shows, its probability takes this many more to reach 1. */
enum { ER_HALF_RAMP = 24 };

static inline uint8_t *er_crack_row(const ErCracks *cracks, int y, bool below)
{
    return cracks->rows + (2 * (size_t)y + below) * cracks->width;
}

/* A point where four pixels meet. The picture's top left is (0, 0). */
typedef struct {
    int x, y;
} ErCorner;

/* The crack between two neighbouring corners, which must not run along the border. */
static inline uint8_t *er_crack_between(const ErCracks *cracks, ErCorner a, ErCorner b)
{
    /* Its lower or right end is the far corner of the pixel that owns it. A branch here could not be foreseen. */
    return er_crack_row(cracks, ER_MAX(a.y, b.y) - 1, a.y == b.y) + ER_MAX(a.x, b.x) - 1;
}

static inline ErRect er_all_cracks(const ErCracks *cracks)
{
    return (ErRect){0, 0, cracks->width, cracks->height};
}

static inline ErRect er_with_margin(ErRect area, int margin)
{
    return (ErRect){area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
}

static inline bool er_has_pixels(ErRect area)
{
    return area.width > 0 && area.height > 0;
}

/* All of them are 0. */
ErStatus er_cracks_new(int width, int height, ErCracks *cracks);
ErStatus er_cracks_copy(const ErCracks *cracks, ErCracks *copy);
/* Has the system find their memory now, on all threads, and not later on one. */
ErStatus er_touch_cracks(const ErCracks *cracks, ErJob *job);

/* The highest of the log-odds on the cracks round a point, which is in shares of the picture's width and height. */
int er_odds_near(const ErCracks *odds, float across, float down);

/* The strength that each pixel of part of a row shows. */
void er_show_cracks(const ErCracks *strengths, ErCpu cpu, int x, int y, int count, uint8_t *out);

typedef struct {
    /* Probabilities that are 0.5 at the strength `middle`. */
    void (*tone)(const uint8_t *strengths, int middle, int count, uint16_t *out);
    void (*show_in_pixels)(const uint8_t *right, const uint8_t *below, const uint8_t *next_right, int count,
                           uint8_t *out);
} ErStrengthKernels;

ER_DECLARE_KERNELS(ErStrengthKernels, er_strength_kernels);

#endif
