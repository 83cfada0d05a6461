#include "traced.h"

#include <math.h>
#include <stdlib.h>

static bool slanting_bar(double x, double y, const double *width_angle)
{
    double c = cos(width_angle[1]), s = sin(width_angle[1]);
    return fabs((x - 70) * c + (y - 70.2) * s) < 55 && fabs((y - 70.2) * c - (x - 70) * s) < width_angle[0] / 2;
}

static void paint_in_colour(Canvas *canvas, Shape shape, const double *numbers, uint32_t colour)
{
    Canvas cover = canvas_new(canvas->width, canvas->height, 1, 0);
    canvas_paint(&cover, shape, numbers, 255);
    for (int i = 0; i < canvas->width * canvas->height * 3; i++) {
        int share = cover.pixels[i / 3], level = (int)(colour >> (16 - i % 3 * 8) & 255);
        canvas->pixels[i] = (uint8_t)((level * share + canvas->pixels[i] * (255 - share) + 127) / 255);
    }
    canvas_free(&cover);
}

static ErVectors shapes_of(Canvas canvas)
{
    Traced traced = traced_by("palette", canvas);
    traced_set(&traced, "stacked", true);
    Canvas drawn = traced_draw(&traced, ER_REGIONS, NULL, 0, NULL);
    ErVectors vectors;
    REQUIRE(er_trace_vectors(traced.detector, NULL, 0, NULL, &vectors) == ER_OK);
    canvas_free(&drawn);
    traced_free(&traced);
    return vectors;
}

static void check_colour(const ErShape *shape, uint32_t colour, int tolerance)
{
    for (int shift = 0; shift < 24; shift += 8)
        CHECK_NEAR(shape->colour >> shift & 255, (int)(colour >> shift & 255), tolerance);
}

static void a_thin_stroke_keeps_its_width_and_its_colour(void)
{
    const double widths[] = {0.6, 1, 1.5, 2.5};
    for (int trial = 0; trial < 16; trial++) {
        double bar[] = {widths[trial % 4], 0.07 + 0.1 * trial};
        Canvas canvas = canvas_new(140, 160, 3, 255);
        paint_in_colour(&canvas, slanting_bar, bar, 0xC01020);
        /* Under a pixel wide, only a broader area can tell a thin stroke from a pale one. */
        bool has_sample = bar[0] <= 1;
        if (has_sample)
            paint_in_colour(&canvas, shape_rectangle, (double[]){10, 140, 30, 155}, 0xC01020);
        ErVectors vectors = shapes_of(canvas);
        if (CHECK(vectors.shape_count == 2U + has_sample)) {
            check_colour(&vectors.shapes[1], 0xC01020, 12);
            CHECK_NEAR(area_of(&vectors, &vectors.shapes[1]) / 110, bar[0], 0.2);
        }
        er_vectors_free(&vectors);
    }
}

static void a_thin_outline_between_two_colours_is_whole(void)
{
    Canvas canvas = canvas_new(100, 100, 3, 255);
    paint_in_colour(&canvas, shape_disc, (double[]){50.2, 49.7, 41.2}, 0);
    paint_in_colour(&canvas, shape_disc, (double[]){50.2, 49.7, 40}, 0xE0A020);
    ErVectors vectors = shapes_of(canvas);
    REQUIRE(vectors.shape_count == 3 && vectors.paths.anchor_count == 12);
    check_colour(&vectors.shapes[1], 0, 30);
    check_colour(&vectors.shapes[2], 0xE0A020, 0);
    CHECK_NEAR(sqrt(area_of(&vectors, &vectors.shapes[1]) / 3.1416), 41.2, 0.15);
    CHECK_NEAR(sqrt(area_of(&vectors, &vectors.shapes[2]) / 3.1416), 40, 0.15);
    er_vectors_free(&vectors);
}

static void neither_anti_aliasing_nor_noise_adds_a_colour(void)
{
    for (int noise = 0; noise < 9; noise += 4) {
        Canvas canvas = canvas_new(300, 130, 3, 230);
        paint_in_colour(&canvas, shape_rectangle, (double[]){20.5, 20.5, 270.5, 118.5}, 0x202020);
        paint_in_colour(&canvas, shape_disc, (double[]){230, 80, 25}, 0x3060D0);
        canvas_add_noise(&canvas, noise, &(Random){1});
        ErVectors vectors = shapes_of(canvas);
        if (CHECK(vectors.shape_count == 3))
            check_colour(&vectors.shapes[2], 0x3060D0, noise);
        er_vectors_free(&vectors);
    }
}

int main(void)
{
    RUN(a_thin_stroke_keeps_its_width_and_its_colour);
    RUN(a_thin_outline_between_two_colours_is_whole);
    RUN(neither_anti_aliasing_nor_noise_adds_a_colour);
    return check_summary();
}
