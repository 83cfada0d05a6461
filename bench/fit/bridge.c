/* Lets the fitting scripts see the core's own cues, so that they are written once. Pictures are packed RGB bytes. */
#include "contours/context.h"
#include "contours/strengths.h"

#include <stdlib.h>

static ErJob job;
static ErPicture picture;
static ErWorking working;

void open_picture(const uint8_t *pixels, int width, int height, int scale)
{
    ErImage image = {pixels, width, height, 3, ER_U8, (size_t)width * 3};
    job = er_job_start(&(ErControl){.threads = 1});
    free(working.reduced.values);
    if (er_picture_open(&image, &job, &picture) || er_working_open(&picture, scale, &job, 0, &working))
        abort();
}

void working_colours(float *out)
{
    er_working_read(&working, (ErRect){0, 0, working.width, working.height}, out, working.width,
                    working.width * working.height);
}

/* Each level's cues, with two places to spare on every side. */
void context_cues(float *const *out)
{
    ErPlanes levels[ER_CONTEXT_LEVELS];
    if (er_build_pyramid(&working, &job, 0, levels))
        abort();
    for (int i = 0; i < ER_CONTEXT_LEVELS; i++) {
        int width = levels[i].width + 6, height = levels[i].height + 6;
        float *padded = er_allocate((size_t)width * height, ER_PYRAMID_PLANES * sizeof(float));
        er_planes_read(&levels[i], (ErRect){-3, -3, width, height}, padded, width, width * height);
        for (int y = 0; y < height - 2; y++)
            er_context_kernels_baseline.cues(
                padded + (y + 1) * width + 1, width - 2, width, width * height,
                (ErSamples){out[i] + y * (width - 2), ER_CONTEXT_CUES, (width - 2) * (height - 2)});
        free(padded);
        free(levels[i].values);
    }
}

/* The cues, and then the answers: photograph, enlargement and blur. */
void survey_cues(float *out)
{
    ErSurvey survey;
    if (er_survey(&working, &job, &survey))
        abort();
    memcpy(out, survey.cues, sizeof survey.cues);
    memcpy(out + ER_SURVEY_CUES, (float[]){survey.photograph, survey.enlargement, survey.blur}, 3 * sizeof(float));
}

static ErEvidence evidence;
static ErBasins basins;
static ErRegionGraph graph;

/* Treats the open picture as one kind, whatever the survey says. Returns the scale. */
int gather_as(bool photograph)
{
    ErOptions options = {
        .kind = photograph ? ER_PHOTOGRAPH : ER_ARTWORK, .noise = ER_AUTOMATIC, .scale = photograph ? 2 : ER_AUTOMATIC};
    er_evidence_clear(&evidence);
    if (er_gather_evidence(&picture, &options, &job, &evidence))
        abort();
    return evidence.working.scale;
}

/* Makes the graph of a working picture that fits one tile. */
void find_basins(uint16_t *labels)
{
    static void *block;
    ErRect tile = {0, 0, evidence.working.width, evidence.working.height};
    block = block ? block : er_allocate(er_tile_graph_size(), 1);
    graph = er_find_basins(&evidence, tile, &basins, block);
    memcpy(labels, basins.labels, sizeof basins.labels);
}

int arc_count(void)
{
    return graph.arc_count - 1;
}

/* One iteration, with the evidence alone if there is no model. Gives the arcs' sides and cues before it, in batches,
 * and each region's number after it. */
void iterate(const ErArcModel *model, int iteration, int32_t (*sides)[2], float *cues, int32_t *successors)
{
    const ErJudgeKernels *judge = ER_PICK_KERNELS(job.cpu, er_judge_kernels);
    int count = arc_count(), regions = graph.region_count;
    judge->share_support(&graph);
    for (int i = 0; i < count; i += ER_ARC_BATCH)
        judge->describe(&graph, &evidence, 1 + i, ER_MIN(ER_ARC_BATCH, count - i), cues + i * ER_ARC_CUES);
    for (int i = 0; i < count; i++) {
        sides[i][0] = graph.arcs[1 + i].a;
        sides[i][1] = graph.arcs[1 + i].b;
    }
    if (model)
        judge->judge(&graph, &evidence, model, 1, count);
    ErJoining rule = {.odds = er_removal_odds[iteration]};
    bool joined = ER_PICK_KERNELS(job.cpu, er_join_kernels)->join_regions(&graph, rule);
    for (int r = 0; r < regions; r++)
        successors[r] = joined ? graph.successors[r] : r;
}

/* The strength that each pixel shows, by the whole method with the given model. */
void find_strengths(const ErArcModel *model, uint8_t *out)
{
    ErRelaxation relaxation = {&evidence, model, ER_ITERATIONS, .cpu = job.cpu};
    ErStrengths strengths = {0};
    if (er_find_strengths(&relaxation, &job, &strengths))
        abort();
    for (int y = 0; y < strengths.height; y++)
        er_show_strengths(&strengths, job.cpu, 0, y, strengths.width, out + y * strengths.width);
    free(strengths.rows);
}
