#include "choice.h"

#include <stdlib.h>

float er_merit(const ErArc *arc, const ErTraits *traits, float amount)
{
    const float *of = traits->of;
    if (arc->strength == ER_STRONGEST)
        return INFINITY;
    float outline = of[ER_OUTLINE], reach = ER_MIN(of[ER_LONG] * 3, 1);
    /* The far side of the subject is blurred too, but has a long, sure outline. */
    float blur = ER_MAX(of[ER_BLURRED] - 1.05f - ER_MIN(2.4f * outline * outline * reach * reach, 1.3f), 0);
    float crowd = ER_MAX(of[ER_CROWDED] - 0.3f, 0) * (1 - outline) * (1 - 0.5f * reach);
    /* A sharp line with few others round it may be a feature of a face. */
    float feature = ER_MAX(1 - 2 * of[ER_CROWDED], 0) * ER_CLAMP(1 - of[ER_BLURRED], 0, 1) * (1 - outline);
    float change = 70 * (outline - 0.45f) + 20 * (reach - 0.3f) + 30 * feature + 50 * of[ER_SILHOUETTE];
    /* On the subject a soft line is mostly a shadow's, unless it is an outline. */
    change -= (110 - 66 * er_outline_of(traits) * (1 - of[ER_BACKGROUND])) * blur;
    change -= 90 * crowd + 35 * of[ER_CLUTTER] * (1 - 0.8f * outline * reach);
    return (float)arc->strength + amount * change;
}

/* Hides each group of connected lines that is blurred on the whole, and so does not hang on anything sharp. */
static ErStatus hide_blurred_groups(const ErTraits *traits, float most_blur, ErCut *cut)
{
    const ErArcs *arcs = cut->arcs;
    ErSetLink *groups = er_allocate_zeroed(arcs->vertex_count, sizeof *groups);
    float *excess = er_allocate_zeroed(arcs->vertex_count, sizeof *excess);
    bool room = groups && excess;
    for (int pass = 0; pass < 3 && room; pass++)
        for (uint32_t index = 0; index < arcs->count; index++) {
            const ErArc *arc = &arcs->items[index];
            if (!cut->shown[index])
                continue;
            float *own = &excess[er_find_root(groups, arc->vertices[0])],
                  over = traits[index].of[ER_BLURRED] - most_blur;
            if (pass == 0)
                er_unite(groups, arc->vertices[0], arc->vertices[1]);
            else if (pass == 1)
                *own += arc->strength == ER_STRONGEST ? -INFINITY : (float)arc->length * (over < 0 ? 3 * over : over);
            else
                er_show_arc(cut, index, *own <= 0);
        }
    free((void *)groups);
    free(excess);
    return room ? ER_OK : ER_NO_MEMORY;
}

ErStatus er_choose_arcs(const ErDetector *detector, const ErTraits *traits, ErJob *job, ErCut *cut)
{
    float least = er_map_edges(detector->map)->grades.shown, amount = er_declutter_of(detector);
    for (uint32_t arc = 0; arc < cut->arcs->count; arc++)
        er_show_arc(cut, arc, er_merit(&cut->arcs->items[arc], &traits[arc], amount) >= least);
    /* A speck is no outline to be closed. */
    ErStatus status = er_prune_cut(cut, (int)(amount * er_size_of(detector) / 100), job);
    return status == ER_OK ? hide_blurred_groups(traits, 1.3f / amount, cut) : status;
}
