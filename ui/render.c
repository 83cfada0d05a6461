#include "render.h"

#include "procedure-config.h"

#include <libgimp/gimp.h>

static const double CRACK_ZOOM = 8, CURVE_ZOOM = 2, ANCHOR_ZOOM = 3;
static const double REGIONS_IN_OVERLAY = 0.6; /* their opacity */

static void paint_grey(cairo_t *cr, double grey, double opacity)
{
    cairo_set_source_rgba(cr, grey, grey, grey, opacity);
    cairo_paint(cr);
}

static void use_highlight(cairo_t *cr)
{
    cairo_set_source_rgb(cr, 1, 0.87, 0.1);
}

/* Pale checks, against which lines of any colour but white stand out. */
static void paint_checks(const Scene *scene, cairo_t *cr)
{
    g_autoptr(GObject) light = colour_of_value(0xFCFCFC), dark = colour_of_value(0xE3E3E3);
    cairo_pattern_t *checks = gimp_cairo_checkerboard_create(cr, 8 * scene->scale, GEGL_COLOR(light), GEGL_COLOR(dark));
    cairo_set_source(cr, checks);
    cairo_paint(cr);
    cairo_pattern_destroy(checks);
}

void scene_set_backdrop(Scene *scene, const Backdrop *backdrop)
{
    if (backdrop == scene->backdrop)
        return;
    scene->backdrop = backdrop;
    patch_clear(&scene->original);
    patch_clear(&scene->selection);
    g_clear_pointer(&scene->scaled_original, cairo_surface_destroy);
}

static gboolean same_viewport(const Viewport *a, const Viewport *b)
{
    return a->width == b->width && a->height == b->height && a->zoom == b->zoom && a->left == b->left &&
           a->top == b->top;
}

/* Scaling takes longer than all the rest of a redraw, so it is not repeated while a slider moves. */
static void use_original(Scene *scene, cairo_t *cr)
{
    const Viewport *viewport = &scene->viewport;
    if (!scene->scaled_original || !same_viewport(viewport, &scene->scaled_for)) {
        g_clear_pointer(&scene->scaled_original, cairo_surface_destroy);
        scene->scaled_original = cairo_image_surface_create(CAIRO_FORMAT_RGB24, viewport->width, viewport->height);
        scene->scaled_for = *viewport;
        cairo_t *scaling = cairo_create(scene->scaled_original);
        if (scene->backdrop->original.channels % 2 == 0)
            paint_checks(scene, scaling);
        sheet_fetch(&scene->backdrop->original, FALSE, viewport, &scene->original);
        patch_paint(&scene->original, viewport, scaling, 1);
        cairo_destroy(scaling);
    }
    cairo_set_source_surface(cr, scene->scaled_original, 0, 0);
}

static void paint_original(Scene *scene, cairo_t *cr)
{
    use_original(scene, cr);
    cairo_paint(cr);
}

static ErRect area_in_view(const Scene *scene)
{
    const ErImage *image = &scene->backdrop->subject->image;
    return visible_area(&scene->viewport, image->width, image->height);
}

/* Reads the cracks in view, if the scene shows cracks, and returns whether it does. */
static gboolean fetch_cracks(const Scene *scene)
{
    return scene->viewport.zoom >= CRACK_ZOOM * scene->scale && frame_fetch_cracks(scene->frame, area_in_view(scene));
}

void scene_fetch_edges(Scene *scene)
{
    if (!scene->frame || scene->view == VIEW_ORIGINAL)
        return;
    ErResult result = result_of(&scene->frame->settings);
    if ((result == ER_PROBABILITY || (result == ER_SELECTION && scene->view == VIEW_OVERLAY)) && !fetch_cracks(scene))
        frame_fetch_edges(scene->frame, &scene->viewport);
}

/* Inks a line of a given width along or down a mask, over any fainter one. */
static void ink_bar(cairo_surface_t *mask, double x, double y, double across, double down, int width, uint8_t ink)
{
    uint8_t *pixels = cairo_image_surface_get_data(mask);
    int left = (int)lround(x) - width / 2, right = (int)lround(x + across) + (width + 1) / 2;
    int top = (int)lround(y) - width / 2, bottom = (int)lround(y + down) + (width + 1) / 2;
    right = MIN(right, cairo_image_surface_get_width(mask));
    bottom = MIN(bottom, cairo_image_surface_get_height(mask));
    for (int row = MAX(top, 0); ink && row < bottom; row++) {
        uint8_t *line = pixels + (size_t)row * cairo_image_surface_get_stride(mask);
        for (int column = MAX(left, 0); column < right; column++)
            line[column] = MAX(line[column], ink);
    }
}

