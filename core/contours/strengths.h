/* The edges of `contours`: a strength for each crack. Those at or above any one value are closed boundaries. */
#ifndef ER_CONTOURS_STRENGTHS_H
#define ER_CONTOURS_STRENGTHS_H

#include "relax.h"

/* Each row of cracks to the right of the pixels is followed by the row of cracks below them. */
typedef struct {
    int width, height;
    uint8_t *rows;
} ErStrengths;

static inline uint8_t *er_strength_row(const ErStrengths *strengths, int y, bool below)
{
    return strengths->rows + (2 * (size_t)y + below) * strengths->width;
}

/* Runs the relaxation. The caller frees the rows, on failure too. */
ErStatus er_find_strengths(const ErRelaxation *relaxation, ErJob *job, ErStrengths *strengths);
/* The strength that each pixel of part of a row shows. */
void er_show_strengths(const ErStrengths *strengths, ErCpu cpu, int x, int y, int count, uint8_t *out);

/* Draws the working picture's boundaries again as smooth curves, at the picture's own size. */
ErStatus er_redraw_strengths(const ErEvidence *evidence, const ErStrengths *coarse, ErJob *job, double share,
                             ErStrengths *fine);
/* Whether that would change anything. */
bool er_needs_redrawing(const ErEvidence *evidence);

typedef struct {
    /* Probabilities that are 0.5 at the strength `middle`. */
    void (*tone)(const uint8_t *strengths, int middle, int count, uint16_t *out);
    void (*show_in_pixels)(const uint8_t *right, const uint8_t *below, const uint8_t *next_right, int count,
                           uint8_t *out);
    /* Lowers each crack to the best that continues it at its worse end. They start at a corner, rows `stride` apart. */
    void (*trim)(const uint8_t *down, const uint8_t *along, int count, int stride, uint8_t *new_down,
                 uint8_t *new_along);
} ErStrengthKernels;

ER_DECLARE_KERNELS(ErStrengthKernels, er_strength_kernels);

#endif
