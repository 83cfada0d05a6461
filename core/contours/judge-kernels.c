/* The relaxation's update: an arc's new odds, from its own evidence, from the regions on its two sides,
 * and from the probabilities of the arcs that continue it. */
#include "graph.h"

enum { BATCH = ER_ARC_BATCH, SMALL = 0, LARGE = 1 };

static void offer_end(ErArcState *state, float continuation)
{
    state->weak_end = ER_MIN(state->weak_end, continuation);
    state->strong_end = ER_MAX(state->strong_end, continuation);
}

static void share_support(ErRegionGraph *graph)
{
    ErArcState *states = graph->states;
    memset(graph->outlines, 0, graph->region_count * sizeof *graph->outlines);
    states[0] = (ErArcState){0};
    for (int i = 1; i < graph->arc_count; i++) {
        const ErArc *arc = &graph->arcs[i];
        float probability = er_probability_of(er_arc_odds(arc)), length = arc->sums[ER_LENGTH];
        float part[4] = {length, arc->sums[ER_GRADIENT], probability * length, 0};
        states[i] = (ErArcState){probability, 1, 0, 0};
        er_add_four(graph->outlines[arc->a].sums, part);
        er_add_four(graph->outlines[arc->b].sums, part);
    }
    for (int i = 0; i < graph->junction_count; i++) {
        const int32_t *arcs = graph->junctions[i].arcs;
        float p[4];
        for (int k = 0; k < 4; k++)
            p[k] = states[arcs[k]].probability;
        float first_pair = ER_MAX(p[0], p[1]), second_pair = ER_MAX(p[2], p[3]);
        for (int k = 0; k < 4; k++)
            offer_end(&states[arcs[k]], ER_MAX(p[k ^ 1], k < 2 ? second_pair : first_pair));
    }
}

/* A batch of arcs with their sides, a row for each number. The rows come in fours, as the records do. */
enum { REGION_ROWS = sizeof(ErRegion) / sizeof(float) };
typedef struct {
    float arc[ER_ARC_SUMS][BATCH], region[2][REGION_ROWS][BATCH];
    struct {
        float length[BATCH], gradient[BATCH], probability[BATCH], unused[BATCH];
    } outline[2];
    float probability[BATCH], weak_end[BATCH], strong_end[BATCH], unused[BATCH];
    float sign[BATCH];
} Batch;

enum { FOURS = offsetof(Batch, sign) / (4 * sizeof(float[BATCH])) };
typedef float Fours[BATCH][4];

ER_INLINE Fours *copy_fours(Fours *fours, int index, const void *record, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof(float[4]))
        memcpy((*fours++)[index], (const char *)record + done, sizeof(float[4]));
    return fours;
}

/* Turning the records in two steps takes a quarter of the stores. */
static void fill_batch(const ErRegionGraph *graph, int first, int count, Batch *restrict batch)
{
    Fours fours[FOURS];
    int lanes = er_whole_lanes(count);
    for (int i = 0; i < lanes; i++) {
        int at = first + ER_MIN(i, count - 1);
        const ErArc *arc = &graph->arcs[at];
        int a_is_small = graph->regions[arc->a].sums[ER_AREA] < graph->regions[arc->b].sums[ER_AREA];
        int32_t swap = (arc->a ^ arc->b) & -a_is_small, sides[2] = {arc->b ^ swap, arc->a ^ swap};
        Fours *next = copy_fours(fours, i, arc->sums, sizeof arc->sums);
        for (int side = SMALL; side <= LARGE; side++)
            next = copy_fours(next, i, &graph->regions[sides[side]], sizeof(ErRegion));
        for (int side = SMALL; side <= LARGE; side++)
            next = copy_fours(next, i, &graph->outlines[sides[side]], sizeof(ErOutline));
        copy_fours(next, i, &graph->states[at], sizeof(ErArcState));
        batch->sign[i] = (float)(2 * a_is_small - 1);
    }
    float *rows = (float *)batch;
    for (int four = 0; four < FOURS; four++)
        for (int i = 0; i < lanes; i++)
            for (int k = 0; k < 4; k++)
                rows[(4 * four + k) * BATCH + i] = fours[four][i][k];
}

/* Cues of contrast are logarithms of squares in the evidence's units, so their ratios are differences. */
ER_INLINE float log_square(float square)
{
    return er_rough_log2(square + 0.04f);
}

ER_INLINE float square(float value)
{
    return value * value;
}

enum {
    CUE_LENGTH,
    CUE_GRADIENT,
    CUE_UNEVENNESS,
    CUE_STRAIGHTNESS,
    CUE_NEAR_LUMA,
    CUE_NEAR_CHROMA,
    CUE_FAR_LUMA,
    CUE_FAR_CHROMA,
    CUE_REGION_LUMA,
    CUE_REGION_CHROMA,
    CUE_AGREEMENT,
    CUE_AREA,
    CUE_PERIMETER = CUE_AREA + 2,
    CUE_SLOPE = CUE_PERIMETER + 2,
    CUE_SPREAD = CUE_SLOPE + 2,
    CUE_OUTLINE = CUE_SPREAD + 2,
    CUE_OUTLINE_GRADIENT = CUE_OUTLINE + 2,
    CUE_PROBABILITY,
    CUE_WEAK_END,
    CUE_STRONG_END,
    CUE_OF_KIND,
};
_Static_assert(CUE_OF_KIND + 7 == ER_ARC_CUES, "each kind of picture adds seven cues");

