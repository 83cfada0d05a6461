/* How a picture is read as hints, and what black, white, yellow and blue do to the lines of both methods. */
#include "check.h"
#include "detector.h"
#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const METHODS[] = {"contours", "centre-lines"};

/* What a detector makes of a picture of hints, for a plain source or the given one. */
static Canvas read_hints(const Canvas *painted, const Canvas *source)
{
    Canvas read = canvas_new(painted->width, painted->height, 1, 90);
    ErImage image = canvas_image(source ? source : &read), hints = canvas_image(painted);
    ErDetector *detector;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK && er_set_hints(detector, &hints) == ER_OK);
    for (int i = 0; i < read.width * read.height; i++)
        read.pixels[i] = (uint8_t)er_hint_at(&detector->hints, i % read.width, i / read.width);
    er_detector_free(detector);
    return read;
}

static unsigned hints_in(const Canvas *painted, const Canvas *source)
{
    Canvas read = read_hints(painted, source);
    unsigned set = 0;
    for (int i = 0; i < read.width * read.height; i++)
        set |= 1U << read.pixels[i];
    canvas_free(&read);
    return set & ~(1U << ER_NO_HINT);
}

static void near_colours_count_as_the_nearest_hint(void)
{
    static const uint8_t cases[][5] = {
        {0, 128, 0, 255, ER_HINT_KEEP},   {34, 177, 76, 255, ER_HINT_KEEP},      {150, 255, 150, 255, ER_HINT_KEEP},
        {237, 28, 36, 255, ER_HINT_DROP}, {136, 0, 21, 100, ER_HINT_DROP},       {255, 201, 14, 255, ER_HINT_MORE},
        {0, 162, 232, 255, ER_HINT_LESS}, {0, 0, 128, 255, ER_HINT_LESS},        {70, 60, 80, 255, ER_HINT_LINE},
        {0, 0, 0, 0, ER_NO_HINT},         {190, 200, 210, 255, ER_HINT_NO_LINE}, {255, 0, 0, 20, ER_NO_HINT}};
    for (int i = 0; i < ER_COUNT(cases); i++) {
        Canvas painted = canvas_new(3, 1, 4, 0);
        memcpy(painted.pixels, cases[i], 4);
        CHECK(hints_in(&painted, NULL) == (1U << cases[i][4] & ~1U));
        canvas_free(&painted);
    }
}

static void the_blend_of_two_brushes_is_no_third_hint(void)
{
    for (ErHint a = ER_HINT_KEEP; er_hint_info(a); a++)
        for (ErHint b = a + 1; er_hint_info(b); b++)
            for (int width = 2; width <= 20; width += 9) {
                Canvas painted = canvas_new(60, 2, 4, 0);
                for (int x = 0; x < painted.width; x++) {
                    double share = fmin(fmax((x - 20.0) / width, 0), 1);
                    for (int c = 0, shift = 16; c < 3; c++, shift -= 8) {
                        double light = (er_hint_info(a)->colour >> shift & 1) * (1 - share) +
                                       (er_hint_info(b)->colour >> shift & 1) * share;
                        canvas_at(&painted, x, 0)[c] = (uint8_t)(255 * pow(light, width == 11 ? 1 : 1 / 2.2));
                    }
                    canvas_at(&painted, x, 0)[3] = 255;
                }
                CHECK(hints_in(&painted, NULL) == (1U << a | 1U << b));
                canvas_free(&painted);
            }
}

static void the_ground_of_an_opaque_picture_says_nothing(void)
{
    Random random = {3};
    Canvas source = canvas_new(60, 40, 3, 128);
    canvas_add_noise(&source, 25, &random);
    for (int ground = 0; ground < 3; ground++) {
        Canvas painted = canvas_new(60, 40, 3, ground * 255);
        if (ground == 2)
            memcpy(painted.pixels, source.pixels, (size_t)60 * 40 * 3);
        CHECK(hints_in(&painted, &source) == 0);
        ErHint line = ground ? ER_HINT_LINE : ER_HINT_NO_LINE;
        paint_hint(&painted, ER_HINT_KEEP, (double[]){10, 10, 20, 12, 3});
        paint_hint(&painted, line, (double[]){40, 10, 40, 30, 2});
        CHECK_NEAR(hints_in(&painted, &source), 1U << ER_HINT_KEEP | 1U << line, 0);
        canvas_free(&painted);
    }
    canvas_free(&source);
}

