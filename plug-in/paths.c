#include "paths.h"

#include <glib/gi18n.h>

/* More would be of no use in GIMP's list, and would take minutes to add. */
enum { MOST_PATHS = 256, NO_COLOUR = -1 };

typedef struct {
    char *svg; /* in the canvas's coordinates; NULL if there are no strokes */
    int colour;
} Draft;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ErPaths, er_paths_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ErVectors, er_vectors_free)

static void clear_draft(void *draft)
{
    g_free(((Draft *)draft)->svg);
}

static bool append_text(void *svg, const char *text, size_t length)
{
    return g_string_append_len(svg, text, (gssize)length);
}

static ErPaths copy_strokes(const ErPaths *paths, size_t first, size_t count)
{
    ErPaths copy = {g_new(ErStroke, count), .stroke_count = count};
    GArray *anchors = g_array_new(FALSE, FALSE, sizeof(ErAnchor));
    for (size_t i = 0; i < count; i++) {
        const ErStroke *stroke = &paths->strokes[first + i];
        copy.strokes[i] = (ErStroke){anchors->len, stroke->count, stroke->closed};
        g_array_append_vals(anchors, paths->anchors + stroke->first, stroke->count);
    }
    copy.anchor_count = anchors->len;
    copy.anchors = (ErAnchor *)g_array_free(anchors, FALSE);
    return copy;
}

/* Moves the paths onto the canvas. As one filled shape they are one element, and GIMP's time grows with the square of
 * the number of elements. */
static void add_draft(GArray *drafts, const Subject *subject, ErPaths *paths, int colour)
{
    for (size_t i = 0; i < paths->anchor_count; i++) {
        ErPoint *points[] = {&paths->anchors[i].before, &paths->anchors[i].at, &paths->anchors[i].after};
        for (int k = 0; k < 3; k++)
            *points[k] = (ErPoint){points[k]->x + (float)subject->x, points[k]->y + (float)subject->y};
    }
    ErShape shape = {0, paths->stroke_count, ER_FILLED, .opacity = 255};
    ErVectors vectors = {*paths, &shape, 1, .page = {0, 0, subject->image.width, subject->image.height}};
    GString *svg = g_string_new(NULL);
    er_write_vectors(&vectors, (ErResolution){0}, append_text, svg);
    Draft draft = {g_string_free(svg, paths->stroke_count == 0), colour};
    g_array_append_val(drafts, draft);
}

static gboolean draft_colours(GArray *drafts, const Subject *subject, GError **error)
{
    g_auto(ErVectors) vectors = {0};
    if (!succeeded(er_trace_vectors(subject->detector, NULL, 0, NULL, &vectors), error))
        return FALSE;
    for (size_t first = 0, end = 0; first < vectors.shape_count; first = end) {
        const ErShape *shape = &vectors.shapes[first];
        size_t count = 0;
        while (end < vectors.shape_count && vectors.shapes[end].role == shape->role &&
               vectors.shapes[end].colour == shape->colour)
            count += vectors.shapes[end++].count;
        if (shape->role == ER_SEAM)
            continue;
        g_auto(ErPaths) paths = copy_strokes(&vectors.paths, shape->first, count);
        if (!succeeded(subject_clip_paths(subject, &paths), error))
            return FALSE;
        if (paths.stroke_count > 0)
            add_draft(drafts, subject, &paths, (int)shape->colour);
    }
    if (drafts->len > MOST_PATHS)
        g_set_error(error, relax_error_quark(), ER_INVALID,
                    _("There are %u colours, which is too many for a path each. Set a limit under Colours."),
                    drafts->len);
    return drafts->len <= MOST_PATHS;
}

GArray *draft_paths(const Outcome *outcome, const ErSettings *settings, GError **error)
{
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(Draft));
    g_array_set_clear_func(drafts, clear_draft);
    if ((er_uses_pens(settings) || outcome->result == ER_REGIONS) && !draft_colours(drafts, outcome->subject, error))
        return NULL;
    if (drafts->len == 0 && outcome->result == ER_PATHS) {
        g_auto(ErPaths) paths = copy_strokes(&outcome->paths, 0, outcome->paths.stroke_count);
        add_draft(drafts, outcome->subject, &paths, NO_COLOUR);
    }
    return g_steal_pointer(&drafts);
}

static GimpPath *insert_path(GimpImage *image, const Draft *draft, const char *name)
{
    g_autofree GimpPath **imported = NULL;
    g_autofree char *full_name =
        draft->colour == NO_COLOUR ? g_strdup(name) : g_strdup_printf("#%06x %s", (unsigned)draft->colour, name);
    GimpPath *path = NULL;
    if (!draft->svg) {
        path = gimp_path_new(image, full_name);
        gimp_image_insert_path(image, path, NULL, 0);
    } else if (gimp_image_import_paths_from_string(image, draft->svg, -1, TRUE, FALSE, &imported)) {
        path = imported[0];
        gimp_item_set_name(GIMP_ITEM(path), full_name);
    }
    if (path)
        gimp_item_set_visible(GIMP_ITEM(path), TRUE);
    return path;
}

GimpPath *insert_paths(GimpImage *image, const GArray *drafts, const char *name)
{
    GimpPath *paths[MOST_PATHS];
    guint count = 0;
    while (count < drafts->len && (paths[count] = insert_path(image, &g_array_index(drafts, Draft, count), name)))
        count++;
    for (guint i = 0; i < count && count < drafts->len; i++)
        gimp_image_remove_path(image, paths[i]);
    return count > 0 && count == drafts->len ? paths[count - 1] : NULL;
}
