#include "results/draw.h"
#include "traced.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DISTINCT = 1 };

static int colour_at(const Canvas *canvas, int index)
{
    const uint8_t *pixel = canvas->pixels + (size_t)index * 3;
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

/* Labels each pixel with the first of those that a 4-connected fill of equal `colour & mask` reaches. */
static int *flood(const Canvas *canvas, int mask)
{
    int width = canvas->width, size = width * canvas->height;
    int *labels = malloc(2 * (size_t)size * sizeof *labels);
    REQUIRE(labels);
    memset(labels, 255, 2 * (size_t)size * sizeof *labels);
    int *stack = labels + size;
    for (int seed = 0; seed < size; seed++) {
        int depth = 0;
        if (labels[seed] < 0)
            labels[seed] = stack[depth++] = seed;
        while (depth > 0) {
            int at = stack[--depth];
            int beside[] = {at % width ? at - 1 : -1, (at + 1) % width ? at + 1 : -1, at - width, at + width};
            for (int i = 0; i < 4; i++)
                if (beside[i] >= 0 && beside[i] < size && labels[beside[i]] < 0 &&
                    !((colour_at(canvas, at) ^ colour_at(canvas, beside[i])) & mask)) {
                    labels[beside[i]] = seed;
                    stack[depth++] = beside[i];
                }
        }
    }
    return labels;
}

static Canvas random_picture(int trial, Random *random)
{
    static const int sizes[][2] = {{1, 1}, {1, 900}, {3000, 1}, {62, 3}, {1100, 70}, {260, 300}};
    if (trial < 6)
        return random_patches(sizes[trial][0], sizes[trial][1], 1 + trial * trial, random);
    int width = random_between(random, 1, 90);
    return random_patches(width, random_between(random, 1, 90), 1 + trial % 7, random);
}

static void check_means(const Canvas *picture, const Canvas *means, const int *labels)
{
    int size = picture->width * picture->height;
    double(*sums)[4] = calloc(size, sizeof *sums);
    REQUIRE(sums);
    for (int i = 0; i < size; i++)
        for (int c = 0; c < 4; c++)
            sums[labels[i]][c] += c < 3 ? picture->pixels[3 * i + c] : 1;
    for (int i = 0; i < 3 * size; i++)
        CHECK_NEAR(means->pixels[i], sums[labels[i / 3]][i % 3] / sums[labels[i / 3]][3], 0.51);
    free(sums);
}

static void regions_between_cracks_match_a_flood_fill(void)
{
    Random random = {1};
    for (int trial = 0; trial < 40; trial++) {
        Traced traced = traced_as_given(BETWEEN_BANDS, random_picture(trial, &random));
        ErControl control = {.threads = 1 + trial % 4};
        int size = traced.canvas.width * traced.canvas.height, *labels = flood(&traced.canvas, 0xC00000);
        Canvas means = traced_draw(&traced, ER_REGIONS, NULL, 0, &control);
        check_means(&traced.canvas, &means, labels);

        traced_set(&traced, "region-colours", DISTINCT);
        Canvas flats = traced_draw(&traced, ER_REGIONS, NULL, 0, &control);
        int *flat_labels = flood(&flats, 0xFFFFFF);
        CHECK(memcmp(labels, flat_labels, size * sizeof *labels) == 0);

        int x = random_between(&random, 0, flats.width - 1), y = random_between(&random, 0, flats.height - 1);
        ErPoint points[] = {{(float)x + 0.9f, (float)y}, {0, 0}, {-0.5f, 1e9f}, {NAN, 1}, {(float)flats.width, 0}};
        Canvas chosen = traced_draw(&traced, ER_SELECTION, points, 5, &control);
        ErDrawing *drawing;
        REQUIRE(er_drawing_new(traced.detector, points, 5, &control, &drawing) == ER_OK);
        for (int i = 0; i < size; i++)
            CHECK(er_mask_holds(&drawing->matte->source.mask, i % flats.width, i / flats.width) ==
                  (labels[i] == 0 || labels[i] == labels[y * flats.width + x]));
        er_drawing_free(drawing);
        free(labels);
        free(flat_labels);
        canvas_free(&means);
        canvas_free(&flats);
        canvas_free(&chosen);
        traced_free(&traced);
    }
}

/* This also shows that thinning neither opens nor closes a region. */
static void edge_pixels_are_shared_out_among_the_regions(void)
{
    Random random = {2};
    for (int trial = 1; trial < 40; trial++) {
        Traced traced = traced_as_given(BRIGHT_PIXELS, random_picture(trial, &random));
        traced_set(&traced, "region-colours", DISTINCT);
        Canvas flats = traced_draw(&traced, ER_REGIONS, NULL, 0, NULL);
        int *labels = flood(&traced.canvas, 0x800000), *flat_labels = flood(&flats, 0xFFFFFF), fills = 0, regions = 0;
        for (int i = 0; i < flats.width * flats.height; i++) {
            bool is_free = traced.canvas.pixels[3 * i] < 128;
            CHECK(!is_free || flat_labels[i] == flat_labels[labels[i]]);
            fills += is_free && labels[i] == i;
            regions += flat_labels[i] == i;
        }
        CHECK(regions == (fills ? fills : 1));
        free(labels);
        free(flat_labels);
        canvas_free(&flats);
        traced_free(&traced);
    }
}

static void every_square_of_a_checkerboard_has_its_own_colour(void)
{
    Canvas board = canvas_new(200, 200, 3, 0);
    for (int i = 0; i < 3 * 200 * 200; i++)
        board.pixels[i] = (uint8_t)((i / 3 + i / 600) % 2 * 192 + i % 61);
    Traced traced = traced_as_given(BETWEEN_BANDS, board);
    Canvas means = traced_draw(&traced, ER_REGIONS, NULL, 0, NULL);
    CHECK(memcmp(means.pixels, board.pixels, 3 * 200 * 200) == 0);

    traced_set(&traced, "region-colours", DISTINCT);
    Canvas flats = traced_draw(&traced, ER_REGIONS, NULL, 0, NULL), seen = canvas_new(4096, 4096, 1, 0);
    for (int i = 0; i < 200 * 200; i++) {
        CHECK(seen.pixels[colour_at(&flats, i)]++ == 0);
        CHECK((colour_at(&flats, i) & 0xE0E0E0) != 0xE0E0E0); /* none would pass for paper */
    }
    canvas_free(&seen);
    canvas_free(&flats);
    canvas_free(&means);
    traced_free(&traced);
}

static void hidden_colour_counts_as_white_paper(void)
{
    Canvas canvas = canvas_new(40, 10, 2, 0);
    for (int i = 0; i < 400; i++)
        canvas.pixels[2 * i + (i % 40 < 20)] = i % 40 < 20 ? 255 : 100;
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas);
    Canvas means = traced_draw(&traced, ER_REGIONS, NULL, 0, NULL);
    CHECK(colour_at(&means, 0) == 0 && colour_at(&means, 399) == 0xFFFFFF);
    canvas_free(&means);
    traced_free(&traced);
}

