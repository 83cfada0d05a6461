#include "trial.h"

#include <math.h>

static ErOptions options_of(const Trial *trial)
{
    ErOptions options;
    REQUIRE(er_unpack_settings(&trial->settings, &options) == ER_OK);
    return options;
}

Trial trial_of_canvas(const Canvas *canvas, ErSettings settings)
{
    Trial trial = {.settings = settings};
    ErImage image = canvas_image(canvas);
    ErJob job = er_job_start(NULL);
    ErOptions options = options_of(&trial);
    void *evidence = NULL;
    REQUIRE(er_picture_open(&image, &job, &trial.picture) == ER_OK);
    ErStages stages = {.picture = &trial.picture, .options = &options};
    REQUIRE(er_method(options.method)->gather(&stages, &job, &evidence) == ER_OK);
    trial.evidence = evidence;
    return trial;
}

Trial trial_of_size(int width, int height, ErSettings settings)
{
    Canvas flat = canvas_new(width, height, 1, 0);
    Trial trial = trial_of_canvas(&flat, settings);
    canvas_free(&flat);
    return trial;
}

void trial_set(Trial *trial, int side, int x, int y, double signed_probability)
{
    trial->evidence->codes[side][y * trial->evidence->width + x] =
        er_encode(signed_probability < 0 ? -1 : 1, (float)fabs(signed_probability));
}

ErField *trial_relax(Trial *trial, int iterations)
{
    ErOptions options = options_of(trial);
    options.iterations = iterations;
    ErJob job = er_job_start(&trial->control);
    ErStages stages = {.picture = &trial->picture, .options = &options, .evidence = trial->evidence};
    ErHistory history = {trial->control.measure ? trial->measures : NULL, iterations + 1};
    void *field = NULL;
    REQUIRE(er_method(options.method)->relax(&stages, &job, &history, &field) == ER_OK);
    trial->measure_count = history.count;
    return field;
}

void trial_free(Trial *trial)
{
    er_contrasts_free(trial->evidence);
}

/* -1 where no crack can be. */
static int index_of(const Trial *trial, int side, int x, int y)
{
    int width = trial->evidence->width, height = trial->evidence->height;
    if (side == ER_RIGHT ? x < 0 || x >= width - 1 : y < 0 || y >= height - 1)
        return -1;
    return ER_CLAMP(y, 0, height - 1) * width + ER_CLAMP(x, 0, width - 1);
}

double probability_at(const Trial *trial, const ErField *field, int side, int x, int y)
{
    int at = index_of(trial, side, x, y);
    return at < 0 ? 0 : er_probability(field->levels[side][at]);
}

int sign_at(const Trial *trial, int side, int x, int y)
{
    int at = index_of(trial, side, x, y);
    return at < 0 ? 0 : ER_CLAMP(trial->evidence->codes[side][at], -1, 1);
}

double relax_once(Trial *trial, int side, int x, int y)
{
    ErField *field = trial_relax(trial, 1);
    double p = probability_at(trial, field, side, x, y);
    er_field_free(field);
    return p;
}

void set(ErSettings *settings, const char *name, double value)
{
    REQUIRE(er_set(settings, name, value) == ER_OK);
}

void choose(ErSettings *settings, const char *name, const char *choice)
{
    REQUIRE(er_choose(settings, name, choice) == ER_OK);
}

Canvas noisy_discs(int width, int height, double noise, uint64_t seed)
{
    Random random = {seed};
    Canvas canvas = canvas_new(width, height, 1, 128);
    for (int i = 0; i < 3 + width * height / 4000; i++) {
        int cx = random_between(&random, 0, width), cy = random_between(&random, 0, height);
        int radius = random_between(&random, 4, 30), level = random_between(&random, 40, 215);
        for (int y = ER_MAX(cy - radius, 0); y < ER_MIN(cy + radius, height); y++)
            for (int x = ER_MAX(cx - radius, 0); x < ER_MIN(cx + radius, width); x++) {
                double cover = ER_CLAMP(radius - 0.5 - hypot(x - cx, y - cy), 0, 1);
                uint8_t *pixel = canvas_at(&canvas, x, y);
                *pixel = (uint8_t)lround(*pixel + cover * (level - *pixel));
            }
    }
    canvas_add_noise(&canvas, noise, &random);
    return canvas;
}

double grey_at(const Canvas *canvas, int x, int y)
{
    return *canvas_at(canvas, ER_CLAMP(x, 0, canvas->width - 1), ER_CLAMP(y, 0, canvas->height - 1)) / 255.0;
}
