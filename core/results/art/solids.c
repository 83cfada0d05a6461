/* The picture is cut at many tones, and each dark island at each of them is judged. */
#include "solids.h"

#include "base/arithmetic.h"
#include "ink.h"
#include "marks.h"
#include "methods/contours/evidence.h"
#include "tones.h"

#include <stdlib.h>

/* The last two are shares of the tone on both sides, which part a mark from a shadow that it touches. */
static const uint8_t thresholds[] = {10, 16, 22, 29, 37, 46, 56, 67, 79, 92, 106, 121, 137, 154, 180, 216};

enum { CUTS = ER_COUNT(thresholds), TONE_CUTS = CUTS - 2 };

typedef struct {
    ErMarkSearch search;
    ErBytes valleys;
    ErIslands islands[CUTS];
    ErMark *marks[CUTS];
    uint32_t counts[CUTS];
} Finding;

static ErStatus judge_cut(void *data, int cut, void *scratch)
{
    (void)scratch;
    Finding *finding = data;
    const ErBytes *plane = cut < TONE_CUTS ? &finding->search.tone : &finding->valleys;
    if (er_find_islands(plane, thresholds[cut], &finding->islands[cut]) != ER_OK)
        return ER_NO_MEMORY;
    return er_judge_islands(&finding->search, plane, thresholds[cut], &finding->islands[cut], &finding->marks[cut],
                            &finding->counts[cut]);
}

/* A mark gives way to a better one that lies in it or round it. */
static void write_mark(const ErMarkSearch *search, const ErMark *mark, uint8_t *spare, const ErBytes *depths)
{
    for (const ErIslandRun *run = mark->island->runs; run; run = run->next)
        for (int x = run->left; x < run->end; x++)
            if (er_byte_at(depths, x, run->y) > ER_RIM)
                return;
    if (mark->exact)
        er_write_island(mark->plane, mark->threshold, mark->island, depths);
    else
        er_write_blob(search, mark, spare, depths);
}

/* The cut that looks most like an eye is often smaller than the one that has its shape. */
static float surety_at_any_cut(const ErMark *eyes, size_t count, const ErMark *own)
{
    float surety = own->surety;
    for (const ErMark *other = eyes; other < eyes + count; other++)
        if (other->surety > surety && other->radius > 0.65f * own->radius && other->radius < own->radius &&
            er_distance(other->middle, own->middle) < 0.4f * own->radius)
            surety = other->surety;
    return surety;
}

static ErStatus write_marks(const Finding *finding, uint8_t *spare, ErJob *job, const ErBytes *depths)
{
    size_t room = 0, count = 0, exact = 0;
    for (int cut = 0; cut < CUTS; cut++)
        room += finding->counts[cut];
    ErMark *marks = er_allocate(room, sizeof *marks);
    if (!marks)
        return ER_NO_MEMORY;
    for (int cut = 0; cut < CUTS; cut++)
        for (uint32_t i = 0; i < finding->counts[cut]; i++)
            if (finding->marks[cut][i].score > 0)
                marks[count++] = finding->marks[cut][i];
    qsort(marks, count, sizeof *marks, er_compare_marks);
    while (exact < count && marks[exact].exact)
        exact++;
    size_t eyes = count - exact;
    ErStatus status = er_recognise_eyes(&finding->search, spare, job, marks + exact, &eyes);
    for (size_t i = 0; i < exact + eyes && status == ER_OK; i++) {
        ErMark mark = marks[i];
        mark.surety = mark.exact ? INFINITY : surety_at_any_cut(marks + exact, eyes, &mark);
        if (mark.surety > 0)
            write_mark(&finding->search, &mark, spare, depths);
        status = i % 64 ? ER_OK : er_job_advance(job, 0);
    }
    free(marks);
    return status;
}

static ErStatus find_marks(Finding *finding, ErJob *job, double share, const ErBytes *depths)
{
    ErMarkSearch *search = &finding->search;
    const ErBytes *luma = &search->study->luma;
    size_t pixels = (size_t)luma->width * luma->height;
    uint8_t *spare = er_allocate(pixels, 5);
    if (!spare)
        return ER_NO_MEMORY;
    search->tone = (ErBytes){luma->width, luma->height, spare + 3 * pixels};
    finding->valleys = (ErBytes){luma->width, luma->height, spare + 4 * pixels};
    er_soften(luma, spare, search->tone.levels);
    er_find_valleys(&search->tone, 1 + (int)search->size / 110, 15, spare, &finding->valleys);
    ErStatus status = er_parallel(job, share, CUTS, 0, judge_cut, finding);
    if (status == ER_OK)
        status = write_marks(finding, spare, job, depths);
    for (int cut = 0; cut < CUTS; cut++) {
        er_clear_islands(&finding->islands[cut]);
        free(finding->marks[cut]);
    }
    free(spare);
    return status;
}

static ErStatus find_solids(const ErDetector *detector, const ErStudy *study, ErJob *job, double share,
                            ErSolids *solids)
{
    const ErFocus *focus;
    ErStatus status = er_focus_of(detector, job, &focus);
    if (status != ER_OK)
        return status;
    ErStages stages = er_stages_of(detector);
    const ErMethod *method = detector->method;
    Finding finding = {.search = {study, focus, .size = (float)ER_MAX(study->luma.width, study->luma.height),
                                  .lines = method->line_odds(&stages), .outlines = method->outlines(&stages),
                                  .print = method->print_odds(&stages), .people = method->faces(&stages)->count > 0}};
    er_place_subject(&finding.search);
    status = find_marks(&finding, job, share, &solids->depths);
    return status == ER_OK ? er_find_ink(study, focus->medium, job, solids) : status;
}

ErStatus er_solids_of(const ErDetector *detector, ErJob *job, double share, const ErSolids **solids)
{
    *solids = er_map_note(detector->map, ER_NOTE_ON_SUBJECT);
    if (*solids)
        return ER_OK;
    const ErStudy *study;
    ErStatus status = er_study_of(detector, job, share / 2, &study);
    if (status != ER_OK)
        return status;
    const ErBytes *luma = &study->luma;
    size_t pixels = (size_t)luma->width * luma->height;
    ErSolids *made = er_allocate_zeroed(sizeof *made + 2 * pixels, 1);
    if (!made)
        return ER_NO_MEMORY;
    made->depths = (ErBytes){luma->width, luma->height, (uint8_t *)(made + 1)};
    made->ink = (ErBytes){luma->width, luma->height, made->depths.levels + pixels};
    made->zoom = study->zoom;
    if (detector->method->line_odds)
        status = find_solids(detector, study, job, share / 2, made);
    if (status == ER_OK)
        *solids = er_map_keep_note(detector->map, ER_NOTE_ON_SUBJECT, made);
    else
        free(made);
    return status;
}
