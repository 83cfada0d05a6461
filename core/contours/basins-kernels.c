#include "basins.h"

#include "context.h"
#include "listing.h"

enum { T = ER_TILE, M = ER_MARGIN, COLOUR_ROW = ER_COLOURS * ER_PADDED };

ER_INLINE void smooth_within(int radius, const float *restrict taps, const float *restrict in, int step, int count,
                             float *restrict out)
{
    for (int i = 0; i < count; i++) {
        float sum = taps[0] * in[i];
        for (int k = 1; k <= radius; k++)
            sum += taps[k] * (in[i - k * step] + in[i + k * step]);
        out[i] = sum;
    }
}

/* Smooths along a row, with a step of 1, or across rows. */
static void smooth(const ErEvidence *evidence, const float *in, int step, int count, float *out)
{
    if (evidence->radius == 0)
        memcpy(out, in, count * sizeof *out);
    else if (evidence->radius == 2)
        smooth_within(2, evidence->taps, in, step, count, out);
    else if (evidence->radius == 4)
        smooth_within(4, evidence->taps, in, step, count, out);
    else
        smooth_within(ER_MOST_SMOOTHING_RADIUS, evidence->taps, in, step, count, out);
}

static void interleave(const float *restrict planes, int plane_stride, const float *restrict last, int count,
                       float *restrict out)
{
    for (int i = 0; i < count; i++) {
        for (int c = 0; c < 3; c++)
            out[4 * i + c] = planes[c * plane_stride + i];
        out[4 * i + 3] = last ? last[i] : 1;
    }
}

/* The whole gradient, not only its part across the crack: pixels then drain away from an edge, not along it. */
static void gradients(const float *restrict above, const float *restrict row, const float *restrict under, int count,
                      float *restrict right, float *restrict below)
{
    for (int i = 0; i < count; i++) {
        float at_right = 0, at_below = 0;
        for (int c = 0; c < ER_COLOURS; c++) {
            int x = c * ER_PADDED + i;
            float across = row[x + 1] - row[x];
            float along = ((under[x] - above[x]) + (under[x + 1] - above[x + 1])) * 0.25f;
            at_right += across * across + along * along;
            across = under[x] - row[x];
            along = ((row[x + 1] - row[x - 1]) + (under[x + 1] - under[x - 1])) * 0.25f;
            at_below += across * across + along * along;
        }
        right[i] = sqrtf(at_right);
        below[i] = sqrtf(at_below);
    }
}

static void read_context(const ErEvidence *evidence, ErRect tile, ErBasins *basins)
{
    enum { ROWS = 8 };
    float planes[ROWS][ER_CONTEXT_PLANES][T];
    for (int top = 0; top < tile.height; top += ROWS) {
        ErRect slice = {tile.x, tile.y + top, tile.width, ER_MIN(ROWS, tile.height - top)};
        er_planes_read_doubled(&evidence->context, slice, planes[0][0], ER_CONTEXT_PLANES * T, T);
        for (int y = 0; y < slice.height; y++) {
            interleave(planes[y][0], T, planes[y][3], tile.width, basins->context[top + y][0]);
            memcpy(basins->guide[top + y], planes[y][0], tile.width * sizeof(float));
        }
    }
}

/* The cap keeps a strong edge from tilting the guide across a faint one beside it. */
static void blur_gradient(const ErEvidence *evidence, ErRect tile, ErBasins *basins)
{
    enum { R = ER_GUIDE_RADIUS };
    static const float taps[R + 1] = {0.2f, 0.18f, 0.125f, 0.068f, 0.027f};
    float row[T + 2 * R], cap = 5 * evidence->unit;
    for (int y = -R; y < tile.height + R; y++) {
        int inside = ER_CLAMP(y, 0, tile.height - 1);
        for (int x = 0; x < tile.width; x++)
            row[R + x] = ER_MIN(0.5f * (basins->right[inside][x] + basins->below[inside][x]), cap);
        er_repeat_border(row, R, R + tile.width, tile.width + 2 * R);
        smooth_within(R, taps, row + R, 1, tile.width, basins->unrest[R + y]);
    }
    for (int y = 0; y < tile.height; y++)
        smooth_within(R, taps, basins->unrest[R + y], T, tile.width, basins->guide[y]);
}

