/* The default method on pictures whose right answer is known. */
#include "check.h"
#include "methods/contours/evidence.h"
#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static Canvas edges_with(const Canvas *canvas, const char *name, double value)
{
    ErImage image = canvas_image(canvas);
    ErSettings settings = er_default_settings();
    REQUIRE(er_set(&settings, name, value) == ER_OK);
    return detect_edges(&image, &settings, NULL);
}

static Canvas edges_of(const Canvas *canvas)
{
    return edges_with(canvas, "sensitivity", 50);
}

/* Frees the canvas. */
static void check_kind(ErKind kind, Canvas canvas, int fills, double least_pixels, double most_pixels)
{
    Canvas edges = edges_with(&canvas, "kind", kind);
    CHECK_WITHIN(count_fills(&edges), fills, fills);
    CHECK_WITHIN(count_edge_pixels(&edges), least_pixels, most_pixels);
    canvas_free(&edges);
    canvas_free(&canvas);
}

static void check_outlines(Canvas canvas, int fills, double least_pixels, double most_pixels)
{
    check_kind(ER_KIND_AUTO, canvas, fills, least_pixels, most_pixels);
}

static void a_square_has_one_closed_outline(void)
{
    for (int side = 8; side <= 600; side *= 4) {
        Canvas canvas = canvas_new(side, side, 1, 0);
        canvas_paint(&canvas, shape_rectangle, (double[]){side / 4.0, side / 4.0, side * 0.75, side * 0.75}, 255);
        check_outlines(canvas, 2, 2 * side - 3, 2 * side);
    }
}

static void in_artwork_a_thin_stripe_keeps_both_sides(void)
{
    for (int width = 1; width <= 3; width++)
        for (int level = 0; level < 256; level += 125) {
            Canvas canvas = canvas_new(100, 80, 3, 100);
            canvas_paint(&canvas, shape_rectangle, (double[]){50, 0, 50 + width, 80}, level);
            check_kind(ER_KIND_ARTWORK, canvas, width == 1 ? 2 : 3, 160, 160);
        }
}

static void a_thin_line_is_drawn_once_along_its_middle(void)
{
    for (int width = 1; width <= 2; width++)
        for (int level = 0; level < 256; level += 255) {
            Canvas canvas = canvas_new(100, 80, 3, 120);
            canvas_paint(&canvas, shape_rectangle, (double[]){50, 15, 50 + width, 65}, level);
            Canvas edges = edges_of(&canvas);
            int on_line = 0;
            for (int y = 15; y < 65; y++)
                on_line += *canvas_at(&edges, 50, y) >= 128;
            CHECK_WITHIN(on_line, 48, 50);
            CHECK_WITHIN(count_edge_pixels(&edges), 48, 54);
            canvas_free(&edges);
            canvas_free(&canvas);
        }
}

static void a_step_is_one_pixel_wide_at_any_angle(void)
{
    for (int degrees = 0; degrees < 180; degrees += 5) {
        Canvas canvas = canvas_new(80, 80, 1, 60);
        canvas_paint(&canvas, shape_half_plane, (double[]){40, 40, degrees * 0.0174533}, 200);
        check_outlines(canvas, 2, 78, 84);
    }
}

static void a_black_shape_on_transparency_has_its_silhouette(void)
{
    Canvas canvas = canvas_new(90, 90, 2, 0);
    canvas_paint(&canvas, shape_disc, (double[]){45, 45, 30}, 255);
    for (int i = 0; i < 90 * 90; i++)
        canvas.pixels[2 * i] = 0;
    check_outlines(canvas, 2, 165, 175);
}

static void a_spiral_across_many_tiles_is_whole(void)
{
    Canvas canvas = canvas_new(600, 600, 1, 255);
    canvas_paint(&canvas, shape_spiral, (double[]){300, 300, 12, 290}, 0);
    double length = 2 * 3.1416 * 287 * 287 / 12 * 0.9;
    check_outlines(canvas, 2, 0.95 * length, 1.05 * length);
}

/* The finest is near to being a screen, which only `artwork` must draw. */
static void a_checkerboard_keeps_every_square(void)
{
    for (int cell = 4; cell <= 16; cell *= 2) {
        Canvas canvas = canvas_new(320, 128, 1, 0);
        for (int i = 0; i < 320 * 128; i++)
            canvas.pixels[i] = (i % 320 / cell + i / 320 / cell) % 2 ? 255 : 0;
        check_kind(cell < 8 ? ER_KIND_ARTWORK : ER_KIND_AUTO, canvas, 320 * 128 / cell / cell, 1,
                   2.0 * 320 * 128 / cell);
    }
}

