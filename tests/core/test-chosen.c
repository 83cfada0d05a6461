/* What er_chosen() says of the automatic settings. */
#include "canvas.h"
#include "check.h"

#include <math.h>
#include <string.h>

enum { NOISE = 6 };

static Canvas ring(int paper, int ink)
{
    Canvas canvas = canvas_new(96, 80, 1, paper);
    canvas_paint(&canvas, shape_disc, (double[]){48, 40, 30}, ink);
    canvas_paint(&canvas, shape_disc, (double[]){48, 40, 26}, paper);
    canvas_add_noise(&canvas, NOISE, &(Random){1});
    return canvas;
}

static ErDetector *detected(const ErImage *image, const ErSettings *settings)
{
    ErDetector *detector;
    REQUIRE(er_detector_new(image, &detector) == ER_OK);
    CHECK(isnan(er_chosen(detector, "iterations")));
    REQUIRE(er_detect(detector, settings, NULL) == ER_OK);
    return detector;
}

static void every_automatic_number_has_a_value_but_the_networks_noise(void)
{
    Canvas canvas = ring(200, 60);
    ErImage image = canvas_image(&canvas);
    ErSettings settings = er_default_settings();
    ErDetector *detector = detected(&image, &settings);
    /* Ending with the first method shows that no other's value is left behind. */
    for (int method = er_find_choice(er_parameter(er_find_parameter("method")), "skeleton"); method >= 0; method--) {
        er_set(&settings, "method", method);
        er_set(&settings, "result", ER_LINES);
        REQUIRE(er_detect(detector, &settings, NULL) == ER_OK);
        for (int i = 0; er_parameter(i); i++) {
            const char *name = er_parameter(i)->name;
            if (method == 0 && strcmp(name, "noise") == 0)
                CHECK(isnan(er_chosen(detector, name)));
            else if (er_parameter(i)->automatic && er_parameter_applies(er_parameter(i), &settings))
                CHECK_WITHIN(er_chosen(detector, name), er_parameter(i)->minimum, er_parameter(i)->maximum);
        }
    }
    CHECK(er_chosen(detector, "sensitivity") == 50);
    CHECK(isnan(er_chosen(detector, "no such name")));
    er_detector_free(detector);
    canvas_free(&canvas);
}

static void setting_what_was_chosen_gives_the_same_edges(void)
{
    static const char *const methods[] = {"crack", "dictionary", "canny", "spacek"};
    Canvas canvas = ring(140, 115);
    ErImage image = canvas_image(&canvas);
    for (size_t method = 0; method < sizeof methods / sizeof *methods; method++) {
        ErSettings settings = settings_for(methods[method]);
        er_set(&settings, "noise-units", 1);
        er_set(&settings, "sensitivity", 70);
        ErDetector *detector = detected(&image, &settings);
        CHECK_NEAR(er_chosen(detector, "noise"), NOISE, 1);
        ErSettings stated = settings;
        for (int i = 0; er_parameter(i); i++)
            if (er_parameter_applies(er_parameter(i), &settings))
                stated.values[i] = er_chosen(detector, er_parameter(i)->name);
        CHECK(method == 0 || er_get(&stated, "gradient") > 0);
        Canvas automatic = detect_edges(&image, &settings, NULL), set = detect_edges(&image, &stated, NULL);
        int differing = 0;
        for (int i = 0; i < canvas.width * canvas.height; i++)
            differing += (automatic.pixels[i] >= 128) != (set.pixels[i] >= 128);
        CHECK(count_edge_pixels(&automatic) > 50);
        CHECK_WITHIN(differing, 0, 2); /* the values pass through floats */
        canvas_free(&automatic);
        canvas_free(&set);
        er_detector_free(detector);
    }
    canvas_free(&canvas);
}

static void centre_lines_names_the_ink_and_the_noise(void)
{
    for (int light = 0; light < 2; light++) {
        Canvas canvas = light ? ring(60, 200) : ring(200, 60);
        ErImage image = canvas_image(&canvas);
        ErSettings settings = settings_for("centre-lines");
        ErDetector *detector = detected(&image, &settings);
        er_choose(&settings, "ink", light ? "light" : "dark");
        CHECK(er_chosen(detector, "ink") == er_get(&settings, "ink"));
        CHECK_NEAR(er_chosen(detector, "noise"), NOISE, 1.5);
        er_detector_free(detector);
        canvas_free(&canvas);
    }
}

int main(void)
{
    RUN(every_automatic_number_has_a_value_but_the_networks_noise);
    RUN(setting_what_was_chosen_gives_the_same_edges);
    RUN(centre_lines_names_the_ink_and_the_noise);
    return check_summary();
}
