/* What holds for every method and result, on seeded random pictures and settings. */
#include "check.h"
#include "samples.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static Random random_numbers = {1};

static Canvas any_picture(int round)
{
    static const int longest[][2] = {{3, 3}, {40, 40}, {1100, 5}, {5, 700}, {90, 90}};
    const int *sides = longest[round % 5];
    int width = random_between(&random_numbers, 1, sides[0]), height = random_between(&random_numbers, 1, sides[1]);
    return random_artwork(width, height, random_between(&random_numbers, 1, 4), &random_numbers);
}

static void check_same(uint64_t digest, uint64_t expected, const ErSettings *settings)
{
    if (!CHECK(digest == expected))
        printf("# method %s, result %g\n", er_method_info((int)er_get(settings, "method"))->choice.name,
               er_get(settings, "result"));
}

static void threads_and_cpu_levels_give_the_same_bits(void)
{
    Canvas large = random_photograph(540, 280, &random_numbers);
    for (int method = 0; er_method_info(method); method++)
        for (int round = 0; round < 11; round++) {
            Canvas canvas = any_picture(round);
            ErImage image = canvas_image(round ? &canvas : &large);
            ErSettings settings = random_settings(method, &random_numbers);
            if (round == 0)
                settings = settings_for(er_method_info(method)->choice.name);
            uint64_t plain = fresh_digest(&image, &settings, &(ErControl){.threads = 1, .cpu = ER_BASELINE});
            check_same(fresh_digest(&image, &settings, &(ErControl){.threads = 2, .cpu = ER_AVX2}), plain, &settings);
            check_same(fresh_digest(&image, &settings, &(ErControl){.threads = 5, .measure = true}), plain, &settings);
            canvas_free(&canvas);
        }
    canvas_free(&large);
}

static void a_close_up_gives_the_same_bits_too(void)
{
    Canvas canvas = large_print();
    ErImage image = canvas_image(&canvas);
    ErSettings settings = er_default_settings();
    check_same(fresh_digest(&image, &settings, &(ErControl){.threads = 1, .cpu = ER_AVX2}),
               fresh_digest(&image, &settings, &(ErControl){.threads = 3}), &settings);
    canvas_free(&canvas);
}

/* Each parameter in turn, so that one given the wrong stage or methods shows. */
static void a_reused_detector_gives_what_a_new_one_does(void)
{
    Canvas canvas = random_photograph(96, 72, &random_numbers);
    ErImage image = canvas_image(&canvas);
    ErDetector *detector;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK);
    for (int method = 0; er_method_info(method); method++) {
        ErSettings settings = settings_for(er_method_info(method)->choice.name);
        for (int i = 0; er_parameter(i); i++) {
            ErSettings changed = settings;
            for (int tries = 0; tries < 20 && changed.values[i] == settings.values[i]; tries++)
                changed.values[i] = random_settings(method, &random_numbers).values[i];
            uint64_t digest;
            CHECK(er_detect(detector, &settings, NULL) == ER_OK);
            CHECK(digest_of(detector, &image, &changed, NULL, &digest) == ER_OK);
            check_same(digest, fresh_digest(&image, &changed, NULL), &changed);
        }
    }
    er_detector_free(detector);
    canvas_free(&canvas);
}

static void every_depth_gives_the_same_bits(void)
{
    for (int method = 0; er_method_info(method); method++) {
        Canvas canvas = random_artwork(81, 70, 1 + method % 4, &random_numbers);
        ErImage bytes = canvas_image(&canvas), words = bytes, floats = bytes;
        size_t count = bytes.stride * bytes.height;
        uint16_t *wide = malloc(count * sizeof *wide);
        float *real = malloc(count * sizeof *real);
        REQUIRE(wide && real);
        for (size_t i = 0; i < count; i++) {
            wide[i] = canvas.pixels[i] * 257;
            real[i] = (float)canvas.pixels[i] * (1.0f / 255);
        }
        words = (ErImage){wide, bytes.width, bytes.height, bytes.channels, ER_U16, bytes.stride * 2};
        floats = (ErImage){real, bytes.width, bytes.height, bytes.channels, ER_FLOAT, bytes.stride * 4};
        ErSettings settings = random_settings(method, &random_numbers);
        check_same(fresh_digest(&words, &settings, NULL), fresh_digest(&bytes, &settings, NULL), &settings);
        check_same(fresh_digest(&floats, &settings, NULL), fresh_digest(&bytes, &settings, NULL), &settings);
        free(wide);
        free(real);
        canvas_free(&canvas);
    }
}

