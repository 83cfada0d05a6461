/* The comparators' own stages against plain versions. */
#include "methods/papers/detectors/ridges.h"
#include "trial.h"

#include <math.h>
#include <stdlib.h>

static void *zeroed(size_t count, size_t size)
{
    void *block = calloc(count, size);
    REQUIRE(block);
    return block;
}

static Canvas edges_of(const Canvas *canvas, const ErSettings *settings)
{
    ErImage image = canvas_image(canvas);
    return detect_edges(&image, settings, NULL);
}

static void sobel(const Canvas *canvas, int x, int y, double *gx, double *gy)
{
    *gx = *gy = 0;
    for (int i = -1; i <= 1; i++) {
        *gx += (2 - abs(i)) * (grey_at(canvas, x + 1, y + i) - grey_at(canvas, x - 1, y + i)) / 4;
        *gy += (2 - abs(i)) * (grey_at(canvas, x + i, y + 1) - grey_at(canvas, x + i, y - 1)) / 4;
    }
}

/* Between pixels it is interpolated. */
static double size_at(const Canvas *canvas, double x, double y)
{
    double sum = 0, gx, gy;
    for (int i = 0; i < 4; i++) {
        int column = (int)floor(x) + i % 2, row = (int)floor(y) + i / 2;
        sobel(canvas, column, row, &gx, &gy);
        sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) * hypot(gx, gy);
    }
    return sum;
}

static void check_maxima(const char *method, bool interpolate)
{
    Canvas canvas = noisy_discs(290, 40, 6, 1);
    ErSettings settings = settings_for(method);
    set(&settings, "smoothing", 0);
    set(&settings, "threshold", 12.1);
    set(&settings, "hysteresis", 0);
    Canvas edges = edges_of(&canvas, &settings);
    int wrong = 0;
    for (int y = 1; y < canvas.height - 1; y++)
        for (int x = 1; x < canvas.width - 1; x++) {
            double gx, gy;
            sobel(&canvas, x, y, &gx, &gy);
            double size = hypot(gx, gy), major = fmax(fmax(fabs(gx), fabs(gy)), 1e-9), dx = gx / major, dy = gy / major;
            dx = interpolate ? dx : round(dx / 0.82842712);
            dy = interpolate ? dy : round(dy / 0.82842712);
            double rival = fmax(fmax(size_at(&canvas, x + dx, y + dy), size_at(&canvas, x - dx, y - dy)), 12.1 / 255);
            bool cornered = (grey_at(&edges, x - 1, y) + grey_at(&edges, x + 1, y) > 0) &&
                            (grey_at(&edges, x, y - 1) + grey_at(&edges, x, y + 1) > 0);
            wrong += *canvas_at(&edges, x, y) ? size < rival * 0.998 : size > rival * 1.002 && !cornered;
        }
    /* A maximum may give way to a neighbour that then misses the threshold. */
    CHECK_WITHIN(wrong, 0, 2);
    CHECK_WITHIN(count_edge_pixels(&edges), 300, 5000);
    canvas_free(&edges);
    canvas_free(&canvas);
}

static void suppression_keeps_the_maxima_along_the_gradient(void)
{
    check_maxima("canny", true);
    check_maxima("maxima", false);
}

static void plain_link(const ErRidges *ridges, int low, int high, uint8_t *edges)
{
    int width = ridges->width, count = 0, *queue = zeroed((size_t)width * ridges->height, sizeof *queue);
    for (int i = 0; i < width * ridges->height; i++)
        if (ridges->strengths[i] > high)
            edges[queue[count++] = i] = 1;
    for (int next = 0; next < count; next++)
        for (int k = 0; k < 9; k++) {
            int x = queue[next] % width + k % 3 - 1, y = queue[next] / width + k / 3 - 1, at = y * width + x;
            if (x >= 0 && x < width && y >= 0 && y < ridges->height && !edges[at] && ridges->strengths[at] > low)
                edges[queue[count++] = at] = 1;
        }
    free(queue);
}

static void hysteresis_is_one_flood_over_all_tiles(void)
{
    static const int sizes[][2] = {{1100, 270}, {1, 600}, {2100, 2}, {40, 520}};
    Random random = {2};
    for (int i = 0; i < 2 * ER_COUNT(sizes); i++) {
        ErRidges ridges = {.width = sizes[i / 2][0], .height = sizes[i / 2][1]};
        int pixels = ridges.width * ridges.height, low = i % 2 ? 35000 : 500, high = 59950, wrong = 0;
        ridges.strengths = zeroed(pixels, sizeof *ridges.strengths);
        for (int k = 0; k < pixels; k++)
            ridges.strengths[k] = (uint16_t)random_between(&random, 0, k < pixels / 3 ? 60000 : high);
        uint8_t *marks = zeroed(pixels, 1), *plain = zeroed(pixels, 1);
        ErJob job = er_job_start(NULL);
        CHECK(er_link(&ridges, low, high, &job, 1, marks) == ER_OK);
        plain_link(&ridges, low, high, plain);
        for (int k = 0; k < pixels; k++)
            wrong += (marks[k] == ER_EDGE) != plain[k];
        CHECK_WITHIN(wrong, 0, 0);
        free(marks);
        free(plain);
        free(ridges.strengths);
    }
}

