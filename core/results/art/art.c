#include "art.h"

#include "accents.h"
#include "choice.h"
#include "methods/choosing/drop.h"
#include "portrait.h"
#include "results/cutout/outline.h"

#include <stdlib.h>
#include <string.h>

bool er_wants_art(const ErOptions *options)
{
    return options->result == ER_LINES && (options->line_variety > 0 || options->calm > 0 || options->solid_marks ||
                                           options->declutter > 0 || options->accents > 0);
}

bool er_hints_allow_ink(const ErDetector *detector, ErPoint at)
{
    const ErHints *hints = er_hints_of(detector);
    const ErMask *mask = er_chosen_mask(detector);
    int x = (int)ER_CLAMP(at.x, 0, (float)detector->image.width),
        y = (int)ER_CLAMP(at.y, 0, (float)detector->image.height);
    x = ER_MIN(x, detector->image.width - 1), y = ER_MIN(y, detector->image.height - 1);
    return (!mask || er_mask_holds(mask, x, y)) && (!hints || er_hint_at(hints, x, y) != ER_HINT_NO_LINE);
}

static void obey_hints(const ErDetector *detector, const ErSolids *solids)
{
    const ErBytes *depths = &solids->depths;
    if (!er_chosen_mask(detector) && !er_has_hints(er_hints_of(detector), 1 << ER_HINT_NO_LINE))
        return;
    for (int y = 0; y < depths->height; y++) {
        uint8_t *levels = depths->levels + (size_t)y * depths->width;
        for (int x = 0; x < depths->width; x++)
            if (levels[x] && !er_hints_allow_ink(detector, (ErPoint){((float)x + 0.5f) / solids->zoom.x,
                                                                     ((float)y + 0.5f) / solids->zoom.y}))
                levels[x] = 0;
    }
}

/* Where the lines of the background were left out, its marks would be specks. */
static void drop_stray_marks(const ErSketch *sketch, float least_focus, const ErSolids *solids)
{
    enum { CELLS = 48, SLIGHT_BLUR = 20 };
    const ErBytes *depths = &solids->depths;
    const ErTrack *track = sketch->track;
    bool lined[CELLS + 3][CELLS + 3] = {0};
    float scale = CELLS / (float)ER_MAX(depths->width, depths->height);
    for (size_t i = 0; i < track->dab_count; i++) {
        int x = (int)ER_CLAMP(track->dabs[i].at.x * solids->zoom.x * scale, 0, CELLS);
        int y = (int)ER_CLAMP(track->dabs[i].at.y * solids->zoom.y * scale, 0, CELLS);
        for (int row = y; row < y + 3; row++)
            memset(&lined[row][x], true, 3);
    }
    for (int y = 0; y < depths->height; y++) {
        uint8_t *levels = depths->levels + (size_t)y * depths->width;
        for (int x = 0; x < depths->width; x++) {
            if (!levels[x])
                continue;
            bool alone = !lined[1 + (int)((float)y * scale)][1 + (int)((float)x * scale)];
            float focus = er_focus_at(sketch->focus, (ErPoint){(float)x / solids->zoom.x, (float)y / solids->zoom.y});
            if ((alone && er_byte_at(&sketch->study->blur, x, y) > sketch->focus->medium.sharp + SLIGHT_BLUR) ||
                (focus < least_focus && (alone || !er_byte_at(&solids->ink, x, y))))
                levels[x] = 0;
        }
    }
}

static ErStatus copy_solids(const ErDetector *detector, const ErSketch *sketch, ErSolids *solids)
{
    const ErSolids *kept = sketch->solids;
    size_t pixels = (size_t)kept->depths.width * kept->depths.height;
    *solids = *kept;
    solids->depths.levels = er_allocate(pixels, 1);
    if (!solids->depths.levels)
        return ER_NO_MEMORY;
    memcpy(solids->depths.levels, kept->depths.levels, pixels);
    obey_hints(detector, solids);
    /* A drawing's ink stands in for its lines, so none of it may go. */
    if (detector->options.declutter > 0 && !er_is_drawing(sketch->focus->medium))
        drop_stray_marks(sketch, 0.3f * ER_MIN(er_declutter_of(detector), 1.5f), solids);
    return ER_OK;
}

