#include "ridges.h"

#include <stdlib.h>
#include <string.h>

static const ErRidgeKernels *kernels(const ErJob *job)
{
    return ER_PICK_KERNELS(job->cpu, er_ridge_kernels);
}

static ErStatus gather(const ErStages *stages, ErStencil own, ErUseGradient keep, ErJob *job, void **evidence)
{
    const ErPicture *picture = stages->picture;
    ErRidges *ridges = *evidence = er_allocate(1, sizeof *ridges);
    if (!ridges)
        return ER_NO_MEMORY;
    ErCalibration calibration = er_calibrate(picture, stages->options);
    er_note_calibration(stages, &calibration);
    ErStencil stencil = er_chosen_stencil(stages, own);
    bool between_pixels = keep == kernels(job)->spacek;
    ErGradientFilter filter = er_gradient_filter(stencil, calibration.smoothing);
    ErGradientFilter strength = between_pixels ? er_corner_sum_filter(stencil, calibration.smoothing) : filter;
    size_t pixels = (size_t)picture->width * picture->height;
    *ridges = (ErRidges){.width = picture->width,
                         .height = picture->height,
                         .strengths = er_allocate(pixels, sizeof *ridges->strengths),
                         .offsets = between_pixels ? er_allocate(pixels, 1) : NULL,
                         .noise = calibration.noise * strength.deviation,
                         .centred = er_is_centred(stencil),
                         .corner_scale = filter.step / strength.step,
                         .faintest = calibration.faintest};
    if (!ridges->strengths || (between_pixels && !ridges->offsets))
        return ER_NO_MEMORY;
    return er_scan_gradient(picture, &filter, job, keep, ridges);
}

static void free_ridges(void *evidence)
{
    ErRidges *ridges = evidence;
    free(ridges->strengths);
    free(ridges->offsets);
    free(ridges);
}

static ErStatus gather_maxima(const ErStages *stages, ErJob *job, void **evidence)
{
    return gather(stages, ER_SOBEL, kernels(job)->maxima, job, evidence);
}

static ErStatus gather_canny(const ErStages *stages, ErJob *job, void **evidence)
{
    return gather(stages, ER_SOBEL, kernels(job)->canny, job, evidence);
}

static ErStatus gather_spacek(const ErStages *stages, ErJob *job, void **evidence)
{
    return gather(stages, ER_CORNER_DIFFERENCES, kernels(job)->spacek, job, evidence);
}

static ErStatus gather_bands(const ErStages *stages, ErJob *job, void **evidence)
{
    return gather(stages, ER_SOBEL, kernels(job)->bands, job, evidence);
}

/* Even a threshold of zero must not pass rounding errors. */
static uint16_t as_strength(float contrast)
{
    return (uint16_t)ER_CLAMP(contrast * ER_FULL_STRENGTH, 1, UINT16_MAX);
}

static ErStatus label(const ErStages *stages, bool hysteresis, ErJob *job, double share, void **edges)
{
    /* Noise alone passes n deviations at exp(-n^2 / 2) of the pixels. A lone threshold must also keep lines whole. */
    const float deviations = hysteresis ? 5.0f : 4.2f;
    const ErRidges *ridges = stages->evidence;
    float high = er_threshold(stages, ER_MAX(deviations * ridges->noise, ridges->faintest));
    float low = hysteresis ? high * (float)stages->options->weak_share : high;
    *edges = er_allocate((size_t)ridges->width * ridges->height, 1);
    return *edges ? er_link(ridges, as_strength(low), as_strength(high), job, share, *edges) : ER_NO_MEMORY;
}

static ErStatus label_by_threshold(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    (void)history;
    return label(stages, false, job, 1, edges);
}

static ErStatus label_by_choice(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    (void)history;
    return label(stages, stages->options->hysteresis, job, 1, edges);
}

static ErStatus label_and_thin(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    (void)history;
    ErStatus status = label(stages, false, job, 0.1, edges);
    return status == ER_OK ? er_thin_marks(stages->picture->width, stages->picture->height, job, 0.9, *edges) : status;
}

static void read_marks(const ErStages *stages, int x, int y, int count, uint16_t *restrict out)
{
    const uint8_t *marks = (const uint8_t *)stages->edges + (size_t)y * stages->picture->width + x;
    for (int i = 0; i < count; i++)
        out[i] = marks[i] == ER_EDGE ? 65535 : 0;
}

/* What the edge pixels from `at` on give to their neighbour in one direction, or without one keep for themselves. */
ER_INLINE void add_shares(const ErStages *stages, size_t at, int count, int direction, uint16_t *restrict out)
{
    const uint8_t *marks = (const uint8_t *)stages->edges + at;
    const uint8_t *offsets = ((const ErRidges *)stages->evidence)->offsets + at;
    for (int i = 0; i < count; i++) {
        uint16_t given = (uint16_t)((offsets[i] & ER_DISTANCE_BITS) * (65536 / 128));
        bool counts = (marks[i] == ER_EDGE) & ((direction < 0) | ((offsets[i] & ~ER_DISTANCE_BITS) == direction));
        uint16_t share = (uint16_t)((direction < 0 ? 65535 - given : given) & -counts);
        out[i] = ER_MAX(out[i], share);
    }
}

/* A maximum between two pixels is shared by them as in anti-aliasing, and only the nearer reaches one half. */
static void read_shares(const ErStages *stages, int x, int y, int count, uint16_t *out)
{
    int width = stages->picture->width, first = x == 0, last = x + count == width;
    size_t at = (size_t)y * width + x;
    memset(out, 0, count * sizeof *out);
    add_shares(stages, at, count, -1, out);
    add_shares(stages, at + first - 1, count - first, ER_TO_RIGHT, out + first);
    add_shares(stages, at + 1, count - last, ER_TO_LEFT, out);
    if (y > 0)
        add_shares(stages, at - width, count, ER_DOWN, out);
    if (y + 1 < stages->picture->height)
        add_shares(stages, at + width, count, ER_UP, out);
}

#define COMPARATOR(name, label, description) \
    .info = {.choice = {name, label, description}, .from_papers = true}, .sensitivity_stage = ER_STAGE_RELAXATION, \
    .bytes_per_pixel = 10, .free_evidence = free_ridges, .free_edges = free

const ErMethod er_canny_method = {
    COMPARATOR("canny", N_("Canny"), N_("The classic: strong edges, and the weak ones that join them")),
    .gather = gather_canny, .relax = label_by_choice, .read_pixels = read_marks};

const ErMethod er_maxima_method = {
    COMPARATOR("maxima", N_("Steepest points"), N_("The crest of each edge that is strong enough, with no linking")),
    .gather = gather_maxima, .relax = label_by_threshold, .read_pixels = read_marks};

const ErMethod er_spacek_method = {
    COMPARATOR("spacek", N_("Surface fit (Spacek)"), N_("Places each edge between the pixels, for smooth lines")),
    .gather = gather_spacek, .relax = label_by_choice, .read_pixels = read_shares};

const ErMethod er_skeleton_method = {
    COMPARATOR("skeleton", N_("Skeleton (Hilditch)"), N_("Thins the bands of strong contrast to their middle lines")),
    .gather = gather_bands, .relax = label_and_thin, .read_pixels = read_marks};