static void mask_cracks(const Scene *scene, cairo_t *cr)
{
    const Viewport *viewport = &scene->viewport;
    ErRect area = scene->frame->crack_area;
    const uint16_t *right = scene->frame->cracks, *below = right + (size_t)area.width * area.height;
    double zoom = viewport->zoom;
    int width = (int)(zoom / 8) + scene->scale;
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, viewport->width, viewport->height);
    for (int row = area.y; row < area.y + area.height; row++)
        for (int column = area.x; column < area.x + area.width; column++) {
            double x = viewport->left + column * zoom, y = viewport->top + row * zoom;
            ink_bar(mask, x + zoom, y, 0, zoom, width, *right++ >> 8);
            ink_bar(mask, x, y + zoom, zoom, 0, width, *below++ >> 8);
        }
    cairo_surface_mark_dirty(mask);
    cairo_mask_surface(cr, mask, 0, 0);
    cairo_surface_destroy(mask);
}

static void mask_edges(const Scene *scene, cairo_t *cr)
{
    if (fetch_cracks(scene))
        mask_cracks(scene, cr);
    else
        patch_mask(frame_fetch_edges(scene->frame, &scene->viewport), &scene->viewport, cr);
}

/* Moves a curve into the window's coordinates, and returns whether any of it may show. */
static gboolean place_curve(const Viewport *viewport, ErPoint *curve)
{
    unsigned sides_beyond = 0xF;
    for (ErPoint *p = curve; p < curve + 4; p++) {
        double x = viewport->left + p->x * viewport->zoom, y = viewport->top + p->y * viewport->zoom;
        sides_beyond &= (x < 0) | (y < 0) << 1 | (x > viewport->width) << 2 | (y > viewport->height) << 3;
        *p = (ErPoint){(float)x, (float)y};
    }
    return sides_beyond == 0;
}

