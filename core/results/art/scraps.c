/* The lines of a background that would say nothing on a page. */
#include "choice.h"

/* From one end or junction to the next. The traits are means. */
typedef struct {
    float length, clutter, outline;
    uint32_t last_vertex;
    bool painted;
} Line;

static Line line_from(const ErCut *cut, const ErTraits *traits, uint32_t first)
{
    Line line = {0};
    for (uint32_t entry = first; entry != ER_NO_END; entry = er_only_way_on(cut, entry)) {
        const ErArc *arc = &cut->arcs->items[entry / 2];
        const float *of = traits[entry / 2].of;
        line.length += (float)arc->length;
        float share = (float)arc->length / line.length;
        line.clutter += share * (of[ER_CLUTTER] - line.clutter);
        line.outline += share * (of[ER_OUTLINE] - line.outline);
        line.painted |= arc->strength == ER_STRONGEST;
        line.last_vertex = er_vertex_at(cut->arcs, entry ^ 1);
    }
    return line;
}

void er_hide_scrap(const ErDetector *detector, const ErTraits *traits, const ErCurves *curves, uint32_t arc, ErCut *cut)
{
    const ErArcs *arcs = cut->arcs;
    float amount = er_declutter_of(detector), least_span = amount * er_size_of(detector) * 0.2f;
    for (uint32_t end = 2 * arc; end < 2 * arc + 2; end++) {
        uint32_t vertex = er_vertex_at(arcs, end);
        if (!cut->shown[arc] || cut->degrees[vertex] == 2)
            continue;
        Line line = line_from(cut, traits, end);
        bool loose = cut->degrees[vertex] == 1 && arcs->vertex_kinds[vertex] != ER_EXIT;
        /* A line that wanders counts for less than its length. */
        float span = er_distance(curves->vertices[vertex], curves->vertices[line.last_vertex]);
        float directness = ER_MIN(1.5f * span / line.length, 1);
        bool slight = span * directness * directness * (0.1f + line.outline) < least_span * line.clutter;
        bool weak = line.outline * (0.45f + 0.55f * directness * directness) < 0.53f * amount * line.clutter;
        if (!line.painted && ((loose && slight) || weak))
            er_hide_line(cut, arc);
    }
}
