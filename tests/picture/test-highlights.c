/* The picture stage, on floats above 1. */
#include "base/picture.h"
#include "canvas.h"
#include "check.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 600, HEIGHT = 130, CHANNELS = 2 };

static float pixels[HEIGHT][WIDTH][CHANNELS];

/* Even up to white at the middle, and then by equal ratios up to the peak. */
static void paint_ramp(double peak)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double along = 2.0 * x / (WIDTH - 1);
            pixels[y][x][0] = (float)(along < 1 ? along : pow(peak, along - 1));
            pixels[y][x][1] = 1;
        }
}

static void read_top_row(const ErControl *control, float *luma)
{
    ErJob job = er_job_start(control);
    ErPicture picture;
    REQUIRE(er_picture_open(&(ErImage){pixels, WIDTH, HEIGHT, CHANNELS, ER_FLOAT, sizeof *pixels}, &job, &picture) ==
            ER_OK);
    er_picture_luma(&picture, 0, 0, WIDTH, luma);
}

static bool same_bits(const float *a, const float *b)
{
    return memcmp((const char *)a, (const char *)b, WIDTH * sizeof *a) == 0;
}

static void brighter_stays_brighter_with_the_same_bits_everywhere(void)
{
    static const double peaks[] = {1.2, 3, 100, 60000};
    for (int i = 0; i < ER_COUNT(peaks); i++) {
        float luma[WIDTH], again[WIDTH];
        paint_ramp(peaks[i]);
        read_top_row(NULL, luma);
        for (int x = 1; x < WIDTH - 1; x++)
            CHECK(luma[x] > luma[x - 1]);
        CHECK(luma[0] == 0 && luma[WIDTH - 1] <= 1 && luma[WIDTH / 2] > 0.15f);
        for (ErCpu cpu = ER_BASELINE; cpu <= ER_AVX512; cpu++) {
            read_top_row(&(ErControl){.threads = (int)cpu, .cpu = cpu}, again);
            CHECK(same_bits(luma, again));
        }
    }
}

static void wild_and_hidden_values_change_no_other_pixel(void)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, 1e30f, 500};
    for (int peak = 1; peak <= 4; peak += 3) {
        float luma[WIDTH], again[WIDTH];
        paint_ramp(peak);
        read_top_row(NULL, luma);
        for (int y = 1; y < HEIGHT; y++)
            pixels[y][y][0] = wild[y % ER_COUNT(wild)];
        read_top_row(NULL, again);
        CHECK(same_bits(luma, again));
    }

    float luma[WIDTH];
    paint_ramp(50);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = WIDTH / 2; x < WIDTH; x++)
            pixels[y][x][1] = 0;
    read_top_row(NULL, luma);
    CHECK_WITHIN(luma[WIDTH / 2 - 1], 0.99, 1);
    CHECK(luma[WIDTH - 1] == -0.5f);
}

int main(void)
{
    RUN(brighter_stays_brighter_with_the_same_bits_everywhere);
    RUN(wild_and_hidden_values_change_no_other_pixel);
    return check_summary();
}