static void stroke_curve(const Scene *scene, const ErPoint *p, cairo_t *cr)
{
    cairo_move_to(cr, p[0].x, p[0].y);
    cairo_curve_to(cr, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    cairo_stroke(cr);
    for (int end = 0, reach = 2 * scene->scale; end < 4 && scene->viewport.zoom >= ANCHOR_ZOOM * scene->scale;
         end += 3) {
        cairo_rectangle(cr, roundf(p[end].x) - (float)reach, roundf(p[end].y) - (float)reach, 2 * reach, 2 * reach);
        cairo_fill(cr);
    }
}

static void paint_paths(const Scene *scene, cairo_t *cr)
{
    cairo_set_source_rgb(cr, 0.05, 0.25, 0.75);
    if (scene->viewport.zoom < CURVE_ZOOM * scene->scale) {
        patch_mask(frame_fetch_drawn(scene->frame, &scene->viewport), &scene->viewport, cr);
        return;
    }
    ErPaths paths = scene->frame->outcome.paths;
    cairo_set_line_width(cr, 1.5 * scene->scale);
    for (size_t i = 0; i < paths.stroke_count; i++) {
        const ErStroke *stroke = &paths.strokes[i];
        const ErAnchor *anchors = paths.anchors + stroke->first;
        for (size_t index = 1; index < stroke->count + stroke->closed; index++) {
            const ErAnchor *from = &anchors[index - 1], *to = &anchors[index % stroke->count];
            ErPoint curve[] = {from->at, from->after, to->before, to->at};
            if (place_curve(&scene->viewport, curve))
                stroke_curve(scene, curve, cr);
        }
    }
}

/* Paints the original where it is selected. */
static void reveal_original(Scene *scene, cairo_t *cr)
{
    use_original(scene, cr);
    patch_mask(frame_fetch_drawn(scene->frame, &scene->viewport), &scene->viewport, cr);
}

static gboolean ink_shows(const Frame *frame)
{
    return frame->placement.under || frame->placement.mode != GIMP_LAYER_MODE_NORMAL;
}

/* As the canvas will show them: under the ink, or blended over it. */
static void paint_flats(Scene *scene, double opacity, cairo_t *cr)
{
    Placement placement = scene->frame->placement;
    if (placement.under) {
        paint_checks(scene, cr);
    } else {
        paint_original(scene, cr);
        cairo_set_operator(cr,
                           placement.mode == GIMP_LAYER_MODE_SCREEN ? CAIRO_OPERATOR_SCREEN : CAIRO_OPERATOR_MULTIPLY);
    }
    patch_paint(frame_fetch_drawn(scene->frame, &scene->viewport), &scene->viewport, cr, opacity);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    if (placement.under) {
        sheet_fetch(&scene->backdrop->original, FALSE, &scene->viewport, &scene->original);
        patch_paint(&scene->original, &scene->viewport, cr, 1);
    }
}

static void paint_result(Scene *scene, cairo_t *cr)
{
    Frame *frame = scene->frame;
    switch (result_of(&frame->settings)) {
    case ER_PROBABILITY:
        paint_grey(cr, 0, 1);
        cairo_set_source_rgb(cr, 1, 1, 1);
        mask_edges(scene, cr);
        break;
    case ER_PATHS:
        paint_grey(cr, 1, 1);
        paint_paths(scene, cr);
        break;
    case ER_SELECTION:
        paint_checks(scene, cr);
        reveal_original(scene, cr);
        break;
    default:
        if (!frame->on_paper && frame->outcome.channels % 2 == 0)
            paint_checks(scene, cr);
        patch_paint(frame_fetch_drawn(frame, &scene->viewport), &scene->viewport, cr, 1);
    }
}

/* Zoomed out, thin lines are as pale as on the canvas. That is too pale to correct, so then they get several coats. */
static int coats_for(const Scene *scene, double width)
{
    enum { MOST_COATS = 5 };
    double coats = scene->bold ? 1 / (width * scene->viewport.zoom) : 1;
    return coats > 1 ? (int)MIN(coats, MOST_COATS) : 1;
}

static void paint_overlay(Scene *scene, cairo_t *cr)
{
    Frame *frame = scene->frame;
    ErResult result = result_of(&frame->settings);
    gboolean dark_lines = result == ER_LINES || result == ER_PATHS;
    paint_original(scene, cr);
    if (is_a_choice(result)) {
        /* Unlike grey, a tint sets off what is chosen in dark and light things alike. */
        cairo_set_source_rgb(cr, 0.16, 0.27, 0.55);
        cairo_paint_with_alpha(cr, 0.65);
    } else if (result != ER_REGIONS) {
        paint_grey(cr, dark_lines ? 1 : 0, 0.4);
    }

    if (result == ER_PATHS) {
        paint_paths(scene, cr);
    } else if (result == ER_LINES || result == ER_REGIONS || result == ER_CUT_OUT) {
        cairo_set_operator(cr, frame->on_paper ? CAIRO_OPERATOR_MULTIPLY : CAIRO_OPERATOR_OVER);
        for (int coat = result == ER_LINES ? coats_for(scene, er_get(&frame->chosen, "line-width")) : 1; coat > 0;
             coat--)
            patch_paint(frame_fetch_drawn(frame, &scene->viewport), &scene->viewport, cr,
                        result == ER_REGIONS ? REGIONS_IN_OVERLAY : 1);
        cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    } else {
        if (result == ER_SELECTION)
            reveal_original(scene, cr);
        use_highlight(cr);
        /* Light on dark shows twice as well. */
        for (int coat = coats_for(scene, 2); coat > 0; coat--)
            mask_edges(scene, cr);
    }
}

static void paint_in_selection(Scene *scene, cairo_t *cr)
{
    const Backdrop *backdrop = scene->backdrop;
    ErResult result = result_of(&scene->frame->settings);
    gboolean masked = backdrop->subject->selection && result != ER_SELECTION;
    if (masked) {
        paint_original(scene, cr);
        cairo_push_group(cr);
    }
    if (ink_shows(scene->frame))
        paint_flats(scene, scene->view == VIEW_OVERLAY ? REGIONS_IN_OVERLAY : 1, cr);
    else
        (scene->view == VIEW_OVERLAY ? paint_overlay : paint_result)(scene, cr);
    if (masked) {
        cairo_pop_group_to_source(cr);
        sheet_fetch(&backdrop->selection, TRUE, &scene->viewport, &scene->selection);
        patch_mask(&scene->selection, &scene->viewport, cr);
    }
}

/* Paints the part of the picture that lies between two columns of the window. */
static void paint_between(Scene *scene, double from, double to, void (*paint)(Scene *, cairo_t *), cairo_t *cr)
{
    const Viewport *viewport = &scene->viewport;
    const ErImage *image = &scene->backdrop->subject->image;
    double left = MAX(from, viewport->left), right = MIN(to, ceil(viewport->left + image->width * viewport->zoom));
    double top = MAX(0, viewport->top);
    double bottom = MIN(viewport->height, ceil(viewport->top + image->height * viewport->zoom));
    if (left >= right || top >= bottom)
        return;
    cairo_save(cr);
    cairo_rectangle(cr, left, top, right - left, bottom - top);
    cairo_clip(cr);
    paint(scene, cr);
    cairo_restore(cr);
}

void scene_render(Scene *scene, cairo_t *cr)
{
    double share = !scene->frame || scene->view == VIEW_ORIGINAL ? 1 : scene->view == VIEW_SPLIT ? scene->split : 0;
    double divide = round(share * scene->viewport.width);
    paint_between(scene, 0, divide, paint_original, cr);
    if (scene->frame)
        paint_between(scene, divide, scene->viewport.width, paint_in_selection, cr);
}
