/* The curves, drawn with a round pen. */
#include "cutout/outline.h"
#include "draw.h"
#include "memory.h"
#include "offset.h"
#include "paths.h"

enum { ON_TRANSPARENCY, ON_PAPER };

typedef struct {
    ErCut cut;
    const ErCurves *curves;
    ErPathBuilder stroke; /* the one in hand */
    ErTrack *track;
    float width;
} Inking;

static ErStatus draw_route(void *data, const ErRoute *route)
{
    Inking *inking = data;
    ErPaths *paths = &inking->stroke.paths;
    paths->stroke_count = paths->anchor_count = 0;
    ErStatus status = er_add_route(inking->cut.arcs, inking->curves, route, &inking->stroke);
    return status == ER_OK ? er_pen_along(inking->track, paths, paths->strokes, inking->width) : status;
}

ErStatus er_draw_lines(ErDrawing *drawing, ErJob *job)
{
    const ErOptions *options = &drawing->detector->options;
    drawing->on_paper = options->background == ON_PAPER;
    drawing->ink = er_colour(options->line_colour >> 16, options->line_colour >> 8 & 255, options->line_colour & 255);
    if (er_wants_art(options)) {
        ErStatus status = er_afford_lines(drawing->detector, job);
        return status == ER_OK ? er_draw_art(drawing->detector, job, &drawing->track, &drawing->solids) : status;
    }
    Inking inking = {.track = &drawing->track,
                     .width = drawing->result == ER_SELECTION ? er_selecting_pen(options) : (float)options->line_width};
    if (inking.width <= 0)
        return er_file_track(&drawing->track, drawing->width, drawing->height, job);
    ErStatus status = er_cut_lines(drawing->detector, false, job, 1, &inking.cut, &inking.curves);
    if (status == ER_OK)
        status = er_pen_outline(drawing->detector, inking.curves, inking.width, job, &inking.cut, inking.track);
    if (status == ER_OK)
        status = er_follow_routes(&inking.cut, job, draw_route, &inking);
    er_clear_cut(&inking.cut);
    er_paths_free(&inking.stroke.paths);
    return status == ER_OK ? er_file_track(&drawing->track, drawing->width, drawing->height, job) : status;
}

static bool is_on_paper(const ErDrawing *drawing, int channels)
{
    return drawing->result == ER_LINES && (drawing->on_paper || channels < 4);
}

/* The colour of a pixel that is so far covered. A reduced one mixes light, which goes with the square of a level. */
static ErColour inked(const ErDrawing *drawing, int cover, int channels, bool reduced)
{
    const uint8_t *ink = drawing->ink.samples;
    if (drawing->result != ER_LINES)
        return er_colour(cover, cover, cover);
    if (!is_on_paper(drawing, channels))
        return (ErColour){{ink[0], ink[1], ink[2], (uint8_t)cover}};
    int mixed[3];
    for (int c = 0; c < 3; c++)
        mixed[c] = reduced ? (int)(sqrtf((float)(ink[c] * ink[c] * cover + 65025 * (255 - cover)) / 255) + 0.5f)
                           : (ink[c] * cover + 255 * (255 - cover) + 127) / 255;
    ErColour colour = er_colour(mixed[0], mixed[1], mixed[2]);
    colour.samples[3] = channels == 4 ? 255 : colour.samples[3];
    return colour;
}

/* The pixels are blank already, and most stay so. */
ER_INLINE void ink_row(const uint8_t *covers, const ErColour *inks, int count, int channels, uint8_t *out)
{
    for (int start = 0; start < count; start += 8) {
        uint64_t eight;
        memcpy(&eight, covers + start, sizeof eight);
        for (int i = start; eight && i < ER_MIN(start + 8, count); i++)
            memcpy(out + i * channels, inks[covers[i]].samples + (channels == 1 ? 3 : 0), channels);
    }
}

static void ink_area(const ErCover *cover, const ErColour *inks, const ErReading *reading)
{
    ErRect area = cover->area;
    for (int y = 0; y < area.height; y++) {
        uint8_t *out = reading->out + (area.y - reading->area.y + y) * reading->stride +
                       (size_t)(area.x - reading->area.x) * reading->channels;
        if (reading->channels == 4)
            ink_row(cover->rows[y], inks, area.width, 4, out);
        else if (reading->channels == 3)
            ink_row(cover->rows[y], inks, area.width, 3, out);
        else
            ink_row(cover->rows[y], inks, area.width, 1, out);
    }
}

void er_read_lines(const ErDrawing *drawing, const ErReading *reading)
{
    ErRect area = reading->area;
    bool reduced = reading->zoom < 1;
    ErColour inks[256];
    for (int i = 0; i < ER_COUNT(inks); i++)
        inks[i] = inked(drawing, i, reading->channels, reduced);
    for (int y = 0; y < area.height; y++)
        er_paint_run(inks[0], area.width, reading->channels, reading->out + y * reading->stride);

    ErCover cover;
    cover.zoom = (float)reading->zoom;
    cover.scale = drawing->result == ER_PATHS ? 1 : cover.zoom;
    /* The grey pixels along a line's sides take more light from the paper than their share, a third of a pixel's. */
    cover.extra = reduced && is_on_paper(drawing, reading->channels) ? cover.zoom / 3 : 0;
    ErTiling tiling = er_tiling(area.width, area.height, ER_COVER_WIDTH, ER_COVER_HEIGHT);
    for (int i = 0; i < tiling.count; i++) {
        cover.area = er_tile(&tiling, i);
        cover.area.x += area.x;
        cover.area.y += area.y;
        if (er_draw_solids(&drawing->solids, er_draw_track(&drawing->track, drawing->cpu, &cover), &cover))
            ink_area(&cover, inks, reading);
    }
}