static void wrong_hints_are_refused(void)
{
    Canvas canvas = canvas_new(30, 20, 1, 0), painted = canvas_new(30, 20, 4, 0);
    paint_hint(&painted, ER_HINT_LINE, (double[]){5, 5, 25, 5, 1});
    ErImage image = canvas_image(&canvas), hints = canvas_image(&painted), narrow = hints;
    narrow.width--;
    ErSettings contours = settings_for("contours"), canny = settings_for("canny");
    ErDetector *detector;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK);
    CHECK(er_set_hints(detector, &narrow) == ER_HINTS_SIZE && er_set_hints(detector, &(ErImage){0}) == ER_INVALID);
    CHECK(er_change_hints(detector, &narrow, 2, 0) == ER_INVALID &&
          er_change_hints(detector, NULL, 0, 0) == ER_INVALID);
    CHECK(er_detect(detector, &contours, NULL) == ER_OK && er_change_hints(detector, &narrow, 1, 0) == ER_OK);
    CHECK(er_read_probability(detector, (ErRect){0, 0, 1, 1}, ER_U8, canvas.pixels, 1) == ER_INVALID);
    CHECK(!er_takes_hints(&canny) && er_detect(detector, &canny, NULL) == ER_HINTS_METHOD);
    CHECK(er_set_hints(detector, NULL) == ER_OK && er_detect(detector, &canny, NULL) == ER_OK);
    er_detector_free(detector);
    canvas_free(&canvas);
    canvas_free(&painted);
}

/* A picture, the hints that are painted so far, and its edges under them. */
typedef struct {
    Canvas canvas, hints, edges;
    ErSettings settings;
    ErDetector *detector;
} Scene;

static void look(Scene *scene, double sensitivity)
{
    ErImage hints = canvas_image(&scene->hints);
    REQUIRE(er_set(&scene->settings, "sensitivity", sensitivity) == ER_OK);
    REQUIRE(er_set_hints(scene->detector, &hints) == ER_OK &&
            er_detect(scene->detector, &scene->settings, NULL) == ER_OK);
    REQUIRE(er_read_probability(scene->detector, (ErRect){0, 0, hints.width, hints.height}, ER_U8, scene->edges.pixels,
                                hints.width) == ER_OK);
}

static Scene scene_of(Canvas canvas, const char *method)
{
    Scene scene = {canvas, canvas_new(canvas.width, canvas.height, 4, 0), canvas_new(canvas.width, canvas.height, 1, 0),
                   settings_for(method), NULL};
    ErImage image = canvas_image(&canvas);
    REQUIRE(er_detector_new(&image, &scene.detector) == ER_OK);
    return scene;
}

static void scene_free(Scene *scene)
{
    er_detector_free(scene->detector);
    canvas_free(&scene->canvas);
    canvas_free(&scene->hints);
    canvas_free(&scene->edges);
}

/* Paints a stroke from x, y to x, y, with a radius. Gives how many areas a bucket fill then finds. */
static int fills_after(Scene *scene, ErHint hint, const double *stroke)
{
    paint_hint(&scene->hints, hint, stroke);
    look(scene, er_get(&scene->settings, "sensitivity"));
    return count_fills(&scene->edges);
}

static int edges_within(const Scene *scene, ErRect area)
{
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += *canvas_at(&scene->edges, x, y) >= 128;
    return count;
}

/* One outline from (20, 20) to (100, 70): of a dark box for contours, and a pen's for centre-lines. */
static Scene box_for(int method)
{
    Canvas canvas = canvas_new(120, 90, 1, 230);
    canvas_paint(&canvas, shape_rectangle, (double[]){20 - method, 20 - method, 100 + method, 70 + method}, 40);
    if (method)
        canvas_paint(&canvas, shape_rectangle, (double[]){22, 22, 98, 68}, 230);
    return scene_of(canvas, METHODS[method]);
}

