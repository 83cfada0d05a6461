/* Moves each corner of the working picture's boundaries onto the crest of the gradient, smooths the corners along
 * the boundaries, and draws the lines between them in the picture's own cracks. Lines that met still meet, so
 * what was closed stays closed. Places are in fixed point, so that neighbouring tiles agree to the bit. */
#include "strengths.h"

#include "listing.h"

#include <stdlib.h>

enum { ONE = 64, FURTHEST = 3 * ONE / 2, MOST_PASSES = 10, TRIMS = 2, VISIBLE = 128 };
enum { FINE_TILE = 384, FINE_MARGIN = TRIMS + 2, FINE_SIDE = FINE_TILE + 2 * FINE_MARGIN };
enum { MOST_TILE = FINE_TILE / 2, SIDE = MOST_TILE + 2 * (MOST_PASSES + FINE_MARGIN + 5) + 1 };
enum { DOWN, ALONG };

typedef struct {
    int16_t x, y;
} Shift;

/* A corner between pixels, and which of its four cracks (down, along, up, back) steer it. */
typedef struct {
    uint8_t x, y, steering;
} Corner;
_Static_assert(SIDE <= 256, "a corner's place fits a byte");

typedef struct {
    ErRect area, fine_area;
    uint8_t cracks[2][SIDE * SIDE]; /* from each corner, down and along */
    float colours[ER_COLOURS][SIDE * SIDE];
    Shift shifts[2][SIDE * SIDE];
    Corner corners[SIDE * SIDE];
    int corner_count;
    uint8_t fine[2][2][FINE_SIDE * FINE_SIDE];
} Scratch;

typedef struct {
    const ErEvidence *evidence;
    const ErStrengths *coarse;
    ErStrengths *fine;
    ErTiling tiling;
    int scale, passes;
} Redrawing;

static const int step_to[4] = {SIDE, 1, -SIDE, -1};
static const int share_of[5] = {0, 256, 128, 85, 64};

/* Noise makes a crest wander, and more so after more smoothing. */
static int passes_for(const ErEvidence *evidence)
{
    int for_noise = evidence->photograph ? 0 : (int)(2.5f * evidence->smoothing * evidence->smoothing);
    return ER_CLAMP(for_noise, evidence->working.scale > 1 ? 2 : 0, MOST_PASSES);
}

bool er_needs_redrawing(const ErEvidence *evidence)
{
    return passes_for(evidence) > 0;
}

static void read_cracks(const ErStrengths *coarse, Scratch *s)
{
    ErRect area = s->area;
    memset(s->cracks, 0, sizeof s->cracks);
    int first = ER_MAX(area.x, 0), count = ER_MIN(area.x + area.width - 1, coarse->width) - first;
    for (int y = ER_MAX(area.y, 0); y < ER_MIN(area.y + area.height - 1, coarse->height); y++) {
        int at = (y - area.y) * SIDE + first - area.x;
        memcpy(&s->cracks[DOWN][at + 1], er_strength_row(coarse, y, false) + first, count);
        memcpy(&s->cracks[ALONG][at + SIDE], er_strength_row(coarse, y, true) + first, count);
    }
}

/* A faint branch follows a strong boundary without denting it. */
static void find_corners(Scratch *s)
{
    s->corner_count = 0;
    for (int y = 2; y < s->area.height - 2; y++) {
        const uint8_t *down = &s->cracks[DOWN][y * SIDE], *along = &s->cracks[ALONG][y * SIDE];
        uint8_t steering[SIDE], used[ER_LISTED] = {0}, places[ER_LISTED];
        for (int x = 2; x < s->area.width - 2; x++) {
            uint8_t first = ER_MAX(down[x], along[x]), second = ER_MAX(down[x - SIDE], along[x - 1]);
            uint8_t least = ER_MAX(first, second);
            least = ER_CLAMP(least, 1, VISIBLE);
            steering[x] = (uint8_t)((down[x] >= least) | (along[x] >= least) << 1 | (down[x - SIDE] >= least) << 2 |
                                    (along[x - 1] >= least) << 3);
            used[x] = steering[x] != 0;
        }
        int found = er_list_set(used, s->area.width, places);
        Corner *corners = s->corners + s->corner_count;
        for (int i = 0; i < found; i++)
            corners[i] = (Corner){places[i], (uint8_t)y, steering[places[i]]};
        s->corner_count += found;
    }
}

/* How far past the crack before pixel `at` the crest lies, from a parabola through three differences. */
static int crest_offset(const Scratch *s, int at, int step)
{
    float before = 0, across = 1e-9f, after = 0;
    for (int c = 0; c < ER_COLOURS; c++) {
        const float *pixel = &s->colours[c][at];
        float difference = pixel[0] - pixel[-step];
        before += (pixel[-step] - pixel[-2 * step]) * difference;
        across += difference * difference;
        after += (pixel[step] - pixel[0]) * difference;
    }
    before = ER_MAX(before, 0);
    after = ER_MAX(after, 0);
    float lean = (after - before) / ER_MAX(2 * across - ER_MIN(before, after) * 2, fabsf(after - before) + 1e-9f);
    return (int)(lean * (0.6f * ONE));
}