static void measure(const ErEvidence *evidence, ErRect tile, ErBasins *basins)
{
    int margin = ER_REACH + evidence->radius, width = tile.width + 2 * margin;
    er_working_read(&evidence->working, (ErRect){tile.x - margin, tile.y - margin, width, tile.height + 2 * margin},
                    &basins->colours[M - margin][0][M - margin], COLOUR_ROW, ER_PADDED);
    for (int c = 0; c < ER_COLOURS; c++) {
        float weight = evidence->weights[c];
        for (int y = M - margin; y < M + tile.height + margin && weight != 1; y++)
            for (int x = M - margin; x < M - margin + width; x++)
                basins->colours[y][c][x] *= weight;
    }
    float rows[3][ER_COLOURS][ER_PADDED], tall[ER_PADDED];
    for (int y = M - ER_REACH; y < M + tile.height + ER_REACH; y++) {
        float(*row)[ER_PADDED] = rows[y % 3];
        for (int c = 0; c < ER_COLOURS; c++) {
            smooth(evidence, &basins->colours[y][c][M - margin], COLOUR_ROW, width, tall);
            smooth(evidence, tall + evidence->radius, 1, tile.width + 2 * ER_REACH, &row[c][M - ER_REACH]);
        }
        interleave(&basins->colours[y][0][M - ER_REACH], ER_PADDED, NULL, tile.width + 2 * ER_REACH,
                   basins->pixels[y][M - ER_REACH]);
        if (y > M && y <= M + tile.height)
            gradients(&rows[(y - 2) % 3][0][M], &rows[(y - 1) % 3][0][M], &row[0][M], tile.width,
                      basins->right[y - M - 1], basins->below[y - M - 1]);
    }
    if (evidence->photograph)
        read_context(evidence, tile, basins);
    else
        blur_gradient(evidence, tile, basins);
}

/* A row of the surface that water runs down, with walls around the tile. */
typedef struct {
    float sideways[T + 1], below[T];
} Relief;

/* Where there is only texture or noise, the guide's smooth slope takes over from the gradient.
 * That leaves far fewer basins, and opens no gap. */
static void blend_with_guide(const ErEvidence *evidence, const float *restrict guide, int step, int count,
                             float *restrict heights)
{
    float most_noise = 1.6f * evidence->unit;
    if (evidence->photograph)
        for (int i = 0; i < count; i++) {
            float odds = 0.5f * (guide[i] + guide[i + step]), trust = ER_CLAMP((odds + 3.2f) * 0.45f, 0, 1);
            heights[i] = odds + 2 * trust * er_rough_log2(1 + heights[i] * 128);
        }
    else
        for (int i = 0; i < count; i++) {
            float unrest = 0.5f * (guide[i] + guide[i + step]), excess = heights[i] - 1.5f * ER_MIN(unrest, most_noise);
            heights[i] = unrest + 2 * ER_MAX(excess, 0);
        }
}

static void shape_row(const ErEvidence *evidence, const ErBasins *basins, int y, int width, int height, Relief *relief)
{
    relief->sideways[0] = relief->sideways[width] = INFINITY;
    memcpy(relief->sideways + 1, basins->right[y], (width - 1) * sizeof(float));
    for (int x = 0; x < width; x++)
        relief->below[x] = y + 1 < height ? basins->below[y][x] : INFINITY;
    blend_with_guide(evidence, basins->guide[y], 1, width - 1, relief->sideways + 1);
    if (y + 1 < height)
        blend_with_guide(evidence, basins->guide[y], T, width, relief->below);
}

/* Each pixel drains across its lowest crack. Ties go left and up, so that the only loops are pairs. */
static void drain_row(const Relief *restrict above, const Relief *restrict row, int first, int count,
                      uint16_t *restrict targets)
{
    for (int i = 0; i < count; i++) {
        float left = row->sideways[i], up = above->below[i], right = row->sideways[i + 1], down = row->below[i];
        int back = up < left ? -T : -1, forth = down < right ? T : 1;
        targets[i] = (uint16_t)(first + i + (ER_MIN(right, down) < ER_MIN(left, up) ? forth : back));
    }
}

static void find_lowest(const float *restrict above, const float *restrict right, const float *restrict below,
                        int count, float *restrict lowest)
{
    for (int i = 0; i < count; i++) {
        float upright = ER_MIN(above[i], below[i]);
        lowest[i] = ER_MIN(upright, right[i]);
    }
    for (int i = 1; i < count; i++)
        lowest[i] = ER_MIN(lowest[i], right[i - 1]);
}

