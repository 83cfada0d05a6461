#include "preview.h"

#include "monitor.h"
#include "paint-view.h"
#include "procedure-config.h"

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>
#include <math.h>

static const double MOST_ZOOM = 64;

static double fitting_zoom(const Preview *preview)
{
    const ErImage *image = &preview->scene.backdrop->subject->image;
    const Viewport *viewport = &preview->scene.viewport;
    double zoom = MIN((double)viewport->width / image->width, (double)viewport->height / image->height);
    /* Whole zooms keep the lines of a small picture sharp and even. */
    return zoom > 1 ? MIN(floor(zoom), MOST_ZOOM) : zoom;
}

/* Centres what is smaller than the window, and otherwise leaves no gap, or no more than the slack. */
static double settle(double position, double size, int window, double slack)
{
    return size <= window && slack == 0 ? floor((window - size) / 2)
                                        : round(CLAMP(position, window - size - slack, slack));
}

void preview_refresh(Preview *preview)
{
    Viewport *viewport = &preview->scene.viewport;
    if (preview->scene.backdrop) {
        const ErImage *image = &preview->scene.backdrop->subject->image;
        if (preview->fitting)
            viewport->zoom = fitting_zoom(preview);
        /* The keyboard picks what is in the middle, so there any pixel must be able to get to it. */
        double slack = preview_aims(preview) && !preview->fitting ? 0.5 : 0;
        viewport->left =
            settle(viewport->left, image->width * viewport->zoom, viewport->width, slack * viewport->width);
        viewport->top =
            settle(viewport->top, image->height * viewport->zoom, viewport->height, slack * viewport->height);
    }
    g_clear_pointer(&preview->canvas, cairo_surface_destroy);
    gtk_widget_queue_draw(preview->widget);
    preview->moved(preview->user);
}

void preview_show(Preview *preview, const Backdrop *backdrop, Frame *frame)
{
    scene_set_backdrop(&preview->scene, backdrop);
    preview->scene.frame = frame;
    preview_refresh(preview);
    scene_fetch_edges(&preview->scene);
}

void preview_show_points(Preview *preview, GArray *points)
{
    g_clear_pointer(&preview->points, g_array_unref);
    preview->points = points ? g_array_copy(points) : NULL;
    gtk_widget_queue_draw(preview->widget);
}

void preview_set_brush(Preview *preview, Painting *painting, Brush brush)
{
    preview->painting = painting;
    preview->brush = brush;
    if (preview->scene.bold != (painting != NULL))
        g_clear_pointer(&preview->canvas, cairo_surface_destroy);
    preview->scene.bold = painting != NULL;
    gtk_widget_queue_draw(preview->widget);
}

void preview_fit(Preview *preview)
{
    preview->fitting = TRUE;
    preview_refresh(preview);
}

void preview_zoom_to(Preview *preview, double zoom, double x, double y)
{
    if (!preview->scene.backdrop)
        return;
    Viewport *viewport = &preview->scene.viewport;
    double least = MIN(fitting_zoom(preview), 1);
    zoom = CLAMP(zoom, least, MOST_ZOOM);
    viewport->left = x - (x - viewport->left) * zoom / viewport->zoom;
    viewport->top = y - (y - viewport->top) * zoom / viewport->zoom;
    viewport->zoom = zoom;
    preview->fitting = zoom == fitting_zoom(preview) && zoom < 1;
    preview_refresh(preview);
}

void preview_zoom_step(Preview *preview, int step, double x, double y)
{
    /* The round zooms are the powers of two, and one and a half times each. */
    double zoom = preview->scene.viewport.zoom * (step > 0 ? 1.05 : 1 / 1.05), power = exp2(floor(log2(zoom)));
    double below = zoom >= 1.5 * power ? 1.5 * power : power, above = below == power ? 1.5 * power : 2 * power;
    preview_zoom_to(preview, step > 0 ? above : below, x, y);
}

void preview_pan(Preview *preview, double across, double down)
{
    preview->scene.viewport.left += across;
    preview->scene.viewport.top += down;
    preview_refresh(preview);
}

gboolean preview_picks(const Preview *preview)
{
    return preview->scene.frame && is_a_choice(result_of(&preview->scene.frame->settings));
}

gboolean preview_aims(const Preview *preview)
{
    return preview_picks(preview) || preview->brush.size > 0;
}

gboolean preview_aim(const Preview *preview, double *x, double *y)
{
    gboolean keyed = preview_aims(preview) && preview->keyed && gtk_widget_has_visible_focus(preview->widget);
    *x = keyed ? preview->scene.viewport.width / 2.0 : preview->pointer_x;
    *y = keyed ? preview->scene.viewport.height / 2.0 : preview->pointer_y;
    return keyed;
}

gboolean preview_locate(const Preview *preview, double x, double y, ErPoint *pixel)
{
    const Viewport *viewport = &preview->scene.viewport;
    x = floor((x + 0.5 - viewport->left) / viewport->zoom);
    y = floor((y + 0.5 - viewport->top) / viewport->zoom);
    *pixel = (ErPoint){(float)x, (float)y};
    return preview->scene.backdrop && subject_holds(preview->scene.backdrop->subject, x, y);
}

