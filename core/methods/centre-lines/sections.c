/* Measures a stroke by cutting across it. */
#include "strokes.h"

enum { LONGEST_CUT = 1024 };

/* How many pixels of a row belong to strokes from a place on, eastwards or westwards. It may count past `most`. */
static int run_along_row(const ErBitmap *pixels, int place, bool east, int most)
{
    int count = 0;
    for (; count < most; count += 64) {
        uint64_t bare = ~er_bits_at(pixels, east ? place + count : place - count - 63);
        if (bare)
            return count + (east ? er_lowest_bit(bare) : 63 - er_highest_bit(bare));
    }
    return count;
}

/* Far out it skips rows, and so may be a few hundredths too large. */
float er_radius_at(const ErStrokes *strokes, int place)
{
    const ErGrid *grid = &strokes->ink->grid;
    const ErBitmap *pixels = &strokes->pixels;
    int y = er_place_y(grid, place), most = 1;
    while (most < ER_MIN(y + 1, grid->height - y) && er_bit_at(pixels, place - most * grid->stride) &&
           er_bit_at(pixels, place + most * grid->stride) && er_bit_at(pixels, place - most) &&
           er_bit_at(pixels, place + most))
        most = ER_MIN(most + 1 + most / 32, grid->stride);
    most = ER_MIN(most, ER_MIN(y + 1, grid->height - y));
    int square = most * most;
    for (int dy = 0; dy * dy < square; dy += 1 + dy / 32)
        for (int side = 0; side < (dy ? 4 : 2); side++) {
            int dx = run_along_row(pixels, place + (side / 2 ? -dy : dy) * grid->stride, side % 2, most);
            square = ER_MIN(square, dx * dx + dy * dy);
        }
    return sqrtf((float)square);
}

/* The pixels along a cut, numbered from the one that it was made through. */
typedef struct {
    const ErInk *ink;
    int x, y, direction;
} Ray;

static int x_on(const Ray *ray, int i)
{
    return ray->x + i * er_step_x(ray->direction);
}

static int y_on(const Ray *ray, int i)
{
    return ray->y + i * er_step_y(ray->direction);
}

static bool is_in_picture(const Ray *ray, int i)
{
    int x = x_on(ray, i), y = y_on(ray, i);
    return x >= 0 && y >= 0 && x < ray->ink->grid.width && y < ray->ink->grid.height;
}

static int ink_on(const Ray *ray, int i)
{
    return er_ink_at(ray->ink, x_on(ray, i), y_on(ray, i));
}

/* Counts on from `count` how many more pixels of the stroke lie one way. Far out it takes strides. */
static int run_length(const Ray *ray, const ErBitmap *strokes, int way, int count, int most)
{
    const ErGrid *grid = &ray->ink->grid;
    int dx = way * er_step_x(ray->direction), dy = way * er_step_y(ray->direction);
    most = ER_MIN(most, dx > 0 ? grid->width - 1 - ray->x : dx ? ray->x : most);
    most = ER_MIN(most, dy > 0 ? grid->height - 1 - ray->y : dy ? ray->y : most);
    int place = er_place(grid, ray->x, ray->y), step = way * er_step(grid, ray->direction);
    for (int next; (next = count + 1 + count / 6) <= most && er_bit_at(strokes, place + next * step);)
        count = next;
    while (count < most && er_bit_at(strokes, place + (count + 1) * step))
        count++;
    return count;
}

typedef struct {
    int direction, behind, ahead;
    float length;
} Cut;

/* Always lengthens the cut that is shortest so far, so none is followed far past the one that wins. */
static Cut shortest_cut(Ray ray, const ErBitmap *strokes)
{
    Cut cuts[4] = {{.direction = 0}, {.direction = 1}, {.direction = 2}, {.direction = 3}};
    bool whole[4] = {false};
    for (;;) {
        int best = 0;
        for (int i = 1; i < 4; i++)
            best = cuts[i].length < cuts[best].length ? i : best;
        Cut *cut = &cuts[best];
        if (whole[best])
            return *cut;
        int most = 6 + 2 * ER_MAX(cut->behind, cut->ahead);
        ray.direction = best;
        cut->behind = run_length(&ray, strokes, -1, cut->behind, most);
        cut->ahead = run_length(&ray, strokes, 1, cut->ahead, most);
        cut->length = (float)(cut->behind + cut->ahead + 1) * (best % 2 ? 1.4142f : 1);
        whole[best] = ER_MAX(cut->behind, cut->ahead) < most || most >= LONGEST_CUT;
    }
}

