#include "paths.h"

#include "curve.h"

/* Whole numbers of these parts of a pixel are quick to write, and the same in every locale. */
enum { PARTS = 256 };
#define PARTS_TO_PIXELS "scale(0.00390625)"

static void append_points(GString *svg, char command, const ErPoint *points, int count, const Subject *subject)
{
    g_string_append_c(svg, command);
    for (const ErPoint *point = points; point < points + count; point++) {
        char text[64];
        g_snprintf(text, sizeof text, " %ld %ld", lround(((double)point->x + subject->x) * PARTS),
                   lround(((double)point->y + subject->y) * PARTS));
        g_string_append(svg, text);
    }
}

/* er_write_svg() gives each stroke an element, and GIMP's time grows with the square of their number. */
char *svg_of(const Outcome *outcome)
{
    const Subject *subject = outcome->subject;
    ErPaths paths = outcome->paths;
    if (paths.stroke_count == 0)
        return g_strdup("");
    GString *svg = g_string_new("<svg><path transform='" PARTS_TO_PIXELS "' d='");
    for (const ErStroke *stroke = paths.strokes; stroke < paths.strokes + paths.stroke_count; stroke++) {
        append_points(svg, 'M', &paths.anchors[stroke->first].at, 1, subject);
        for (size_t index = 0; index < curve_count(stroke); index++) {
            Curve curve = curve_of(&paths, stroke, index);
            append_points(svg, 'C', curve.points + 1, 3, subject);
        }
        if (stroke->closed)
            g_string_append_c(svg, 'Z');
    }
    return g_string_free(g_string_append(svg, "'/></svg>"), FALSE);
}

GimpPath *insert_path(GimpImage *image, const char *svg, const char *name)
{
    g_autofree GimpPath **imported = NULL;
    GimpPath *path = NULL;
    if (!*svg) {
        path = gimp_path_new(image, name);
        gimp_image_insert_path(image, path, NULL, 0);
    } else if (gimp_image_import_paths_from_string(image, svg, -1, TRUE, FALSE, &imported)) {
        path = imported[0];
        gimp_item_set_name(GIMP_ITEM(path), name);
    }
    if (path)
        gimp_item_set_visible(GIMP_ITEM(path), TRUE);
    return path;
}