static void gradients_and_noise_have_no_edges(void)
{
    Random random = {3};
    for (int noise = 0; noise <= 27; noise = 3 * noise + !noise) {
        Canvas canvas = canvas_new(400, 300, noise % 9 ? 1 : 3, 0);
        for (int y = 0; y < canvas.height; y++)
            for (int x = 0; x < canvas.width; x++)
                memset(canvas_at(&canvas, x, y), (int)(70 + hypot(x - 120, y - 90) / 4), canvas.channels);
        canvas_add_noise(&canvas, noise, &random);
        check_outlines(canvas, 1, 0, 0);
    }
}

static void a_disc_under_noise_is_closed_and_smooth(void)
{
    Random random = {4};
    for (int noise = 2; noise <= 16; noise *= 2) {
        Canvas canvas = canvas_new(330, 300, 1, 115);
        canvas_paint(&canvas, shape_disc, (double[]){200, 180, 90}, 140);
        canvas_add_noise(&canvas, noise, &random);
        check_outlines(canvas, 2, 500, 540);
    }
}

static void a_faint_deep_picture_shows_its_edges(void)
{
    enum { SIDE = 100 };
    static uint16_t pixels[SIDE * SIDE];
    Random random = {5};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            pixels[y * SIDE + x] = (uint16_t)(300 + 40 * (hypot(x - 50, y - 50) < 30) + 4 * random_normal(&random));
    ErSettings settings = er_default_settings();
    Canvas edges = detect_edges(&(ErImage){pixels, SIDE, SIDE, 1, ER_U16, SIDE * sizeof *pixels}, &settings, NULL);
    CHECK(count_fills(&edges) == 2);
    canvas_free(&edges);
}

/* The share of one map's edge pixels with an edge of the other within a pixel. */
static double share_near(const Canvas *edges, const Canvas *other, bool transposed)
{
    int near = 0;
    for (int y = 0; y < edges->height; y++)
        for (int x = 0; x < edges->width; x++) {
            bool found = false;
            for (int k = 0; k < 9 && *canvas_at(edges, x, y) >= 128; k++) {
                int u = (transposed ? y : x) + k % 3 - 1, v = (transposed ? x : y) + k / 3 - 1;
                found |= u >= 0 && v >= 0 && u < other->width && v < other->height && *canvas_at(other, u, v) >= 128;
            }
            near += found;
        }
    return (near + 1.0) / (count_edge_pixels(edges) + 1);
}

/* The network has learnt these symmetries, and does not have them built in. */
static void check_twin(const Canvas *canvas, const Canvas *edges, bool transposed)
{
    Canvas twin =
        transposed ? canvas_new(canvas->height, canvas->width, 3, 0) : canvas_new(canvas->width, canvas->height, 3, 0);
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            for (int c = 0; c < 3; c++) {
                uint8_t level = canvas_at(canvas, x, y)[c];
                (transposed ? canvas_at(&twin, y, x) : canvas_at(&twin, x, y))[c] = transposed ? level : 255 - level;
            }
    Canvas twin_edges = edges_of(&twin);
    CHECK_WITHIN(share_near(edges, &twin_edges, transposed), 0.95, 1);
    CHECK_WITHIN(share_near(&twin_edges, edges, transposed), 0.95, 1);
    canvas_free(&twin_edges);
    canvas_free(&twin);
}

static void edges_survive_transposing_and_inverting(void)
{
    Random random = {6};
    for (int round = 0; round < 5; round++) {
        int width = random_between(&random, 70, 560), height = random_between(&random, 70, 300);
        Canvas canvas = random_artwork(width, height, 3, &random);
        Canvas edges = edges_of(&canvas);
        check_twin(&canvas, &edges, true);
        check_twin(&canvas, &edges, false);
        canvas_free(&edges);
        canvas_free(&canvas);
    }
}

static bool count_report(void *reports, double fraction)
{
    (void)fraction;
    return ++*(int *)reports;
}

static int count_loose_ends(const uint16_t *right, const uint16_t *below, int width, int height)
{
    int ends = 0;
    for (int y = 0; y < height - 1; y++)
        for (int at = y * width; at < (y + 1) * width - 1; at++)
            ends += (right[at] >> 15) + (right[at + width] >> 15) + (below[at] >> 15) + (below[at + 1] >> 15) == 1;
    return ends;
}