static void black_splits_a_region_at_every_sensitivity(void)
{
    /* It falls short at both ends, overshoots at both, and is broad. */
    static const double strokes[][5] = {{50, 26, 58, 64, 1}, {50, 13, 58, 77, 1.5}, {50, 28, 58, 62, 5}};
    for (int method = 0; method < 2; method++)
        for (int i = 0; i < ER_COUNT(strokes); i++) {
            Scene scene = box_for(method);
            CHECK(fills_after(&scene, ER_HINT_LINE, strokes[i]) == 3);
            CHECK(edges_within(&scene, (ErRect){0, 0, 120, 18}) + edges_within(&scene, (ErRect){0, 72, 120, 18}) == 0);
            for (int sensitivity = 0; sensitivity <= 100; sensitivity += 100) {
                look(&scene, sensitivity);
                CHECK_WITHIN(edges_within(&scene, (ErRect){45, 25, 20, 40}), 40, 48);
            }
            scene_free(&scene);
        }
}

static void black_closes_a_gap_with_a_stroke_or_a_dab(void)
{
    static const double strokes[][5] = {{30, 42, 70, 43, 1}, {50, 41, 50, 41, 4}};
    for (int method = 0; method < 2; method++)
        for (int i = 0; i < ER_COUNT(strokes); i++) {
            Canvas canvas = canvas_new(100, 80, 1, 230);
            canvas_paint(&canvas, shape_rectangle, (double[]){0, 40, 42, 42}, 40);
            canvas_paint(&canvas, shape_rectangle, (double[]){58, 40, 100, 42}, 40);
            Scene scene = scene_of(canvas, METHODS[method]);
            REQUIRE(er_set(&scene.settings, "max-gap", 0) == ER_OK);
            look(&scene, 50);
            CHECK(count_fills(&scene.edges) == 1);
            CHECK(fills_after(&scene, ER_HINT_LINE, strokes[i]) == 2);
            CHECK_WITHIN(count_edge_pixels(&scene.edges), 98, 106);
            scene_free(&scene);
        }
}

static void black_snaps_to_an_edge_too_faint_to_show(void)
{
    for (int method = 0; method < 2; method++) {
        Random random = {5};
        Scene scene = box_for(method);
        canvas_paint(&scene.canvas, shape_rectangle, (double[]){60 - method, 23, method ? 61 : 100, 67},
                     method ? 225 : 43);
        canvas_add_noise(&scene.canvas, 1.5, &random);
        look(&scene, 50);
        CHECK(count_fills(&scene.edges) == 2);
        CHECK(fills_after(&scene, ER_HINT_LINE, (double[]){64, 24, 63, 66, 1.5}) == 3);
        CHECK(edges_within(&scene, (ErRect){58, 30, 3, 30}) >= 30);
        scene_free(&scene);
    }
}

static void a_black_ring_closes_itself_and_white_opens_it(void)
{
    static const double corners[] = {35, 30, 85, 30, 85, 62, 35, 62, 35, 37};
    for (int method = 0; method < 2; method++) {
        Scene scene = scene_of(canvas_new(120, 90, 1, 200), METHODS[method]);
        int fills = 0;
        for (const double *at = corners; at < corners + 8; at += 2)
            fills = fills_after(&scene, ER_HINT_LINE, (double[]){at[0], at[1], at[2], at[3], 1.5});
        CHECK(fills == 2);
        CHECK(fills_after(&scene, ER_HINT_NO_LINE, (double[]){60, 55, 60, 70, 2}) == 1);
        scene_free(&scene);
    }
}

static void white_joins_two_regions(void)
{
    for (int method = 0; method < 2; method++) {
        Scene scene = box_for(method);
        Canvas regions = canvas_new(120, 90, 3, 0);
        REQUIRE(er_set(&scene.settings, "result", ER_REGIONS) == ER_OK);
        for (int painted = 0; painted < 2; painted++) {
            CHECK(fills_after(&scene, painted ? ER_HINT_NO_LINE : ER_NO_HINT, (double[]){60, 14, 60, 26, 1.5}) ==
                  2 - painted);
            REQUIRE(er_draw(scene.detector, NULL, 0, NULL, regions.pixels, (size_t)120 * 3) == ER_OK);
            CHECK((memcmp(canvas_at(&regions, 5, 5), canvas_at(&regions, 60, 45), 3) == 0) == painted);
        }
        canvas_free(&regions);
        scene_free(&scene);
    }
}

