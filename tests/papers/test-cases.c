/* Pictures that have broken other edge detectors, through each of the papers' methods, rules and gradients. */
#include "trial.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *method, *variant = "";
static ErSettings usual;

static bool is(const char *name)
{
    return strcmp(method, name) == 0 || strcmp(variant, name) == 0;
}

/* Frees the picture. */
static Canvas edges_of(Canvas canvas)
{
    ErImage image = canvas_image(&canvas);
    Canvas edges = detect_edges(&image, &usual, NULL);
    canvas_free(&canvas);
    return edges;
}

static int count_edges_of(Canvas canvas)
{
    Canvas edges = edges_of(canvas);
    int count = count_edge_pixels(&edges);
    canvas_free(&edges);
    return count;
}

static int count_along(const Canvas *edges, int x, int y, int dx, int dy)
{
    int count = 0;
    for (; x < edges->width && y < edges->height; x += dx, y += dy)
        count += *canvas_at(edges, x, y) >= 128;
    return count;
}

static void check_square_outline(Canvas canvas)
{
    Canvas edges = edges_of(canvas);
    CHECK(count_fills(&edges) == 2);
    CHECK_WITHIN(count_edge_pixels(&edges), 4 * 24 - 12, 4 * 24);
    canvas_free(&edges);
}

static const double SQUARE[] = {12, 12, 36, 36};

static void a_square_has_one_closed_outline(void)
{
    static const int levels[][2] = {{0, 255}, {255, 0}, {100, 108}};
    for (int i = 0; i < ER_COUNT(levels); i++) {
        Canvas canvas = canvas_new(48, 48, 3, levels[i][0]);
        canvas_paint(&canvas, shape_rectangle, SQUARE, levels[i][1]);
        check_square_outline(canvas);
    }
}

static void a_black_shape_on_transparency_has_its_silhouette(void)
{
    Random random = {1};
    Canvas canvas = canvas_new(48, 48, 2, 0);
    canvas_paint(&canvas, shape_rectangle, SQUARE, 255);
    for (int i = 0; i < 48 * 48; i++)
        canvas.pixels[2 * i] = canvas.pixels[2 * i + 1] ? 0 : (uint8_t)random_between(&random, 0, 255);
    check_square_outline(canvas);
}

/* The 1980 paper's feature is intensity. */
static void colours_of_equal_luma_are_told_apart(void)
{
    Canvas canvas = canvas_new(48, 48, 3, 100);
    for (int i = 0; i < 24 * 24; i++)
        memcpy(canvas_at(&canvas, 12 + i % 24, 12 + i / 24), (uint8_t[]){155, 72, 100}, 3);
    check_square_outline(canvas);
}

/* The sides of the wider stripe share a window. The dictionary forbids that, and annealing finds it out. */
static void a_thin_stripe_keeps_both_sides(void)
{
    for (int i = 0; i < (is("geman") ? 2 : 4); i++) {
        int width = 1 + i / 2, upright = i % 2;
        Canvas canvas = canvas_new(30, 30, 1, 200);
        canvas_paint(&canvas, shape_rectangle,
                     (double[]){14 * upright, 14 * !upright, upright ? 14 + width : 30, upright ? 30 : 14 + width}, 20);
        Canvas edges = edges_of(canvas);
        for (int along = 0; along < 30; along++)
            CHECK(count_along(&edges, along * !upright, along * upright, upright, !upright) == 2);
        canvas_free(&edges);
    }
}

/* Cracks on one diagonal show in two pixels of a row. The 1980 rule leaves gaps in anti-aliased steps. */
static void a_step_at_any_angle_is_one_pixel_thick(void)
{
    /* Spacek's surface takes the two first differences to lie in one place. */
    bool misplaced = is("spacek") && is("differences");
    for (int degrees = 0; degrees < 360; degrees += 5) {
        double angle = degrees * 3.14159265358979 / 180;
        Canvas canvas = canvas_new(48, 48, 1, 30);
        canvas_paint(&canvas, shape_half_plane, (double[]){24 + degrees % 4 * 0.25, 24.5, angle}, 220);
        for (int i = 0; is("crack") && i < 48 * 48; i++)
            canvas.pixels[i] = canvas.pixels[i] > 125 ? 220 : 30;
        Canvas edges = edges_of(canvas);
        bool upright = fabs(cos(angle)) > 0.7;
        int total = 0, gaps = 0, blocks = 0;
        for (int along = 10; along < 38; along++) {
            int count = count_along(&edges, along * !upright, along * upright, upright, !upright);
            total += count;
            gaps += count == 0;
        }
        for (int i = 0; i < 47 * 47; i++) {
            const uint8_t *at = canvas_at(&edges, i % 47, i / 47);
            blocks += (at[0] & at[1] & at[48] & at[49]) >> 7;
        }
        if (!(CHECK(gaps == 0 && blocks == 0) && CHECK_WITHIN(total, 28, is("crack") || misplaced ? 56 : 36)))
            printf("# at %d degrees\n", degrees);
        canvas_free(&edges);
    }
}

static void a_flat_picture_of_any_size_has_no_edge(void)
{
    static const int sizes[][2] = {{1, 1}, {1, 2}, {2, 1}, {3, 3}, {1, 700}, {1100, 1}, {70, 50}};
    for (int i = 0; i < 2 * ER_COUNT(sizes); i++) {
        Canvas edges = edges_of(canvas_new(sizes[i / 2][0], sizes[i / 2][1], 1 + i % 4, i % 2 * 173));
        int sum = 0;
        for (int k = 0; k < edges.width * edges.height; k++)
            sum += edges.pixels[k];
        CHECK(sum == 0);
        canvas_free(&edges);
    }
}