/* A boundary that ends on the picture's border slides along it. */
static Shift held_to_border(const Redrawing *work, const Scratch *s, Corner corner, int dx, int dy)
{
    int x = s->area.x + corner.x, y = s->area.y + corner.y;
    dx = x == 0 || x == work->coarse->width ? 0 : ER_CLAMP(dx, -FURTHEST, FURTHEST);
    dy = y == 0 || y == work->coarse->height ? 0 : ER_CLAMP(dy, -FURTHEST, FURTHEST);
    return (Shift){(int16_t)dx, (int16_t)dy};
}

static void move_to_crests(const Redrawing *work, Scratch *s)
{
    /* The other shifts hold each crack's offset for now: x for the one going down, y for the one going along. */
    Shift *offsets = s->shifts[1];
    memset(s->shifts, 0, sizeof s->shifts);
    if (work->scale == 1)
        return;
    er_working_read(&work->evidence->working, s->area, s->colours[0], SIDE, SIDE * SIDE);
    for (int i = 0; i < s->corner_count; i++) {
        int at = s->corners[i].y * SIDE + s->corners[i].x;
        offsets[at] = (Shift){(int16_t)crest_offset(s, at, 1), (int16_t)crest_offset(s, at, SIDE)};
    }
    for (int i = 0; i < s->corner_count; i++) {
        Corner corner = s->corners[i];
        int at = corner.y * SIDE + corner.x, down = corner.steering & 1, along = corner.steering >> 1 & 1;
        int up = corner.steering >> 2 & 1, back = corner.steering >> 3, share = share_of[down + along + up + back];
        int dx = down * offsets[at].x + up * offsets[at - SIDE].x + (along - back) * ONE / 2;
        int dy = along * offsets[at].y + back * offsets[at - 1].y + (down - up) * ONE / 2;
        s->shifts[0][at] = held_to_border(work, s, corner, dx * share / 256, dy * share / 256);
    }
}

static void smooth(const Redrawing *work, const Scratch *s, const Shift *from, Shift *to)
{
    for (int i = 0; i < s->corner_count; i++) {
        Corner corner = s->corners[i];
        int at = corner.y * SIDE + corner.x, count = 0;
        int dx = ((corner.steering >> 1 & 1) - (corner.steering >> 3)) * ONE;
        int dy = ((corner.steering & 1) - (corner.steering >> 2 & 1)) * ONE;
        for (int k = 0; k < 4; k++) {
            int steers = corner.steering >> k & 1;
            dx += steers * from[at + step_to[k]].x;
            dy += steers * from[at + step_to[k]].y;
            count += steers;
        }
        to[at] = held_to_border(work, s, corner, (dx * share_of[count] + from[at].x * 256) / 512,
                                (dy * share_of[count] + from[at].y * 256) / 512);
    }
}

typedef struct {
    int x, y;
} Place;

/* From the fine area's corner, plus half a pixel, and plus BIAS pixels to keep it positive. */
enum { BIAS = 4096 };
static Place fine_place(const Redrawing *work, const Scratch *s, int x, int y, Shift shift)
{
    int left = -s->fine_area.x, top = -s->fine_area.y;
    Place place = {((s->area.x + x) * work->scale + left) * ONE + shift.x * work->scale,
                   ((s->area.y + y) * work->scale + top) * ONE + shift.y * work->scale};
    place.x = ER_CLAMP(place.x, left * ONE, (left + work->fine->width) * ONE) + BIAS * ONE + ONE / 2;
    place.y = ER_CLAMP(place.y, top * ONE, (top + work->fine->height) * ONE) + BIAS * ONE + ONE / 2;
    return place;
}

/* Marks each crack whose two pixels the line passes between. */
static void draw_line(Scratch *s, Place from, Place to, uint8_t strength)
{
    int x = from.x / ONE - BIAS, y = from.y / ONE - BIAS, wide = abs(to.x - from.x), high = abs(to.y - from.y);
    int steps_x = abs(to.x / ONE - from.x / ONE), steps_y = abs(to.y / ONE - from.y / ONE);
    int left = to.x < from.x, up = to.y < from.y;
    int lead = (left ? from.x % ONE : ONE - from.x % ONE) * high - (up ? from.y % ONE : ONE - from.y % ONE) * wide;
    while (steps_x + steps_y > 0) {
        int along = (steps_y == 0) | ((steps_x > 0) & (lead < 0)), down = !along;
        unsigned crack_x = x - (along & left), crack_y = y - (down & up);
        if (crack_x < FINE_SIDE && crack_y < FINE_SIDE) {
            uint8_t *crack = &s->fine[0][along][crack_y * FINE_SIDE + crack_x];
            *crack = ER_MAX(*crack, strength);
        }
        x += along * (1 - 2 * left);
        y += down * (1 - 2 * up);
        lead += ONE * (along * high - down * wide);
        steps_x -= along;
        steps_y -= down;
    }
}