static Canvas drawn_with_alpha(Traced *traced)
{
    Canvas out = canvas_new(traced->canvas.width, traced->canvas.height, 4, 1);
    Canvas on_paper = traced_draw(traced, ER_REGIONS, NULL, 0, NULL);
    ErDrawing *drawing;
    REQUIRE(on_paper.channels == 3 && er_drawing_new(traced->detector, NULL, 0, NULL, &drawing) == ER_OK);
    CHECK(er_read_drawing(drawing, (ErRect){0, 0, out.width, out.height}, 4, ER_U8, out.pixels, 4 * out.width) ==
          ER_OK);
    er_drawing_free(drawing);
    canvas_free(&on_paper);
    return out;
}

static void a_transparent_ground_stays_transparent(void)
{
    Canvas ring = canvas_new(90, 80, 4, 0);
    canvas_paint(&ring, shape_disc, (double[]){45, 40, 30}, 255);
    canvas_paint(&ring, shape_disc, (double[]){45, 40, 15}, 0);
    for (int i = 0; i < 90 * 80; i++)
        memcpy(ring.pixels + 4 * i, (uint8_t[]){200, 40, 10}, 3);
    Traced traced = traced_by("contours", ring);
    Canvas means = drawn_with_alpha(&traced);
    CHECK(canvas_at(&means, 1, 1)[3] == 0 && canvas_at(&means, 45, 40)[3] == 0);
    CHECK(memcmp(canvas_at(&means, 22, 40), (uint8_t[]){200, 40, 10, 255}, 4) == 0);

    traced_set(&traced, "region-colours", DISTINCT);
    Canvas flats = drawn_with_alpha(&traced);
    CHECK(canvas_at(&flats, 1, 1)[3] == 0 && canvas_at(&flats, 45, 40)[3] == 255 &&
          canvas_at(&flats, 22, 40)[3] == 255);
    canvas_free(&flats);
    canvas_free(&means);
    traced_free(&traced);
}