static void sensitivity_only_adds_and_reruns_nothing_and_things_stay_closed(void)
{
    enum { WIDTH = 401, HEIGHT = 283, SIZE = WIDTH * HEIGHT };
    static const int rounds[][2] = {
        {ER_KIND_AUTO, 1}, {ER_KIND_PHOTOGRAPH, 1}, {ER_KIND_AUTO, 3}, {ER_KIND_PHOTOGRAPH, 3}};
    static uint16_t right[SIZE], below[SIZE], before[SIZE];
    Random random = {8};
    Canvas canvas = random_photograph(WIDTH, HEIGHT, &random);
    ErImage image = canvas_image(&canvas);
    ErSettings settings = er_default_settings();
    ErDetector *detector;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK);
    for (int round = 0; round < ER_COUNT(rounds); round++) {
        REQUIRE(er_set(&settings, "kind", rounds[round][0]) == ER_OK);
        REQUIRE(er_set(&settings, "scale", rounds[round][1]) == ER_OK);
        memset(before, 0, sizeof before);
        for (int sensitivity = 0; sensitivity <= 100; sensitivity += 25) {
            int reports = 0, fell = 0, added = 0;
            REQUIRE(er_set(&settings, "sensitivity", sensitivity) == ER_OK);
            CHECK(er_detect(detector, &settings, &(ErControl){.progress = count_report, .user = &reports}) == ER_OK);
            CHECK((reports > 0) == (sensitivity == 0));
            CHECK(er_read_cracks(detector, (ErRect){0, 0, WIDTH, HEIGHT}, right, below) == ER_OK);
            for (int i = 0; i < SIZE; i++) {
                fell += right[i] < before[i];
                added += (right[i] >> 15) - (before[i] >> 15);
            }
            CHECK(fell == 0 && (added > 0 || sensitivity == 0 || round > 0));
            if (rounds[round][0] == ER_KIND_PHOTOGRAPH)
                CHECK_WITHIN(count_loose_ends(right, below, WIDTH, HEIGHT), 0, 0);
            memcpy(before, right, sizeof before);
        }
    }
    er_detector_free(detector);
    canvas_free(&canvas);
}

static void the_smallest_region_and_the_noise_level_can_be_overridden(void)
{
    Canvas canvas = canvas_new(200, 100, 1, 100);
    canvas_paint(&canvas, shape_disc, (double[]){50, 50, 30}, 230);
    canvas_paint(&canvas, shape_disc, (double[]){120, 50, 5}, 230);
    canvas_paint(&canvas, shape_disc, (double[]){160, 50, 6}, 110);
    Canvas all = edges_of(&canvas), large = edges_with(&canvas, "min-region", 200);
    Canvas strong = edges_with(&canvas, "noise", 30);
    CHECK_WITHIN(count_fills(&all), 4, 4);
    CHECK_WITHIN(count_fills(&large), 2, 2);
    CHECK_WITHIN(count_fills(&strong), 3, 3);
    canvas_free(&all);
    canvas_free(&large);
    canvas_free(&strong);
    canvas_free(&canvas);
}

static void a_coarser_scale_passes_over_detail_and_keeps_outlines_in_place(void)
{
    Canvas disc = canvas_new(320, 240, 1, 60), dotted = canvas_new(320, 240, 1, 60);
    canvas_paint(&disc, shape_disc, (double[]){200, 120, 90}, 200);
    canvas_paint(&dotted, shape_disc, (double[]){200, 120, 90}, 200);
    canvas_paint(&dotted, shape_disc, (double[]){40, 40, 3}, 100);
    Canvas exact = edges_of(&disc), fine = edges_of(&dotted), coarse = edges_with(&dotted, "scale", 8);
    CHECK(count_fills(&fine) == 3 && count_fills(&coarse) == 2);
    CHECK_WITHIN(share_near(&coarse, &exact, false), 0.99, 1);
    CHECK_WITHIN(share_near(&exact, &coarse, false), 0.99, 1);
    canvas_free(&exact);
    canvas_free(&fine);
    canvas_free(&coarse);
    canvas_free(&dotted);
    canvas_free(&disc);
}

int main(void)
{
    RUN(a_square_has_one_closed_outline);
    RUN(in_artwork_a_thin_stripe_keeps_both_sides);
    RUN(a_thin_line_is_drawn_once_along_its_middle);
    RUN(a_step_is_one_pixel_wide_at_any_angle);
    RUN(a_black_shape_on_transparency_has_its_silhouette);
    RUN(a_spiral_across_many_tiles_is_whole);
    RUN(a_checkerboard_keeps_every_square);
    RUN(gradients_and_noise_have_no_edges);
    RUN(a_disc_under_noise_is_closed_and_smooth);
    RUN(a_faint_deep_picture_shows_its_edges);
    RUN(edges_survive_transposing_and_inverting);
    RUN(sensitivity_only_adds_and_reruns_nothing_and_things_stay_closed);
    RUN(the_smallest_region_and_the_noise_level_can_be_overridden);
    RUN(a_coarser_scale_passes_over_detail_and_keeps_outlines_in_place);
    return check_summary();
}
