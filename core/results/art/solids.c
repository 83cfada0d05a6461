/* The picture is cut at many tones, and each dark island at each of them is judged. */
#include "solids.h"

#include "ink.h"
#include "marks.h"
#include "methods/contours/evidence.h"
#include "tones.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    ErMarkKind kind;
    uint8_t threshold;
} cuts[] = {{ER_SPOT, 10},  {ER_SPOT, 16},  {ER_SPOT, 22},     {ER_SPOT, 29},    {ER_SPOT, 37},  {ER_SPOT, 46},
            {ER_SPOT, 56},  {ER_SPOT, 67},  {ER_SPOT, 79},     {ER_SPOT, 92},    {ER_SPOT, 106}, {ER_SPOT, 121},
            {ER_SPOT, 137}, {ER_SPOT, 154}, {ER_FEATURE, 180}, {ER_FEATURE, 216}};

enum { CUTS = ER_COUNT(cuts) };

typedef struct {
    ErMarkSearch search;
    const ErCracks *odds;
    ErIslands islands[CUTS];
    ErMark *marks[CUTS];
} Finding;

static ErStatus judge_cut(void *data, int cut, void *scratch)
{
    (void)scratch;
    Finding *finding = data;
    ErIslands *islands = &finding->islands[cut];
    ErMarkKind kind = cuts[cut].kind;
    if (er_find_islands(&finding->search.planes[kind], cuts[cut].threshold, islands) != ER_OK)
        return ER_NO_MEMORY;
    ErMark *marks = finding->marks[cut] = er_allocate(islands->count, sizeof *marks);
    return marks ? er_judge_islands(&finding->search, kind, cuts[cut].threshold, islands, marks) : ER_NO_MEMORY;
}

/* Spots come first, the best of them foremost. No two marks compare equal. */
static int compare_marks(const void *left, const void *right)
{
    const ErMark *a = left, *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    if (a->islands != b->islands)
        return a->islands < b->islands ? -1 : 1;
    return (a->island > b->island) - (a->island < b->island);
}

/* A spot gives way to a better one that lies in it or round it. */
static void write_mark(const ErMarkSearch *search, const ErMark *mark, const ErBytes *depths)
{
    const ErIsland *island = &mark->islands->items[mark->island];
    const ErIslandRun *first = mark->islands->runs + island->first_run, *end = mark->islands->runs + island->end_run;
    for (const ErIslandRun *run = first; run < end && mark->kind == ER_SPOT; run++)
        for (int x = run->left; x < run->end && run->island == mark->island; x++)
            if (er_byte_at(depths, x, run->y) > ER_RIM)
                return;
    for (const ErIslandRun *run = first; run < end; run++)
        if (run->island == mark->island)
            er_write_run(&search->planes[mark->kind], mark->threshold, run, depths);
}

static ErStatus write_marks(const Finding *finding, ErJob *job, const ErBytes *depths)
{
    size_t room = 0, count = 0;
    for (int cut = 0; cut < CUTS; cut++)
        room += finding->islands[cut].count;
    ErMark *marks = er_allocate(room, sizeof *marks);
    if (!marks)
        return ER_NO_MEMORY;
    for (int cut = 0; cut < CUTS; cut++)
        for (uint32_t i = 0; i < finding->islands[cut].count; i++)
            if (finding->marks[cut][i].score > 0)
                marks[count++] = finding->marks[cut][i];
    qsort(marks, count, sizeof *marks, compare_marks);
    ErStatus status = ER_OK;
    for (size_t i = 0; i < count && status == ER_OK; i++) {
        write_mark(&finding->search, &marks[i], depths);
        status = i % 256 ? ER_OK : er_job_advance(job, 0);
    }
    free(marks);
    return status;
}

static ErStatus read_lines(void *data, int first, int end)
{
    const Finding *finding = data;
    const ErBytes *lines = &finding->search.lines;
    ErPoint step = {1 / (float)lines->width, 1 / (float)lines->height};
    for (int y = first; y < end; y++)
        for (int x = 0; x < lines->width; x++) {
            int odds = er_odds_near(finding->odds, ((float)x + 0.5f) * step.x, ((float)y + 0.5f) * step.y);
            lines->levels[(size_t)y * lines->width + x] = (uint8_t)ER_CLAMP(4 * (odds - ER_EVEN_ODDS + 58), 0, 255);
        }
    return ER_OK;
}

