/* Hanson, Riseman and Glazer, "Edge Relaxation and Boundary Continuity", 1980. */
#ifndef ER_CRACK_H
#define ER_CRACK_H

#include "methods/papers/base/relaxation.h"

/* In the order of the choices of `rule`. */
typedef enum { ER_FORMULATION_B, ER_FORMULATION_A, ER_BASIC_RULE, ER_PRAGERS_RULE } ErCrackFormula;

/* The classes of a crack's context, by the other edges at its two ends: none, one, or more. */
enum { ER_V00, ER_V01, ER_V02, ER_V11, ER_V12, ER_V22, ER_CONTEXTS };

enum { ER_FULL_SUPPORT = 1 << 14, ER_PRAGERS_STEP = ER_CERTAIN / 8 };

/* Equation 6 as a polynomial in the chances of none and of one at each end, of ER_FULL_SUPPORT. */
typedef struct {
    int16_t constant, none, one, none_none, none_one, one_one;
} ErCrackForm;

typedef struct {
    ErCrackFormula formula;
    ErCrackForm form, form_if_absent; /* only Formulation A has the second */
    ErLevel suppressed;               /* 1 - C */
    float width_support, region_support;
    ErLevel faintest; /* in Prager's rule, an edge no stronger than this supports nothing */
} ErCrackRule;

/* A run of more cracks than this is shading, and is not collected into a boundary. */
enum { ER_LONGEST_RUN = 32 };

/* Contrast is found for the cracks below a strip's pixels; those to the right come from a transposed strip. */
enum {
    ER_STRIP_LANES = 32, /* its width is a multiple of this */
    ER_STRIP_WIDTH = 128,
    ER_STRIP_HEIGHT = 256,
    ER_STRIP_RIM = ER_LONGEST_RUN + 1, /* rows above and below */
    ER_STRIP_MARGIN = 16,              /* columns to each side: more than half of the widest window */
    ER_STRIP_ROWS = ER_STRIP_HEIGHT + 2 * ER_STRIP_RIM,
    ER_STRIP_COLUMNS = ER_STRIP_WIDTH + 2 * ER_STRIP_MARGIN
};

/* The runs of same-sign cracks that pass through one row of cracks. */
typedef struct {
    float length[ER_STRIP_LANES], sum[ER_STRIP_LANES], largest[ER_STRIP_LANES];
    float moment[ER_STRIP_LANES]; /* of the contrasts, about the row's own crack */
} ErRuns;

typedef struct {
    float luma[ER_STRIP_ROWS][ER_STRIP_COLUMNS];
    ErCode codes[ER_STRIP_HEIGHT][ER_STRIP_WIDTH];
    uint8_t traits[ER_TRAITS][ER_STRIP_HEIGHT][ER_STRIP_WIDTH];
    float low[ER_STRIP_ROWS][ER_STRIP_WIDTH], high[ER_STRIP_ROWS][ER_STRIP_WIDTH];
    ErRuns partial_runs[ER_STRIP_ROWS];
} ErStrip;

typedef struct {
    int radius;       /* of the window */
    float scale;      /* K */
    float least;      /* the least contrast that is certain */
    float sharpening; /* see er_sharpening() */
    bool collect, traits;
} ErContrastRule;

typedef struct {
    void (*find)(const ErContrastRule *rule, int width, int height, ErStrip *strip);
} ErContrastKernels;

typedef struct {
    ErStep step; /* by an ErCrackRule */
} ErCrackKernels;

ER_DECLARE_KERNELS(ErContrastKernels, er_contrast_kernels);
ER_DECLARE_KERNELS(ErCrackKernels, er_crack_kernels);

ErStatus er_gather_cracks(const ErStages *stages, ErJob *job, void **evidence);

#endif