/* The shortest cut through a pixel. Side 0 is behind it, and side 1 ahead. */
typedef struct {
    Ray ray;
    float width;
    int rims[2];    /* the last pixels of the stroke */
    bool hollow[2]; /* a solid area lies beyond */
} Section;

static Section section_at(const ErStrokes *strokes, int place)
{
    const ErGrid *grid = &strokes->ink->grid;
    Ray ray = {strokes->ink, er_place_x(grid, place), er_place_y(grid, place), 0};
    Cut cut = shortest_cut(ray, &strokes->pixels);
    ray.direction = cut.direction;
    int step = er_step(grid, cut.direction);
    return (Section){ray,
                     cut.length,
                     {-cut.behind, cut.ahead},
                     {er_bit_at(&strokes->hollows, place - (cut.behind + 1) * step),
                      er_bit_at(&strokes->hollows, place + (cut.ahead + 1) * step)}};
}

/* The pixel with the most ink, or with the least, among `count` of them. */
static int extreme_on(const Ray *ray, int first, int way, int count, bool most)
{
    int best = first, level = ink_on(ray, first);
    for (int i = first + way; --count > 0; i += way) {
        int next = ink_on(ray, i);
        if (most ? next > level : next < level) {
            best = i;
            level = next;
        }
    }
    return best;
}

/* The edge of a stroke on one side. */
typedef struct {
    int inside, outside; /* the ink */
    int step;            /* in tone, which also changes with the paper's */
} Edge;

static Edge edge_of(const Section *section, int side)
{
    const Ray *ray = &section->ray;
    int way = side ? 1 : -1, rim = section->rims[side], reach = ray->ink->softness;
    int room = section->hollow[!side] ? reach : section->rims[1] - section->rims[0];
    int inner = extreme_on(ray, rim, -way, 1 + ER_MIN(ray->direction % 2 ? (5 * reach + 3) / 7 : reach, room), true);
    int outer = extreme_on(ray, rim + way, way, reach, false);
    Edge edge = {ink_on(ray, inner), ink_on(ray, outer), 0};
    edge.step = edge.inside - edge.outside + er_paper_at(ray->ink, x_on(ray, outer), y_on(ray, outer)) -
                er_paper_at(ray->ink, x_on(ray, inner), y_on(ray, inner));
    return edge;
}

float er_contrast_at(const ErStrokes *strokes, int place)
{
    Section section = section_at(strokes, place);
    Edge edges[2];
    int count = 0;
    for (int side = 0; side < 2; side++)
        if (!section.hollow[side] && is_in_picture(&section.ray, section.rims[side] + (side ? 1 : -1)))
            edges[count++] = edge_of(&section, side);
    float own = (float)ER_MAX(ink_on(&section.ray, 0), 0);
    if (count == 0)
        return own;
    Edge one = edges[0], other = edges[count - 1];
    float lesser = (float)ER_MIN(one.step, other.step), greater = (float)ER_MAX(one.step, other.step);
    if (lesser < greater / 10)
        return 0;
    float level = count == 2 ? own : (float)ER_MAX(one.inside, 0);
    /* One edge alone counts for little. A dark stroke may be crowded by others. A faint one must have sharp edges, with
     * bare paper beyond them. */
    float if_dark = count == 2 ? 2 * lesser : lesser / 2;
    float shading = (float)ER_MAX(ER_MIN(one.outside, other.outside), 0);
    float if_faint = ER_MIN(if_dark, greater) - 2.5f * shading;
    if_dark -= shading / 3; /* pencil shading has a grain of its own, which grows with its depth */
    if_faint -= 1.5f * ER_MAX(level - (float)ER_MIN(one.inside, other.inside), 0);
    float darkness = ER_CLAMP(4 * (level / ER_MAX(strokes->ink->depth, 64 * ER_LEVEL_OF_INK) - 0.42f), 0, 1);
    return ER_CLAMP(if_faint + darkness * (if_dark - if_faint), 0, level);
}

