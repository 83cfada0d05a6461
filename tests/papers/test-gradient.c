/* The noise estimate and the smoothed gradient. */
#include "base/arithmetic.h"
#include "methods/papers/base/gradient.h"
#include "trial.h"

static ErPicture picture_of(const Canvas *canvas, ErJob *job)
{
    ErImage image = canvas_image(canvas);
    ErPicture picture;
    REQUIRE(er_picture_open(&image, job, &picture) == ER_OK);
    return picture;
}

static double estimated_noise(Canvas canvas)
{
    ErJob job = er_job_start(NULL);
    ErPicture picture = picture_of(&canvas, &job);
    double noise = er_calibrate(&picture, &(ErOptions){.noise = ER_AUTOMATIC}).noise * 255;
    canvas_free(&canvas);
    return noise;
}

static void the_logarithm_and_the_exponential_are_close(void)
{
    for (int i = 1; i <= 4000; i++) {
        float x = (float)i / 100;
        CHECK_NEAR(er_logarithm(x * x * x), log((double)(x * x * x)), 3e-6);
        CHECK_NEAR(er_decay(x) / exp(-(double)x), 1, 1e-5);
    }
}

static void noise_is_estimated_among_edges(void)
{
    for (int noise = 2; noise <= 16; noise *= 2)
        CHECK_NEAR(estimated_noise(noisy_discs(200, 200, noise, 1)) / noise, 1.04, 0.1);
    CHECK(estimated_noise(noisy_discs(200, 200, 0, 1)) < 0.01);
}

static void a_blank_margin_does_not_hide_the_noise(void)
{
    Canvas canvas = noisy_discs(300, 200, 8, 2);
    canvas_paint(&canvas, shape_rectangle, (double[]){90, 0, 300, 200}, 255);
    CHECK_NEAR(estimated_noise(canvas), 8, 1);
}

static double mirrored(const Canvas *canvas, int x, int y)
{
    return grey_at(canvas, x < 0 ? -1 - x : ER_MIN(x, 2 * canvas->width - 1 - x),
                   y < 0 ? -1 - y : ER_MIN(y, 2 * canvas->height - 1 - y));
}

static double plain_blur(const Canvas *canvas, double sigma, int radius, int x, int y)
{
    double sum = 0, weights = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            double weight = exp(-(dx * dx + dy * dy) / (2 * sigma * sigma + 1e-9));
            sum += weight * mirrored(canvas, x + dx, y + dy);
            weights += weight;
        }
    return sum / weights;
}

static void smoothing_is_a_mirrored_gaussian_at_every_radius(void)
{
    static ErSmoother smoother;
    Canvas canvas = noisy_discs(27, 23, 20, 3);
    for (int radius = 0; radius <= ER_MOST_RADIUS; radius++) {
        ErJob job = er_job_start(&(ErControl){.cpu = ER_BASELINE + radius % 3});
        ErPicture picture = picture_of(&canvas, &job);
        float sigma = (float)radius / 2.7f, row[1][ER_SMOOTH_SPAN];
        ErGaussian gaussian = er_gaussian(sigma);
        er_smoother_start(&smoother, &picture, &gaussian, 0, 0, canvas.width, 1);
        double worst = 0;
        for (int y = 0; y < canvas.height; y++) {
            er_smoother_next(&smoother, row);
            for (int x = y % 4; x < canvas.width; x += 4)
                worst = fmax(worst, fabs(row[0][x] - plain_blur(&canvas, sigma, radius, x, y)));
        }
        CHECK_WITHIN(worst, 0, 1e-5);
    }
    canvas_free(&canvas);
}

typedef struct {
    double xx, yy, xy, count, largest;
} Moments;

static void add_moments(const void *data, ErGradientTile *tile)
{
    Moments *moments = *(Moments *const *)data;
    for (int y = ER_GRADIENT_RIM; y < ER_GRADIENT_RIM + tile->area.height; y++)
        for (int x = ER_GRADIENT_RIM; x < ER_GRADIENT_RIM + tile->area.width; x++) {
            moments->xx += tile->x[y][x] * tile->x[y][x];
            moments->yy += tile->y[y][x] * tile->y[y][x];
            moments->xy += tile->x[y][x] * tile->y[y][x];
            moments->largest = fmax(moments->largest, tile->size[y][x]);
            moments->count++;
        }
}

static Moments moments_of(const Canvas *canvas, const ErGradientFilter *filter)
{
    ErJob job = er_job_start(&(ErControl){.threads = 1});
    ErPicture picture = picture_of(canvas, &job);
    Moments moments = {0}, *pointer = &moments;
    REQUIRE(er_scan_gradient(&picture, filter, &job, add_moments, &pointer) == ER_OK);
    return moments;
}

