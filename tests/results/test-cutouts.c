/* Choosing by paint, soft rims and cut-outs. */
#include "detector.h"
#include "results/cutout/matte.h"
#include "traced.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 150, HEIGHT = 90 };

static const double DISC[] = {50.3, 44.6, 27}, BOX[] = {100, 25, 135, 70};
static const int THING[] = {240, 200, 60}, GROUND[] = {20, 60, 220};

static Canvas cover_of(int width, int height, Shape shape, const double *numbers)
{
    Canvas cover = canvas_new(width, height, 1, 0);
    canvas_paint(&cover, shape, numbers, 255);
    return cover;
}

static Canvas laid_on_ground(const Canvas *cover)
{
    Canvas canvas = canvas_new(cover->width, cover->height, 3, 0);
    for (int i = 0; i < cover->width * cover->height; i++)
        for (int c = 0; c < 3; c++)
            canvas.pixels[3 * i + c] = (uint8_t)lround(GROUND[c] + (THING[c] - GROUND[c]) * cover->pixels[i] / 255.0);
    return canvas;
}

static Traced disc_and_box(void)
{
    Canvas cover = cover_of(WIDTH, HEIGHT, shape_disc, DISC);
    canvas_paint(&cover, shape_rectangle, BOX, 255);
    Canvas canvas = laid_on_ground(&cover);
    canvas_add_noise(&canvas, 1, &(Random){1});
    canvas_free(&cover);
    return traced_by("contours", canvas);
}

static void paint(const Traced *traced, ErHint hint, ErRect area)
{
    Canvas part = canvas_new(area.width, area.height, 4, hint == ER_NO_HINT ? 0 : 255);
    for (int i = 0; hint != ER_NO_HINT && i < area.width * area.height; i++)
        for (int c = 0; c < 3; c++)
            part.pixels[4 * i + c] = (uint8_t)(er_hint_info(hint)->colour >> (16 - 8 * c));
    ErImage image = canvas_image(&part);
    REQUIRE(er_change_hints(traced->detector, &image, area.x, area.y) == ER_OK);
    canvas_free(&part);
}

static void dab(const Traced *traced, ErHint hint, int x, int y)
{
    paint(traced, hint, (ErRect){x - 2, y - 2, 5, 5});
}

/* Which of the disc, the box and the ground are selected, as three letters. */
static bool selects(Traced *traced, const ErPoint *point, const char *wanted)
{
    Canvas mask = traced_draw(traced, ER_SELECTION, point, point != NULL, NULL);
    const int places[][2] = {{60, 30}, {128, 62}, {90, 80}};
    bool right = true;
    for (int i = 0; i < 3; i++)
        right &= *canvas_at(&mask, places[i][0], places[i][1]) == (wanted[i] == '-' ? 0 : 255);
    canvas_free(&mask);
    return right;
}

static void dabs_choose_whole_things_at_any_sensitivity(void)
{
    Traced traced = disc_and_box();
    dab(&traced, ER_HINT_KEEP, 45, 50);
    for (int sensitivity = 0; sensitivity <= 100; sensitivity += 50) {
        traced_set(&traced, "sensitivity", sensitivity);
        CHECK(selects(&traced, NULL, "d--"));
    }
    traced_set(&traced, "sensitivity", 50);
    CHECK(selects(&traced, &(ErPoint){110, 40}, "db-"));
    dab(&traced, ER_HINT_KEEP, 110, 40);
    CHECK(selects(&traced, NULL, "db-"));
    dab(&traced, ER_HINT_DROP, 45, 50);
    CHECK(selects(&traced, NULL, "-b-"));
    dab(&traced, ER_NO_HINT, 110, 40);
    CHECK(selects(&traced, NULL, "-bg"));
    CHECK(selects(&traced, &(ErPoint){110, 40}, "-b-"));
    traced_free(&traced);
}

/* The chooser keeps its first answers, and works out the later ones each time. */
static void only_points_in_a_thing_find_it_enclosed_however_often_asked(void)
{
    Traced traced = disc_and_box();
    traced_set(&traced, "result", ER_SELECTION);
    REQUIRE(er_detect(traced.detector, &traced.settings, NULL) == ER_OK);
    for (int i = 0; i < 48; i++) {
        bool in_disc = i % 2;
        int x = in_disc ? 32 + 3 * (i % 24 / 2) : 6 * (i % 24) + 3, y = in_disc ? 38 + i % 24 / 2 : 3;
        ErJob job = er_job_start(NULL);
        ErMask mask;
        REQUIRE(er_mask_new(WIDTH, HEIGHT, &mask) == ER_OK);
        CHECK(er_add_enclosed_thing(&traced.detector->chooser, &traced.detector->picture, x, y, &job, &mask) == ER_OK);
        CHECK(er_mask_holds(&mask, 50, 44) == in_disc && !er_mask_holds(&mask, 3, 3));
        er_mask_clear(&mask);
    }
    CHECK(traced.detector->chooser.enclosures[15]);
    traced_free(&traced);
}

