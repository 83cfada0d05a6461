/* The memory that the core says it needs is enough for pictures with the most lines that there can be.
 * The linker routes the allocator through this file. */
#include "check.h"
#include "samples.h"

#include <malloc.h>
#include <stdlib.h>

/* The library runs on one thread here. */
static int64_t bytes_held, most_held;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static void *counted(void *block)
{
    bytes_held += (int64_t)malloc_usable_size(block);
    most_held = bytes_held > most_held ? bytes_held : most_held;
    return block;
}

void *__wrap_malloc(size_t size)
{
    return counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    bytes_held -= (int64_t)malloc_usable_size(block);
    return counted(__real_realloc(block, size));
}

void __wrap_free(void *block)
{
    bytes_held -= (int64_t)malloc_usable_size(block);
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Checks, or stripes if they are as tall as the picture. */
static Canvas checks(int width, int height, int check_width, int check_height)
{
    Canvas canvas = canvas_new(width, height, 1, 0);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *canvas_at(&canvas, x, y) = (x / check_width + y / check_height) % 2 * 255;
    return canvas;
}

/* Gives the share of pixels that show an edge. */
static double check_memory(Canvas canvas, const char *kind, const char *name, double value)
{
    ErImage image = canvas_image(&canvas);
    ErSettings settings = er_default_settings();
    ErDetector *detector;
    REQUIRE(er_choose(&settings, "kind", kind) == ER_OK && er_set(&settings, name, value) == ER_OK);
    most_held = bytes_held = 0;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK &&
            er_detect(detector, &settings, &(ErControl){.threads = 1}) == ER_OK);
    CHECK_WITHIN((double)most_held, 1, (double)er_memory_needed(image.width, image.height, &settings));
    REQUIRE(er_read_probability(detector, (ErRect){0, 0, image.width, image.height}, ER_U8, canvas.pixels,
                                image.width) == ER_OK);
    double shown = count_edge_pixels(&canvas) / ((double)image.width * image.height);
    er_detector_free(detector);
    canvas_free(&canvas);
    return shown;
}

static void a_graph_that_would_not_fit_is_traced_in_tiles(void)
{
    CHECK_WITHIN(check_memory(checks(1000, 1000, 2, 2), "artwork", "scale", 1), 0.7, 0.8);
    CHECK_WITHIN(check_memory(checks(1000, 1000, 2, 1000), "artwork", "iterations", 0), 0.49, 0.51);
}

static void so_is_a_close_up_that_is_asked_for_large_regions(void)
{
    CHECK_WITHIN(check_memory(checks(1300, 1000, 2, 2), "artwork", "min-region", 2), 0.7, 0.8);
}

static void a_reduced_one_is_thinned(void)
{
    check_memory(checks(2000, 2000, 2, 2), "artwork", "scale", 2);
}

static void a_single_row_or_column_fits_too(void)
{
    check_memory(checks(1, 300000, 1, 1), "artwork", "scale", 1);
    check_memory(checks(300000, 1, 1, 1), "artwork", "scale", 1);
}

/* Each pixel differs from all its neighbours, or is black or white by chance. */
static Canvas speckles(int side, bool by_chance)
{
    Canvas canvas = canvas_new(side, side, 3, 0);
    uint32_t state = 1;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            for (int c = 0; c < 3; c++) {
                state = state * 1664525 + 1013904223;
                canvas_at(&canvas, x, y)[c] = (by_chance ? state >> 31 : (x % 2 + y % 2 * 2) >> c & 1) * 255;
            }
    return canvas;
}

/* Gives how the result ended. */
static ErStatus check_result(Canvas canvas, const char *result, bool as_vectors)
{
    ErImage image = canvas_image(&canvas);
    ErSettings settings = er_default_settings();
    REQUIRE(er_choose(&settings, "method", "crack") == ER_OK && er_choose(&settings, "result", result) == ER_OK &&
            er_set(&settings, "sensitivity", 100) == ER_OK && er_set(&settings, "iterations", 0) == ER_OK &&
            er_set(&settings, "collect", 0) == ER_OK);
    ErControl control = {.threads = 1};
    ErDetector *detector;
    ErDrawing *drawing = NULL;
    ErVectors vectors = {0};
    most_held = bytes_held = 0;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK && er_detect(detector, &settings, &control) == ER_OK);
    ErStatus status = as_vectors ? er_trace_vectors(detector, NULL, 0, &control, &vectors)
                                 : er_drawing_new(detector, NULL, 0, &control, &drawing);
    CHECK_WITHIN((double)most_held, 1, (double)er_memory_needed(image.width, image.height, &settings));
    er_vectors_free(&vectors);
    er_drawing_free(drawing);
    er_detector_free(detector);
    canvas_free(&canvas);
    return status;
}

static void a_small_picture_may_have_a_shape_for_each_pixel(void)
{
    CHECK(check_result(speckles(400, false), "regions", true) == ER_OK);
}

static void or_strokes_along_noise(void)
{
    CHECK(check_result(speckles(700, true), "paths", true) == ER_OK);
    CHECK(check_result(speckles(700, true), "selection", true) == ER_OK);
}

static void more_shapes_than_fit_are_refused_and_can_still_be_drawn(void)
{
    CHECK(check_result(speckles(1300, false), "regions", true) == ER_TOO_INTRICATE);
    CHECK(check_result(speckles(1300, false), "regions", false) == ER_OK);
}

static void so_are_more_strokes(void)
{
    CHECK(check_result(speckles(1800, true), "paths", true) == ER_TOO_INTRICATE);
}

int main(void)
{
    RUN(a_graph_that_would_not_fit_is_traced_in_tiles);
    RUN(so_is_a_close_up_that_is_asked_for_large_regions);
    RUN(a_reduced_one_is_thinned);
    RUN(a_single_row_or_column_fits_too);
    RUN(a_small_picture_may_have_a_shape_for_each_pixel);
    RUN(or_strokes_along_noise);
    RUN(more_shapes_than_fit_are_refused_and_can_still_be_drawn);
    RUN(so_are_more_strokes);
    return check_summary();
}
