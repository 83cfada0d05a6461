/* Fails every allocation, and cancels at every report, in turn. The linker routes the allocator through this file. */
#include "check.h"
#include "samples.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_int allocations_left = -1, live_blocks;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

/* The tests' own memory, which never fails. */
void *__wrap_malloc(size_t size)
{
    return counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return allocations_left-- == 0 ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (allocations_left-- == 0)
        return NULL;
    return block ? __real_realloc(block, size) : counted(__real_realloc(NULL, size));
}

void __wrap_free(void *block)
{
    live_blocks -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct {
    int reports_left;
} Watcher;

static bool watch(void *user, double fraction)
{
    Watcher *watcher = user;
    CHECK_WITHIN(fraction, 0, 1);
    return watcher->reports_left-- != 0;
}

/* After the fault, the same detector must give the whole result. */
static void fail_each_in_turn(const ErImage *image, const ErSettings *settings, ErStatus fault)
{
    uint64_t expected = fresh_digest(image, settings, NULL), digest;
    int blocks_before = live_blocks, turn = 0;
    for (bool struck = true; struck; turn += 1 + turn / 40 * (fault == ER_CANCELLED)) {
        Watcher watcher = {fault == ER_CANCELLED ? turn : -1};
        ErControl control = {.threads = 1, .measure = true, .progress = watch, .user = &watcher};
        ErDetector *detector;
        allocations_left = fault == ER_NO_MEMORY ? turn : -1;
        ErStatus status = er_detector_new(image, &detector);
        if (status == ER_OK)
            status = digest_of(detector, image, settings, &control, &digest);
        struck = (fault == ER_NO_MEMORY ? allocations_left : watcher.reports_left) < 0;
        allocations_left = -1;
        CHECK(status == (struck ? fault : ER_OK));
        if (detector)
            CHECK(digest_of(detector, image, settings, NULL, &digest) == ER_OK && digest == expected);
        er_detector_free(detector);
        CHECK(live_blocks == blocks_before);
    }
    CHECK(turn > 2);
}

static void fail_everywhere(ErStatus fault)
{
    Random random = {7};
    Canvas photograph = random_photograph(58, 42, &random), artwork = canvas_new(42, 26, 2, 255);
    canvas_paint(&artwork, shape_disc, (double[]){20, 13, 9}, 30);
    ErImage images[] = {canvas_image(&photograph), canvas_image(&artwork)};
    /* As 16 bits, the picture stage allocates too. */
    images[1].channels = 1;
    images[1].depth = ER_U16;
    for (int method = 0; er_method_info(method); method++)
        for (int result = ER_PROBABILITY; result <= ER_CUT_OUT; result++) {
            ErSettings settings = settings_for(er_method_info(method)->choice.name);
            REQUIRE(er_set(&settings, "result", result) == ER_OK);
            fail_each_in_turn(&images[result != ER_PROBABILITY], &settings, fault);
        }
    /* The second is past the widest pen. */
    for (int offset = -1; offset <= 30; offset += 31) {
        ErSettings settings = er_default_settings();
        REQUIRE(er_set(&settings, "result", ER_SELECTION) == ER_OK && er_set(&settings, "offset", offset) == ER_OK);
        fail_each_in_turn(&images[1], &settings, fault);
    }
    for (int round = 0; round < 30; round++) {
        ErSettings settings = random_settings(round % 10, &random);
        REQUIRE(er_set(&settings, "iterations", 3) == ER_OK);
        fail_each_in_turn(&images[1], &settings, fault);
    }
    canvas_free(&photograph);
    canvas_free(&artwork);
}

static void every_allocation_may_fail(void)
{
    fail_everywhere(ER_NO_MEMORY);
}

static void every_report_may_cancel(void)
{
    fail_everywhere(ER_CANCELLED);
}

static void so_may_those_of_a_close_up(void)
{
    Canvas canvas = large_print();
    ErImage image = canvas_image(&canvas);
    ErSettings settings = er_default_settings();
    fail_each_in_turn(&image, &settings, ER_NO_MEMORY);
    canvas_free(&canvas);
}

static void so_may_those_of_a_face(void)
{
    Canvas canvas = portrait(1);
    ErImage image = canvas_image(&canvas);
    ErSettings settings = line_art_settings();
    fail_each_in_turn(&image, &settings, ER_NO_MEMORY);
    fail_each_in_turn(&image, &settings, ER_CANCELLED);
    canvas_free(&canvas);
}

/* A fault in the midst of a stroke must leave the next detection able to finish it. */
static void so_may_those_of_hints(void)
{
    Random random = {2};
    Canvas canvas = random_photograph(70, 50, &random), painted = canvas_new(70, 50, 4, 0);
    for (ErHint hint = ER_HINT_LESS; hint >= ER_HINT_LINE; hint--)
        paint_hint(&painted, hint, (double[]){20.0 * (hint - ER_HINT_LINE), 9, 30, 40, hint >= ER_HINT_MORE ? 14 : 2});
    paint_hint(&painted, ER_HINT_KEEP, (double[]){45, 25, 50, 30, 4});
    ErImage image = canvas_image(&canvas), hints = canvas_image(&painted);
    for (int round = 0; round < 4; round++) {
        ErSettings settings = settings_for(round / 2 ? "centre-lines" : "contours");
        er_set(&settings, "result", ER_LINES);
        ErStatus fault = round % 2 ? ER_CANCELLED : ER_NO_MEMORY;
        uint64_t first = 0, digest;
        int blocks_before = live_blocks, turn = 0;
        for (bool struck = true; struck; turn += 1 + turn / 20 * EMULATED) {
            ErDetector *detector;
            REQUIRE(er_detector_new(&image, &detector) == ER_OK && er_detect(detector, &settings, NULL) == ER_OK);
            Watcher watcher = {fault == ER_CANCELLED ? turn : -1};
            allocations_left = fault == ER_NO_MEMORY ? turn : -1;
            ErStatus status = er_set_hints(detector, &hints);
            if (status == ER_OK)
                status = digest_of(detector, &image, &settings,
                                   &(ErControl){.threads = 1, .progress = watch, .user = &watcher}, &digest);
            struck = (fault == ER_NO_MEMORY ? allocations_left : watcher.reports_left) < 0;
            allocations_left = -1;
            CHECK(status == (struck ? fault : ER_OK));
            REQUIRE(er_set_hints(detector, &hints) == ER_OK &&
                    digest_of(detector, &image, &settings, NULL, &digest) == ER_OK);
            first = turn ? first : digest;
            CHECK(digest == first);
            er_detector_free(detector);
            CHECK(live_blocks == blocks_before);
        }
        CHECK(turn > 5);
    }
    canvas_free(&canvas);
    canvas_free(&painted);
}

int main(void)
{
    RUN(every_allocation_may_fail);
    if (!SLOWED)
        RUN(so_may_those_of_a_close_up);
    RUN(every_report_may_cancel);
    if (!EMULATED)
        RUN(so_may_those_of_a_face);
    RUN(so_may_those_of_hints);
    return check_summary();
}
