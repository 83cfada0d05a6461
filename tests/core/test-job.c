/* Sharing tasks among threads. */
#include "base/job.h"
#include "check.h"

#include <stdatomic.h>

enum { MOST_TASKS = 70 };

typedef struct {
    atomic_int runs[MOST_TASKS], misaligned;
    double reported;
} Record;

static ErStatus note_run(void *data, int index, void *scratch)
{
    Record *record = data;
    record->runs[index]++;
    record->misaligned += !scratch || (uintptr_t)scratch % ER_ALIGNMENT != 0;
    return ER_OK;
}

static bool note_progress(void *user, double fraction)
{
    Record *record = user;
    CHECK_WITHIN(fraction, record->reported, 1);
    record->reported = fraction;
    return true;
}

/* Without OpenMP, one thread must get through all the others' lanes. */
static void each_task_runs_once_and_progress_only_rises(void)
{
    for (int threads = 1; threads <= 9; threads++)
        for (int count = 0; count <= MOST_TASKS; count += 1 + count / 8) {
            Record record = {.reported = 0};
            ErJob job = er_job_start(&(ErControl){.threads = threads, .progress = note_progress, .user = &record});
            CHECK(er_parallel(&job, 1, count, 100, note_run, &record) == ER_OK);
            for (int i = 0; i < MOST_TASKS; i++)
                CHECK(record.runs[i] == (i < count));
            CHECK(record.misaligned == 0 && record.reported == 1);
        }
}

static void no_level_above_the_one_asked_for_is_used(void)
{
    ErCpu best = er_job_start(NULL).cpu;
    for (ErCpu asked = ER_BASELINE; asked <= ER_ARM_DOT_PRODUCT; asked++)
        CHECK(er_job_start(&(ErControl){.cpu = asked}).cpu == ER_MIN(asked, best));
}

int main(void)
{
    RUN(each_task_runs_once_and_progress_only_rises);
    RUN(no_level_above_the_one_asked_for_is_used);
    return check_summary();
}
