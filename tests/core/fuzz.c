/* A libFuzzer target: a few bytes choose the picture's shape and the settings, and the rest repeat as its samples. */
#include "check.h"
#include "samples.h"

#include <stdlib.h>

enum { WIDTH, HEIGHT, FORMAT, METHOD, RESULT, RUN_LENGTH, SEED, HEADER = SEED + 2 };

/* Strokes one by one must give what they give all at once. Then the picture's own bytes serve as hints. */
static void paint_hints(const ErImage *image, const ErSettings *settings, Random *random)
{
    Canvas painted = canvas_new(image->width, image->height, 4, 0);
    ErImage hints = canvas_image(&painted), shifted = *image;
    ErControl control = {.threads = 1};
    ErDetector *one_by_one, *at_once;
    uint64_t digest = 0, whole;
    REQUIRE(er_detector_new(image, &one_by_one) == ER_OK && er_detector_new(image, &at_once) == ER_OK);
    for (int strokes = random_between(random, 1, 6); strokes > 0; strokes--) {
        paint_random_hint(&painted, random);
        REQUIRE(er_change_hints(one_by_one, &hints, 0, 0) == ER_OK);
        REQUIRE(digest_of(one_by_one, image, settings, &control, &digest) == ER_OK);
    }
    REQUIRE(er_change_hints(at_once, &hints, 0, 0) == ER_OK);
    REQUIRE(digest_of(at_once, image, settings, &control, &whole) == ER_OK && whole == digest);
    shifted.channels = random_between(random, 1, image->channels);
    REQUIRE(er_set_hints(at_once, &shifted) == ER_OK && digest_of(at_once, image, settings, &control, &whole) == ER_OK);
    er_detector_free(one_by_one);
    er_detector_free(at_once);
    canvas_free(&painted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int methods = 0;
    while (er_method_info(methods))
        methods++;
    if (size <= HEADER || methods == 0)
        return 0;
    /* Strips cross the seams of tiles, and stay quick. */
    int width = 1 + data[WIDTH] % 80, height = 1 + data[HEIGHT] % 80;
    width *= height <= 6 ? 15 : 1;
    height *= width <= 6 ? 8 : 1;
    ErImage image = {NULL, width, height, 1 + data[FORMAT] % 4, (ErDepth)(data[FORMAT] / 4 % 3), 0};
    image.stride = (size_t)width * image.channels << image.depth;
    uint8_t *pixels = malloc(image.stride * height);
    REQUIRE(pixels);
    for (size_t i = 0; i < image.stride * height; i++)
        pixels[i] = data[HEADER + i / (1 + data[RUN_LENGTH] % 16) % (size - HEADER)];
    image.pixels = pixels;

    Random random = {data[SEED] << 8 | data[SEED + 1]};
    ErSettings settings = random_settings(data[METHOD] % methods, &random);
    REQUIRE(er_set(&settings, "result", data[RESULT] % (ER_CUT_OUT + 1)) == ER_OK);
    if (er_get(&settings, "iterations") > 12)
        REQUIRE(er_set(&settings, "iterations", 12) == ER_OK);
    fresh_digest(&image, &settings, &(ErControl){.threads = 1, .measure = data[FORMAT] & 64});
    if (er_takes_hints(&settings) && data[FORMAT] & 128)
        paint_hints(&image, &settings, &random);
    free(pixels);
    return 0;
}