static void a_black_line_bounds_what_a_dab_chooses(void)
{
    Traced traced = disc_and_box();
    dab(&traced, ER_HINT_KEEP, 110, 32);
    CHECK(selects(&traced, NULL, "-b-"));
    paint(&traced, ER_HINT_LINE, (ErRect){96, 40, 44, 3});
    CHECK(selects(&traced, NULL, "---"));
    traced_free(&traced);
}

/* The mean error of a channel of opacity on the rim. Elsewhere it must be all but exact. */
static double rim_error(const Canvas *found, const Canvas *cover)
{
    double sum = 0, count = 0, stray = 0;
    for (int i = 0; i < cover->width * cover->height; i++) {
        int error = abs(found->pixels[(i + 1) * found->channels - 1] - cover->pixels[i]);
        bool on_rim = cover->pixels[i] > 0 && cover->pixels[i] < 255;
        sum += on_rim * error / 255.0;
        count += on_rim;
        stray += !on_rim && error > 12;
    }
    CHECK_WITHIN(stray, 0, count / 50);
    return sum / count;
}

static void a_picked_region_follows_how_much_of_each_pixel_it_covers(void)
{
    Canvas cover = cover_of(WIDTH, HEIGHT, shape_disc, DISC);
    for (int method = 0; method < 2; method++) {
        Traced traced = traced_by(method ? "canny" : "contours", laid_on_ground(&cover));
        Canvas mask = traced_draw(&traced, ER_SELECTION, &(ErPoint){50, 45}, 1, NULL);
        CHECK_WITHIN(rim_error(&mask, &cover), 0, 0.02);
        canvas_free(&mask);
        traced_free(&traced);
    }
    canvas_free(&cover);
}

/* As in a large picture, from a mask that is out by two pixels. */
static Canvas rim_on_cells(const Canvas *canvas, int cell_side, ErCpu cpu)
{
    ErJob job = er_job_start(&(ErControl){.cpu = cpu});
    ErImage image = canvas_image(canvas);
    ErPicture picture;
    ErMatte matte;
    REQUIRE(er_picture_open(&image, &job, &picture) == ER_OK && er_matte_new(&picture, true, &matte) == ER_OK);
    REQUIRE(er_mask_new(WIDTH, HEIGHT, &matte.source.mask) == ER_OK);
    matte.source.cell_side = cell_side;
    matte.tiling = er_tiling(WIDTH, HEIGHT, ER_RIM_TILE * cell_side, ER_RIM_TILE * cell_side);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            er_mask_set_run(&matte.source.mask, x, y, 1, shape_disc(x + 2.5, y + 0.5, DISC));
    Canvas found = canvas_new(WIDTH, HEIGHT, 1, 0);
    for (int y = 0; y < HEIGHT; y++)
        REQUIRE(er_matte_read(&matte, 0, y, WIDTH, canvas_at(&found, 0, y)) == ER_OK);
    er_matte_clear(&matte);
    return found;
}

static void a_rim_found_on_cells_is_sharp_and_the_same_on_every_cpu(void)
{
    Canvas cover = cover_of(WIDTH, HEIGHT, shape_disc, DISC), canvas = laid_on_ground(&cover);
    for (int cell_side = 2; cell_side <= 3; cell_side++) {
        Canvas found = rim_on_cells(&canvas, cell_side, ER_ANY_CPU),
               plain = rim_on_cells(&canvas, cell_side, ER_BASELINE);
        CHECK_WITHIN(rim_error(&found, &cover), 0, 0.03);
        CHECK(memcmp(found.pixels, plain.pixels, (size_t)WIDTH * HEIGHT) == 0);
        canvas_free(&found);
        canvas_free(&plain);
    }
    canvas_free(&cover);
    canvas_free(&canvas);
}

static void check_no_fringe(const Canvas *cut_out)
{
    for (const uint8_t *pixel = cut_out->pixels; pixel < canvas_at(cut_out, 0, cut_out->height - 1); pixel += 4)
        for (int c = 0; c < 3; c++)
            CHECK_NEAR(pixel[c], pixel[3] ? THING[c] : 0, pixel[3] ? 14 : 0);
}

static void a_blurred_subject_is_cut_out_unasked_and_without_a_fringe(void)
{
    Canvas cover = canvas_new(WIDTH, HEIGHT, 1, 0);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            *canvas_at(&cover, x, y) = (uint8_t)(255 * fmin(fmax((32 - hypot(x - 70, y - 45)) / 6, 0), 1));
    Traced traced = traced_by("contours", laid_on_ground(&cover));
    Canvas cut_out = traced_draw(&traced, ER_CUT_OUT, NULL, 0, NULL);
    CHECK_WITHIN(rim_error(&cut_out, &cover), 0, 0.04);
    check_no_fringe(&cut_out);
    canvas_free(&cut_out);
    canvas_free(&cover);
    traced_free(&traced);
}

