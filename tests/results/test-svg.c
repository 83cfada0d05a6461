#include "traced.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t length, room;
    char text[1 << 18];
} Document;

static Document document;

static bool append(void *user, const char *text, size_t length)
{
    Document *to = user;
    if (to->length + length >= to->room)
        return false;
    memcpy(to->text + to->length, text, length);
    to->length += length;
    to->text[to->length] = 0;
    return true;
}

static ErStatus write_document(const Traced *traced, const ErPaths *paths, size_t room)
{
    document.length = 0;
    document.room = room;
    return er_write_svg(traced->detector, paths, append, &document);
}

static void the_document_is_stroked_and_unfilled(void)
{
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas_new(30, 20, 1, 0));
    traced_set(&traced, "line-colour", 0x0A00FF);
    traced_set(&traced, "line-width", 0.25);
    CHECK(traced_paths(&traced, NULL)->stroke_count == 0);
    ErAnchor anchors[] = {
        {{1, 2}, {1, 2}, {1, 2}}, {{10.05f, 2}, {10.05f, 2}, {12.5f, -0.3f}}, {{9.999f, 100}, {0, 20}, {0, 20}}};
    ErStroke strokes[] = {{0, 3, true}, {0, 2, false}};
    CHECK(write_document(&traced, &(ErPaths){strokes, anchors, 2, 3}, sizeof document.text) == ER_OK);
    CHECK(strstr(document.text, "viewBox=\"0 0 30 20\""));
    CHECK(strstr(document.text, "fill=\"none\" stroke=\"#0a00ff\""));
    CHECK(strstr(document.text, "stroke-width=\"0.25\">\n<path d=\"M1 2L10.05 2C12.5 -0.3 10 100 0 20Z\"/>\n"
                                "<path d=\"M1 2L10.05 2\"/>\n</g>\n</svg>\n"));
    traced_free(&traced);
}

static void a_resolution_gives_millimetres(void)
{
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas_new(30, 20, 1, 0));
    const ErPaths *paths = traced_paths(&traced, NULL);
    CHECK(write_document(&traced, paths, sizeof document.text) == ER_OK);
    CHECK(strstr(document.text, "width=\"30\" height=\"20\" viewBox"));
    document.length = 0;
    CHECK(er_write_sized_svg(traced.detector, paths, (ErResolution){8, 8}, append, &document) == ER_OK);
    CHECK(strstr(document.text, "width=\"3.75mm\" height=\"2.5mm\" viewBox=\"0 0 30 20\""));
    const ErResolution wrong[] = {{8, 0}, {-1, -1}, {NAN, 8}, {8, INFINITY}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        CHECK(er_write_sized_svg(traced.detector, paths, wrong[i], append, &document) == ER_INVALID);
    traced_free(&traced);
}

static void a_long_document_holds_every_stroke_unless_the_writer_stops(void)
{
    Random random = {1};
    Traced traced = traced_as_given(BETWEEN_BANDS, random_patches(200, 200, 8, &random));
    const ErPaths *paths = traced_paths(&traced, NULL);
    CHECK(write_document(&traced, paths, 20000) == ER_CANCELLED);
    CHECK(write_document(&traced, paths, sizeof document.text) == ER_OK);
    char *text = document.text;
    for (size_t i = 0; i < paths->stroke_count; i++) {
        text = strstr(text, "d=\"M");
        REQUIRE(text);
        double x = strtod(text + 4, &text), y = strtod(text, &text);
        ErPoint start = stroke_end(paths, i, false);
        CHECK_WITHIN(distance_to_nearest(&start, 1, x, y), 0, 0.01);
    }
    CHECK(!strstr(text, "<path"));
    traced_free(&traced);
}

int main(void)
{
    RUN(the_document_is_stroked_and_unfilled);
    RUN(a_resolution_gives_millimetres);
    RUN(a_long_document_holds_every_stroke_unless_the_writer_stops);
    return check_summary();
}