static void drain(const ErEvidence *evidence, int width, int height, ErBasins *basins)
{
    Relief rows[2];
    for (int x = 0; x < width; x++)
        rows[1].below[x] = INFINITY;
    for (int y = 0; y < height; y++) {
        shape_row(evidence, basins, y, width, height, &rows[y % 2]);
        drain_row(&rows[!(y % 2)], &rows[y % 2], y * T, width, basins->labels + y * T);
        find_lowest(basins->below[ER_MAX(y - 1, 0)], basins->right[y], basins->below[y], width, basins->lowest[y]);
    }
    /* The first of a pair that drain into each other is the basin's root. */
    for (int y = 0; y < height; y++) {
        const uint16_t *restrict target = basins->labels + y * T, *restrict under =
                                                                      y + 1 < height ? target + T : target;
        uint16_t *restrict parents = basins->parents + y * T;
        for (int x = 0; x < width - 1; x++) {
            uint16_t at = (uint16_t)(y * T + x), to = target[x];
            bool pair =
                ((to == (uint16_t)(at + 1)) & (target[x + 1] == at)) | ((to == (uint16_t)(at + T)) & (under[x] == at));
            parents[x] = pair ? at : to;
        }
        int last = width - 1, at = y * T + last;
        parents[last] = target[last] == at + T && under[last] == at ? (uint16_t)at : target[last];
    }
    if (width == 1 && height == 1)
        basins->parents[0] = 0;
}

static uint16_t root_of(uint16_t *parents, uint16_t at)
{
    while (parents[at] != parents[parents[at]])
        at = parents[at] = parents[parents[at]];
    return parents[at];
}

static void unite(uint16_t *parents, int one, int other)
{
    if (parents[one] != parents[other]) {
        uint16_t a = root_of(parents, (uint16_t)one), b = root_of(parents, (uint16_t)other);
        parents[one] = parents[other] = parents[ER_MAX(a, b)] = ER_MIN(a, b);
    }
}

/* A flat area is one basin, whichever way its ties drain. */
static void unite_flats(int width, int height, ErBasins *basins)
{
    const float flat = 1e-5f;
    for (int y = 0; y < height; y++) {
        int any = 0;
        for (int x = 0; x < width; x++)
            any |= basins->lowest[y][x] < flat;
        for (int x = 0; any && x < width; x++) {
            if (basins->right[y][x] < flat && x + 1 < width)
                unite(basins->parents, y * T + x, y * T + x + 1);
            if (basins->below[y][x] < flat && y + 1 < height)
                unite(basins->parents, y * T + x, y * T + x + T);
        }
    }
}

static int flood(const ErEvidence *evidence, int width, int height, ErBasins *basins)
{
    uint16_t *parents = basins->parents, *labels = basins->labels;
    drain(evidence, width, height, basins);
    /* A sweep each way shortens nearly every path to one step, without a branch. */
    for (int y = height - 1; y >= 0; y--)
        for (int at = y * T + width - 1; at >= y * T; at--)
            parents[at] = parents[parents[at]];
    for (int y = 0; y < height; y++)
        for (int at = y * T; at < y * T + width; at++)
            parents[at] = parents[parents[parents[at]]];
    unite_flats(width, height, basins);

    int count = 0;
    for (int y = 0; y < height; y++)
        for (int at = y * T; at < y * T + width; at++) {
            labels[at] = (uint16_t)count;
            count += parents[at] == at;
        }
    for (int y = 0; y < height; y++)
        for (int at = y * T; at < y * T + width; at++)
            labels[at] = labels[root_of(parents, (uint16_t)at)];
    return count;
}

ER_INLINE void sum_regions(bool photograph, int width, int height, const ErBasins *basins, ErRegion *regions)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float *sums = regions[basins->labels[y * T + x]].sums;
            er_add_four(sums, basins->pixels[M + y][M + x]);
            if (photograph)
                er_add_four(sums + ER_REGION_CONTEXT, basins->context[y][x]);
            sums[ER_SLOPE] += basins->lowest[y][x];
        }
}

