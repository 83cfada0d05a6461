/* The table of parameters, and the checks at the library's entrance. */
#include "canvas.h"
#include "check.h"

#include <math.h>
#include <string.h>

static bool names_only_choices_of(const char *list, const char *name)
{
    const ErParameter *parameter = er_parameter(er_find_parameter(name));
    for (size_t length; list && *list; list += length + (list[length] == ' ')) {
        char word[40] = {0};
        length = strcspn(list, " ");
        if (length >= sizeof word || er_find_choice(parameter, memcpy(word, list, length)) < 0)
            return false;
    }
    return true;
}

static void every_row_is_whole(void)
{
    for (int i = 0; er_parameter(i); i++) {
        const ErParameter *parameter = er_parameter(i);
        CHECK(er_find_parameter(parameter->name) == i);
        CHECK(parameter->label && parameter->description);
        CHECK(er_parameter_accepts(parameter, parameter->initial));
        CHECK((parameter->type == ER_CHOICE) == (parameter->choice != NULL));
        CHECK(names_only_choices_of(parameter->methods, "method"));
        CHECK(names_only_choices_of(parameter->results, "result"));
    }
}

static void the_defaults_are_the_promised_ones(void)
{
    ErSettings settings = er_default_settings();
    CHECK(strcmp(er_method_info((int)er_get(&settings, "method"))->choice.name, "contours") == 0);
    CHECK(er_get(&settings, "sensitivity") == 50);
    CHECK(er_get(&settings, "iterations") == -1);
    CHECK(er_get(&settings, "result") == ER_PROBABILITY);
}

static void bad_values_change_nothing(void)
{
    ErSettings settings = er_default_settings();
    CHECK(er_set(&settings, "sensitivity", 100.5) == ER_INVALID);
    CHECK(er_set(&settings, "sensitivity", -1) == ER_INVALID);
    CHECK(er_set(&settings, "sensitivity", NAN) == ER_INVALID);
    CHECK(er_set(&settings, "iterations", 1.5) == ER_INVALID);
    CHECK(er_set(&settings, "method", 1e30) == ER_INVALID);
    CHECK(er_set(&settings, "nothing", 1) == ER_INVALID);
    CHECK(er_choose(&settings, "method", "sobel") == ER_INVALID);
    CHECK(er_choose(&settings, "sensitivity", "crack") == ER_INVALID);
    for (int i = 0; er_parameter(i); i++)
        CHECK(settings.values[i] == er_parameter(i)->initial);
}

static void bad_pictures_are_refused(void)
{
    static const uint16_t pixels[4];
    ErDetector *detector;
    CHECK(er_detector_new(&(ErImage){pixels, 0, 1, 1, ER_U8, 1}, &detector) == ER_INVALID);
    CHECK(er_detector_new(&(ErImage){NULL, 1, 1, 1, ER_U8, 1}, &detector) == ER_INVALID);
    CHECK(er_detector_new(&(ErImage){pixels, 1, 1, 5, ER_U8, 5}, &detector) == ER_INVALID);
    CHECK(er_detector_new(&(ErImage){pixels, 2, 1, 1, ER_U16, 2}, &detector) == ER_INVALID);
    CHECK(er_detector_new(&(ErImage){pixels, 1, 2, 1, ER_U16, 3}, &detector) == ER_INVALID);
    CHECK(er_detector_new(&(ErImage){pixels, 65536, 65536, 1, ER_U8, 65536}, &detector) == ER_TOO_LARGE);
    CHECK(detector == NULL);
}

static void nothing_is_read_before_detection_or_outside_the_picture(void)
{
    uint8_t pixels[4] = {0}, out[4];
    ErSettings settings = er_default_settings();
    ErDetector *detector;
    REQUIRE(er_detector_new(&(ErImage){pixels, 2, 2, 1, ER_U8, 2}, &detector) == ER_OK);
    CHECK(er_read_probability(detector, (ErRect){0, 0, 2, 2}, ER_U8, out, 2) == ER_INVALID);
    CHECK(er_detect(detector, &settings, NULL) == ER_OK);
    CHECK(er_read_probability(detector, (ErRect){1, 0, 2, 2}, ER_U8, out, 2) == ER_INVALID);
    CHECK(er_read_probability(detector, (ErRect){0, 0, 2, 2}, ER_U8, out, 2) == ER_OK);
    settings.values[er_find_parameter("sensitivity")] = INFINITY;
    CHECK(er_detect(detector, &settings, NULL) == ER_INVALID);
    er_detector_free(detector);
}

int main(void)
{
    RUN(every_row_is_whole);
    RUN(the_defaults_are_the_promised_ones);
    RUN(bad_values_change_nothing);
    RUN(bad_pictures_are_refused);
    RUN(nothing_is_read_before_detection_or_outside_the_picture);
    return check_summary();
}
