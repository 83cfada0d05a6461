#include "canvas.h"

#include "check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double TURN = 6.283185307179586;

double random_uniform(Random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)((bits ^ bits >> 31) >> 11) / (double)((uint64_t)1 << 53);
}

int random_between(Random *random, int low, int high)
{
    return low + (int)(random_uniform(random) * (high - low + 1));
}

double random_normal(Random *random)
{
    double radius = sqrt(-2 * log(1 - random_uniform(random)));
    return radius * cos(TURN * random_uniform(random));
}

bool shape_rectangle(double x, double y, const double *left_top_right_bottom)
{
    const double *box = left_top_right_bottom;
    return x >= box[0] && y >= box[1] && x < box[2] && y < box[3];
}

bool shape_disc(double x, double y, const double *x_y_radius)
{
    double dx = x - x_y_radius[0], dy = y - x_y_radius[1];
    return dx * dx + dy * dy < x_y_radius[2] * x_y_radius[2];
}

bool shape_half_plane(double x, double y, const double *x_y_angle)
{
    return (x - x_y_angle[0]) * cos(x_y_angle[2]) + (y - x_y_angle[1]) * sin(x_y_angle[2]) > 0;
}

bool shape_spiral(double x, double y, const double *x_y_pitch_radius)
{
    double dx = x - x_y_pitch_radius[0], dy = y - x_y_pitch_radius[1], pitch = x_y_pitch_radius[2];
    double angle = atan2(dy, dx) / TURN, turns = sqrt(dx * dx + dy * dy) / pitch - angle;
    double inner_side = (floor(turns) + angle) * pitch;
    return turns - floor(turns) < 0.5 && inner_side > pitch && inner_side < x_y_pitch_radius[3] - pitch / 2;
}

Canvas canvas_new(int width, int height, int channels, int level)
{
    size_t bytes = (size_t)width * height * channels;
    Canvas canvas = {width, height, channels, malloc(bytes)};
    REQUIRE(canvas.pixels);
    memset(canvas.pixels, level, bytes);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    free(canvas->pixels);
    canvas->pixels = NULL;
}

uint8_t *canvas_at(const Canvas *canvas, int x, int y)
{
    return canvas->pixels + ((size_t)y * canvas->width + x) * canvas->channels;
}

void canvas_paint(Canvas *canvas, Shape shape, const double *numbers, int level)
{
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++) {
            int covered = 0;
            for (int j = 0; j < 4; j++)
                for (int i = 0; i < 4; i++)
                    covered += shape(x + (i + 0.5) / 4, y + (j + 0.5) / 4, numbers);
            uint8_t *pixel = canvas_at(canvas, x, y);
            for (int c = 0; c < canvas->channels; c++)
                pixel[c] = (uint8_t)((level * covered + pixel[c] * (16 - covered) + 8) / 16);
        }
}

void canvas_add_noise(Canvas *canvas, double sigma, Random *random)
{
    for (size_t i = 0; i < (size_t)canvas->width * canvas->height * canvas->channels; i++)
        canvas->pixels[i] = (uint8_t)lround(fmin(fmax(canvas->pixels[i] + sigma * random_normal(random), 0), 255));
}

ErImage canvas_image(const Canvas *canvas)
{
    return (ErImage){canvas->pixels,   canvas->width, canvas->height,
                     canvas->channels, ER_U8,         (size_t)canvas->width * canvas->channels};
}

ErSettings settings_for(const char *method)
{
    ErSettings settings = er_default_settings();
    REQUIRE(er_choose(&settings, "method", method) == ER_OK);
    return settings;
}

Canvas detect_edges(const ErImage *image, const ErSettings *settings, const ErControl *control)
{
    Canvas edges = canvas_new(image->width, image->height, 1, 0);
    ErDetector *detector;
    REQUIRE(er_detector_new(image, &detector) == ER_OK);
    REQUIRE(er_detect(detector, settings, control) == ER_OK);
    ErRect whole = {0, 0, image->width, image->height};
    REQUIRE(er_read_probability(detector, whole, ER_U8, edges.pixels, edges.width) == ER_OK);
    er_detector_free(detector);
    return edges;
}

int count_edge_pixels(const Canvas *edges)
{
    int count = 0;
    for (int i = 0; i < edges->width * edges->height; i++)
        count += edges->pixels[i] >= 128;
    return count;
}

int count_fills(const Canvas *edges)
{
    int width = edges->width, size = width * edges->height, fills = 0;
    Canvas walls = canvas_new(width, edges->height, 1, 0);
    memcpy(walls.pixels, edges->pixels, size);
    int *stack = malloc((4 * (size_t)size + 1) * sizeof *stack);
    REQUIRE(stack);
    for (int seed = 0; seed < size; seed++) {
        fills += walls.pixels[seed] < 128;
        int depth = 0;
        for (stack[depth++] = seed; depth > 0;) {
            int at = stack[--depth];
            if (at < 0 || at >= size || walls.pixels[at] >= 128)
                continue;
            walls.pixels[at] = 255;
            stack[depth++] = at % width > 0 ? at - 1 : -1;
            stack[depth++] = at % width < width - 1 ? at + 1 : -1;
            stack[depth++] = at - width;
            stack[depth++] = at + width;
        }
    }
    free(stack);
    canvas_free(&walls);
    return fills;
}
