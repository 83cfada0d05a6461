#include "focus.h"

#include "methods/choosing/subject.h"

size_t er_focus_size(const ErDetector *detector)
{
    return detector->method->outlines ? detector->chooser.patches.count : 0;
}

/* In a face's units: how far a point lies outside where its head and body usually are. */
static float distance_from_figure(const ErFace *face, ErPoint point)
{
    ErPoint own = er_into_frame(face->frame, point);
    float from_head = er_distance(own, (ErPoint){0, -0.55f}) - 1.65f;
    float from_body = ER_MAX(fabsf(own.x) - ER_CLAMP(own.y - 0.6f, 0.7f, 2.6f), ER_MAX(1 - own.y, (own.y - 8) / 6));
    return ER_MIN(from_head, from_body);
}

/* People are the subject, unless they are tiny. */
static void favour_people(const ErDetector *detector, const ErFaces *faces, float *odds)
{
    const ErPatches *patches = &detector->chooser.patches;
    float side = sqrtf((float)detector->image.width * (float)detector->image.height), units = 0;
    for (int i = 0; i < faces->count; i++)
        units += er_length(faces->items[i].frame.unit) / side;
    for (int patch = 0; patch < patches->count; patch++) {
        float nearest = INFINITY;
        for (int i = 0; i < faces->count; i++)
            nearest =
                ER_MIN(nearest, distance_from_figure(&faces->items[i], er_times(patches->items[patch].centre, side)));
        odds[patch] = ER_CLAMP(1.2f - 2 * nearest, -1.6f * ER_MIN(units * 14, 1), 3);
    }
}

/* What is out of focus is not. */
static void favour_sharp(const ErPatches *patches, const ErBytes *blur, int sharp, float *odds)
{
    float side = sqrtf((float)blur->width * (float)blur->height);
    for (int i = 0; i < patches->count; i++) {
        ErPoint at = er_times(patches->items[i].centre, side);
        float doublings = (float)(er_byte_at(blur, (int)at.x, (int)at.y) - sharp) / 32;
        odds[i] -= ER_CLAMP(4 * (doublings - 1.5f), 0, 8);
    }
}

/* A photograph with a frame or a caption has much print too, but is not flat between its lines. */
static bool has_texture(const ErBytes *creases)
{
    size_t pixels = (size_t)creases->width * creases->height, flat = 0, faint = 0;
    for (size_t i = 0; i < pixels; i++) {
        flat += creases->levels[i] < 2;
        faint += creases->levels[i] >= 3 && creases->levels[i] < 20;
    }
    return 4 * faint > flat;
}

ErStatus er_find_focus(const ErStudy *study, const ErSolids *solids, ErJob *job, ErFocus *focus)
{
    const ErChooser *chooser = &focus->detector->chooser;
    focus->clarity = 0;
    focus->photograph = false;
    if (!er_focus_size(focus->detector))
        return ER_OK;
    ErStages stages = er_stages_of(focus->detector);
    const ErFaces *faces = focus->detector->method->faces(&stages);
    focus->photograph = !solids->drawing || faces->count || has_texture(&study->creases);
    if (!focus->photograph)
        return ER_OK;
    favour_people(focus->detector, faces, focus->shares);
    favour_sharp(&chooser->patches, &study->blur, solids->sharp, focus->shares);
    ErStatus status = er_find_subject(&chooser->patches, &chooser->colours, job, focus->shares);
    float area = 1e-6f, sure_area = 0;
    for (int i = 0; i < chooser->patches.count; i++) {
        area += chooser->patches.items[i].area * focus->shares[i];
        sure_area += chooser->patches.items[i].area * focus->shares[i] * focus->shares[i];
    }
    focus->clarity = ER_MIN(sure_area / 0.04f, 1) * ER_CLAMP((sure_area / area - 0.3f) / 0.25f, 0, 1);
    return status;
}

float er_focus_at(const ErFocus *focus, ErPoint at)
{
    const ErPicture *picture = &focus->detector->picture;
    if (focus->clarity == 0)
        return 0.5f;
    int x = (int)ER_CLAMP(at.x, 0, (float)picture->width), y = (int)ER_CLAMP(at.y, 0, (float)picture->height);
    uint32_t patch =
        er_patch_at(&focus->detector->chooser, picture, ER_MIN(x, picture->width - 1), ER_MIN(y, picture->height - 1));
    return 0.5f + focus->clarity * (focus->shares[patch] - 0.5f);
}