/* A photograph for contours, and for centre-lines the box with marks that fade from plain to hardly there. */
static Scene detailed_scene(int method)
{
    Random random = {4};
    Scene scene = method ? box_for(method) : scene_of(random_photograph(120, 90, &random), METHODS[method]);
    for (int i = 0; method && i < 14; i++) {
        int x = 27 + i * 5, y = 30 + i % 2 * 16;
        canvas_paint(&scene.canvas, shape_rectangle, (double[]){x, y, x + 2, y + 12}, 225 - (i % 7) * (i % 7) * 2);
    }
    return scene;
}

static void yellow_and_blue_change_the_detail_under_them_alone(void)
{
    const ErRect painted = {0, 0, 62, 90}, elsewhere = {64, 0, 56, 90};
    for (int method = 0; method < 2; method++) {
        Scene scene = detailed_scene(method);
        look(&scene, 50);
        ErRect inside = method ? (ErRect){24, 24, 38, 42} : painted;
        int usual = edges_within(&scene, inside), outside = edges_within(&scene, elsewhere);
        for (ErHint hint = ER_HINT_MORE; hint <= ER_HINT_LESS; hint++) {
            fills_after(&scene, hint, (double[]){0, -99, 0, 199, painted.width});
            int count = edges_within(&scene, inside);
            CHECK_WITHIN(count, hint == ER_HINT_MORE ? 1.15 * usual : 0, hint == ER_HINT_MORE ? INFINITY : 0.8 * usual);
            CHECK(edges_within(&scene, elsewhere) == outside);
        }
        scene_free(&scene);
    }
}

static void yellow_finds_texture_that_no_sensitivity_does(void)
{
    Random random = {6};
    Canvas canvas = canvas_new(120, 90, 1, 128);
    canvas_add_noise(&canvas, 20, &random);
    Scene scene = scene_of(canvas, "contours");
    look(&scene, 100);
    int usual = count_edge_pixels(&scene.edges);
    fills_after(&scene, ER_HINT_MORE, (double[]){60, 45, 60, 45, 30});
    CHECK_WITHIN(count_edge_pixels(&scene.edges), usual + 150, usual + 1500);
    scene_free(&scene);
}

static void blue_keeps_a_faint_or_small_outline_that_crosses_its_rim(void)
{
    for (int method = 0; method < 2; method++) {
        Canvas canvas = canvas_new(120, 90, 1, 200);
        canvas_paint(&canvas, shape_rectangle, (double[]){0, 80, 120, 84}, 20);
        canvas_paint(&canvas, shape_disc, (double[]){60, 40, method ? 26 : 4.5}, method ? 175 : 100);
        if (method)
            canvas_paint(&canvas, shape_disc, (double[]){60, 40, 23}, 200);
        Scene scene = scene_of(canvas, METHODS[method]);
        look(&scene, 50);
        int fills = count_fills(&scene.edges);
        CHECK(fills_after(&scene, ER_HINT_LESS, (double[]){0, 0, 0, 40, 60}) == fills);
        CHECK(fills_after(&scene, ER_HINT_LESS, (double[]){0, 35, 120, 35, 40}) == fills - 1);
        scene_free(&scene);
    }
}

static int count_loose_ends(const Scene *scene)
{
    int width = scene->canvas.width, height = scene->canvas.height, ends = 0;
    uint16_t *right = calloc((size_t)width * height, 2 * sizeof *right);
    REQUIRE(right);
    uint16_t *below = right + width * height;
    REQUIRE(er_read_cracks(scene->detector, (ErRect){0, 0, width, height}, right, below) == ER_OK);
    for (int i = 0; i < width * (height - 1); i++)
        ends += i % width < width - 1 &&
                (right[i] >> 15) + (right[i + width] >> 15) + (below[i] >> 15) + (below[i + 1] >> 15) == 1;
    free(right);
    return ends;
}

