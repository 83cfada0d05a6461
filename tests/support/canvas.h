/* Pictures for tests, and the few steps from one to its edges. */
#ifndef CANVAS_H
#define CANVAS_H

#include "edge-relax.h"

/* Seeded random numbers that are the same everywhere. */
typedef struct {
    uint64_t state;
} Random;

double random_uniform(Random *random);
int random_between(Random *random, int low, int high);
double random_normal(Random *random);

/* A picture of bytes, with rows packed. */
typedef struct {
    int width, height, channels;
    uint8_t *pixels;
} Canvas;

/* Whether a shape covers a point; the first pixel's centre is (0.5, 0.5). */
typedef bool (*Shape)(double x, double y, const double *numbers);

bool shape_rectangle(double x, double y, const double *left_top_right_bottom);
bool shape_disc(double x, double y, const double *x_y_radius);
bool shape_half_plane(double x, double y, const double *x_y_angle);
bool shape_spiral(double x, double y, const double *x_y_pitch_radius);

Canvas canvas_new(int width, int height, int channels, int level);
void canvas_free(Canvas *canvas);
uint8_t *canvas_at(const Canvas *canvas, int x, int y);
/* Paints every channel, anti-aliased. */
void canvas_paint(Canvas *canvas, Shape shape, const double *numbers, int level);
void canvas_add_noise(Canvas *canvas, double sigma, Random *random);
ErImage canvas_image(const Canvas *canvas);

ErSettings settings_for(const char *method);
/* The probabilities as a grey canvas. */
Canvas detect_edges(const ErImage *image, const ErSettings *settings, const ErControl *control);
/* Of a grey canvas: the pixels of 128 or more, and the areas that a 4-connected fill finds between them. */
int count_edge_pixels(const Canvas *edges);
int count_fills(const Canvas *edges);

#endif
