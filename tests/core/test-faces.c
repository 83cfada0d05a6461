/* Finding faces, and what the default method draws for them. */
#include "check.h"
#include "detector.h"
#include "faces/faces.h"
#include "samples.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void find_faces(const Canvas *canvas, ErFaces *faces)
{
    ErImage image = canvas_image(canvas);
    ErJob job = er_job_start(NULL);
    ErPicture picture;
    REQUIRE(er_picture_open(&image, &job, &picture) == ER_OK);
    REQUIRE(er_find_faces(&picture, &(ErBytes){canvas->width, canvas->height, canvas->pixels}, &job, faces) == ER_OK);
}

static void landmarks_follow_a_face_of_any_size_and_slant(void)
{
    static const struct {
        int landmark;
        ErPoint at;
    } known[] = {{ER_IRISES, {24.7f, 29.7f}},
                 {ER_IRISES + 1, {39.5f, 30.5f}},
                 {ER_LIPS, {25, 42.7f}},
                 {ER_LIPS + 6, {38, 43.2f}}};
    static ErFaces faces;
    Random random = {1};
    for (int round = 0; round < (SLOWED ? 4 : 24); round++) {
        double zoom = 0.6 * pow(9, random_uniform(&random)), angle = 1.4 * random_uniform(&random) - 0.7;
        ErPoint step = {(float)(zoom * cos(angle)), (float)(zoom * sin(angle))};
        Canvas canvas = canvas_new((int)(80 * zoom) + 30, (int)(70 * zoom), 1, 200);
        ErPoint middle = {(float)(40 * zoom + 30 * random_uniform(&random)), (float)(35 * zoom)};
        paste_portrait(&canvas, middle, step);
        find_faces(&canvas, &faces);
        for (int i = 0; i < ER_COUNT(known) && CHECK(faces.count == 1); i++) {
            ErPoint expected = er_out_of_frame((ErFrame){middle, step}, er_minus(known[i].at, (ErPoint){32, 32}));
            ErPoint found = er_out_of_frame(faces.items->frame, faces.items->points[known[i].landmark]);
            CHECK_WITHIN(er_distance(found, expected) / zoom, 0, 1.2);
            CHECK(er_has(faces.items, ER_MOUTH_SHOWS) && !er_has(faces.items, ER_GLASSES) &&
                  !er_has(faces.items, ER_BEARD));
        }
        canvas_free(&canvas);
    }
}

static void a_crowd_is_found_up_to_the_limit(void)
{
    static ErFaces faces;
    for (int side = 3; side <= (SLOWED ? 3 : 9); side += 6) {
        Canvas canvas = canvas_new(48 * side, 48 * side, 1, 200);
        for (int y = 24; y < canvas.height; y += 48)
            for (int x = 24; x < canvas.width; x += 48)
                paste_portrait(&canvas, (ErPoint){(float)x, (float)y}, (ErPoint){0.75f, 0});
        find_faces(&canvas, &faces);
        CHECK(faces.count == ER_MIN(side * side, ER_MOST_FACES));
        canvas_free(&canvas);
    }
}

static void shapes_and_noise_are_no_faces(void)
{
    static ErFaces faces;
    Random random = {2};
    for (int round = 0; round < (SLOWED ? 4 : 200); round++) {
        Canvas canvas = random_artwork(random_between(&random, 1, 150), random_between(&random, 1, 150), 1, &random);
        canvas_add_noise(&canvas, 20 * (round % 3), &random);
        find_faces(&canvas, &faces);
        CHECK(faces.count == 0);
        canvas_free(&canvas);
    }
}

/* Its strokes leave the picture. */
static void a_face_that_the_border_cuts_is_drawn(void)
{
    static const ErPoint middles[] = {{19, 50}, {81, 50}, {50, 13}, {50, 74}};
    for (int i = 0; i < ER_COUNT(middles); i++) {
        Canvas canvas = canvas_new(100, 100, 1, 200);
        paste_portrait(&canvas, middles[i], (ErPoint){2, 0});
        ErImage image = canvas_image(&canvas);
        ErSettings with = i % 2 ? line_art_settings() : er_default_settings(), without = with;
        REQUIRE(er_set(&without, "faces", 0) == ER_OK);
        CHECK(fresh_digest(&image, &with, NULL) != fresh_digest(&image, &without, NULL));
        canvas_free(&canvas);
    }
}

static void a_face_that_is_painted_over_goes_and_comes_back(void)
{
    Canvas canvas = portrait(2), plain = canvas_new(canvas.width, canvas.height, 1, 90), original = portrait(2);
    ErImage image = canvas_image(&canvas);
    ErSettings settings = line_art_settings();
    ErDetector *detector;
    REQUIRE(er_detector_new(&image, &detector) == ER_OK);
    for (int round = 0; round < 3; round++) {
        uint64_t digest;
        ErRect band = {0, 40, canvas.width, 60};
        memcpy(canvas_at(&canvas, 0, band.y), canvas_at(round == 1 ? &plain : &original, 0, band.y),
               (size_t)band.width * band.height);
        CHECK(er_note_changed_pixels(detector, band) == ER_OK);
        CHECK(digest_of(detector, &image, &settings, NULL, &digest) == ER_OK &&
              digest == fresh_digest(&image, &settings, NULL));
        ErStages stages = er_stages_of(detector);
        CHECK(detector->method->faces(&stages)->count == (round != 1));
    }
    er_detector_free(detector);
    canvas_free(&canvas), canvas_free(&plain), canvas_free(&original);
}

/* New weights, or a change to how features are drawn, need new digests. */
static void every_machine_gives_the_stored_bits(void)
{
    static const uint64_t stored[] = {0xAE3B3D6348D37B16U, 0xD2673D0ECB576F50U};
    Canvas canvas = portrait(3);
    ErImage image = canvas_image(&canvas);
    ErSettings settings[] = {er_default_settings(), line_art_settings()};
    for (ErCpu cpu = ER_BASELINE; cpu <= ER_ARM_DOT_PRODUCT; cpu++)
        for (int i = 0; i < ER_COUNT(stored); i++) {
            uint64_t digest = fresh_digest(&image, &settings[i], &(ErControl){.threads = (int)cpu, .cpu = cpu});
            if (!CHECK(digest == stored[i]))
                printf("# the digest is 0x%016" PRIX64 "\n", digest);
        }
    canvas_free(&canvas);
}

int main(void)
{
    RUN(landmarks_follow_a_face_of_any_size_and_slant);
    RUN(a_crowd_is_found_up_to_the_limit);
    RUN(shapes_and_noise_are_no_faces);
    RUN(a_face_that_the_border_cuts_is_drawn);
    RUN(a_face_that_is_painted_over_goes_and_comes_back);
    RUN(every_machine_gives_the_stored_bits);
    return check_summary();
}
