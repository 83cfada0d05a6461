#include "picking.h"

gboolean pick_region(const Frame *frame, GArray *points, ErPoint at, Pick pick)
{
    const ErDrawing *drawing = frame->outcome.drawing;
    int64_t region = er_region_under(drawing, at);
    /* A frame made without points knows no regions. Until the next, a drag may put several points in one. */
    guint before = points->len;
    gboolean chosen = FALSE;
    for (guint i = before; region >= 0 && i-- > 0;)
        if (er_region_under(drawing, g_array_index(points, ErPoint, i)) == region) {
            chosen = TRUE;
            if (pick != PICK_ADD)
                g_array_remove_index(points, i);
        }
    if (!chosen && pick != PICK_REMOVE)
        g_array_append_val(points, at);
    return points->len != before;
}