static void draw_lines(const Redrawing *work, Scratch *s, const Shift *shifts)
{
    memset(s->fine[0], 0, sizeof s->fine[0]);
    for (int i = 0; i < s->corner_count; i++) {
        int x = s->corners[i].x, y = s->corners[i].y, at = y * SIDE + x;
        Place from = fine_place(work, s, x, y, shifts[at]);
        if (s->cracks[DOWN][at])
            draw_line(s, from, fine_place(work, s, x, y + 1, shifts[at + SIDE]), s->cracks[DOWN][at]);
        if (s->cracks[ALONG][at])
            draw_line(s, from, fine_place(work, s, x + 1, y, shifts[at + 1]), s->cracks[ALONG][at]);
    }
}

static void draw_frame(const ErStrengths *fine, const ErRect area, uint8_t (*cracks)[FINE_SIDE * FINE_SIDE],
                       uint8_t strength)
{
    for (int end = 0; end < 2; end++) {
        unsigned x = end * fine->width - area.x, y = end * fine->height - area.y;
        for (int i = 0; i < FINE_SIDE && x < FINE_SIDE; i++)
            cracks[DOWN][i * FINE_SIDE + x] = strength;
        if (y < FINE_SIDE)
            memset(&cracks[ALONG][y * FINE_SIDE], strength, FINE_SIDE);
    }
}

/* A curve that grazes a row of pixels leaves a whisker. The frame continues whatever ends on it. */
static void trim_whiskers(const Redrawing *work, Scratch *s)
{
    _Static_assert(TRIMS % 2 == 0, "the result ends in the first buffer");
    const ErStrengthKernels *kernels = ER_PICK_KERNELS(work->evidence->working.picture->cpu, er_strength_kernels);
    for (int pass = 0; pass < TRIMS; pass++) {
        uint8_t(*from)[FINE_SIDE * FINE_SIDE] = s->fine[pass % 2], (*to)[FINE_SIDE * FINE_SIDE] = s->fine[!(pass % 2)];
        int skipped = pass + 1, at = skipped * FINE_SIDE + skipped;
        draw_frame(work->fine, s->fine_area, from, 255);
        kernels->trim(&from[DOWN][at], &from[ALONG][at], s->fine_area.height * FINE_SIDE - 2 * at, FINE_SIDE,
                      &to[DOWN][at], &to[ALONG][at]);
    }
    draw_frame(work->fine, s->fine_area, s->fine[0], 0);
}

static ErStatus redraw_tile(void *data, int index, void *scratch)
{
    const Redrawing *work = data;
    Scratch *s = scratch;
    ErRect tile = er_tile(&work->tiling, index);
    int scale = work->scale, margin = work->passes + FINE_MARGIN / scale + 5;
    s->area =
        (ErRect){tile.x / scale - margin, tile.y / scale - margin, (tile.width + scale - 1) / scale + 2 * margin + 1,
                 (tile.height + scale - 1) / scale + 2 * margin + 1};
    s->fine_area = (ErRect){tile.x - FINE_MARGIN, tile.y - FINE_MARGIN, FINE_SIDE, tile.height + 2 * FINE_MARGIN};

    read_cracks(work->coarse, s);
    find_corners(s);
    move_to_crests(work, s);
    for (int pass = 0; pass < work->passes; pass++)
        smooth(work, s, s->shifts[pass % 2], s->shifts[!(pass % 2)]);
    draw_lines(work, s, s->shifts[work->passes % 2]);
    trim_whiskers(work, s);

    for (int y = 0; y < tile.height; y++) {
        int at = (FINE_MARGIN + y) * FINE_SIDE + FINE_MARGIN;
        memcpy(er_strength_row(work->fine, tile.y + y, false) + tile.x, &s->fine[0][DOWN][at + 1], tile.width);
        memcpy(er_strength_row(work->fine, tile.y + y, true) + tile.x, &s->fine[0][ALONG][at + FINE_SIDE], tile.width);
    }
    return ER_OK;
}

ErStatus er_redraw_strengths(const ErEvidence *evidence, const ErStrengths *coarse, ErJob *job, double share,
                             ErStrengths *fine)
{
    const ErPicture *picture = evidence->working.picture;
    int scale = evidence->working.scale, side = ER_MIN(FINE_TILE / scale, MOST_TILE) * scale;
    *fine = (ErStrengths){picture->width, picture->height, er_allocate((size_t)picture->width * picture->height, 2)};
    if (!fine->rows)
        return ER_NO_MEMORY;
    Redrawing work = {
        evidence, coarse, fine, er_tiling(fine->width, fine->height, side, side), scale, passes_for(evidence)};
    return er_parallel(job, share, work.tiling.count, sizeof(Scratch), redraw_tile, &work);
}