static void a_rim_that_is_already_transparent_does_not_fade_twice(void)
{
    Canvas cover = cover_of(WIDTH, HEIGHT, shape_disc, DISC), canvas = canvas_new(WIDTH, HEIGHT, 4, 0);
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
        canvas.pixels[i] = (uint8_t)(i % 4 < 3 ? THING[i % 4] : cover.pixels[i / 4]);
    Traced traced = traced_by("contours", canvas);
    Canvas cut_out = traced_draw(&traced, ER_CUT_OUT, NULL, 0, NULL);
    CHECK_WITHIN(rim_error(&cut_out, &cover), 0, 0.02);
    check_no_fringe(&cut_out);
    canvas_free(&cut_out);
    canvas_free(&cover);
    traced_free(&traced);
}

static void every_way_of_reading_a_cut_out_agrees(void)
{
    Traced traced = disc_and_box();
    dab(&traced, ER_HINT_KEEP, 45, 50);
    Canvas whole = traced_draw(&traced, ER_CUT_OUT, NULL, 0, &(ErControl){.threads = 3});
    ErDrawing *drawing;
    REQUIRE(er_drawing_new(traced.detector, NULL, 0, NULL, &drawing) == ER_OK);
    Random random = {3};
    for (int trial = 0; trial < 400; trial++) {
        ErRect pixel = {random_between(&random, 15, 110), random_between(&random, 10, 80), 1, 1};
        const uint8_t *wanted = canvas_at(&whole, pixel.x, pixel.y);
        uint8_t own[4], mask, on_paper[3], uncut[4];
        float deep[4];
        CHECK(er_read_drawing(drawing, pixel, 4, ER_U8, own, 4) == ER_OK && memcmp(own, wanted, 4) == 0);
        CHECK(er_read_drawing(drawing, pixel, 1, ER_U8, &mask, 1) == ER_OK && mask == wanted[3]);
        REQUIRE(er_read_drawing(drawing, pixel, 3, ER_U8, on_paper, 3) == ER_OK);
        REQUIRE(er_read_drawing(drawing, pixel, 4, ER_FLOAT, deep, sizeof deep) == ER_OK);
        REQUIRE(er_read_uncut(drawing, pixel, ER_U8, uncut, 4) == ER_OK);
        for (int c = 0; c < 3; c++) {
            CHECK_NEAR(on_paper[c], 255 - (255 - wanted[c]) * mask / 255.0, 1.1);
            CHECK_NEAR(255 * deep[c], wanted[c], 0.51);
            CHECK(uncut[c] == (mask % 255 ? wanted : canvas_at(&traced.canvas, pixel.x, pixel.y))[c]);
        }
    }
    for (int step = 2; step <= 3; step++) {
        uint8_t view[WIDTH / 2 * 4];
        REQUIRE(er_read_view(drawing, 1.0 / step, (ErRect){0, 45 / step, WIDTH / step, 1}, 4, view, sizeof view) ==
                ER_OK);
        CHECK(view[4 * (50 / step) + 3] == 255 && view[4 * (10 / step) + 3] == 0 && view[4 * (120 / step) + 3] == 0);
        CHECK(abs(view[4 * (50 / step)] - THING[0]) <= 5);
    }
    CHECK(er_read_uncut(drawing, (ErRect){WIDTH, 0, 1, 1}, ER_U8, whole.pixels, 4) == ER_INVALID);
    CHECK(er_read_drawing(drawing, (ErRect){0, 0, 2, 2}, 4, ER_U16, whole.pixels, 15) == ER_INVALID);
    er_drawing_free(drawing);
    canvas_free(&whole);
    traced_free(&traced);
}

/* How many pixels on the disc's side of the picture, or on the box's, are marked in the last channel. */
static int marked(Traced *traced, ErResult result, bool on_box)
{
    Canvas drawn = traced_draw(traced, result, NULL, 0, NULL);
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = on_box ? 90 : 0; x < (on_box ? WIDTH : 90); x++) {
            int last = canvas_at(&drawn, x, y)[drawn.channels - 1];
            count += result == ER_REGIONS ? last < 128 : last >= 128;
        }
    canvas_free(&drawn);
    return count;
}