typedef float Cues[ER_ARC_CUES][BATCH];

static void describe_arcs(const Batch *restrict batch, float per_unit, int count, float (*restrict cues)[BATCH])
{
    for (int i = 0; i < count; i++) {
        float per_crack = 1 / batch->arc[ER_LENGTH][i], scale = per_crack * per_unit;
        float per_small = per_unit / batch->region[SMALL][ER_AREA][i];
        float per_large = per_unit / batch->region[LARGE][ER_AREA][i];
        float near[ER_COLOURS], far[ER_COLOURS], sides[ER_COLOURS], dot = 0, near_square = 0.1f, sides_square = 0.1f;
        for (int c = 0; c < ER_COLOURS; c++) {
            near[c] = batch->arc[ER_NEAR_STEP + c][i] * scale;
            far[c] = batch->arc[ER_FAR_STEP + c][i] * scale;
            sides[c] = batch->region[LARGE][c][i] * per_large - batch->region[SMALL][c][i] * per_small;
            dot += near[c] * sides[c];
            near_square += square(near[c]);
            sides_square += square(sides[c]);
        }
        float gradient = square(batch->arc[ER_GRADIENT][i] * scale);
        float variance = batch->arc[ER_GRADIENT_SQUARED][i] * scale * per_unit - gradient;
        float chord = square(batch->arc[ER_NORMAL_X][i]) + square(batch->arc[ER_NORMAL_Y][i]);
        cues[CUE_LENGTH][i] = er_rough_log2(batch->arc[ER_LENGTH][i]);
        cues[CUE_GRADIENT][i] = log_square(gradient);
        cues[CUE_UNEVENNESS][i] = sqrtf(ER_MAX(variance, 0) / (gradient + 0.04f));
        cues[CUE_STRAIGHTNESS][i] = chord * square(per_crack);
        cues[CUE_NEAR_LUMA][i] = log_square(square(near[0]));
        cues[CUE_NEAR_CHROMA][i] = log_square(square(near[1]) + square(near[2]));
        cues[CUE_FAR_LUMA][i] = log_square(square(far[0]));
        cues[CUE_FAR_CHROMA][i] = log_square(square(far[1]) + square(far[2]));
        cues[CUE_REGION_LUMA][i] = log_square(square(sides[0]));
        cues[CUE_REGION_CHROMA][i] = log_square(square(sides[1]) + square(sides[2]));
        cues[CUE_AGREEMENT][i] = batch->sign[i] * dot / sqrtf(near_square * sides_square);
    }
}

static void describe_side(const Batch *restrict batch, int side, float per_unit, int count,
                          float (*restrict cues)[BATCH])
{
    for (int i = 0; i < count; i++) {
        float scale = per_unit / batch->region[side][ER_AREA][i];
        float length = batch->arc[ER_LENGTH][i], rest = batch->outline[side].length[i] - length;
        /* One crack of the arc itself stands in where it is the whole outline. */
        float support = batch->outline[side].probability[i] - batch->probability[i] * (length - 1);
        cues[CUE_AREA + side][i] = er_rough_log2(ER_MIN(batch->region[side][ER_AREA][i], 40000));
        cues[CUE_PERIMETER + side][i] = er_rough_log2(ER_MIN(batch->outline[side].length[i], 4000));
        cues[CUE_SLOPE + side][i] = log_square(square(batch->region[side][ER_SLOPE][i] * scale));
        cues[CUE_SPREAD + side][i] = log_square(batch->region[side][ER_SPREAD][i] * scale * per_unit);
        cues[CUE_OUTLINE + side][i] = support / (ER_MAX(rest, 0) + 1);
    }
}

static void describe_continuation(const Batch *restrict batch, float per_unit, int count, float (*restrict cues)[BATCH])
{
    for (int i = 0; i < count; i++) {
        bool has_ends = batch->weak_end[i] <= batch->strong_end[i];
        float own = batch->probability[i], weak = batch->weak_end[i], strong = batch->strong_end[i];
        cues[CUE_OUTLINE_GRADIENT][i] =
            log_square(square(batch->outline[SMALL].gradient[i] * per_unit / batch->outline[SMALL].length[i]));
        cues[CUE_PROBABILITY][i] = own;
        cues[CUE_WEAK_END][i] = has_ends ? weak : own;
        cues[CUE_STRONG_END][i] = has_ends ? strong : own;
    }
}

