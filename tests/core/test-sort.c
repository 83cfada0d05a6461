/* Sorting items by their keys. */
#include "base/sort.h"
#include "canvas.h"
#include "check.h"

enum { MOST_ITEMS = 20000 };

static void items_rise_and_none_is_lost(void)
{
    static ErKeyed items[MOST_ITEMS];
    static uint32_t keys[MOST_ITEMS];
    const uint32_t masks[] = {0, 0xFF, 0xFF00FF, 0x80000101, UINT32_MAX};
    Random random = {1};
    ErJob job = er_job_start(NULL);
    for (int trial = 0; trial < 4 * ER_COUNT(masks); trial++) {
        int count = random_between(&random, 1, trial % 4 < 2 ? 300 : 3000);
        for (int i = 0; i < count; i++) {
            keys[i] = (uint32_t)(random_uniform(&random) * UINT32_MAX) & masks[trial / 4];
            items[trial % 2 ? i : count - 1 - i] = er_keyed(keys[i], i);
        }
        REQUIRE(er_sort(items, count, &job) == ER_OK);
        int wrong = 0;
        for (int i = 0; i < count; i++)
            wrong += (i > 0 && items[i - 1] >= items[i]) || er_key_of(items[i]) != keys[er_number_of(items[i])];
        CHECK(wrong == 0);
    }
}

static bool refuse(void *user, double fraction)
{
    (void)user;
    (void)fraction;
    return false;
}

static void a_long_sort_can_be_cancelled(void)
{
    static ErKeyed items[MOST_ITEMS];
    ErJob job = er_job_start(&(ErControl){.progress = refuse});
    CHECK(er_sort(items, MOST_ITEMS, &job) == ER_CANCELLED);
}

int main(void)
{
    RUN(items_rise_and_none_is_lost);
    RUN(a_long_sort_can_be_cancelled);
    return check_summary();
}
