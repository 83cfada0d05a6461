#include "preview.h"

#include <math.h>

/* In logical pixels. */
enum { CLICK_SLACK = 4, SPLIT_REACH = 14, PAN_STEP = 32 };

static gboolean over_split(const Preview *preview)
{
    const Scene *scene = &preview->scene;
    return scene->view == VIEW_SPLIT &&
           fabs(preview->pointer_x - scene->split * scene->viewport.width) <= SPLIT_REACH * scene->scale;
}

static void move_split(Preview *preview, double share)
{
    preview->scene.split = CLAMP(share, 0, 1);
    preview_refresh(preview);
}

static void pick_at(Preview *preview, double x, double y, Pick pick)
{
    ErPoint pixel;
    if (preview_picks(preview) && preview_locate(preview, x, y, &pixel))
        preview->picked(preview->user, pixel, pick);
}

/* Pointer events are far apart in a quick drag, and small regions lie between them. */
static void pick_along(Preview *preview, double x, double y)
{
    double across = x - preview->pointer_x, down = y - preview->pointer_y;
    int steps = (int)(hypot(across, down) / CLICK_SLACK) + 1;
    for (int step = 1; step <= steps; step++)
        pick_at(preview, preview->pointer_x + across * step / steps, preview->pointer_y + down * step / steps,
                preview->drag == DRAG_ADD ? PICK_ADD : PICK_REMOVE);
}

/* Paints a dab, or a straight stroke from where the last one ended. */
static void paint_to(Preview *preview, double x, double y, gboolean joined)
{
    /* Any finer brush would leave gaps between the pixels of a slanted stroke. */
    const double least_radius = 0.75;
    if (!preview->scene.backdrop || preview->brush.size == 0)
        return;
    const Viewport *viewport = &preview->scene.viewport;
    const Subject *subject = preview->scene.backdrop->subject;
    ErPoint to = {(float)((x + 0.5 - viewport->left) / viewport->zoom + subject->x),
                  (float)((y + 0.5 - viewport->top) / viewport->zoom + subject->y)};
    double radius = MAX(preview->brush.size / 2 * preview->scene.scale / viewport->zoom, least_radius);
    painting_stroke(preview->painting, subject, joined && !isnan(preview->brush_at.x) ? preview->brush_at : to, to,
                    radius, preview->brush.hint);
    preview->brush_at = to;
}

static void point_at(Preview *preview, double x, double y)
{
    preview->pointer_x = x;
    preview->pointer_y = y;
    preview->hovering = TRUE;
    if (preview->brush.size > 0) {
        preview->keyed = FALSE;
        gtk_widget_queue_draw(preview->widget);
    }
    const char *name = preview_aims(preview) ? "crosshair" : "default";
    if (preview->drag == DRAG_PAN || over_split(preview))
        name = preview->drag == DRAG_PAN ? "grabbing" : "col-resize";
    g_autoptr(GdkCursor) cursor = gdk_cursor_new_from_name(gtk_widget_get_display(preview->widget), name);
    gdk_window_set_cursor(gtk_widget_get_window(preview->widget), cursor);
    preview->moved(preview->user);
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event, Preview *preview)
{
    if (event->type != GDK_BUTTON_PRESS || event->button > GDK_BUTTON_SECONDARY || preview->drag != DRAG_NONE)
        return FALSE;
    gtk_widget_grab_focus(widget);
    preview->keyed = FALSE;
    point_at(preview, event->x * preview->scene.scale, event->y * preview->scene.scale);
    preview->editing(preview->user, TRUE);
    if (event->button != GDK_BUTTON_PRIMARY) {
        preview->drag = DRAG_PAN;
    } else if (preview->brush.size > 0 && !over_split(preview)) {
        preview->drag = DRAG_PAINT;
        paint_to(preview, preview->pointer_x, preview->pointer_y, (event->state & GDK_SHIFT_MASK) != 0);
    } else if (preview_picks(preview) && event->state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) {
        preview->drag = event->state & GDK_SHIFT_MASK ? DRAG_ADD : DRAG_REMOVE;
        pick_along(preview, preview->pointer_x, preview->pointer_y);
    } else {
        preview->drag = over_split(preview) ? DRAG_SPLIT : DRAG_UNDECIDED;
    }
    return TRUE;
}

static gboolean on_motion(Preview *preview, GdkEventMotion *event)
{
    double x = event->x * preview->scene.scale, y = event->y * preview->scene.scale;
    if (preview->drag == DRAG_UNDECIDED) {
        if (hypot(x - preview->pointer_x, y - preview->pointer_y) < CLICK_SLACK * preview->scene.scale)
            return TRUE;
        preview->drag = DRAG_PAN;
    }
    if (preview->drag == DRAG_PAN)
        preview_pan(preview, round(x) - round(preview->pointer_x), round(y) - round(preview->pointer_y));
    else if (preview->drag == DRAG_SPLIT)
        move_split(preview, x / preview->scene.viewport.width);
    else if (preview->drag == DRAG_PAINT)
        paint_to(preview, x, y, TRUE);
    else if (preview->drag != DRAG_NONE)
        pick_along(preview, x, y);
    point_at(preview, x, y);
    return TRUE;
}