static void describe_in_photograph(const Batch *restrict batch, int count, float (*restrict cues)[BATCH])
{
    for (int i = 0; i < count; i++) {
        float per_crack = 1 / batch->arc[ER_LENGTH][i], distance = 0;
        float per_small = 1 / batch->region[SMALL][ER_AREA][i], per_large = 1 / batch->region[LARGE][ER_AREA][i];
        for (int k = 0; k < ER_CONTEXT_PLANES; k++) {
            cues[k][i] = batch->arc[ER_ARC_CONTEXT + k][i] * per_crack;
            distance += square(batch->region[SMALL][ER_REGION_CONTEXT + k][i] * per_small -
                               batch->region[LARGE][ER_REGION_CONTEXT + k][i] * per_large);
        }
        cues[4][i] = batch->region[SMALL][ER_REGION_CONTEXT][i] * per_small;
        cues[5][i] = batch->region[LARGE][ER_REGION_CONTEXT][i] * per_large;
        cues[6][i] = log_square(distance);
    }
}

static void describe_in_artwork(const Batch *restrict batch, const ErEvidence *evidence, int count,
                                float (*restrict cues)[BATCH])
{
    float noise = er_rough_log2(evidence->noise), smoothing = evidence->smoothing, blur = evidence->blur;
    float contrast = er_rough_log2(evidence->contrast / evidence->unit), per_unit = 1 / evidence->unit;
    for (int i = 0; i < count; i++) {
        float length = batch->arc[ER_LENGTH][i], far = 0;
        for (int c = 0; c < ER_COLOURS; c++)
            far += square(batch->arc[ER_FAR_STEP + c][i] * per_unit / length);
        cues[0][i] = noise;
        cues[1][i] = smoothing;
        cues[2][i] = blur;
        cues[3][i] = contrast;
        cues[4][i] = fabsf(fabsf(batch->arc[ER_NORMAL_X][i]) - fabsf(batch->arc[ER_NORMAL_Y][i])) / length;
        cues[5][i] = batch->arc[ER_ARC_CONTEXT][i] / length;
        cues[6][i] = log_square(far);
    }
}

static void describe_batch(const Batch *batch, const ErEvidence *evidence, int count, Cues cues)
{
    float per_unit = 1 / evidence->unit;
    describe_arcs(batch, per_unit, count, cues);
    describe_side(batch, SMALL, per_unit, count, cues);
    describe_side(batch, LARGE, per_unit, count, cues);
    describe_continuation(batch, per_unit, count, cues);
    if (evidence->photograph)
        describe_in_photograph(batch, count, cues + CUE_OF_KIND);
    else
        describe_in_artwork(batch, evidence, count, cues + CUE_OF_KIND);
}

static void describe(const ErRegionGraph *graph, const ErEvidence *evidence, int first, int count, float *cues)
{
    Batch batch;
    fill_batch(graph, first, count, &batch);
    describe_batch(&batch, evidence, er_whole_lanes(count), (float(*)[BATCH])cues);
}

/* Artwork's boundaries are all certain. A ceiling by contrast lets a low sensitivity leave out the faint ones. */
static float ceiling(const ErArc *arc)
{
    const float *step = arc->sums + ER_NEAR_STEP, *far = arc->sums + ER_FAR_STEP;
    float near_square = square(step[0]) + square(step[1]) + square(step[2]);
    float far_square = square(far[0]) + square(far[1]) + square(far[2]);
    return 0.5f + 7 * sqrtf(ER_MAX(near_square, far_square)) / arc->sums[ER_LENGTH];
}

static void judge(ErRegionGraph *graph, const ErEvidence *evidence, const ErArcModel *model, int first, int count)
{
    Cues cues;
    float hidden[ER_ARC_HIDDEN][BATCH], deeper[ER_ARC_DEEPER][BATCH], odds[BATCH];
    ErSamples layers[] = {{cues[0], ER_ARC_CUES, BATCH},
                          {hidden[0], ER_ARC_HIDDEN, BATCH},
                          {deeper[0], ER_ARC_DEEPER, BATCH},
                          {odds, 1, BATCH}};
    for (int end = first + count; first < end; first += BATCH) {
        int size = ER_MIN(BATCH, end - first), lanes = er_whole_lanes(size);
        describe(graph, evidence, first, size, cues[0]);
        ER_KERNELS(er_layer_kernels).apply(model->hidden, layers[0], layers[1], lanes, true);
        ER_KERNELS(er_layer_kernels).apply(model->deeper, layers[1], layers[2], lanes, true);
        ER_KERNELS(er_layer_kernels).apply(model->odds, layers[2], layers[3], lanes, false);
        for (int i = 0; i < size; i++) {
            ErArc *arc = &graph->arcs[first + i];
            float highest = evidence->photograph || odds[i] < 0 ? 12 : ceiling(arc);
            arc->sums[ER_ODDS] = ER_CLAMP(odds[i], -12, highest) * arc->sums[ER_LENGTH];
        }
    }
}

const ErJudgeKernels ER_KERNELS(er_judge_kernels) = {share_support, judge, describe};
