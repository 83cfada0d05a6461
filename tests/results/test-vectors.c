#include "traced.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Takes the result's settings from a drawing of it, which it gives too. */
static ErVectors vectors_of(Traced *traced, ErResult result, const ErPoint *point, Canvas *drawn)
{
    ErVectors vectors;
    *drawn = traced_draw(traced, result, point, point != NULL, NULL);
    REQUIRE(er_trace_vectors(traced->detector, point, point != NULL, NULL, &vectors) == ER_OK);
    return vectors;
}

/* Paints the filled shapes at the pixels' centres. */
static void paint(const ErVectors *vectors, Canvas *canvas)
{
    for (const ErShape *shape = vectors->shapes; shape < vectors->shapes + vectors->shape_count; shape++) {
        Canvas flips = canvas_new(canvas->width + 1, canvas->height, 1, 0);
        for (size_t stroke = shape->first, count; shape->role == ER_FILLED && stroke < shape->first + shape->count;
             stroke++) {
            ErPoint *points = flatten_stroke(vectors, stroke, &count);
            for (size_t i = 0; i < count; i++) {
                long row = lroundf(points[i].y), next = lroundf(points[(i + 1) % count].y);
                int x = (int)fminf(fmaxf(points[i].x + 0.5f, 0), (float)canvas->width),
                    y = (int)(row < next ? row : next);
                if (row != next && y >= 0 && y < canvas->height)
                    *canvas_at(&flips, x, y) ^= 1;
            }
            free(points);
        }
        for (int y = 0; y < canvas->height; y++)
            for (int x = 0, inside = 0; x < canvas->width; x++) {
                inside ^= *canvas_at(&flips, x, y);
                for (int c = 0; inside && c < 3; c++)
                    canvas_at(canvas, x, y)[c] = (uint8_t)(shape->colour >> (16 - 8 * c));
            }
        canvas_free(&flips);
    }
}

static int count_colours(const ErVectors *vectors)
{
    int count = 0;
    for (size_t i = 0; i < vectors->shape_count; i++) {
        const ErShape *shape = &vectors->shapes[i];
        count += shape->role != ER_SEAM && (i == 0 || shape[-1].role == ER_SEAM || shape[-1].colour != shape->colour);
    }
    return count;
}

static void check_likeness(const ErVectors *vectors, const Canvas *drawn)
{
    Canvas painted = canvas_new(drawn->width, drawn->height, 3, 1);
    paint(vectors, &painted);
    int wrong = 0, size = drawn->width * drawn->height;
    for (int i = 0; i < size; i++)
        wrong += memcmp(painted.pixels + 3 * i, drawn->pixels + 3 * i, 3) != 0;
    CHECK_WITHIN(wrong, 0, 3 + 0.1 * size);
    canvas_free(&painted);
}

static void shapes_tile_the_picture_and_look_like_its_regions(void)
{
    Random random = {1};
    for (int trial = 0; trial < 48; trial++) {
        int width = trial == 7 ? 1100 : random_between(&random, 1, 60),
            height = random_between(&random, 1, trial == 7 ? 9 : 60);
        Traced traced = traced_as_given(trial % 3 ? BETWEEN_BANDS : BRIGHT_PIXELS,
                                        random_patches(width, height, 5 + trial % 11, &random));
        int most = trial % 4;
        traced_set(&traced, "colours", most);
        for (int stacked = 0; stacked < 2; stacked++) {
            traced_set(&traced, "stacked", stacked);
            Canvas drawn;
            ErVectors vectors = vectors_of(&traced, ER_REGIONS, NULL, &drawn);
            double area = 0;
            for (size_t i = 0; i < vectors.shape_count; i++)
                area += vectors.shapes[i].role == ER_FILLED ? area_of(&vectors, &vectors.shapes[i]) : 0;
            CHECK(stacked ? area > width * height - 0.5 : fabs(area - width * height) < 0.5);
            CHECK(!most || count_colours(&vectors) <= most);
            check_likeness(&vectors, &drawn);
            canvas_free(&drawn);
            er_vectors_free(&vectors);
        }
        traced_free(&traced);
    }
}

static Canvas ring_picture(int channels)
{
    Canvas ring = canvas_new(100, 90, channels, 0);
    canvas_paint(&ring, shape_disc, (double[]){50, 45, 40}, 255);
    canvas_paint(&ring, shape_disc, (double[]){50, 45, 20}, 0);
    return ring;
}

static void a_ring_on_a_clear_ground_is_one_shape_with_a_hole(void)
{
    Traced traced = traced_by("contours", ring_picture(4));
    for (int stacked = 0; stacked < 2; stacked++) {
        traced_set(&traced, "stacked", stacked);
        Canvas drawn;
        ErVectors vectors = vectors_of(&traced, ER_REGIONS, NULL, &drawn);
        REQUIRE(vectors.shape_count == 1);
        CHECK(vectors.shapes->role == ER_FILLED && vectors.shapes->count == 2 && vectors.shapes->opacity == 255);
        CHECK_NEAR(area_of(&vectors, vectors.shapes) / (3.1416 * 1200), 1, 0.02);
        canvas_free(&drawn);
        er_vectors_free(&vectors);
    }
    traced_free(&traced);
}