/* Pieces less holes, for 8-connected shapes, from the counts of 2x2 patterns. */
static int euler_number(const Canvas *shapes)
{
    int sum = 0;
    for (int y = 0; y < shapes->height - 1; y++)
        for (int x = 0; x < shapes->width - 1; x++) {
            const uint8_t *top = canvas_at(shapes, x, y), *bottom = top + shapes->width;
            int count = !!top[0] + !!top[1] + !!bottom[0] + !!bottom[1];
            sum += count == 1 ? 1 : count == 3 ? -1 : count == 2 && top[0] == bottom[1] ? -2 : 0;
        }
    return sum / 4;
}

static void scale_marks(Canvas *marks, int from, int to)
{
    for (int i = 0; i < marks->width * marks->height; i++)
        marks->pixels[i] = (uint8_t)(marks->pixels[i] >= from ? to : 0);
}

static void thinning_keeps_every_piece_and_hole(void)
{
    for (int seed = 0; seed < 6; seed++) {
        Canvas shapes = noisy_discs(280, 150, seed % 2 * 20, seed);
        for (int i = 0; i < 280 * 150; i++)
            shapes.pixels[i] *= i % 280 > 0 && i % 280 < 279 && i / 280 > 0 && i / 280 < 149;
        scale_marks(&shapes, seed < 2 ? 100 : 150, 255);
        int euler = euler_number(&shapes), fills = count_fills(&shapes), area = count_edge_pixels(&shapes);
        scale_marks(&shapes, 1, ER_EDGE);
        ErJob job = er_job_start(NULL);
        CHECK(er_thin_marks(280, 150, &job, 1, shapes.pixels) == ER_OK);
        scale_marks(&shapes, 1, 255);
        CHECK(euler_number(&shapes) == euler && count_fills(&shapes) == fills);
        CHECK_WITHIN(count_edge_pixels(&shapes), 1, area * (seed % 2 ? 0.9 : 0.1));
        canvas_free(&shapes);
    }
}

static void spacek_places_an_edge_within_a_tenth_of_a_pixel(void)
{
    ErSettings settings = settings_for("spacek");
    for (int i = 0; i < 20 * 4; i++) {
        /* The two first differences lie in different places, and are left out. */
        int gradient = 2 + i / 20;
        set(&settings, "gradient", gradient);
        double place = 10 + i % 20 * 0.05, slope = i % 4 * 0.2, moment = 0, sum = 0;
        Canvas canvas = canvas_new(21, 21, 1, 0);
        for (int y = 0; y < 21; y++)
            for (int x = 0; x < 21; x++)
                *canvas_at(&canvas, x, y) = (uint8_t)lround(128 + 100 * erf(x + 0.5 - place - slope * (y - 10)));
        Canvas edges = edges_of(&canvas, &settings);
        int marked = 0;
        for (int x = 0; x < 21; x++) {
            sum += grey_at(&edges, x, 10);
            moment += grey_at(&edges, x, 10) * (x + 0.5);
            marked += *canvas_at(&edges, x, 10) >= 128;
        }
        CHECK(marked == 1);
        CHECK_NEAR(moment / sum, place, 0.1);
        canvas_free(&edges);
        canvas_free(&canvas);
    }
}

static void hysteresis_follows_a_fading_edge_and_a_threshold_does_not(void)
{
    Canvas canvas = canvas_new(100, 20, 1, 100);
    for (int x = 0; x < 100; x++)
        canvas_paint(&canvas, shape_rectangle, (double[]){x, 10, x + 1, 20}, 200 - x);
    for (int i = 0; i < 4; i++) {
        ErSettings settings = settings_for(i < 2 ? "canny" : "spacek");
        set(&settings, "threshold", 60);
        set(&settings, "weak-share", 0.25);
        set(&settings, "hysteresis", i % 2);
        Canvas edges = edges_of(&canvas, &settings);
        CHECK_NEAR(count_edge_pixels(&edges), i % 2 ? 85 : 40, 2);
        canvas_free(&edges);
    }
    canvas_free(&canvas);
}

static void every_gradient_measures_a_step_by_its_contrast(void)
{
    static const char *const methods[] = {"canny", "maxima", "spacek", "skeleton"};
    Canvas canvas = canvas_new(30, 20, 1, 100);
    canvas_paint(&canvas, shape_rectangle, (double[]){15, 0, 30, 20}, 150);
    for (int i = 0; i < 4 * 2 * ER_STENCILS; i++) {
        ErSettings settings = settings_for(methods[i % 4]);
        bool passes = i / 4 % 2;
        int gradient = 1 + i / 8;
        set(&settings, "gradient", gradient);
        set(&settings, "threshold", passes ? 49 : 51);
        Canvas edges = edges_of(&canvas, &settings);
        CHECK(*canvas_at(&edges, 14, 10) + *canvas_at(&edges, 15, 10) >= 255 * passes);
        CHECK_WITHIN(count_edge_pixels(&edges), 0, 20 * passes);
        canvas_free(&edges);
    }
    canvas_free(&canvas);
}

int main(void)
{
    RUN(suppression_keeps_the_maxima_along_the_gradient);
    RUN(hysteresis_is_one_flood_over_all_tiles);
    RUN(thinning_keeps_every_piece_and_hole);
    RUN(spacek_places_an_edge_within_a_tenth_of_a_pixel);
    RUN(hysteresis_follows_a_fading_edge_and_a_threshold_does_not);
    RUN(every_gradient_measures_a_step_by_its_contrast);
    return check_summary();
}
