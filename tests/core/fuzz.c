/* A libFuzzer target: a few bytes choose the picture's shape and the settings, and the rest repeat as its samples. */
#include "check.h"
#include "samples.h"

#include <stdlib.h>

enum { WIDTH, HEIGHT, FORMAT, METHOD, RESULT, RUN_LENGTH, SEED, HEADER = SEED + 2 };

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
    REQUIRE(er_set(&settings, "result", data[RESULT] % (ER_SELECTION + 1)) == ER_OK);
    if (er_get(&settings, "iterations") > 12)
        REQUIRE(er_set(&settings, "iterations", 12) == ER_OK);
    fresh_digest(&image, &settings, &(ErControl){.threads = 1, .measure = data[FORMAT] & 64});
    free(pixels);
    return 0;
}
