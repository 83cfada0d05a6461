/* The network's kernels against their plain versions, and the whole against stored digests. */
#include "check.h"
#include "network/colours.h"
#include "network/layers.h"
#include "samples.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static Random random_numbers = {11};

static ErCpu at_most(ErCpu cpu)
{
    return er_job_start(&(ErControl){.cpu = cpu}).cpu;
}

/* The extreme bytes come up often, as they are where 16 bits would overflow. */
static int random_byte(int low, int high)
{
    int spare = (high - low) / 2, value = random_between(&random_numbers, low - spare, high + spare);
    return ER_CLAMP(value, low, high);
}

static ErTensor random_tensor(int width, int height, int channels)
{
    size_t size = (size_t)(width + 2) * (height + 2) * channels + ER_OVERRUN;
    ErTensor tensor = {width, height, channels, malloc(size)};
    REQUIRE(tensor.bytes);
    for (size_t i = 0; i < size; i++)
        tensor.bytes[i] = (uint8_t)random_byte(0, 255);
    return tensor;
}

static int plain_convolution(const ErLayer *layer, const ErTensor *in, int x, int output)
{
    int64_t sum = layer->biases[output];
    for (int tap = 0; tap < 9; tap++)
        for (int c = 0; c < layer->inputs; c++) {
            int group = (output / 16 * 9 + tap) * layer->inputs / 4 + c / 4;
            sum +=
                layer->weights[(group * 16 + output % 16) * 4 + c % 4] * er_cell(in, x + tap % 3 - 1, tap / 3 - 1)[c];
        }
    return (int)ER_MIN(ER_MAX(sum, 0) * layer->multipliers[output] >> ER_MULTIPLIER_BITS, 255);
}

/* The place of one of the eight weights of a bundle; see network/dot.h. */
static size_t in_bundle(size_t bundle, int member)
{
    return bundle / 32 * 256 + bundle % 32 * 2 + member / 2 * 64 + member % 2;
}

/* Often with the largest sum that is allowed. */
static void random_bundle(int8_t *weights, size_t bundle)
{
    int room[2] = {128, 128}, one_sign = random_between(&random_numbers, 0, 3);
    for (int member = 0; member < 8; member++) {
        int negative = one_sign < 2 ? one_sign : random_between(&random_numbers, 0, 1);
        int size = random_byte(0, 60);
        size = ER_MIN(size, room[negative]);
        room[negative] -= size;
        weights[in_bundle(bundle, member)] = (int8_t)(negative ? -size : size);
    }
}

static void convolutions_are_exact_at_every_cpu_level(void)
{
    static int8_t weights[9 * ER_MOST_CHANNELS * ER_MOST_CHANNELS];
    for (int round = 0; round < 24; round++) {
        ErLayer layer = {ER_STAY, 16 * (round % 6 == 4 ? 10 : 1 + round % 6),
                         16 * random_between(&random_numbers, 1, 10), .weights = weights};
        for (size_t i = 0; i < sizeof weights / 8; i++)
            random_bundle(weights, i);
        for (int i = 0; i < layer.outputs; i++)
            er_set_output(&layer, i, random_between(&random_numbers, 0, 99999),
                          random_between(&random_numbers, 1, 5000));
        int width = random_between(&random_numbers, 1, 30) + round % 2 * 60, wrong = 0;
        ErTensor in = random_tensor(width, 1, layer.inputs), out = random_tensor(width, 1, layer.outputs);
        /* Nearly flat rows, whose sums are reused. */
        for (int i = 0; round % 2 && i < 3 * (width + 2) * layer.inputs; i++)
            in.bytes[i] = random_between(&random_numbers, 0, 60 * layer.inputs) ? (uint8_t)(i % layer.inputs) : 255;
        ER_PICK_KERNELS(at_most(ER_BASELINE + round / 6), er_layer_kernels)->convolve(&layer, &in, &out, 0);
        for (int i = 0; i < width * layer.outputs; i++)
            wrong += er_cell(&out, 0, 0)[i] != plain_convolution(&layer, &in, i / layer.outputs, i % layer.outputs);
        CHECK(wrong == 0);
        free(in.bytes);
        free(out.bytes);
    }
}

static void the_stored_weights_fit_in_16_bits(void)
{
    const ErWeights *parts[] = {&er_overview_weights,  &er_close_up_weights, &er_face_finder_weights,
                                &er_landmarks_weights, &er_subject_weights,  &er_eyes_weights};
    int largest = 0;
    for (int part = 0; part < ER_COUNT(parts); part++) {
        ErLayer layer;
        for (size_t offset = 0; er_next_layer(parts[part], &offset, &layer);)
            for (int bundle = 0; bundle < 9 * layer.inputs * layer.outputs / 8; bundle++)
                for (int member = 0, sums[2] = {0}; member < 8; member++) {
                    int weight = (int)layer.weights[in_bundle(bundle, member)];
                    sums[weight < 0] += abs(weight);
                    largest = ER_MAX(largest, sums[weight < 0]);
                }
    }
    CHECK_WITHIN(largest, 120, 128);
}

