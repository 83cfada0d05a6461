/* Grown and shrunk selections, against the plain definitions. */
#include "traced.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Beyond the picture nothing is selected. */
static bool plainly_offset(const Canvas *selection, int x, int y, int offset)
{
    int reach = abs(offset);
    for (int down = -reach; down <= reach; down++)
        for (int across = -reach; across <= reach; across++) {
            int other_x = x + across, other_y = y + down;
            bool selected = other_x >= 0 && other_y >= 0 && other_x < selection->width && other_y < selection->height &&
                            *canvas_at(selection, other_x, other_y);
            if (selected == (offset > 0) && across * across + down * down <= (reach + 0.35) * (reach + 0.35))
                return offset > 0;
        }
    return offset < 0;
}

static Canvas region_at(const ErDrawing *drawing, ErPoint point, int width, int height)
{
    Canvas region = canvas_new(width, height, 1, 0);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *canvas_at(&region, x, y) =
                er_region_under(drawing, (ErPoint){(float)x, (float)y}) == er_region_under(drawing, point);
    return region;
}

static void check_parts(const ErDrawing *drawing, const Canvas *whole, Random *random)
{
    for (int round = 0; round < 6; round++) {
        ErRect area = {random_between(random, 0, whole->width - 1), random_between(random, 0, whole->height - 1), 0, 0};
        area.width = random_between(random, 1, whole->width - area.x);
        area.height = random_between(random, 1, whole->height - area.y);
        Canvas part = canvas_new(area.width, area.height, 1, 7);
        CHECK(er_read_drawing(drawing, area, 1, ER_U8, part.pixels, part.width) == ER_OK);
        for (int y = 0; y < area.height; y++)
            CHECK(memcmp(canvas_at(&part, 0, y), canvas_at(whole, area.x, area.y + y), area.width) == 0);
        canvas_free(&part);
    }
}

/* A reduced pixel is the mean of its second and fourth rows. */
static void check_view(const ErDrawing *drawing, const Canvas *whole)
{
    Canvas view = canvas_new(whole->width / 4, whole->height / 4, 1, 7);
    CHECK(er_read_view(drawing, 0.25, (ErRect){0, 0, view.width, view.height}, 1, view.pixels, view.width) == ER_OK);
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++) {
            int sum = 0;
            for (int i = 0; i < 8; i++)
                sum += *canvas_at(whole, 4 * x + i % 4, 4 * y + 1 + i / 4 * 2);
            CHECK_NEAR(*canvas_at(&view, x, y), sum / 8.0, 1.5);
        }
    canvas_free(&view);
}

static void a_picked_region_takes_all_within_the_offset(void)
{
    static const int offsets[] = {1, -1, 4, -3, 9, -6, 17, 2};
    Random random = {11};
    for (int round = 0; round < (int)(sizeof offsets / sizeof *offsets); round++) {
        int width = random_between(&random, 60, 150), height = random_between(&random, 30, 80);
        Canvas canvas = canvas_new(width, height, 1, 0);
        for (int i = 0; i < 9; i++)
            canvas_paint(&canvas, shape_disc,
                         (double[]){random_between(&random, 0, width), random_between(&random, 0, height),
                                    random_between(&random, 1, 22)},
                         100);
        ErPoint point = {(float)random_between(&random, 0, width - 1), (float)random_between(&random, 0, height - 1)};
        Traced traced = traced_as_given(BETWEEN_BANDS, canvas);
        traced_set(&traced, "offset", offsets[round]);
        Canvas drawn = traced_draw(&traced, ER_SELECTION, &point, 1, NULL);
        ErDrawing *drawing;
        REQUIRE(er_drawing_new(traced.detector, &point, 1, NULL, &drawing) == ER_OK);
        Canvas picked = region_at(drawing, point, width, height);
        int wrong = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                wrong += *canvas_at(&drawn, x, y) != 255 * plainly_offset(&picked, x, y, offsets[round]);
        CHECK(wrong == 0);
        check_parts(drawing, &drawn, &random);
        check_view(drawing, &drawn);
        er_drawing_free(drawing);
        canvas_free(&picked);
        canvas_free(&drawn);
        traced_free(&traced);
    }
}

/* The last two are past the widest pen, and the last leaves the picture. */
static void lines_widen_and_narrow_by_twice_the_offset(void)
{
    static const int offsets[] = {-5, -2, 6, 20, 23, 60};
    Canvas canvas = canvas_new(120, 120, 1, 0);
    canvas_paint(&canvas, shape_disc, (double[]){60, 60, 30}, 128);
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas);
    traced_set(&traced, "line-width", 8);
    for (int round = 0; round < (int)(sizeof offsets / sizeof *offsets); round++) {
        traced_set(&traced, "offset", offsets[round]);
        Canvas drawn = traced_draw(&traced, ER_SELECTION, NULL, 0, NULL);
        double half = 4 + offsets[round];
        int wrong = 0;
        for (int y = 0; y < drawn.height; y++)
            for (int x = 0; x < drawn.width; x++) {
                double beyond = fabs(hypot(x - 59.5, y - 59.5) - 30) - half;
                wrong += fabs(beyond) > 1.6 && *canvas_at(&drawn, x, y) != (beyond < 0 ? 255 : 0);
            }
        CHECK(wrong == 0);
        ErVectors vectors;
        REQUIRE(er_trace_vectors(traced.detector, NULL, 0, NULL, &vectors) == ER_OK);
        REQUIRE(vectors.shape_count == (half > 0));
        if (half > 0)
            CHECK_NEAR(fabs(area_of(&vectors, vectors.shapes)) / 3.1416 /
                           (pow(30 + half, 2) - pow(fmax(30 - half, 0), 2)),
                       1, 0.05);
        er_vectors_free(&vectors);
        canvas_free(&drawn);
    }
    traced_free(&traced);
}

int main(void)
{
    RUN(a_picked_region_takes_all_within_the_offset);
    RUN(lines_widen_and_narrow_by_twice_the_offset);
    return check_summary();
}