static void a_step_in_a_strip_one_pixel_wide_is_found(void)
{
    for (int upright = 0; upright < 2; upright++) {
        Canvas canvas = canvas_new(upright ? 1 : 60, upright ? 60 : 1, 1, 20);
        memset(canvas.pixels, 200, 30);
        /* To thinning, a band in such a strip is a line already. */
        CHECK_WITHIN(count_edges_of(canvas), 1, is("skeleton") ? 4 : 1);
    }
}

static void a_spiral_that_fills_the_picture_is_found_whole(void)
{
    enum { SIDE = 300, PITCH = 12 };
    Canvas canvas = canvas_new(SIDE, SIDE, 1, 255);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (shape_spiral(x + 0.5, y + 0.5, (double[]){SIDE / 2.0, SIDE / 2.0, PITCH, SIDE}))
                *canvas_at(&canvas, x, y) = 0;
    /* An 8-connected line has 0.9 pixels for each of its length, and cracks have more. */
    CHECK_WITHIN(count_edges_of(canvas) / (2.0 * SIDE * SIDE / PITCH), 0.84, 1.15);
}

/* As written, the 1980 method marks noise and every level of a ramp. The widest gradient feels a ramp most. */
static void noise_and_shading_are_not_edges(void)
{
    Random random = {2};
    for (int noise = 0; noise <= 24; noise += 8) {
        Canvas canvas = canvas_new(150, 150, 1, 0);
        for (int i = 0; i < 150 * 150; i++)
            canvas.pixels[i] = (uint8_t)(80 + (i % 150 + i / 150) / 3);
        canvas_add_noise(&canvas, noise, &random);
        ErImage image = canvas_image(&canvas);
        ErSettings settings = usual;
        set(&settings, "noise-units", 1);
        Canvas edges = detect_edges(&image, &settings, NULL);
        CHECK_WITHIN(count_edge_pixels(&edges), 0, (is("step") ? 0.004 : 0.002) * 150 * 150);
        canvas_free(&edges);
        canvas_free(&canvas);
    }
}

static int count_with(const Canvas *canvas, const char *name, double value)
{
    ErImage image = canvas_image(canvas);
    ErSettings settings = usual;
    set(&settings, "noise-units", 1);
    set(&settings, name, value);
    Canvas edges = detect_edges(&image, &settings, NULL);
    int count = count_edge_pixels(&edges);
    canvas_free(&edges);
    return count;
}

static void sensitivity_finds_more_and_overrides_take_effect(void)
{
    Canvas canvas = noisy_discs(160, 160, 10, 3);
    for (int sensitivity = 0; sensitivity < 100; sensitivity += 25)
        CHECK(count_with(&canvas, "sensitivity", sensitivity + 25) > count_with(&canvas, "sensitivity", sensitivity));
    CHECK(count_with(&canvas, "noise", 1) > count_with(&canvas, "noise", 100));
    CHECK(count_with(&canvas, "smoothing", 0) != count_with(&canvas, "smoothing", 3));
    CHECK(is("crack") || count_with(&canvas, "threshold", 5) > count_with(&canvas, "threshold", 200));
    canvas_free(&canvas);
}

static void run_case(const char *name, void (*test)(void))
{
    char title[120];
    snprintf(title, sizeof title, "%s%s%s: %s", method, *variant ? ", " : "", variant, name);
    check_run(title, test);
}

#define RUN_CASE(test) run_case(#test, test)

static void run_cases(void)
{
    RUN_CASE(a_square_has_one_closed_outline);
    RUN_CASE(a_black_shape_on_transparency_has_its_silhouette);
    if (!is("crack"))
        RUN_CASE(colours_of_equal_luma_are_told_apart);
    RUN_CASE(a_thin_stripe_keeps_both_sides);
    RUN_CASE(a_step_at_any_angle_is_one_pixel_thick);
    RUN_CASE(a_flat_picture_of_any_size_has_no_edge);
    RUN_CASE(a_step_in_a_strip_one_pixel_wide_is_found);
    /* The widest gradient joins the bands of edges so close. */
    if (!(is("skeleton") && is("step")))
        RUN_CASE(a_spiral_that_fills_the_picture_is_found_whole);
    RUN_CASE(noise_and_shading_are_not_edges);
    RUN_CASE(sensitivity_finds_more_and_overrides_take_effect);
}

/* Each choice but the first, which is the method's usual one. */
static void run_variants(const char *name)
{
    const ErParameter *parameter = er_parameter(er_find_parameter(name));
    for (int i = 1; er_parameter_applies(parameter, &usual) && parameter->choice(i); i++) {
        variant = parameter->choice(i)->name;
        set(&usual, name, i);
        /* The paper shows that these two fail. */
        if (!is("a") && !is("basic"))
            run_cases();
    }
    variant = "";
    set(&usual, name, 0);
}

int main(void)
{
    static const char *const choosers[] = {"rule", "pairwise-rule", "discrete-rule", "gradient"};
    for (int i = 0; er_method_info(i); i++) {
        if (!er_method_info(i)->from_papers)
            continue;
        method = er_method_info(i)->choice.name;
        usual = settings_for(method);
        run_cases();
        for (int k = 0; k < ER_COUNT(choosers); k++)
            run_variants(choosers[k]);
    }
    return check_summary();
}