static void hidden_colour_counts_for_nothing(void)
{
    Canvas canvas = random_artwork(80, 70, 4, &random_numbers), other = canvas_new(80, 70, 4, 0);
    for (int i = 0; i < 80 * 70 * 4; i++) {
        bool hidden = i / 4 % 80 > 40;
        canvas.pixels[i] = hidden && i % 4 == 3 ? 0 : canvas.pixels[i];
        other.pixels[i] = hidden || canvas.pixels[i | 3] == 0 ? 0 : canvas.pixels[i];
    }
    ErImage image = canvas_image(&canvas), other_image = canvas_image(&other);
    for (int method = 0; er_method_info(method); method++) {
        ErSettings settings = random_settings(method, &random_numbers);
        check_same(fresh_digest(&image, &settings, NULL), fresh_digest(&other_image, &settings, NULL), &settings);
    }
    canvas_free(&canvas);
    canvas_free(&other);
}

static void wild_floats_give_probabilities_and_finite_measures(void)
{
    enum { SIDE = 66 };
    static const float wild[] = {NAN, INFINITY, -INFINITY, 1e30f, -5, 1e-42f};
    static float pixels[SIDE * SIDE], out[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = i % 37 ? (float)random_uniform(&random_numbers) : wild[i / 37 % 6];
    ErDetector *detector;
    REQUIRE(er_detector_new(&(ErImage){pixels, SIDE, SIDE, 1, ER_FLOAT, SIDE * sizeof(float)}, &detector) == ER_OK);
    for (int method = 0; er_method_info(method); method++) {
        ErSettings settings = settings_for(er_method_info(method)->choice.name);
        CHECK(er_detect(detector, &settings, &(ErControl){.measure = true}) == ER_OK);
        CHECK(er_read_probability(detector, (ErRect){0, 0, SIDE, SIDE}, ER_FLOAT, out, SIDE * sizeof(float)) == ER_OK);
        for (int i = 0; i < SIDE * SIDE; i++)
            CHECK_WITHIN(out[i], 0, 1);
        const ErMeasures *rows;
        int count = er_measures(detector, &rows);
        CHECK((count > 1) == (er_method_info(method)->iterations > 0));
        for (int i = 0; i < count; i++)
            CHECK_WITHIN(rows[i].entropy + rows[i].inconsistency + rows[i].drift, 0, 10.0 * SIDE * SIDE);
    }
    er_detector_free(detector);
}

static void flat_pictures_have_no_edges(void)
{
    for (int method = 0; er_method_info(method); method++)
        for (int level = 0; level < 256; level += 85) {
            Canvas canvas = canvas_new(1 + level, 70, 3, level);
            ErImage image = canvas_image(&canvas);
            ErSettings settings = settings_for(er_method_info(method)->choice.name);
            Canvas edges = detect_edges(&image, &settings, NULL);
            CHECK(count_edge_pixels(&edges) == 0);
            canvas_free(&edges);
            canvas_free(&canvas);
        }
}

int main(void)
{
    RUN(threads_and_cpu_levels_give_the_same_bits);
    if (!EMULATED)
        RUN(a_close_up_gives_the_same_bits_too);
    RUN(a_reused_detector_gives_what_a_new_one_does);
    RUN(every_depth_gives_the_same_bits);
    RUN(hidden_colour_counts_for_nothing);
    RUN(wild_floats_give_probabilities_and_finite_measures);
    RUN(flat_pictures_have_no_edges);
    return check_summary();
}