static void every_result_leaves_out_what_is_dropped(void)
{
    for (int red_alone = 0; red_alone < 2; red_alone++) {
        Traced traced = disc_and_box();
        int before[ER_REGIONS + 1];
        for (ErResult result = ER_PROBABILITY; result <= ER_REGIONS; result++) {
            before[result] = marked(&traced, result, false);
            CHECK(marked(&traced, result, true) > 100);
        }
        dab(&traced, red_alone ? ER_HINT_DROP : ER_HINT_KEEP, red_alone ? 110 : 45, 50);
        for (ErResult result = ER_PROBABILITY; result <= ER_REGIONS; result++) {
            CHECK_NEAR(marked(&traced, result, false), before[result], 0.02 * before[result]);
            CHECK_WITHIN(marked(&traced, result, true), 0, result == ER_REGIONS ? 4 : 0); /* the box's corners */
        }
        const ErPaths *paths = traced_paths(&traced, NULL);
        CHECK(paths->stroke_count == 1 && paths->strokes[0].closed);
        ErVectors vectors;
        traced_set(&traced, "result", ER_REGIONS);
        REQUIRE(er_detect(traced.detector, &traced.settings, NULL) == ER_OK);
        REQUIRE(er_trace_vectors(traced.detector, NULL, 0, NULL, &vectors) == ER_OK && vectors.paths.anchor_count > 0);
        for (size_t i = 0; !red_alone && i < vectors.paths.anchor_count; i++)
            CHECK_WITHIN(vectors.paths.anchors[i].at.x, 20, 80);
        er_vectors_free(&vectors);
        traced_free(&traced);
    }
}

static void what_is_kept_has_a_closed_outline_where_the_picture_has_none(void)
{
    for (int sensitivity = 0; sensitivity <= 50; sensitivity += 50) {
        Traced traced = disc_and_box();
        traced_set(&traced, "sensitivity", sensitivity);
        traced_set(&traced, "line-width", 2);
        paint(&traced, ER_HINT_KEEP, (ErRect){30, 35, 20, 20});
        paint(&traced, ER_HINT_DROP, (ErRect){60, 0, 30, HEIGHT});
        Canvas lines = traced_draw(&traced, ER_LINES, NULL, 0, NULL), ink = canvas_new(WIDTH, HEIGHT, 1, 0);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            ink.pixels[i] = lines.pixels[4 * i + 3];
        CHECK(count_fills(&ink) == 2 && *canvas_at(&ink, 77, 44) == 0);
        size_t count;
        ErPoint *points = flatten(traced_paths(&traced, NULL), &count);
        CHECK_WITHIN(distance_to_nearest(points, count, 56, 45), 0, 5);
        free(points);
        canvas_free(&lines);
        canvas_free(&ink);
        traced_free(&traced);
    }
}

static void a_drawn_figure_keeps_its_ink_however_broad(void)
{
    for (int broad = 1; broad <= 4; broad += 3) {
        Canvas canvas = canvas_new(WIDTH, HEIGHT, 1, 255);
        canvas_paint(&canvas, shape_rectangle, (double[]){0, 45 - broad, WIDTH, 45 + broad}, 0);
        canvas_paint(&canvas, shape_disc, (double[]){50, 45, 27 + broad}, 0);
        canvas_paint(&canvas, shape_disc, (double[]){50, 45, 27 - broad}, 255);
        Traced traced = traced_by("centre-lines", canvas);
        CHECK(traced_paths(&traced, NULL)->stroke_count >= 2);
        dab(&traced, ER_HINT_KEEP, 50, 45);
        const ErPaths *paths = traced_paths(&traced, NULL);
        CHECK(paths->stroke_count == 1 && paths->strokes[0].closed);
        Canvas mask = traced_draw(&traced, ER_SELECTION, NULL, 0, NULL);
        CHECK(*canvas_at(&mask, 50, 71 + broad) > 200 && *canvas_at(&mask, 50, 74 + broad) < 20);
        canvas_free(&mask);
        dab(&traced, ER_HINT_DROP, 50, 45);
        paths = traced_paths(&traced, NULL);
        CHECK(paths->stroke_count == 2 && !paths->strokes[0].closed && !paths->strokes[1].closed);
        traced_free(&traced);
    }
}

int main(void)
{
    RUN(dabs_choose_whole_things_at_any_sensitivity);
    RUN(only_points_in_a_thing_find_it_enclosed_however_often_asked);
    RUN(a_black_line_bounds_what_a_dab_chooses);
    RUN(a_picked_region_follows_how_much_of_each_pixel_it_covers);
    RUN(a_rim_found_on_cells_is_sharp_and_the_same_on_every_cpu);
    RUN(a_blurred_subject_is_cut_out_unasked_and_without_a_fringe);
    RUN(a_rim_that_is_already_transparent_does_not_fade_twice);
    RUN(every_way_of_reading_a_cut_out_agrees);
    RUN(every_result_leaves_out_what_is_dropped);
    RUN(what_is_kept_has_a_closed_outline_where_the_picture_has_none);
    RUN(a_drawn_figure_keeps_its_ink_however_broad);
    return check_summary();
}
