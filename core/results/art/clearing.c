/* Which faces are drawn, and the room that is cleared for their features. */
#include "faces/zones.h"
#include "methods/choosing/drop.h"
#include "portrait.h"

static bool is_near(const ErFace *face, ErPoint point, float units)
{
    ErPoint way = er_minus(point, face->frame.middle);
    return er_dot(way, way) < units * units * er_dot(face->frame.unit, face->frame.unit);
}

/* Whether the features take the place of a line through a point. `outline` is that trait of it. */
static bool is_cleared(const ErFace *face, const ErZones *zones, ErPoint point, ErPoint heading, float outline)
{
    ErPoint own = er_into_frame(face->frame, point);
    float depth = er_skin_depth(zones, own);
    if (own.y > er_drawn_jaw_top(face)) {
        bool along = fabsf(er_dot(er_unit(heading), er_unit(er_minus(point, face->frame.middle)))) < 0.65f;
        return depth > (along ? -0.16f : 0);
    }
    if (er_feature_at(zones, own) != ER_NO_FEATURE)
        return true;
    /* A sure outline on the skin is that of hair, a beard or a hand. */
    return depth > 0.15f && outline < (own.y < -0.6f ? 0.45f : 0.75f);
}

/* In units: the shown lines on and round a head. */
static float lines_near(const ErFace *face, const ErSketch *sketch)
{
    const ErArcs *arcs = sketch->cut->arcs;
    float length = 0;
    for (uint32_t index = 0; index < arcs->count; index++) {
        const ErArc *arc = &arcs->items[index];
        for (int end = 0; end < 2 && sketch->cut->shown[index]; end++)
            length += is_near(face, sketch->curves->vertices[arc->vertices[end]], 2.3f) ? (float)arc->length / 2 : 0;
    }
    return length / er_length(face->frame.unit);
}

ErStatus er_choose_faces(const ErDetector *detector, const ErSketch *sketch, ErJob *job, ErFaces *chosen)
{
    ErStages stages = er_stages_of(detector);
    const ErFaces *faces = detector->method->faces(&stages);
    ErStatus status = ER_OK;
    for (int i = 0; status == ER_OK && i < faces->count; i++) {
        const ErFace *face = &faces->items[i];
        if (er_length(face->frame.unit) > ER_MAX(2.5f * sketch->width, 5) && lines_near(face, sketch) > 4)
            chosen->items[chosen->count++] = *face;
        status = er_job_advance(job, 0);
    }
    return status;
}

static bool is_on_figure(const ErFace *face, ErPoint point)
{
    ErPoint own = er_into_frame(face->frame, point), from_crown = {own.x, own.y + 0.5f};
    return er_length(from_crown) < 2.6f || (own.y > 0 && own.y < 6 && fabsf(own.x) < ER_MIN(2 + 0.8f * own.y, 4));
}

ErStatus er_show_figures(const ErFaces *faces, const ErSketch *sketch, int least, ErJob *job, ErCut *cut)
{
    ErStatus status = ER_OK;
    for (uint32_t index = 0; index < cut->arcs->count && faces->count && status == ER_OK;
         status = er_job_poll(job, index++)) {
        const ErArc *arc = &cut->arcs->items[index];
        const float *of = sketch->traits[index].of;
        if (cut->shown[index] || arc->strength < least - 15 || of[ER_OUTLINE] < 0.3f || of[ER_LONG] < 0.12f)
            continue;
        for (int i = 0; i < faces->count; i++)
            if (is_on_figure(&faces->items[i], sketch->curves->vertices[arc->vertices[0]]))
                er_show_arc(cut, index, true);
    }
    return status;
}

static bool is_replaced(const ErFace *face, const ErZones *zones, const ErSketch *sketch, uint32_t index)
{
    const ErArc *arc = &sketch->cut->arcs->items[index];
    float unit = er_length(face->frame.unit);
    if (arc->strength == ER_STRONGEST ||
        !is_near(face, sketch->curves->vertices[arc->vertices[0]], 2 + (float)arc->length / unit))
        return false;
    int samples = 1 + (int)(10 * (float)arc->length / unit), replaced = 0;
    for (int i = 0; i < samples; i++) {
        ErPoint heading;
        float share = ((float)i + 0.5f) / (float)samples;
        ErPoint at = er_point_on_arc(sketch->cut->arcs, sketch->curves, index, share, &heading);
        replaced += is_cleared(face, zones, at, heading, sketch->traits[index].of[ER_OUTLINE]);
    }
    return 2 * replaced > samples;
}

ErStatus er_hide_arcs_on_faces(const ErFaces *faces, const ErSketch *sketch, ErJob *job, ErCut *cut)
{
    ErStatus status = ER_OK;
    for (int i = 0; i < faces->count && status == ER_OK; i++) {
        ErZones zones = er_zones_of(&faces->items[i]);
        for (uint32_t arc = 0; arc < cut->arcs->count; arc++)
            if (cut->shown[arc] && is_replaced(&faces->items[i], &zones, sketch, arc))
                er_show_arc(cut, arc, false);
        status = er_job_advance(job, 0);
    }
    return status;
}

/* Above the chin, a mark is a shadow in the hair or the ear. */
static bool is_on_head(const ErFace *face, const ErZones *zones, ErPoint point)
{
    ErPoint own = er_into_frame(face->frame, point);
    return er_skin_depth(zones, own) > (own.y < 1 ? -1.4f : -0.2f);
}

void er_erase_solids_on_faces(const ErFaces *faces, const ErSolids *solids)
{
    const ErBytes *depths = &solids->depths;
    for (const ErFace *face = faces->items; face < faces->items + faces->count; face++) {
        ErZones zones = er_zones_of(face);
        ErRect area = er_overlap(er_area_round(face, solids->zoom, 3), (ErRect){0, 0, depths->width, depths->height});
        for (int y = area.y; y < area.y + area.height; y++) {
            uint8_t *levels = depths->levels + (size_t)y * depths->width;
            for (int x = area.x; x < area.x + area.width; x++)
                if (levels[x] &&
                    is_on_head(face, &zones,
                               (ErPoint){((float)x + 0.5f) / solids->zoom.x, ((float)y + 0.5f) / solids->zoom.y}))
                    levels[x] = 0;
        }
    }
}

void er_urge_tips_near_faces(const ErFaces *faces, const ErSketch *sketch)
{
    for (const ErFace *face = faces->items; face < faces->items + faces->count; face++) {
        ErZones zones = er_zones_of(face);
        for (ErTip *tip = sketch->tips; tip < sketch->tips + sketch->tip_count; tip++) {
            ErPoint at = sketch->track->dabs[tip->dab].at;
            float depth = is_near(face, at, 2) ? er_skin_depth(&zones, er_into_frame(face->frame, at)) : -1;
            if (depth > -0.3f)
                tip->urge = depth > 0.05f ? 0 : ER_MAX(tip->urge, 0.8f);
        }
    }
}