static void a_photographs_outlines_stay_closed_under_yellow_and_blue(void)
{
    Random random = {11};
    Scene scene = scene_of(random_photograph(130, 100, &random), "contours");
    REQUIRE(er_choose(&scene.settings, "kind", "photograph") == ER_OK);
    for (int round = 0; round < 8; round++) {
        paint_hint(&scene.hints, round % 2 ? ER_HINT_LESS : ER_HINT_MORE,
                   (double[]){random_between(&random, 0, 130), 0, random_between(&random, 0, 130), 100, 22});
        for (int sensitivity = 30; sensitivity <= 90; sensitivity += 30) {
            look(&scene, sensitivity);
            CHECK(count_loose_ends(&scene) == 0 && count_edge_pixels(&scene.edges) > 0);
        }
    }
    scene_free(&scene);
}

/* The picture is a strip of several zones of tiles, so that some are redone and some are not. */
static void stroke_by_stroke_is_the_same_as_all_at_once(void)
{
    Random random = {1};
    for (int round = 0; round < (SLOWED ? 2 : 8); round++) {
        int width = round % 4 < 2 ? 900 : 70, height = 970 - width;
        Scene scene = scene_of(random_photograph(width, height, &random), METHODS[round % 2]);
        REQUIRE(er_choose(&scene.settings, "kind", round % 3 ? "auto" : "photograph") == ER_OK);
        ErImage image = canvas_image(&scene.canvas), hints = canvas_image(&scene.hints);
        uint64_t plain = fresh_digest(&image, &scene.settings, NULL), digest = 0, whole;
        for (int stroke = 1; stroke <= (EMULATED ? 6 : 18); stroke++) {
            ErRect area =
                stroke > 1 ? paint_random_hint(&scene.hints, &random)
                           : paint_hint(&scene.hints, ER_HINT_LINE, (double[]){20, 20, 0.6 * width, 0.6 * height, 2});
            ErImage part = {canvas_at(&scene.hints, area.x, area.y), area.width, area.height, 4, ER_U8, hints.stride};
            REQUIRE(er_change_hints(scene.detector, &part, area.x, area.y) == ER_OK);
            REQUIRE(digest_of(scene.detector, &image, &scene.settings, NULL, &digest) == ER_OK);
            if (stroke % 6)
                continue;
            ErDetector *fresh;
            REQUIRE(er_detector_new(&image, &fresh) == ER_OK && er_set_hints(fresh, &hints) == ER_OK);
            CHECK(digest_of(fresh, &image, &scene.settings, &(ErControl){.threads = 1, .cpu = ER_BASELINE}, &whole) ==
                      ER_OK &&
                  whole == digest);
            er_detector_free(fresh);
        }
        CHECK(digest != plain && er_set_hints(scene.detector, NULL) == ER_OK);
        CHECK(digest_of(scene.detector, &image, &scene.settings, NULL, &digest) == ER_OK && digest == plain);
        scene_free(&scene);
    }
}

int main(void)
{
    RUN(near_colours_count_as_the_nearest_hint);
    RUN(the_blend_of_two_brushes_is_no_third_hint);
    RUN(the_ground_of_an_opaque_picture_says_nothing);
    RUN(wrong_hints_are_refused);
    RUN(black_splits_a_region_at_every_sensitivity);
    RUN(black_closes_a_gap_with_a_stroke_or_a_dab);
    RUN(black_snaps_to_an_edge_too_faint_to_show);
    RUN(a_black_ring_closes_itself_and_white_opens_it);
    RUN(white_joins_two_regions);
    RUN(yellow_and_blue_change_the_detail_under_them_alone);
    RUN(yellow_finds_texture_that_no_sensitivity_does);
    RUN(blue_keeps_a_faint_or_small_outline_that_crosses_its_rim);
    RUN(a_photographs_outlines_stay_closed_under_yellow_and_blue);
    RUN(stroke_by_stroke_is_the_same_as_all_at_once);
    return check_summary();
}