static void neighbours_of_one_colour_become_one_shape(void)
{
    Canvas bands = canvas_new(90, 30, 1, 60);
    canvas_paint(&bands, shape_rectangle, (double[]){30, 0, 60, 30}, 68);
    canvas_paint(&bands, shape_rectangle, (double[]){60, 0, 90, 30}, 250);
    Traced traced = traced_as_given(BETWEEN_BANDS, bands);
    const int limits[] = {0, 3, 2, ER_AUTOMATIC, 1}, wanted[] = {3, 3, 2, 2, 1};
    for (int i = 0; i < 5; i++) {
        traced_set(&traced, "colours", limits[i]);
        Canvas drawn;
        ErVectors vectors = vectors_of(&traced, ER_REGIONS, NULL, &drawn);
        int filled = 0;
        for (size_t k = 0; k < vectors.shape_count; k++)
            filled += vectors.shapes[k].role == ER_FILLED;
        CHECK(filled == wanted[i] && (wanted[i] != 2 || drawn.pixels[0] == 64));
        canvas_free(&drawn);
        er_vectors_free(&vectors);
    }
    traced_free(&traced);
}

static void an_offset_moves_the_silhouette_by_so_much(void)
{
    Traced traced = traced_by("contours", ring_picture(1));
    const int offsets[] = {0, 3, -6, 12};
    for (int i = 0; i < 4; i++) {
        int offset = offsets[i];
        traced_set(&traced, "offset", offset);
        Canvas drawn;
        ErVectors vectors = vectors_of(&traced, ER_SELECTION, &(ErPoint){20, 45}, &drawn);
        REQUIRE(vectors.shape_count == 1 && vectors.paths.stroke_count == 2);
        for (size_t stroke = 0, count; stroke < 2; stroke++) {
            ErPoint *points = flatten_stroke(&vectors, stroke, &count);
            for (size_t k = 0; k < count; k++)
                CHECK_NEAR(hypotf(points[k].x - 50, points[k].y - 45), stroke ? 40 + offset : 20 - offset, 0.7);
            free(points);
        }
        CHECK(offset == 12 ? vectors.page.y <= -7 && vectors.page.height >= 104 : vectors.page.height < 100);
        CHECK(*canvas_at(&drawn, 31 + offset, 45) == 0 && *canvas_at(&drawn, 28 + offset, 45) == 255);
        canvas_free(&drawn);
        er_vectors_free(&vectors);
    }
    traced_free(&traced);
}

static void strokes_are_grouped_by_their_ink(void)
{
    const uint8_t inks[][3] = {{20, 20, 20}, {210, 30, 30}, {30, 60, 200}};
    Canvas sheet = canvas_new(160, 140, 3, 245);
    for (int line = 0; line < 6; line++)
        for (int i = 0; i < 3 * 130; i++)
            for (int c = 0; c < 3; c++) /* the last three are lighter strokes of the same pens */
                canvas_at(&sheet, 15 + i / 3, 15 + 20 * line + i % 3)[c] =
                    (uint8_t)(line < 3 ? inks[line][c] : (inks[line - 3][c] + 245) / 2);
    Traced traced = traced_by("centre-lines", sheet);
    traced_set(&traced, "ink-colours", ER_AUTOMATIC);
    traced_paths(&traced, NULL);
    ErVectors vectors;
    REQUIRE(er_trace_vectors(traced.detector, NULL, 0, NULL, &vectors) == ER_OK && vectors.shape_count == 3);
    for (const ErShape *pen = vectors.shapes; pen < vectors.shapes + 3; pen++) {
        REQUIRE(pen->role == ER_STROKED && pen->count == 2);
        int line = (int)stroke_end(&vectors.paths, pen->first, false).y / 20 % 3;
        for (int c = 0; c < 3; c++)
            CHECK_NEAR(pen->colour >> (16 - 8 * c) & 255, inks[line][c], 12);
    }
    er_vectors_free(&vectors);
    traced_free(&traced);
}

static void only_three_results_have_vectors(void)
{
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas_new(9, 9, 1, 0));
    Canvas lines = traced_draw(&traced, ER_LINES, NULL, 0, NULL);
    ErVectors vectors;
    CHECK(er_trace_vectors(traced.detector, NULL, 0, NULL, &vectors) == ER_INVALID && !vectors.shapes);
    CHECK(er_trace_vectors(NULL, NULL, 0, NULL, &vectors) == ER_INVALID);
    CHECK(er_trace_vectors(traced.detector, NULL, 0, NULL, NULL) == ER_INVALID);
    canvas_free(&lines);
    traced_free(&traced);
}

int main(void)
{
    RUN(shapes_tile_the_picture_and_look_like_its_regions);
    RUN(a_ring_on_a_clear_ground_is_one_shape_with_a_hole);
    RUN(neighbours_of_one_colour_become_one_shape);
    RUN(an_offset_moves_the_silhouette_by_so_much);
    RUN(strokes_are_grouped_by_their_ink);
    RUN(only_three_results_have_vectors);
    return check_summary();
}
