/* Finds the edges of a disc, and prints them as text. */
#include <edge-relax.h>
#include <stdio.h>

enum { SIDE = 32 };

int main(void)
{
    uint8_t pixels[SIDE][SIDE], edges[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            pixels[y][x] = (x - 16) * (x - 16) + (y - 16) * (y - 16) < 110 ? 200 : 60;

    ErImage image = {pixels, SIDE, SIDE, .channels = 1, .depth = ER_U8, .stride = SIDE};
    ErSettings settings = er_default_settings();
    er_set(&settings, "sensitivity", 40);

    ErDetector *detector;
    ErStatus status = er_detector_new(&image, &detector);
    if (status == ER_OK)
        status = er_detect(detector, &settings, NULL);
    if (status == ER_OK)
        status = er_read_probability(detector, (ErRect){0, 0, SIDE, SIDE}, ER_U8, edges, SIDE);
    er_detector_free(detector);
    if (status != ER_OK) {
        fprintf(stderr, "%s\n", er_status_message(status));
        return 1;
    }

    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            putchar(edges[y][x] >= 128 ? '#' : '.');
        putchar('\n');
    }
    return 0;
}