static void flats_leave_out_the_paper_but_not_a_figure_that_the_border_cuts(void)
{
    Canvas scan = canvas_new(120, 90, 1, 240);
    canvas_paint(&scan, shape_disc, (double[]){60, 80, 35}, 20);
    canvas_paint(&scan, shape_disc, (double[]){60, 80, 32}, 240);
    canvas_paint(&scan, shape_rectangle, (double[]){30, 0, 33, 64}, 20);
    Traced traced = traced_by("centre-lines", scan);
    traced_set(&traced, "result", ER_REGIONS);
    CHECK(er_result_channels_for(&traced.settings, 1) == 3 && er_result_channels_for(&traced.settings, 2) == 4);
    traced_set(&traced, "region-colours", DISTINCT);
    CHECK(er_makes_flats(&traced.settings) && er_result_channels_for(&traced.settings, 1) == 4);
    Canvas flats = drawn_with_alpha(&traced), on_paper = traced_draw(&traced, ER_REGIONS, NULL, 0, NULL);
    CHECK(canvas_at(&flats, 10, 30)[3] == 0 && canvas_at(&flats, 90, 20)[3] == 0 &&
          canvas_at(&flats, 60, 80)[3] == 255);
    CHECK(colour_at(&on_paper, 0) == 0xFFFFFF && !memcmp(canvas_at(&flats, 60, 80), canvas_at(&on_paper, 60, 80), 3));
    canvas_free(&flats);
    canvas_free(&on_paper);
    traced_free(&traced);
}

static void flats_colour_a_shirt_in_the_corners_and_not_the_paper_between_two_ears(void)
{
    for (int cropped = 0; cropped < 2; cropped++) {
        Canvas scan = canvas_new(120, 120, 1, 240);
        for (int inner = 0; inner < 2; inner++) {
            int level = inner ? 240 : 20, pen = 3 * inner;
            canvas_paint(&scan, shape_disc, (double[]){60, cropped ? 60 : 200, (cropped ? 45 : 110) - pen}, level);
            for (int x = 25; cropped && x < 100; x += 70)
                canvas_paint(&scan, shape_rectangle, (double[]){x - 8 + pen, pen, x + 8 - pen, 50}, level);
        }
        Traced traced = traced_by("centre-lines", scan);
        traced_set(&traced, "result", ER_REGIONS);
        traced_set(&traced, "region-colours", DISTINCT);
        Canvas flats = drawn_with_alpha(&traced);
        CHECK(canvas_at(&flats, 60, 5)[3] == 0 && canvas_at(&flats, 60, 95)[3] == 255);
        canvas_free(&flats);
        traced_free(&traced);
    }
}

int main(void)
{
    RUN(regions_between_cracks_match_a_flood_fill);
    RUN(edge_pixels_are_shared_out_among_the_regions);
    RUN(every_square_of_a_checkerboard_has_its_own_colour);
    RUN(hidden_colour_counts_as_white_paper);
    RUN(a_transparent_ground_stays_transparent);
    RUN(flats_leave_out_the_paper_but_not_a_figure_that_the_border_cuts);
    RUN(flats_colour_a_shirt_in_the_corners_and_not_the_paper_between_two_ears);
    return check_summary();
}
