/* From evidence to lines, on evidence that is drawn here, and so owes nothing to the network. */
#include "check.h"
#include "methods/contours/candidates.h"
#include "methods/contours/tracing.h"
#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 96, GROUND = 30, FAINT = 80, FAIR = 116, FIRM = 150 };

static uint8_t rows[2 * SIDE * SIDE];
static const ErEvidence evidence = {.overview = {SIDE, SIDE, rows}};

/* A straight ridge between two corners. */
static void add_ridge(double x0, double y0, double x1, double y1, int peak)
{
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        int below = i / SIDE % 2, row = i / SIDE / 2;
        double x = i % SIDE + 1 - 0.5 * below - x0, y = row + 0.5 + 0.5 * below - y0, dx = x1 - x0, dy = y1 - y0;
        double along = fmin(fmax((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0), 1);
        double distance = hypot(x - along * dx, y - along * dy);
        rows[i] = (uint8_t)fmax(rows[i], peak - 25 * distance * distance);
    }
}

/* A box whose top has a faint stretch. */
static void draw_box(int gap, int peak)
{
    memset(rows, GROUND, sizeof rows);
    add_ridge(20, 20, 30, 20, FIRM);
    add_ridge(30, 20, 30 + gap, 20, peak);
    add_ridge(30 + gap, 20, 70, 20, FIRM);
    add_ridge(70, 20, 70, 60, FIRM);
    add_ridge(70, 60, 20, 60, FIRM);
    add_ridge(20, 60, 20, 20, FIRM);
}

static Canvas traced(ErKind kind, int iterations, ErHistory *history)
{
    ErOptions options = {.kind = (int)kind, .iterations = iterations, .min_region = ER_AUTOMATIC};
    ErJob job = er_job_start(NULL);
    ErCracks strengths;
    Canvas edges = canvas_new(SIDE, SIDE, 1, 0);
    ErImage blank = canvas_image(&edges);
    ErPicture picture;
    REQUIRE(er_picture_open(&blank, &job, &picture) == ER_OK);
    REQUIRE(er_trace_contours(&picture, &options, &evidence, &job, history, &strengths) == ER_OK);
    for (int y = 0; y < SIDE; y++)
        er_show_cracks(&strengths, job.cpu, 0, y, SIDE, canvas_at(&edges, 0, y));
    free(strengths.rows);
    return edges;
}

static void check_traced(ErKind kind, int iterations, int fills, int least_pixels, int most_pixels)
{
    Canvas edges = traced(kind, iterations, NULL);
    CHECK_WITHIN(count_fills(&edges), fills, fills);
    CHECK_WITHIN(count_edge_pixels(&edges), least_pixels, most_pixels);
    canvas_free(&edges);
}

static void a_faint_gap_closes_and_an_empty_one_stays(void)
{
    draw_box(9, FAINT);
    check_traced(ER_KIND_AUTO, 0, 1, 165, 190);
    check_traced(ER_KIND_AUTO, 20, 2, 178, 180);
    draw_box(20, GROUND);
    check_traced(ER_KIND_AUTO, 20, 1, 156, 168);
}

static void specks_and_spurs_fade(void)
{
    draw_box(0, FIRM);
    add_ridge(40, 80, 44, 80, FAIR);
    add_ridge(70, 40, 75, 40, FAIR - 8);
    check_traced(ER_KIND_AUTO, 0, 2, 186, 200);
    check_traced(ER_KIND_AUTO, 20, 2, 178, 180);
}

static void an_open_line_is_kept_at_any_angle_unless_outlines_are_asked_for(void)
{
    for (int degrees = 0; degrees < 180; degrees += 9) {
        double dx = 30 * cos(degrees * 0.0174533), dy = 30 * sin(degrees * 0.0174533);
        int length = (int)(2 * fmax(fabs(dx), fabs(dy)));
        memset(rows, GROUND, sizeof rows);
        add_ridge(48.2 - dx, 48.3 - dy, 48.2 + dx, 48.3 + dy, FIRM);
        check_traced(ER_KIND_AUTO, 20, 1, length - 2, length + 6);
    }
    draw_box(0, FIRM);
    add_ridge(35, 35, 55, 45, FIRM);
    check_traced(ER_KIND_AUTO, 20, 2, 197, 205);
    check_traced(ER_KIND_PHOTOGRAPH, 20, 2, 178, 180);
}

static void relaxation_settles_and_stops(void)
{
    ErMeasures measures[201];
    ErHistory history = {measures, 201};
    draw_box(9, FAINT);
    Canvas edges = traced(ER_KIND_AUTO, 200, &history);
    CHECK_WITHIN(history.count, 3, 100);
    CHECK(measures[1].inconsistency > 0 && measures[history.count - 1].inconsistency == 0);
    CHECK(measures[history.count - 1].drift > 0);
    canvas_free(&edges);
}

static void every_twig_without_a_crest_is_pruned(void)
{
    Random random = {3};
    ErJob job = er_job_start(NULL);
    for (int trial = 0; trial < 6; trial++) {
        for (int i = 0; i < 2 * SIDE * SIDE; i++)
            rows[i] =
                (uint8_t)(FAIR + 30 * sin(0.2 * (i % SIDE) + trial) * sin(0.0007 * i) + random_between(&random, 0, 1));
        ErRect area = er_all_cracks(&evidence.overview);
        ErCandidates candidates;
        REQUIRE(er_find_candidates(&evidence.overview, area, (ErCandidateRule){0, 256}, &job, 0, &candidates) == ER_OK);
        int twigs = 0;
        for (int y = 1; y < SIDE; y++)
            for (int x = 1; x < SIDE; x++)
                twigs += er_is_bare_end(*er_links_at(&candidates, (ErCorner){x, y}));
        CHECK(twigs == 0 && candidates.cracks > SIDE);
        free(candidates.corners);
    }
}

int main(void)
{
    RUN(a_faint_gap_closes_and_an_empty_one_stays);
    RUN(specks_and_spurs_fade);
    RUN(an_open_line_is_kept_at_any_angle_unless_outlines_are_asked_for);
    RUN(relaxation_settles_and_stops);
    RUN(every_twig_without_a_crest_is_pruned);
    return check_summary();
}
