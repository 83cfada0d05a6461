#include "samples.h"

#include "check.h"
#include "faces/face.h"
#include "network/network.h"

#include <math.h>
#include <stdlib.h>

Canvas random_artwork(int width, int height, int channels, Random *random)
{
    Canvas canvas = canvas_new(width, height, channels, random_between(random, 0, 255));
    for (int shapes = random_between(random, 1, 4); shapes > 0; shapes--) {
        double x = random_uniform(random) * width, y = random_uniform(random) * height;
        double reach = random_uniform(random) * (width + height) / 4;
        int level = random_between(random, 0, 255);
        if (shapes % 2)
            canvas_paint(&canvas, shape_disc, (double[]){x, y, reach}, level);
        else
            canvas_paint(&canvas, shape_rectangle, (double[]){x - reach, y - reach, x + 2, y + reach}, level);
    }
    if (random_uniform(random) < 0.6)
        canvas_add_noise(&canvas, 12 * random_uniform(random), random);
    return canvas;
}

/* Small leaves fall on large ones, each with a grain of its own. */
Canvas random_photograph(int width, int height, Random *random)
{
    Canvas canvas = canvas_new(width, height, 3, 0);
    for (int leaf = 0; leaf < width * height / 25; leaf++) {
        int radius = leaf == 0 ? width + height : (int)(1.5 + 110.0 / sqrt(leaf));
        int left = random_between(random, 0, width - 1), top = random_between(random, 0, height - 1);
        double grain = 1 + 14 * pow(random_uniform(random), 4), shade = random_normal(random) * (leaf < 12 ? 45 : 9);
        double colour[3];
        for (int c = 0; c < 3; c++)
            colour[c] = leaf < 12 ? 128 + shade + 14 * random_normal(random) : canvas_at(&canvas, left, top)[c] + shade;
        if (leaf >= 12 && colour[1] > 160)
            continue;
        for (int y = top > radius ? top - radius : 0; y <= top + radius && y < height; y++)
            for (int x = left > radius ? left - radius : 0; x <= left + radius && x < width; x++) {
                double speck = grain * random_normal(random) + 12.0 * (x - left) / (radius + 30);
                for (int c = 0; c < 3 && hypot(x - left, y - top) < radius; c++)
                    canvas_at(&canvas, x, y)[c] = (uint8_t)fmin(fmax(colour[c] + speck, 0), 255);
            }
    }
    return canvas;
}

Canvas large_print(void)
{
    Canvas canvas = canvas_new(1300, 820, 1, 250);
    for (int y = 150; y < 230; y++)
        for (int x = 160; x < 420; x++)
            *canvas_at(&canvas, x, y) = x % 20 < 12 && y % 30 < 22 && (x % 20 < 4 || y % 30 < 4) ? 20 : 250;
    return canvas;
}

enum { PORTRAIT_SIDE = 64 };

extern const ErWeights portrait_file;

void paste_portrait(const Canvas *canvas, ErPoint middle, ErPoint step)
{
    const uint8_t *tones = portrait_file.bytes + portrait_file.size - (size_t)PORTRAIT_SIDE * PORTRAIT_SIDE;
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++) {
            ErPoint at = er_into_frame((ErFrame){middle, step}, (ErPoint){(float)x + 0.5f, (float)y + 0.5f});
            /* In 16ths of a pixel, so that every machine blends alike. */
            int across = (int)floorf(16 * at.x + 0.3f) + 8 * (PORTRAIT_SIDE - 1),
                down = (int)floorf(16 * at.y + 0.3f) + 8 * (PORTRAIT_SIDE - 1);
            if (ER_MIN(across, down) < 0 || ER_MAX(across, down) >= 16 * (PORTRAIT_SIDE - 1))
                continue;
            int sum = 0;
            for (int i = 0; i < 4; i++)
                sum += tones[(down / 16 + i / 2) * PORTRAIT_SIDE + across / 16 + i % 2] *
                       (i % 2 ? across % 16 : 16 - across % 16) * (i / 2 ? down % 16 : 16 - down % 16);
            *canvas_at(canvas, x, y) = (uint8_t)(sum / 256);
        }
}

Canvas portrait(int zoom)
{
    Canvas canvas = canvas_new(zoom * PORTRAIT_SIDE, zoom * PORTRAIT_SIDE, 1, 200);
    float half = (float)canvas.width / 2;
    paste_portrait(&canvas, (ErPoint){half, half}, (ErPoint){(float)zoom, 0});
    return canvas;
}

ErSettings line_art_settings(void)
{
    ErSettings settings = er_default_settings();
    REQUIRE(er_set(&settings, "result", ER_LINES) == ER_OK && er_set(&settings, "line-variety", 65) == ER_OK &&
            er_set(&settings, "calm", 50) == ER_OK && er_set(&settings, "declutter", 50) == ER_OK &&
            er_set(&settings, "solid-marks", 1) == ER_OK && er_set(&settings, "accents", 50) == ER_OK);
    return settings;
}

static double random_value(const ErParameter *parameter, Random *random)
{
    int choices = 0;
    while (parameter->choice && parameter->choice(choices))
        choices++;
    if (parameter->type == ER_CHOICE || parameter->type == ER_SWITCH)
        return random_between(random, 0, choices ? choices - 1 : 1);
    if (parameter->type == ER_COLOUR)
        return random_between(random, 0, 0xFFFFFF);
    /* Each end comes up often, and low values more than high ones. */
    double share = pow(fmin(fmax(1.4 * random_uniform(random) - 0.2, 0), 1), 3);
    double value = fmin(parameter->minimum + share * (parameter->maximum - parameter->minimum), parameter->maximum);
    return parameter->type == ER_INTEGER ? floor(value) : value;
}

