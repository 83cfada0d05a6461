/* A network looks at each of the likeliest eyes and noses, with what lies round it. train/eyes.py is its lesson. */
#include "faces/glance.h"
#include "marks.h"

#include <stdlib.h>

enum { SIDE = 48, LEVELS = 5, MOST_LOOKS = 64 };

/* The mark's, as the network sees it. */
static const float RADIUS = 2.5f;

typedef struct {
    const ErMarkSearch *search;
    ErCpu cpu;
    ErBytes levels[LEVELS]; /* the luma, and each then half the last */
    ErMark *marks;
} Looking;

static ErStatus look_at(void *data, int index, void *scratch)
{
    const Looking *looking = data;
    ErMark *mark = &looking->marks[index];
    const ErBytes *level = looking->levels;
    ErFrame frame = {mark->middle, {mark->radius / RADIUS, 0}};
    for (; frame.unit.x >= 1.5f && level + 1 < looking->levels + LEVELS && level[1].levels; level++)
        frame = (ErFrame){er_times(frame.middle, 0.5f), er_times(frame.unit, 0.5f)};
    frame.middle = er_out_of_frame(frame, (ErPoint){-SIDE / 2.0f, -SIDE / 2.0f});
    ErJob alone = er_job_within_task(looking->cpu);
    ErTensor cells;
    ErStatus status = er_glance(level, &(ErGlance){&er_eyes_weights, frame, SIDE, SIDE}, &alone, scratch, &cells);
    if (status == ER_OK)
        mark->surety = er_output_value(*er_cell(&cells, 1, 1)) + 0.7f * mark->surety - 0.8f;
    return status;
}

static bool may_be_pair(const ErMark *one, const ErMark *other)
{
    float larger = ER_MAX(one->radius, other->radius), smaller = ER_MIN(one->radius, other->radius);
    ErPoint way = er_times(er_minus(one->middle, other->middle), 1 / larger);
    return larger < 2 * smaller && fabsf(way.y) < fabsf(way.x) && er_length(way) > 3 && er_length(way) < 18;
}

/* A sure eye speaks for its likeliest fellow, since a face looks wrong with one. */
static void favour_fellows(ErMark *marks, int count)
{
    float gains[MOST_LOOKS] = {0};
    for (const ErMark *own = marks; own < marks + count; own++) {
        int best = -1;
        for (int i = 0; i < count; i++)
            if (may_be_pair(own, &marks[i]) && (best < 0 || marks[i].surety > marks[best].surety))
                best = i;
        if (best >= 0)
            gains[best] = ER_MAX(gains[best], ER_MIN(own->surety, 2.5f));
    }
    for (int i = 0; i < count; i++)
        marks[i].surety += gains[i];
}

static int compare_sureties(const void *left, const void *right)
{
    const ErMark *a = left, *b = right;
    return a->surety != b->surety ? (a->surety > b->surety ? -1 : 1) : er_compare_marks(a, b);
}

ErStatus er_recognise_eyes(const ErMarkSearch *search, uint8_t *spare, ErJob *job, ErMark *marks, size_t *count)
{
    qsort(marks, *count, sizeof *marks, compare_sureties);
    *count = ER_MIN(*count, MOST_LOOKS);
    Looking looking = {search, job->cpu, {search->study->luma}, marks};
    ErStatus status = ER_OK;
    for (ErBytes *level = looking.levels + 1;
         level < looking.levels + LEVELS && status == ER_OK && ER_MIN(level[-1].width, level[-1].height) > 1; level++) {
        *level = level[-1];
        status = er_halve_plane(level, spare, job);
        spare += (size_t)level->width * level->height;
    }
    size_t scratch = er_glance_scratch(&(ErGlance){&er_eyes_weights, .width = SIDE, .height = SIDE});
    if (status == ER_OK)
        status = er_parallel(job, 0, (int)*count, scratch, look_at, &looking);
    favour_fellows(marks, (int)*count);
    qsort(marks, *count, sizeof *marks, er_compare_marks);
    return status;
}
