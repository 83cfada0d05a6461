/* The picture is cut at many tones, and each dark island at each of them is judged. */
#include "solids.h"

#include "marks.h"
#include "methods/contours/evidence.h"
#include "tones.h"

#include <stdlib.h>
#include <string.h>

enum { RIM = 128 };

static const struct {
    ErMarkKind kind;
    uint8_t threshold;
} cuts[] = {{ER_SPOT, 10},     {ER_SPOT, 16},  {ER_SPOT, 22},  {ER_SPOT, 29},  {ER_SPOT, 37},
            {ER_SPOT, 46},     {ER_SPOT, 56},  {ER_SPOT, 67},  {ER_SPOT, 79},  {ER_SPOT, 92},
            {ER_SPOT, 106},    {ER_SPOT, 121}, {ER_SPOT, 137}, {ER_SPOT, 154}, {ER_FEATURE, 180},
            {ER_FEATURE, 216}, {ER_BOLD, 45},  {ER_BOLD, 100}, {ER_INK, 128},  {ER_PALE_INK, 128}};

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

/* Writes a run's depths, and those of two pixels of ground round it. */
static void write_run(const ErBytes *plane, int threshold, const ErIslandRun *run, const ErBytes *depths)
{
    for (int y = ER_MAX(run->y - 2, 0); y < ER_MIN(run->y + 3, depths->height); y++)
        for (int x = ER_MAX(run->left - 2, 0); x < ER_MIN(run->end + 2, depths->width); x++) {
            bool inside = y == run->y && x >= run->left && x < run->end;
            int depth = ER_CLAMP(RIM + threshold - er_byte_at(plane, x, y), 1, inside ? 255 : RIM - 2);
            uint8_t *level = &depths->levels[(size_t)y * depths->width + x];
            *level = (uint8_t)ER_MAX(*level, depth);
        }
}

/* A spot gives way to a better one that lies in it or round it. */
static void write_mark(const ErMarkSearch *search, const ErMark *mark, const ErBytes *depths)
{
    const ErIsland *island = &mark->islands->items[mark->island];
    const ErIslandRun *first = mark->islands->runs + island->first_run, *end = mark->islands->runs + island->end_run;
    for (const ErIslandRun *run = first; run < end && mark->kind == ER_SPOT; run++)
        for (int x = run->left; x < run->end && run->island == mark->island; x++)
            if (er_byte_at(depths, x, run->y) > RIM)
                return;
    for (const ErIslandRun *run = first; run < end; run++)
        if (run->island == mark->island)
            write_run(&search->planes[mark->kind], mark->threshold, run, depths);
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

/* Each tone as a share, of 255, of that on the sides of a valley up to twice `radius` wide. `veil` lightens both, so
 * that noise in the shadows makes no valleys. */
static void find_valleys(const ErBytes *tone, int radius, int veil, uint8_t *spare, const ErBytes *shares)
{
    size_t pixels = (size_t)tone->width * tone->height;
    const uint8_t *own = tone->levels;
    uint8_t *levels = memcpy(shares->levels, own, pixels);
    er_close(shares, radius, spare);
    for (size_t i = 0; i < pixels; i++)
        levels[i] = (uint8_t)(255.0f * (float)(own[i] + veil) / (float)(levels[i] + veil));
}

/* Stretches each valley to the whole scale, so that one threshold lies halfway down the sides of them all. `spare` is
 * two planes. */
static void deepen_valleys(const ErBytes *shares, int radius, uint8_t *spare)
{
    enum { LEAST_DEPTH = 64 };
    size_t pixels = (size_t)shares->width * shares->height;
    uint8_t *restrict levels = shares->levels;
    ErBytes depths = {shares->width, shares->height, memcpy(spare + pixels, levels, pixels)};
    er_invert(&depths);
    er_dilate(&depths, radius, spare);
    const uint8_t *deepest = depths.levels;
    for (size_t i = 0; i < pixels; i++)
        levels[i] = (uint8_t)(255 - 255.0f * (float)(255 - levels[i]) / (float)ER_MAX(deepest[i], LEAST_DEPTH));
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
    search->planes[ER_BOLD] = search->planes[ER_SPOT];
    find_valleys(&search->planes[ER_SPOT], 1 + size / 110, 15, spare, &search->planes[ER_FEATURE]);
    find_valleys(luma, 2 + size / 100, 8, spare, &search->planes[ER_INK]);
    find_valleys(luma, 1 + er_widest_pale_ink(size), 8, spare, &search->planes[ER_PALE_INK]);
    /* Until they are read, the lines are a second spare plane. */
    deepen_valleys(&search->planes[ER_PALE_INK], 2 + size / 400, spare);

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
    ErSolids *made = er_allocate_zeroed(sizeof *made + (size_t)luma->width * luma->height, 1);
    if (!made)
        return ER_NO_MEMORY;
    *made = (ErSolids){{luma->width, luma->height, (uint8_t *)(made + 1)}, study->zoom, 0};
    ErStages stages = er_stages_of(detector);
    const ErMethod *method = detector->method;
    if (method->line_odds) {
        Finding finding = {{.study = study, .outlines = method->outlines(&stages)}, .odds = method->line_odds(&stages)};
        status = find_solids(&finding, job, share / 2, &made->depths);
        made->sharp = finding.search.sharp;
    }
    if (status == ER_OK)
        *solids = er_map_keep_note(detector->map, ER_NOTE_ON_EVIDENCE, made);
    else
        free(made);
    return status;
}
