/* A detector whose pixels change keeps what it can, and still gives the bits of a new one. */
#include "check.h"
#include "detector.h"
#include "methods/contours/evidence.h"
#include "samples.h"

#include <stdlib.h>
#include <string.h>

static void paint(const Canvas *canvas, ErRect area, int level)
{
    for (int y = area.y; y < area.y + area.height; y++)
        memset(canvas_at(canvas, area.x, y), level, (size_t)area.width * canvas->channels);
}

static bool have_same_close_up(const ErEvidence *a, const ErEvidence *b)
{
    return !a->close_up.rows || !b->close_up.rows ||
           memcmp(a->close_up.rows, b->close_up.rows, 2 * (size_t)a->close_up.width * a->close_up.height) == 0;
}

static void check_as_new(ErDetector *detector, const ErImage *image, const ErSettings *settings)
{
    uint64_t digest, expected;
    ErDetector *fresh;
    REQUIRE(er_detector_new(image, &fresh) == ER_OK && digest_of(fresh, image, settings, NULL, &expected) == ER_OK);
    CHECK(digest_of(detector, image, settings, NULL, &digest) == ER_OK && digest == expected);
    if (detector->method->renews_evidence)
        CHECK(have_same_close_up(detector->evidence, fresh->evidence));
    er_detector_free(fresh);
}

/* The last stroke erases the others. */
static void check_strokes(const Canvas *canvas, const ErSettings *settings, int strokes, Random *random)
{
    ErImage image = canvas_image(canvas);
    ErDetector *detector;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK && er_detect(detector, settings, NULL) == ER_OK);
    ErRect all = {0};
    for (int stroke = 0; stroke <= strokes; stroke++) {
        for (int dab = 0; dab <= stroke % 2; dab++) {
            ErRect area = {random_between(random, 0, image.width - 30), random_between(random, 0, image.height - 30),
                           random_between(random, 1, 30), random_between(random, 1, 30)};
            all = er_box_around(all, area);
            paint(canvas, stroke < strokes ? area : all, stroke < strokes ? random_between(random, 0, 90) : 255);
            CHECK(er_note_changed_pixels(detector, stroke < strokes ? area : all) == ER_OK);
        }
        CHECK(!er_detector_ready(detector));
        check_as_new(detector, &image, settings);
    }
    er_detector_free(detector);
}

/* These two keep a copy of the picture of their own. */
static void line_art_and_cut_outs_follow_strokes(void)
{
    Random random = {4};
    for (int cut_out = 0; cut_out < 2; cut_out++) {
        Canvas canvas = canvas_new(120, 90, 3, 255);
        ErSettings settings = er_default_settings();
        REQUIRE(er_set(&settings, "result", cut_out ? ER_CUT_OUT : ER_LINES) == ER_OK);
        REQUIRE(er_set(&settings, "solid-marks", 1) == ER_OK);
        check_strokes(&canvas, &settings, 4, &random);
        canvas_free(&canvas);
    }
}

static void every_method_follows_strokes(void)
{
    Random random = {3};
    for (int method = 0; er_method_info(method); method++) {
        Canvas canvas = random_photograph(70, 50, &random);
        ErSettings settings = settings_for(er_method_info(method)->choice.name);
        check_strokes(&canvas, &settings, 1, &random);
        canvas_free(&canvas);
    }
}

static void so_does_an_overview_of_several_tiles(void)
{
    Random random = {4};
    Canvas canvas = random_photograph(3000, 34, &random);
    ErSettings settings = er_default_settings();
    check_strokes(&canvas, &settings, EMULATED ? 1 : 12, &random);
    canvas_free(&canvas);
}

static void so_does_a_close_up(void)
{
    Random random = {5};
    for (int kind = ER_KIND_AUTO; kind <= ER_KIND_ARTWORK; kind += ER_KIND_ARTWORK) {
        Canvas canvas = canvas_new(1200, 900, 1, 255);
        for (int i = 0; i < 400; i++)
            paint(&canvas,
                  (ErRect){random_between(&random, 0, 1180), random_between(&random, 0, 880), 1 + i % 17, 1 + i % 13},
                  i % 250);
        ErSettings settings = er_default_settings();
        REQUIRE(er_set(&settings, "kind", kind) == ER_OK);
        check_strokes(&canvas, &settings, 8, &random);
        canvas_free(&canvas);
    }
}

/* A change that it is not told of shows which tiles it keeps. */
static void far_tiles_of_a_close_up_are_kept(void)
{
    Canvas canvas = canvas_new(1200, 900, 1, 255);
    ErImage image = canvas_image(&canvas);
    ErSettings settings = er_default_settings();
    ErDetector *detector;
    REQUIRE(er_choose(&settings, "kind", "artwork") == ER_OK && er_detector_new(&image, &detector) == ER_OK &&
            er_detect(detector, &settings, NULL) == ER_OK);
    ErRect told = {50, 50, 20, 20}, untold = {900, 700, 20, 20};
    paint(&canvas, told, 0);
    paint(&canvas, untold, 0);
    REQUIRE(er_note_changed_pixels(detector, told) == ER_OK && er_detect(detector, &settings, NULL) == ER_OK);
    const ErCracks *odds = &((const ErEvidence *)detector->evidence)->close_up;
    CHECK(er_crack_row(odds, told.y + 10, false)[told.x - 1] > ER_EVEN_ODDS);
    CHECK(er_crack_row(odds, untold.y + 10, false)[untold.x - 1] < ER_EVEN_ODDS);
    CHECK(er_note_changed_pixels(detector, (ErRect){1190, 0, 11, 1}) == ER_INVALID && er_detector_ready(detector));
    er_detector_free(detector);
    canvas_free(&canvas);
}

static void a_stroke_can_change_how_all_of_a_deep_picture_is_read(void)
{
    enum { WIDTH = 1900, HEIGHT = 12 };
    static uint16_t levels[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        levels[i / WIDTH][i % WIDTH] = (uint16_t)(3000 + i % WIDTH / 50 % 2 * 90);
    ErImage image = {levels, WIDTH, HEIGHT, 1, ER_U16, sizeof levels[0]};
    ErSettings settings = er_default_settings();
    ErDetector *detector;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK && er_detect(detector, &settings, NULL) == ER_OK);
    levels[0][0] = 60000;
    CHECK(er_note_changed_pixels(detector, (ErRect){0, 0, 1, 1}) == ER_OK);
    check_as_new(detector, &image, &settings);
    er_detector_free(detector);
}

int main(void)
{
    RUN(every_method_follows_strokes);
    RUN(line_art_and_cut_outs_follow_strokes);
    RUN(so_does_an_overview_of_several_tiles);
    RUN(a_stroke_can_change_how_all_of_a_deep_picture_is_read);
    if (!SLOWED) {
        RUN(so_does_a_close_up);
        RUN(far_tiles_of_a_close_up_are_kept);
    }
    return check_summary();
}