ER_INLINE void crack_sums(bool photograph, const ErBasins *basins, int x, int y, bool below, float *restrict sums)
{
    static const float normal[2][4] = {{0, 0, 0, 0}, {0, 0, 0, 1}};
    const float *pixel = basins->pixels[M + y][M + x];
    int step = below ? 4 * ER_PADDED : 4;
    float gradient = below ? basins->below[y][x] : basins->right[y][x];
    float on_seam = (float)(((below ? y : x) & 7) == 7);
#pragma omp simd
    for (int k = 0; k < 4; k++) {
        sums[ER_NEAR_STEP + k] = pixel[step + k] - pixel[k] + normal[!below][k];
        sums[ER_FAR_STEP + k] = pixel[ER_REACH * step + k] - pixel[(1 - ER_REACH) * step + k] + normal[below][k];
        sums[ER_ARC_CONTEXT + k] = photograph ? basins->context[y][x][k] : on_seam;
    }
    sums[ER_LENGTH] = 1;
    sums[ER_GRADIENT] = gradient;
    sums[ER_GRADIENT_SQUARED] = gradient * gradient;
    sums[ER_ODDS] = 0;
}

static void crack(const ErEvidence *evidence, const ErBasins *basins, int x, int y, bool below, float *sums)
{
    crack_sums(evidence->photograph, basins, x, y, below, sums);
    sums[ER_ODDS] = er_evidence_odds(evidence, sums);
}

/* Adds a row's cracks of one direction to their arcs, and notes the arc of each. */
ER_INLINE void add_cracks(bool photograph, const ErBasins *basins, int y, int count, bool below, ErGraph *graph,
                          int32_t *arcs)
{
    const uint16_t *labels = basins->labels + y * T, *others = labels + (below ? T : 1);
    uint8_t differs[ER_LISTED], places[ER_LISTED];
    for (int x = 0; x < count; x++)
        differs[x] = labels[x] != others[x];
    int found = er_list_set(differs, count, places);
    memset(arcs, 0, T * sizeof *arcs);
    float sums[T][ER_ARC_SUMS];
    ErArcPart parts[T];
    for (int i = 0; i < found; i++) {
        crack_sums(photograph, basins, places[i], y, below, sums[i]);
        parts[i] = (ErArcPart){labels[places[i]], others[places[i]], sums[i], 0};
    }
    ER_KERNELS(er_join_kernels).add_to_arcs(graph, parts, found);
    for (int i = 0; i < found; i++)
        arcs[places[i]] = parts[i].arc;
}

static void add_junctions(const int32_t *restrict up, const int32_t *restrict down, const int32_t *restrict level,
                          int count, ErGraph *graph)
{
    uint8_t meets[ER_LISTED], places[ER_LISTED];
    for (int x = 0; x < count; x++)
        meets[x] = (up[x] != 0) + (down[x] != 0) + (level[x] != 0) + (level[x + 1] != 0) > 2;
    int found = er_list_set(meets, count, places);
    for (int i = 0; i < found; i++) {
        int x = places[i];
        graph->junctions[graph->junction_count++] = (ErJunction){{up[x], down[x], level[x], level[x + 1]}};
    }
}

ER_INLINE void connect_as(bool photograph, int width, int height, const ErBasins *basins, ErGraph *graph)
{
    int32_t upright[2][T], level[T];
    sum_regions(photograph, width, height, basins, graph->regions);
    for (int y = 0; y < height; y++) {
        add_cracks(photograph, basins, y, width - 1, false, graph, upright[y % 2]);
        if (y > 0) {
            add_cracks(photograph, basins, y - 1, width, true, graph, level);
            add_junctions(upright[(y - 1) % 2], upright[y % 2], level, width - 1, graph);
        }
    }
}

static void connect(const ErEvidence *evidence, int width, int height, const ErBasins *basins, ErGraph *graph)
{
    memset(graph->regions, 0, graph->region_count * sizeof *graph->regions);
    er_graph_clear_arcs(graph, 3 * graph->region_count);
    graph->junction_count = 0;
    if (evidence->photograph)
        connect_as(true, width, height, basins, graph);
    else
        connect_as(false, width, height, basins, graph);
    /* Equal areas would be ranked by their places, which change when the picture is turned. */
    for (int r = 0; r < graph->region_count; r++) {
        float *sums = graph->regions[r].sums;
        sums[ER_AREA] += sums[ER_SLOPE] / sums[ER_AREA] / 64;
    }
    for (int i = 1; i < graph->arc_count; i++) {
        float *sums = graph->arcs[i].sums;
        sums[ER_ODDS] = er_evidence_odds(evidence, sums) * sums[ER_LENGTH];
    }
}

const ErBasinKernels ER_KERNELS(er_basin_kernels) = {measure, flood, connect, crack};