ErSettings random_settings(int method, Random *random)
{
    ErSettings settings = er_default_settings();
    for (int i = 0; er_parameter(i); i++)
        if (random_uniform(random) < 0.4)
            settings.values[i] = random_value(er_parameter(i), random);
    REQUIRE(er_set(&settings, "method", method) == ER_OK);
    REQUIRE(er_set(&settings, "result", random_between(random, ER_PROBABILITY, ER_CUT_OUT)) == ER_OK);
    return settings;
}

ErRect paint_hint(Canvas *hints, ErHint hint, const double *stroke)
{
    uint32_t rgba = hint == ER_NO_HINT ? 0 : er_hint_info(hint)->colour << 8 | 255;
    double across = stroke[2] - stroke[0], down = stroke[3] - stroke[1], radius = stroke[4];
    int left = (int)fmax(fmin(stroke[0], stroke[2]) - radius, 0),
        top = (int)fmax(fmin(stroke[1], stroke[3]) - radius, 0);
    int right = (int)fmin(fmax(stroke[0], stroke[2]) + radius + 1, hints->width);
    int bottom = (int)fmin(fmax(stroke[1], stroke[3]) + radius + 1, hints->height);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            double dx = x - stroke[0], dy = y - stroke[1];
            double along = fmin(fmax((dx * across + dy * down) / (across * across + down * down + 1e-9), 0), 1);
            for (int c = 0; c < hints->channels && hypot(dx - along * across, dy - along * down) <= radius; c++)
                canvas_at(hints, x, y)[c] = (uint8_t)(rgba >> (24 - 8 * c));
        }
    return (ErRect){left, top, right - left, bottom - top};
}

ErRect paint_random_hint(Canvas *hints, Random *random)
{
    static const ErHint kinds[] = {ER_NO_HINT,   ER_HINT_KEEP,    ER_HINT_DROP, ER_HINT_LINE, ER_HINT_LINE,
                                   ER_HINT_LINE, ER_HINT_NO_LINE, ER_HINT_MORE, ER_HINT_LESS, ER_HINT_LESS};
    ErHint hint = kinds[random_between(random, 0, 9)];
    double x = random_between(random, 0, hints->width - 1), y = random_between(random, 0, hints->height - 1);
    double across = 40 * random_normal(random), down = 40 * random_normal(random), size = random_uniform(random);
    return paint_hint(hints, hint,
                      (double[]){x, y, x + across, y + down, 0.6 + 40 * pow(size, hint == ER_HINT_LINE ? 6 : 1)});
}

bool hash_text(void *digest, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        *(uint64_t *)digest = (*(uint64_t *)digest ^ (uint8_t)text[i]) * 0x100000001B3U;
    return true;
}

static ErStatus hash_paths(const ErDetector *detector, const ErControl *control, uint64_t *digest)
{
    ErPaths paths;
    ErStatus status = er_trace_paths(detector, control, &paths);
    if (status != ER_OK)
        return status;
    hash_text(digest, (const char *)paths.anchors, paths.anchor_count * sizeof *paths.anchors);
    status = er_write_svg(detector, &paths, hash_text, digest);
    er_paths_free(&paths);
    return status;
}

static ErStatus hash_vectors(const ErDetector *detector, size_t points, const ErControl *control, uint64_t *digest)
{
    ErVectors vectors;
    ErStatus status = er_trace_vectors(detector, &(ErPoint){0.5f, 0.5f}, points, control, &vectors);
    if (status == ER_OK)
        status = er_write_vectors(&vectors, (ErResolution){0}, hash_text, digest);
    er_vectors_free(&vectors);
    return status;
}

ErStatus digest_of(ErDetector *detector, const ErImage *image, const ErSettings *settings, const ErControl *control,
                   uint64_t *digest)
{
    ErResult result = (ErResult)er_get(settings, "result");
    size_t width = image->width, row = width * er_result_channels(result);
    Canvas out = canvas_new(image->width, image->height, 4, 0);
    ErStatus status = er_detect(detector, settings, control);
    if (status == ER_OK)
        status = er_read_probability(detector, (ErRect){0, 0, out.width, out.height}, ER_U16, out.pixels, 2 * width);
    *digest = 0;
    hash_text(digest, (const char *)out.pixels, 2 * width * out.height);
    if (status == ER_OK && result == ER_PATHS)
        status = hash_paths(detector, control, digest);
    else if (status == ER_OK)
        status = er_draw(detector, &(ErPoint){0.5f, 0.5f}, width % 2, control, out.pixels, row);
    if (status == ER_OK && (result == ER_PATHS || result == ER_REGIONS || result == ER_SELECTION))
        status = hash_vectors(detector, width % 2, control, digest);
    hash_text(digest, (const char *)out.pixels, row * out.height);
    canvas_free(&out);
    return status;
}

uint64_t fresh_digest(const ErImage *image, const ErSettings *settings, const ErControl *control)
{
    ErDetector *detector;
    uint64_t digest;
    REQUIRE(er_detector_new(image, &detector) == ER_OK);
    REQUIRE(digest_of(detector, image, settings, control, &digest) == ER_OK);
    er_detector_free(detector);
    return digest;
}