/* How much of a pixel the stroke covers. Ink counts only between two levels, so that neither the paper's grain nor the
 * stroke's moves an edge. */
static float cover_on(const Ray *ray, int i, int least, int most)
{
    int above = is_in_picture(ray, i) ? ink_on(ray, i) - least : 0;
    return (float)ER_CLAMP(above, 0, most - least) / (float)(most - least + 1);
}

/* The inside of a broad stroke counts in full. */
static float middle_of(const Section *section)
{
    const Ray *ray = &section->ray;
    int first = section->rims[0], last = section->rims[1], peak = ink_on(ray, 0);
    for (int i = first; i <= last; i += 1 + (last - first) / 6)
        peak = ER_MAX(peak, ink_on(ray, i));
    if (peak <= 0)
        return 0;
    int inside = ER_MAX(last - first - 7, 0), most = peak / 4 + (section->width > 5 ? peak / 2 : peak);
    float total = 1e-3f + (float)inside, moment = (float)(inside * (first + last)) / 2;
    for (int i = first - 1; i <= last + 1; i += i == first + 3 ? inside + 1 : 1) {
        float cover = cover_on(ray, i, peak / 4, most);
        moment += cover * (float)i;
        total += cover;
    }
    return moment / total;
}

static float edge_of_solid(const Section *section, int side)
{
    int way = side ? 1 : -1, rim = section->rims[side];
    Edge edge = edge_of(section, side);
    int margin = (edge.inside - edge.outside) / 8;
    float covered = 0;
    for (int i = -1; i <= 2; i++)
        covered += cover_on(&section->ray, rim + way * i, edge.outside + margin, edge.inside - margin);
    return (float)rim + (float)way * (margin > 0 ? covered - 1.5f : 0);
}

typedef struct {
    const ErGraph *graph;
    const ErStrokes *strokes;
} Locating;

static void locate(const ErStrokes *strokes, int place, ErNode *node)
{
    Section section = section_at(strokes, place);
    bool on_rim = section.hollow[0] != section.hollow[1];
    float distance = on_rim ? edge_of_solid(&section, section.hollow[0]) : middle_of(&section);
    int direction = section.ray.direction;
    ErPoint shift = er_times((ErPoint){(float)er_step_x(direction), (float)er_step_y(direction)}, distance);
    /* Thinning comes close to the middle, so a cut that says otherwise went across a corner. */
    bool near = er_length(shift) < (on_rim ? 3 : 1.3f + 0.06f * section.width);
    er_set_shift(node, near ? shift : (ErPoint){0, 0});
    /* Every cut through a junction runs on into its arms. */
    float width = er_degree(node) > 2 ? ER_MIN(section.width, 1.5f * er_radius_at(strokes, place)) : section.width;
    node->blur = (uint8_t)ER_CLAMP(1.4f + 0.6f * width, 2, ER_MOST_BLUR);
}

static ErStatus locate_part(void *data, int first, int end)
{
    const Locating *locating = data;
    ErNode *node = er_node(locating->graph, first);
    ER_FOR_EACH_BIT (place, &locating->graph->places, first, end) {
        if (er_bit_at(&locating->strokes->pixels, place) && !er_graph_on_border(locating->graph, place))
            locate(locating->strokes, place, node);
        else
            node->blur = 3;
        node++;
    }
    return ER_OK;
}

ErStatus er_graph_locate_strokes(ErGraph *graph, const ErStrokes *strokes, ErJob *job, double share)
{
    graph->pruned = true;
    return er_sweep(job, share, &graph->grid, locate_part, &(Locating){graph, strokes});
}