static void each_filter_knows_its_response_to_a_step_and_to_noise(void)
{
    Random random = {4};
    Canvas step = canvas_new(40, 40, 3, 100), noise = canvas_new(300, 200, 1, 128);
    canvas_paint(&step, shape_rectangle, (double[]){20, 0, 40, 40}, 151);
    canvas_add_noise(&noise, 12.75, &random);
    for (int i = 0; i < 3 * ER_STENCILS; i++) {
        ErGradientFilter filter = er_gradient_filter(i / 3, (float)(i % 3) * 0.9f);
        CHECK_NEAR(moments_of(&step, &filter).largest, 0.2, 1e-5);
        Moments moments = moments_of(&noise, &filter);
        CHECK_NEAR(sqrt(moments.xx / moments.count) / 0.05 / filter.deviation, 1, 0.05);
        CHECK_NEAR(sqrt(moments.yy / moments.count) / 0.05 / filter.deviation, 1, 0.05);
        CHECK_NEAR(moments.xy / moments.xx, filter.correlation, 0.05);
    }
    canvas_free(&step);
    canvas_free(&noise);
}

enum { MIDDLE = 6 };

static void keep_middle(const void *data, ErGradientTile *tile)
{
    double *slope = *(double *const *)data;
    slope[0] = tile->x[ER_GRADIENT_RIM + MIDDLE][ER_GRADIENT_RIM + MIDDLE];
    slope[1] = tile->y[ER_GRADIENT_RIM + MIDDLE][ER_GRADIENT_RIM + MIDDLE];
}

typedef double (*Surface)(double x, double y, const double *numbers);

/* The unsmoothed gradient at the surface's origin, before it is scaled to a contrast. */
static void slope_of(Surface surface, const double *numbers, ErStencil stencil, double *slope)
{
    enum { SIDE = 2 * MIDDLE + 1 };
    float pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            pixels[y][x] = (float)(0.5 + surface(x - MIDDLE, y - MIDDLE, numbers));
    ErJob job = er_job_start(&(ErControl){.threads = 1});
    ErPicture picture;
    REQUIRE(er_picture_open(&(ErImage){pixels, SIDE, SIDE, 1, ER_FLOAT, sizeof pixels[0]}, &job, &picture) == ER_OK);
    ErGradientFilter filter = er_gradient_filter(stencil, 0);
    REQUIRE(er_scan_gradient(&picture, &filter, &job, keep_middle, &slope) == ER_OK);
    slope[0] *= filter.step / picture.gain;
    slope[1] *= filter.step / picture.gain;
}

static double cubic(double x, double y, const double *k)
{
    return k[0] * x + k[1] * y + k[2] * x * x + k[3] * x * y + k[4] * y * y + k[5] * x * x * x + k[6] * x * x * y +
           k[7] * x * y * y + k[8] * y * y * y;
}

static void the_facet_fit_finds_the_slope_of_any_cubic(void)
{
    Random random = {6};
    for (int round = 0; round < 20; round++) {
        double k[9], slope[2];
        for (int i = 0; i < 9; i++)
            k[i] = (random_uniform(&random) - 0.5) / 60;
        slope_of(cubic, k, ER_FACET_FIT, slope);
        CHECK_NEAR(slope[0] / 420, k[0], 2e-5);
        CHECK_NEAR(slope[1] / 420, k[1], 2e-5);
    }
}

static double soft_step(double x, double y, const double *angle_height)
{
    return angle_height[1] * tanh(0.85 / 0.6 * (x * cos(angle_height[0]) + y * sin(angle_height[0])));
}

/* The plane's direction errs a little on a step. */
static void the_step_fit_finds_the_height_of_a_step_at_any_angle(void)
{
    for (int i = 0; i < 40; i++) {
        double angle = i * 0.16, height = 0.05 + i * 0.01, slope[2];
        slope_of(soft_step, (double[]){angle, height}, ER_STEP_FIT, slope);
        CHECK_NEAR(hypot(slope[0], slope[1]) / (2 * height), 1, 0.02);
        CHECK_NEAR((slope[0] * cos(angle) + slope[1] * sin(angle)) / hypot(slope[0], slope[1]), 1, 0.006);
    }
}

int main(void)
{
    RUN(the_logarithm_and_the_exponential_are_close);
    RUN(noise_is_estimated_among_edges);
    RUN(a_blank_margin_does_not_hide_the_noise);
    RUN(smoothing_is_a_mirrored_gaussian_at_every_radius);
    RUN(each_filter_knows_its_response_to_a_step_and_to_noise);
    RUN(the_facet_fit_finds_the_slope_of_any_cubic);
    RUN(the_step_fit_finds_the_height_of_a_step_at_any_angle);
    return check_summary();
}
