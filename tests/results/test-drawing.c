/* Reading a drawing a part at a time. */
#include "traced.h"

#include <string.h>

enum { PAPER = 1, GUARD = 0xA5 };

static ErRect any_area(const Canvas *canvas, Random *random)
{
    int x = random_between(random, 0, canvas->width - 1), y = random_between(random, 0, canvas->height - 1);
    return (ErRect){x, y, random_between(random, 0, canvas->width - x), random_between(random, 0, canvas->height - y)};
}

/* Reads into rows with a spare pixel at their ends, which must stay as it was. */
static Canvas read_area(const ErDrawing *drawing, ErRect area, int channels)
{
    Canvas part = canvas_new(area.width + 1, area.height + 1, channels, GUARD);
    CHECK(er_read_drawing(drawing, area, channels, ER_U8, part.pixels, (size_t)part.width * channels) == ER_OK);
    for (int y = 0; y < part.height; y++)
        CHECK(*canvas_at(&part, area.width, y) == GUARD);
    CHECK(*canvas_at(&part, 0, area.height) == GUARD);
    return part;
}

static void check_parts(const ErDrawing *drawing, const Canvas *whole, int channels, Random *random)
{
    for (int round = 0; round < 30; round++) {
        ErRect area = any_area(whole, random);
        Canvas part = read_area(drawing, area, channels);
        for (int y = 0; y < area.height; y++)
            for (int x = 0; x < area.width; x++) {
                const uint8_t *own = canvas_at(whole, area.x + x, area.y + y);
                if (channels == 1 && whole->channels > 1)
                    CHECK_NEAR(*canvas_at(&part, x, y), 0.299 * own[0] + 0.587 * own[1] + 0.114 * own[2], 0.6);
                else
                    CHECK(memcmp(canvas_at(&part, x, y), own, channels) == 0);
            }
        canvas_free(&part);
    }
}

static ErDrawing *drawing_of(const Traced *traced, const ErPoint *points, size_t count)
{
    ErDrawing *drawing;
    REQUIRE(er_drawing_new(traced->detector, points, count, NULL, &drawing) == ER_OK);
    return drawing;
}

static void any_part_is_that_of_the_whole(void)
{
    static const ErResult results[] = {ER_PROBABILITY, ER_LINES, ER_REGIONS, ER_SELECTION, ER_SELECTION};
    Random random = {1};
    for (int trial = 0; trial < 20; trial++) {
        int width = random_between(&random, 1, 150), height = random_between(&random, 1, 40), points = trial % 5 == 4;
        Traced traced = traced_by(trial % 2 ? "canny" : "crack", random_patches(width, height, 25, &random));
        ErPoint point = {0.5f, 0.5f};
        Canvas whole = traced_draw(&traced, results[trial % 5], &point, points, NULL);
        ErDrawing *drawing = drawing_of(&traced, &point, points);
        check_parts(drawing, &whole, whole.channels, &random);
        if (results[trial % 5] == ER_REGIONS)
            check_parts(drawing, &whole, 1, &random);
        er_drawing_free(drawing);
        canvas_free(&whole);
        traced_free(&traced);
    }
}

static void lines_without_opacity_lie_on_paper_and_outlive_their_settings(void)
{
    Random random = {2};
    Traced traced = traced_by("crack", random_patches(90, 50, 20, &random));
    traced_set(&traced, "line-colour", 0x1040C0);
    Canvas clear = traced_draw(&traced, ER_LINES, NULL, 0, NULL);
    ErDrawing *drawing = drawing_of(&traced, NULL, 0);
    traced_set(&traced, "background", PAPER);
    Canvas paper = traced_draw(&traced, ER_LINES, NULL, 0, NULL);
    traced_free(&traced);
    check_parts(drawing, &clear, 4, &random);
    check_parts(drawing, &paper, 3, &random);
    check_parts(drawing, &paper, 1, &random);
    er_drawing_free(drawing);
    canvas_free(&clear);
    canvas_free(&paper);
}

static void wrong_reads_are_refused(void)
{
    Traced traced = traced_by("crack", canvas_new(8, 4, 1, 0));
    Canvas regions = traced_draw(&traced, ER_REGIONS, NULL, 0, NULL);
    ErDrawing *drawing = drawing_of(&traced, NULL, 0), *none;
    uint16_t out[8 * 4 * 4];
    ErRect whole = {0, 0, 8, 4};
    CHECK(er_read_drawing(drawing, whole, 3, ER_U8, out, 24) == ER_OK);
    CHECK(er_read_drawing(drawing, whole, 3, ER_U8, out, 23) == ER_INVALID);
    CHECK(er_read_drawing(drawing, whole, 3, ER_U8, NULL, 24) == ER_INVALID);
    CHECK(er_read_drawing(drawing, whole, 3, ER_U16, out, 48) == ER_INVALID);
    CHECK(er_read_drawing(drawing, (ErRect){1, 0, 8, 4}, 3, ER_U8, out, 24) == ER_INVALID);
    CHECK(er_read_drawing(NULL, whole, 3, ER_U8, out, 24) == ER_INVALID);
    for (int channels = 0; channels <= 4; channels += 2)
        CHECK(er_read_drawing(drawing, whole, channels, ER_U8, out, 32) == ER_INVALID);
    traced_paths(&traced, NULL);
    CHECK(er_drawing_new(traced.detector, NULL, 0, NULL, &none) == ER_INVALID && !none);
    er_drawing_free(drawing);
    canvas_free(&regions);
    traced_free(&traced);
}

int main(void)
{
    RUN(any_part_is_that_of_the_whole);
    RUN(lines_without_opacity_lie_on_paper_and_outlive_their_settings);
    RUN(wrong_reads_are_refused);
    return check_summary();
}