/* A quarter of the surest lines are sharper, unless a few are far sharper: those are then the subject's. */
static int sharp_blur(const ErBytes *blur, const ErBytes *lines)
{
    int counts[256] = {0}, total = 0, sharp = 0;
    for (size_t i = 0; i < (size_t)lines->width * lines->height; i += 3) {
        counts[blur->levels[i]] += lines->levels[i] > 192;
        total += lines->levels[i] > 192;
    }
    int sharpest = 0;
    for (int sum = counts[0]; 4 * sum < total; sum += counts[sharp]) {
        sharpest = 30 * sum < total ? sharp : sharpest;
        sharp++;
    }
    return ER_MIN(sharp, sharpest + 24);
}

static ErStatus find_solids(Finding *finding, ErJob *job, double share, const ErBytes *depths)
{
    ErMarkSearch *search = &finding->search;
    const ErBytes *luma = &search->study->luma;
    size_t pixels = (size_t)luma->width * luma->height;
    uint8_t *spare = er_allocate(pixels, ER_MARK_KINDS + 2);
    if (!spare)
        return ER_NO_MEMORY;
    search->lines = (ErBytes){luma->width, luma->height, spare + pixels};
    for (int kind = 0; kind < ER_MARK_KINDS; kind++)
        search->planes[kind] = (ErBytes){luma->width, luma->height, spare + (2 + kind) * pixels};
    int size = ER_MAX(luma->width, luma->height);
    er_soften(luma, spare, search->planes[ER_SPOT].levels);
    er_find_valleys(&search->planes[ER_SPOT], 1 + size / 110, 15, spare, &search->planes[ER_FEATURE]);

    ErStatus status = er_sweep_items(job, 0, luma->height, 1 + 65536 / luma->width, read_lines, finding);
    if (status == ER_OK) {
        search->sharp = sharp_blur(&search->study->blur, &search->lines);
        status = er_parallel(job, share, CUTS, 0, judge_cut, finding);
    }
    if (status == ER_OK)
        status = write_marks(finding, job, depths);
    for (int cut = 0; cut < CUTS; cut++) {
        er_clear_islands(&finding->islands[cut]);
        free(finding->marks[cut]);
    }
    free(spare);
    return status;
}

/* Of the sure lines. */
static float printed_share(const ErCracks *lines, const ErCracks *print)
{
    uint32_t sure = 0, printed = 0;
    for (int y = 0; y < lines->height; y++) {
        const uint8_t *right = er_crack_row(lines, y, false), *below = er_crack_row(lines, y, true);
        const uint8_t *near = er_crack_row(print, y, false);
        for (int x = 0; x < lines->width; x++) {
            bool line = ER_MAX(right[x], below[x]) > ER_EVEN_ODDS;
            sure += line;
            printed += line & (near[x] > ER_EVEN_ODDS);
        }
    }
    return (float)printed / ((float)sure + 1);
}

ErStatus er_solids_of(const ErDetector *detector, ErJob *job, double share, const ErSolids **solids)
{
    *solids = er_map_note(detector->map, ER_NOTE_ON_EVIDENCE);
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
    ErStages stages = er_stages_of(detector);
    const ErMethod *method = detector->method;
    if (method->line_odds) {
        Finding finding = {{.study = study, .outlines = method->outlines(&stages)}, .odds = method->line_odds(&stages)};
        status = find_solids(&finding, job, share / 2, &made->depths);
        float printed = printed_share(finding.odds, method->print_odds(&stages));
        made->drawing = printed > 0.5f;
        if (status == ER_OK && printed > 0.01f)
            status = er_find_ink(study, method->print_odds(&stages), job, made);
        made->sharp = finding.search.sharp;
    }
    if (status == ER_OK)
        *solids = er_map_keep_note(detector->map, ER_NOTE_ON_EVIDENCE, made);
    else
        free(made);
    return status;
}