static void resampling_is_exact_at_every_cpu_level(void)
{
    static const int taps[] = {1, 3, 3, 1};
    for (int round = 0; round < 12; round++) {
        const ErLayerKernels *kernels = ER_PICK_KERNELS(at_most(ER_BASELINE + round / 3), er_layer_kernels);
        int width = random_between(&random_numbers, 1, 70),
            channels = 16 * random_between(&random_numbers, 1, ER_MOST_CHANNELS / 16);
        ErTensor fine = random_tensor(2 * width, 2, channels), coarse = random_tensor(width, 1, channels);
        int wrong = 0, y = round % 2, expected[2 * 70 * ER_MOST_CHANNELS];
        kernels->halve(&fine, &coarse, 0);
        for (int i = 0; i < width * channels; i++) {
            int sum = 32;
            for (int tap = 0; tap < 16; tap++)
                sum += taps[tap % 4] * taps[tap / 4] *
                       er_cell(&fine, i / channels * 2 + tap % 4 - 1, tap / 4 - 1)[i % channels];
            wrong += er_cell(&coarse, 0, 0)[i] != sum / 64;
        }
        for (int i = 0; i < 2 * width * channels; i++) {
            int x = i / channels, sum = 16 + 16 * er_cell(&fine, 0, y)[i];
            for (int tap = 0; tap < 4; tap++)
                sum += taps[1 - tap % 2] * taps[1 - tap / 2] *
                       er_cell(&coarse, x / 2 + tap % 2 * (x % 2 * 2 - 1), tap / 2 * (2 * y - 1))[i % channels];
            expected[i] = sum / 32;
        }
        kernels->double_into(&coarse, &fine, y);
        for (int i = 0; i < 2 * width * channels; i++)
            wrong += er_cell(&fine, 0, y)[i] != expected[i];
        CHECK(wrong == 0);
        free(fine.bytes);
        free(coarse.bytes);
    }
}

/* Made with integers alone, so that it is the same everywhere: rings, under a grain. */
static Canvas rings(int width, int height)
{
    Canvas canvas = canvas_new(width, height, 3, 0);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int c = 0; c < 3; c++) {
                int ring = ((x - 40) * (x - 40) + (y - 30) * (y - 30)) / 700;
                canvas_at(&canvas, x, y)[c] = (uint8_t)(30 + ring * (50 + 25 * c) % 190 + (x * 7 + y * y * 13 + c) % 9);
            }
    return canvas;
}

static void a_reduction_keeps_a_ramp_and_loses_a_screen(void)
{
    enum { WIDTH = 2500, HEIGHT = 150, VIEW_WIDTH = 581, VIEW_HEIGHT = 35 };
    Canvas canvas = canvas_new(WIDTH, HEIGHT, 1, 0);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            *canvas_at(&canvas, x, y) = (uint8_t)lround(x / 100.0 + y / 2.0 + 100 * (x % 3 == y % 3));
    ErImage image = canvas_image(&canvas);
    ErJob job = er_job_start(NULL);
    ErPicture picture;
    ErColours colours;
    void *scratch = malloc(er_colours_scratch(VIEW_WIDTH, VIEW_HEIGHT));
    REQUIRE(scratch && er_picture_open(&image, &job, &picture) == ER_OK);
    ErView view = {&picture, VIEW_WIDTH, VIEW_HEIGHT};
    REQUIRE(er_read_colours(&view, (ErRect){0, 0, VIEW_WIDTH, VIEW_HEIGHT}, &job, 0, scratch, &colours) == ER_OK);
    double worst = 0;
    for (int y = 1; y < VIEW_HEIGHT - 1; y++)
        for (int x = 1; x < VIEW_WIDTH - 1; x++) {
            double ramp = ((x + 0.5) * WIDTH / VIEW_WIDTH - 0.5) / 100 + ((y + 0.5) * HEIGHT / VIEW_HEIGHT - 0.5) / 2;
            worst = fmax(worst, fabs(255 * er_colour_row(&colours, 0, y)[x] - ramp - 100.0 / 3));
        }
    CHECK_WITHIN(worst, 0, 0.6);
    free(scratch);
    canvas_free(&canvas);
}