static gboolean on_release(Preview *preview)
{
    if (preview->drag == DRAG_UNDECIDED)
        pick_at(preview, preview->pointer_x, preview->pointer_y, PICK_TOGGLE);
    preview->drag = DRAG_NONE;
    preview->editing(preview->user, FALSE);
    point_at(preview, preview->pointer_x, preview->pointer_y);
    return TRUE;
}

static gboolean on_enter(Preview *preview, GdkEventCrossing *event)
{
    if (preview->drag == DRAG_NONE)
        point_at(preview, event->x * preview->scene.scale, event->y * preview->scene.scale);
    return FALSE;
}

static gboolean on_leave(Preview *preview)
{
    preview->hovering = FALSE;
    gtk_widget_queue_draw(preview->widget);
    preview->moved(preview->user);
    return FALSE;
}

static gboolean on_scroll(Preview *preview, GdkEventScroll *event)
{
    double x = event->x * preview->scene.scale, y = event->y * preview->scene.scale;
    /* A touchpad sends fractions of a wheel's notch. */
    if (event->direction == GDK_SCROLL_SMOOTH && fabs(event->delta_y) < 1)
        preview_zoom_to(preview, preview->scene.viewport.zoom * exp2(-event->delta_y / 2), x, y);
    else if (event->direction == GDK_SCROLL_SMOOTH)
        preview_zoom_step(preview, event->delta_y < 0 ? 1 : -1, x, y);
    else if (event->direction == GDK_SCROLL_UP || event->direction == GDK_SCROLL_DOWN)
        preview_zoom_step(preview, event->direction == GDK_SCROLL_UP ? 1 : -1, x, y);
    return TRUE;
}

static void on_arrow(Preview *preview, int across, int down, gboolean shifted)
{
    int step = PAN_STEP * preview->scene.scale;
    if (shifted && preview->scene.view == VIEW_SPLIT) {
        move_split(preview, preview->scene.split + 0.05 * across);
        return;
    }
    preview->fitting &= !preview_aims(preview);
    preview_pan(preview, -across * (shifted ? 2 : step), -down * (shifted ? 2 : step));
}

static void on_space(Preview *preview, double x, double y, gboolean shifted)
{
    if (preview->drag != DRAG_NONE)
        return;
    preview->editing(preview->user, TRUE);
    if (preview->brush.size > 0)
        paint_to(preview, x, y, shifted);
    else
        pick_at(preview, x, y, PICK_TOGGLE);
    preview->editing(preview->user, FALSE);
}

static gboolean on_key(Preview *preview, GdkEventKey *event)
{
    double x = preview->scene.viewport.width / 2.0, y = preview->scene.viewport.height / 2.0;
    guint key = event->keyval;
    gboolean shifted = (event->state & GDK_SHIFT_MASK) != 0;
    gunichar character = gdk_keyval_to_unicode(key);
    if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
        on_arrow(preview, (key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up),
                 shifted);
    else if (character == '+' || character == '=' || character == '-')
        preview_zoom_step(preview, character == '-' ? -1 : 1, x, y);
    else if (character >= '1' && character <= '5')
        preview_zoom_to(preview, 1 << (character - '1'), x, y);
    else if (character == '0')
        preview_fit(preview);
    else if (character == ' ')
        on_space(preview, x, y, shifted);
    else
        return FALSE;
    preview->keyed = TRUE;
    preview->moved(preview->user);
    gtk_widget_queue_draw(preview->widget);
    return TRUE;
}

void preview_listen(Preview *preview)
{
    GtkWidget *widget = preview->widget;
    gtk_widget_set_can_focus(widget, TRUE);
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK |
                                      GDK_ENTER_NOTIFY_MASK | GDK_LEAVE_NOTIFY_MASK | GDK_SCROLL_MASK |
                                      GDK_SMOOTH_SCROLL_MASK);
    g_signal_connect(widget, "button-press-event", G_CALLBACK(on_press), preview);
    g_signal_connect_swapped(widget, "motion-notify-event", G_CALLBACK(on_motion), preview);
    g_signal_connect_swapped(widget, "button-release-event", G_CALLBACK(on_release), preview);
    g_signal_connect_swapped(widget, "enter-notify-event", G_CALLBACK(on_enter), preview);
    g_signal_connect_swapped(widget, "leave-notify-event", G_CALLBACK(on_leave), preview);
    g_signal_connect_swapped(widget, "scroll-event", G_CALLBACK(on_scroll), preview);
    g_signal_connect_swapped(widget, "key-press-event", G_CALLBACK(on_key), preview);
}