/* White with a dark rim shows on any picture. */
static void stroke_outlined(cairo_t *cr, double width)
{
    cairo_set_source_rgba(cr, 0, 0, 0, 0.65);
    cairo_set_line_width(cr, width + 2);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void draw_split_handle(const Scene *scene, cairo_t *cr)
{
    double x = round(scene->split * scene->viewport.width) / scene->scale;
    double height = (double)scene->viewport.height / scene->scale;
    cairo_move_to(cr, x, 0);
    cairo_line_to(cr, x, height);
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, x + 7 * side, height / 2 - 6);
        cairo_rel_line_to(cr, 6 * side, 6);
        cairo_rel_line_to(cr, -6 * side, 6);
    }
    stroke_outlined(cr, 2);
}

static void draw_picks(const Preview *preview, cairo_t *cr)
{
    const Viewport *viewport = &preview->scene.viewport;
    double scale = preview->scene.scale;
    for (guint i = 0; preview->points && i < preview->points->len; i++) {
        ErPoint point = g_array_index(preview->points, ErPoint, i);
        cairo_new_sub_path(cr);
        cairo_arc(cr, (viewport->left + (point.x + 0.5) * viewport->zoom) / scale,
                  (viewport->top + (point.y + 0.5) * viewport->zoom) / scale, 1.5, 0, 2 * G_PI);
    }
    stroke_outlined(cr, 3);
}

/* The keyboard's cross, and the brush's outline around that or the pointer. */
static void draw_aim(const Preview *preview, cairo_t *cr)
{
    double x, y;
    gboolean keyed = preview_aim(preview, &x, &y);
    x /= preview->scene.scale;
    y /= preview->scene.scale;
    if (keyed) {
        cairo_move_to(cr, x - 8, y);
        cairo_rel_line_to(cr, 16, 0);
        cairo_rel_move_to(cr, -8, -8);
        cairo_rel_line_to(cr, 0, 16);
        stroke_outlined(cr, 2);
    }
    if (preview->brush.size > 0 && (keyed || preview->hovering)) {
        cairo_arc(cr, x, y, preview->brush.size / 2, 0, 2 * G_PI);
        stroke_outlined(cr, 1);
    }
}

static cairo_surface_t *render_canvas(Scene *scene)
{
    cairo_surface_t *canvas =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, scene->viewport.width, scene->viewport.height);
    cairo_t *cr = cairo_create(canvas);
    /* A middle grey suits light and dark themes, and is the colour of no result's background. */
    cairo_set_source_rgb(cr, 0.4, 0.4, 0.4);
    cairo_paint(cr);
    if (scene->backdrop)
        scene_render(scene, cr);
    cairo_destroy(cr);
    cairo_surface_set_device_scale(canvas, scene->scale, scene->scale);
    return canvas;
}

static gboolean on_draw(GtkWidget *widget, cairo_t *cr, Preview *preview)
{
    if (!preview->canvas) {
        preview->canvas = render_canvas(&preview->scene);
        monitor_convert(widget, preview->canvas);
    }
    cairo_set_source_surface(cr, preview->canvas, 0, 0);
    cairo_paint(cr);
    if (preview->painting && preview->scene.backdrop && painting_is_used(preview->painting))
        paint_view_draw(preview->painting, &preview->scene, cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    if (preview->scene.frame && preview->scene.view == VIEW_SPLIT)
        draw_split_handle(&preview->scene, cr);
    if (preview_picks(preview))
        draw_picks(preview, cr);
    if (preview_aims(preview))
        draw_aim(preview, cr);
    if (gtk_widget_has_visible_focus(widget)) {
        cairo_rectangle(cr, 0.5, 0.5, gtk_widget_get_allocated_width(widget) - 1,
                        gtk_widget_get_allocated_height(widget) - 1);
        stroke_outlined(cr, 1);
    }
    return TRUE;
}

static void on_resize(Preview *preview)
{
    Viewport *viewport = &preview->scene.viewport;
    int scale = preview->scene.scale = gtk_widget_get_scale_factor(preview->widget);
    int width = gtk_widget_get_allocated_width(preview->widget) * scale;
    int height = gtk_widget_get_allocated_height(preview->widget) * scale;
    if (width == viewport->width && height == viewport->height)
        return;
    *viewport = (Viewport){width, height, viewport->zoom, viewport->left + (width - viewport->width) / 2.0,
                           viewport->top + (height - viewport->height) / 2.0};
    preview_refresh(preview);
}

static void on_other_monitor(GtkWidget *widget, Preview *preview)
{
    monitor_look_up(widget);
    preview_refresh(preview);
}

void preview_init(Preview *preview)
{
    preview->widget = gtk_drawing_area_new();
    preview->scene = (Scene){.viewport = {.width = 1, .height = 1, .zoom = 1}, .split = 0.5, .scale = 1};
    preview->fitting = preview->keyed = TRUE;
    preview->brush_at = (ErPoint){NAN, NAN};
    gtk_widget_set_size_request(preview->widget, 320, 240);
    g_signal_connect(preview->widget, "draw", G_CALLBACK(on_draw), preview);
    g_signal_connect_swapped(preview->widget, "size-allocate", G_CALLBACK(on_resize), preview);
    g_signal_connect_swapped(preview->widget, "notify::scale-factor", G_CALLBACK(on_resize), preview);
    gimp_widget_track_monitor(preview->widget, G_CALLBACK(on_other_monitor), preview, NULL);
    preview_listen(preview);
}

void preview_clear(Preview *preview)
{
    g_clear_pointer(&preview->canvas, cairo_surface_destroy);
    g_clear_pointer(&preview->points, g_array_unref);
}