static ErStatus choose_lines(const ErDetector *detector, const ErSketch *sketch, bool declutter, ErJob *job, ErCut *cut,
                             ErFaces *faces)
{
    const ErTraits *traits = sketch->traits;
    const ErArcs *arcs;
    ErStatus status = er_map_arcs(detector->map, job, 0, &arcs);
    if (status == ER_OK)
        status = er_cut_arcs(arcs, er_map_edges(detector->map)->grades.shown, job, cut);
    if (status == ER_OK && declutter)
        status = er_choose_arcs(detector, traits, job, cut);
    if (status == ER_OK && detector->method->faces)
        status = er_choose_faces(detector, sketch, job, faces);
    if (status == ER_OK && declutter)
        status = er_show_figures(faces, sketch, er_map_edges(detector->map)->grades.shown, job, cut);
    if (status == ER_OK && declutter)
        status = er_close_outlines(detector, traits, job, cut);
    if (status == ER_OK && declutter)
        status = er_tidy_areas(detector, traits, sketch->curves, job, cut);
    if (status == ER_OK)
        status = er_hide_arcs_on_faces(faces, sketch, job, cut);
    if (status == ER_OK)
        status = er_drop_arcs(er_chosen_mask(detector), sketch->curves, job, cut);
    return status == ER_OK ? er_prune_cut(cut, detector->options.min_length, job) : status;
}

/* Less than a fifth of the usual would hardly show, and take long to fit. */
static float jitter_of(const ErDetector *detector)
{
    float calm = (float)detector->options.calm;
    return calm > 0 ? (0.2f + 0.8f * calm / 50) * er_size_of(detector) / 400 : 0;
}

ErStatus er_draw_art(const ErDetector *detector, ErJob *job, ErTrack *track, ErSolids *solids)
{
    const ErOptions *options = &detector->options;
    int width = detector->image.width, height = detector->image.height;
    bool declutter = options->declutter > 0 && detector->method->grades;
    ErCut cut = {0};
    ErSketch sketch = {&cut,
                       .track = track,
                       .size = er_size_of(detector),
                       .width = (float)options->line_width,
                       .variety = (float)options->line_variety / 100,
                       .calm = jitter_of(detector)};
    ErFaces *faces = er_allocate_zeroed(1, sizeof *faces);
    ErStatus status = faces ? er_traits_of(detector, job, 0.9, &sketch.traits) : ER_NO_MEMORY;
    if (status == ER_OK)
        status = er_focus_of(detector, job, &sketch.focus);
    if (status == ER_OK)
        status = er_study_of(detector, job, 0, &sketch.study);
    if (status == ER_OK && options->solid_marks)
        status = er_solids_of(detector, job, 0, &sketch.solids);
    if (status == ER_OK)
        status = er_map_curves(detector->map, false, job, 0, &sketch.curves);
    if (status == ER_OK)
        status = choose_lines(detector, &sketch, declutter, job, &cut, faces);
    if (status == ER_OK)
        status = er_pen_outline(detector, sketch.curves, sketch.width, job, &cut, track);
    if (status == ER_OK && options->calm > 0) {
        sketch.fitter = er_fitter_new(job->cpu);
        status = sketch.fitter ? ER_OK : ER_NO_MEMORY;
    }
    if (status == ER_OK)
        status = er_follow_routes(&cut, job, er_sketch_route, &sketch);
    if (status == ER_OK)
        status = er_file_track(track, width, height, job);
    if (status == ER_OK && faces->count)
        status = er_draw_faces(detector, faces, &sketch);
    if (status == ER_OK && faces->count)
        status = er_file_track(track, width, height, job);
    if (status == ER_OK && declutter && sketch.focus->photograph)
        status = er_complete_silhouette(detector, &sketch, job);
    if (status == ER_OK)
        er_urge_tips_near_faces(faces, &sketch);
    if (status == ER_OK && declutter)
        status = er_bridge_tips(detector, &sketch, er_declutter_of(detector) * sketch.size / 28, job);
    if (status == ER_OK && declutter)
        er_erase_open_scenery(&sketch, er_declutter_of(detector));
    if (status == ER_OK)
        er_taper_tips(&sketch);
    if (status == ER_OK && options->solid_marks)
        status = copy_solids(detector, &sketch, solids);
    if (status == ER_OK && options->solid_marks)
        er_erase_solids_on_faces(faces, solids);
    if (status == ER_OK && options->accents > 0 && sketch.focus->photograph)
        status = er_draw_accents(detector, faces, solids, job, &sketch);
    er_clear_sketch(&sketch);
    er_clear_cut(&cut);
    free(faces);
    return status;
}
