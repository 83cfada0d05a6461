/* From a tile's basins to their graph. */
#include "basins.h"

#include "listing.h"

enum { T = ER_TILE, M = ER_MARGIN };

/* Adds pixels of one region. */
ER_INLINE void sum_run(bool photograph, const ErBasins *restrict basins, int first, int count, int y,
                       ErRegion *restrict regions)
{
    float *sums = regions[basins->labels[y * T + first]].sums, colour[4], slope = sums[ER_SLOPE];
    memcpy(colour, sums, sizeof colour);
    for (int x = first; x < first + count; x++) {
        er_add_four(colour, basins->pixels[M + y][M + x]);
        if (photograph)
            er_add_four(sums + ER_REGION_CONTEXT, basins->context[y][x]);
        slope += basins->lowest[y][x];
    }
    memcpy(sums, colour, sizeof colour);
    sums[ER_SLOPE] = slope;
}

/* In the wide regions of artwork, each sum would wait for the last to pass through memory. */
ER_INLINE void sum_regions(bool photograph, int width, int height, const ErBasins *basins, ErRegion *regions)
{
    enum { RUN = 32 };
    for (int y = 0; y < height; y++)
        for (int first = 0; first < width; first += RUN) {
            const uint16_t *labels = basins->labels + y * T + first;
            if (!photograph && first + RUN <= width && memcmp(labels, labels + 1, (RUN - 1) * sizeof *labels) == 0)
                sum_run(photograph, basins, first, RUN, y, regions);
            else
                for (int x = first; x < ER_MIN(first + RUN, width); x++)
                    sum_run(photograph, basins, x, 1, y, regions);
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
ER_INLINE void add_cracks(bool photograph, const ErBasins *basins, int y, int count, bool below, ErRegionGraph *graph,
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
                          int count, ErRegionGraph *graph)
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

ER_INLINE void connect_as(bool photograph, int width, int height, const ErBasins *basins, ErRegionGraph *graph)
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

static void connect(const ErEvidence *evidence, int width, int height, const ErBasins *basins, ErRegionGraph *graph)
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

const ErConnectKernels ER_KERNELS(er_connect_kernels) = {connect, crack};
