/* Prints a digest of every method's results on seeded pictures and settings, to compare between systems. */
#include "samples.h"

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    Random random_numbers = {1};
    for (int method = 0; er_method_info(method); method++)
        for (int round = 0; round < 12; round++) {
            const char *name = er_method_info(method)->choice.name;
            Canvas canvas = round % 2 ? random_artwork(150, 110, 1 + round / 2 % 4, &random_numbers)
                                      : random_photograph(200, 140, &random_numbers);
            ErImage image = canvas_image(&canvas);
            ErSettings settings = round < 2 ? settings_for(name) : random_settings(method, &random_numbers);
            ErControl control = {.threads = 1 + round % 3, .cpu = (ErCpu)(round / 3)};
            printf("%s %d %016" PRIx64 "\n", name, round, fresh_digest(&image, &settings, &control));
            canvas_free(&canvas);
        }
    return 0;
}
