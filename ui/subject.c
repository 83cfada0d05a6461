#include "subject.h"

#include <glib/gi18n.h>

G_DEFINE_QUARK(edge_relax_error, relax_error)

gboolean succeeded(ErStatus status, GError **error)
{
    if (status != ER_OK)
        g_set_error_literal(error, relax_error_quark(), (int)status, _(er_status_message(status)));
    return status == ER_OK;
}

Subject *subject_new(ErImage shape, gboolean with_selection, GError **error)
{
    Subject *subject = g_new0(Subject, 1);
    shape.stride = (size_t)shape.width * shape.channels << shape.depth;
    shape.pixels = er_allocate_pixels(shape.height, shape.stride);
    subject->image = shape;
    if (with_selection)
        subject->selection = er_allocate_pixels(shape.height, shape.width);
    gboolean allocated = shape.pixels && (subject->selection || !with_selection);
    ErStatus status = allocated ? er_detector_new(&shape, &subject->detector) : ER_NO_MEMORY;
    if (succeeded(status, error))
        return subject;
    subject_free(subject);
    return NULL;
}

void subject_free(Subject *subject)
{
    er_detector_free(subject->detector);
    free((void *)subject->image.pixels);
    free(subject->selection);
    g_free(subject);
}

gboolean subjects_equal(const Subject *a, const Subject *b)
{
    const ErImage *first = &a->image, *second = &b->image;
    if (a->x != b->x || a->y != b->y || a->grey != b->grey || first->width != second->width ||
        first->height != second->height || first->channels != second->channels || first->depth != second->depth)
        return FALSE;
    if (memcmp(first->pixels, second->pixels, first->stride * first->height) != 0)
        return FALSE;
    if (!a->selection || !b->selection)
        return a->selection == b->selection;
    return memcmp(a->selection, b->selection, (size_t)first->width * first->height) == 0;
}

gboolean subject_holds(const Subject *subject, double x, double y)
{
    return x >= 0 && y >= 0 && x < subject->image.width && y < subject->image.height;
}

ErImage subject_selection(const Subject *subject)
{
    return (ErImage){subject->selection, subject->image.width, subject->image.height, 1, ER_U8, subject->image.width};
}

ErStatus subject_clip_paths(const Subject *subject, ErPaths *paths)
{
    ErImage selection = subject_selection(subject);
    return selection.pixels ? er_clip_paths(paths, &selection) : ER_OK;
}