/* The three colours of one reduced pixel of a picture of one row, repeated. */
static void reduced_colour(const void *row, int channels, ErDepth depth, float colour[3])
{
    ErImage image = {row, 4, 40, channels, depth, 0};
    ErJob job = er_job_start(NULL);
    ErPicture picture;
    ErColours colours;
    void *scratch = malloc(er_colours_scratch(1, 2));
    REQUIRE(scratch && er_picture_open(&image, &job, &picture) == ER_OK);
    REQUIRE(er_read_colours(&(ErView){&picture, 1, 2}, (ErRect){0, 0, 1, 2}, &job, 0, scratch, &colours) == ER_OK);
    for (int plane = 0; plane < 3; plane++)
        colour[plane] = er_colour_row(&colours, plane, 1)[0];
    free(scratch);
}

static void a_reduction_is_the_same_at_every_depth_and_shows_transparency(void)
{
    uint8_t rgb[12], rgba[16];
    uint16_t deep[12];
    for (int i = 0; i < 12; i++) {
        rgba[i / 3 * 4 + i % 3] = rgb[i] = (uint8_t)random_between(&random_numbers, 0, 255);
        rgba[i / 3 * 4 + 3] = 255;
        deep[i] = 257 * rgb[i];
    }
    float plain[3], opaque[3], wide[3], clear[3];
    reduced_colour(rgb, 3, ER_U8, plain);
    reduced_colour(rgba, 4, ER_U8, opaque);
    reduced_colour(deep, 3, ER_U16, wide);
    for (int plane = 0; plane < 3; plane++)
        CHECK(plain[plane] == opaque[plane] && plain[plane] == wide[plane]);
    reduced_colour((uint8_t[]){255, 255, 90, 0, 255, 255, 90, 0}, 2, ER_U8, clear);
    CHECK_WITHIN(clear[0], 0.249, 0.251);
    CHECK(clear[1] == 0 && clear[2] == 0);
}

static void check_digest(uint64_t digest, uint64_t stored)
{
    if (!CHECK(digest == stored))
        printf("# the digest is 0x%016" PRIX64 "\n", digest);
}

static uint64_t network_digest(const ErWeights *weights, const ErImage *image, const ErControl *control)
{
    ErJob job = er_job_start(control);
    ErPicture picture;
    ErColours colours;
    ErTensor cells;
    void *planes = malloc(er_colours_scratch(image->width, image->height));
    REQUIRE(planes && er_picture_open(image, &job, &picture) == ER_OK);
    ErView view = {&picture, image->width, image->height};
    REQUIRE(er_read_colours(&view, (ErRect){0, 0, view.width, view.height}, &job, 0, planes, &colours) == ER_OK);
    uint8_t *scratch = malloc(er_network_scratch(weights, colours.width, colours.height));
    REQUIRE(scratch && er_network_run(weights, &colours, 1, &job, 0, scratch, &cells) == ER_OK);
    uint64_t digest = 0;
    for (int y = 0; y < cells.height; y++)
        hash_text(&digest, (const char *)er_cell(&cells, 0, y), (size_t)cells.width * cells.channels);
    free(scratch);
    free(planes);
    return digest;
}

/* New weights, or a change to how lines are traced, need new digests. */
static void every_machine_gives_the_stored_bits(void)
{
    Canvas canvas = rings(109, 75);
    ErImage image = canvas_image(&canvas);
    ErSettings settings = er_default_settings(), reduced = settings;
    REQUIRE(er_set(&reduced, "scale", 2) == ER_OK && er_choose(&reduced, "kind", "photograph") == ER_OK);
    for (ErCpu cpu = ER_BASELINE; cpu <= ER_ARM_DOT_PRODUCT; cpu++) {
        ErControl control = {.threads = (int)cpu, .cpu = cpu};
        check_digest(network_digest(&er_overview_weights, &image, &control), 0x0A161C469F3D83B7U);
        check_digest(network_digest(&er_close_up_weights, &image, &control), 0xDF6305A438904D77U);
        check_digest(fresh_digest(&image, &settings, &control), 0xD2A9F76D538B9A28U);
        check_digest(fresh_digest(&image, &reduced, &control), 0x6CD0904CB4782EB9U);
    }
    canvas_free(&canvas);
}

int main(void)
{
    RUN(convolutions_are_exact_at_every_cpu_level);
    RUN(the_stored_weights_fit_in_16_bits);
    RUN(resampling_is_exact_at_every_cpu_level);
    RUN(a_reduction_is_the_same_at_every_depth_and_shows_transparency);
    RUN(a_reduction_keeps_a_ramp_and_loses_a_screen);
    RUN(every_machine_gives_the_stored_bits);
    return check_summary();
}
