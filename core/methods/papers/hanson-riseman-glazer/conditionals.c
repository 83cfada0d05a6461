/* The conditionals of `crack`, counted from a line drawing as the 1980 paper proposes (II.6).
 * The strokes are thinned, and each of their pixels stands for a vertex: a crack joins two that lie side by side. */
#include "crack.h"
#include "methods/papers/base/thinning.h"

#include <stdlib.h>

enum { RIM = 2, EAST = 1, SOUTH = 2 };

/* The drawing with a blank rim. */
typedef struct {
    int width, height;
    uint8_t *cells;
} Sheet;

static uint8_t *cell(const Sheet *sheet, int x, int y)
{
    return sheet->cells + (size_t)y * sheet->width + x;
}

/* Ink is what is darker than half way between the drawing's extremes, with transparency as paper. */
static void find_ink(const ErPicture *picture, const Sheet *sheet)
{
    int darkest = 255, lightest = 0;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x += ER_READ_SPAN) {
            uint16_t red[ER_READ_SPAN], green[ER_READ_SPAN], blue[ER_READ_SPAN];
            int count = ER_MIN(ER_READ_SPAN, picture->width - x);
            er_picture_on_paper(picture, x, y, count, (uint16_t *[]){red, green, blue, NULL});
            for (int i = 0; i < count; i++) {
                int grey = (red[i] + green[i] + blue[i]) / (3 * 257);
                darkest = ER_MIN(darkest, grey);
                lightest = ER_MAX(lightest, grey);
                *cell(sheet, RIM + x + i, RIM + y) = (uint8_t)grey;
            }
        }
    for (int y = RIM; y < sheet->height - RIM; y++)
        for (uint8_t *at = cell(sheet, RIM, y); at < cell(sheet, sheet->width - RIM, y); at++)
            *at = 2 * *at < darkest + lightest ? ER_EDGE : ER_BLANK;
}

/* A diagonal step becomes two cracks, by way of the vertex beside its upper pixel. */
static void lay_cracks(const Sheet *ink, const Sheet *cracks)
{
    for (int y = 1; y < ink->height - 1; y++)
        for (int x = 1; x < ink->width - 1; x++) {
            const uint8_t *here = cell(ink, x, y), *below = cell(ink, x, y + 1);
            uint8_t *out = cell(cracks, x, y);
            if (!*here)
                continue;
            out[0] |= (here[1] ? EAST : 0) | (below[0] ? SOUTH : 0);
            for (int side = -1; side <= 1; side += 2)
                if (below[side] && !here[side] && !below[0]) {
                    out[ER_MIN(side, 0)] |= EAST;
                    out[side] |= SOUTH;
                }
        }
}

static int cracks_at(const Sheet *cracks, int x, int y)
{
    int own = *cell(cracks, x, y);
    return !!(own & EAST) + !!(own & SOUTH) + !!(*cell(cracks, x - 1, y) & EAST) + !!(*cell(cracks, x, y - 1) & SOUTH);
}

typedef struct {
    int64_t present[ER_CONTEXTS], all[ER_CONTEXTS];
} Counts;

static void count_contexts(const Sheet *cracks, Counts *counts)
{
    static const int contexts[3][3] = {{ER_V00, ER_V01, ER_V02}, {ER_V01, ER_V11, ER_V12}, {ER_V02, ER_V12, ER_V22}};
    for (int y = 1; y < cracks->height - 1; y++)
        for (int x = 1; x < cracks->width - 1; x++)
            for (int way = EAST; way <= SOUTH; way++) {
                int present = !!(*cell(cracks, x, y) & way), near = cracks_at(cracks, x, y) - present;
                int far = cracks_at(cracks, x + (way == EAST), y + (way == SOUTH)) - present;
                int context = contexts[ER_MIN(near, 2)][ER_MIN(far, 2)];
                counts->present[context] += present;
                counts->all[context]++;
            }
}

static ErStatus count_drawing(const ErImage *drawing, Counts *counts)
{
    ErJob job = er_job_start(NULL);
    ErPicture picture;
    ErStatus status = er_picture_open(drawing, &job, &picture);
    Sheet ink = {drawing->width + 2 * RIM, drawing->height + 2 * RIM, NULL}, cracks = ink;
    ink.cells = er_allocate_zeroed((size_t)ink.width * ink.height, 1);
    cracks.cells = er_allocate_zeroed((size_t)ink.width * ink.height, 1);
    if (status == ER_OK && ink.cells && cracks.cells) {
        find_ink(&picture, &ink);
        status = er_thin_marks(ink.width, ink.height, &job, 1, ink.cells);
        lay_cracks(&ink, &cracks);
        count_contexts(&cracks, counts);
    } else {
        status = ER_NO_MEMORY;
    }
    free(ink.cells);
    free(cracks.cells);
    return status;
}

/* A context that the drawing never shows keeps its conditional, and a drawing without lines is not valid. */
ErStatus er_count_conditionals(const ErImage *drawing, ErSettings *settings)
{
    static const char *const names[ER_CONTEXTS] = {"v00", "v01", "v02", "v11", "v12", "v22"};
    ErDetector *checked;
    ErStatus status = settings ? er_detector_new(drawing, &checked) : ER_INVALID;
    if (status != ER_OK)
        return status;
    er_detector_free(checked);

    Counts counts = {0};
    status = count_drawing(drawing, &counts);
    if (status == ER_OK && counts.present[ER_V11] == 0)
        return ER_INVALID;
    for (int i = 0; status == ER_OK && i < ER_CONTEXTS; i++)
        if (counts.all[i])
            status = er_set(settings, names[i], (double)counts.present[i] / (double)counts.all[i]);
    return status;
}
