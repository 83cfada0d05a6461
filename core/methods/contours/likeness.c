#include "likeness.h"

#include "base/arithmetic.h"
#include "faces/features.h"
#include "faces/zones.h"

#include <stdlib.h>

/* In the overview's pixels: the unit of a face from which its own edges are whole, and lie closer than landmarks. */
enum { LARGE_UNIT = 100 };

enum { FEATURE_STRENGTH = ER_SHOWN + 36 };

static ErPoint zoom_to(const ErCracks *overview, int width, int height)
{
    return (ErPoint){(float)overview->width / (float)width, (float)overview->height / (float)height};
}

/* Of a short run of pixels, which evens out a halftone's dots. */
static float tone_at(const ErPicture *picture, const ErFace *face, ErPoint own)
{
    enum { MOST = 32 };
    ErPoint at = er_out_of_frame(face->frame, own);
    int count = (int)ER_CLAMP(er_length(face->frame.unit) / 6, 1, (float)ER_MIN(MOST, picture->width));
    float luma[MOST], blue[MOST], red[MOST], sum = 0;
    er_picture_colour(picture, (int)ER_CLAMP(at.x - (float)count / 2, 0, (float)(picture->width - count)),
                      (int)ER_CLAMP(at.y, 0, (float)(picture->height - 1)), count, luma, blue, red);
    for (int i = 0; i < count; i++)
        sum += luma[i];
    return sum / (float)count;
}

/* A drawn face is filled with one colour, where light shades a real one. */
static bool has_flat_skin(const ErPicture *picture, const ErFace *face)
{
    enum { SIDE = 12, COUNT = SIDE * SIDE };
    float tones[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int column = i % SIDE, row = i / SIDE;
        tones[i] = tone_at(picture, face, (ErPoint){0.13f * (float)column - 0.715f, 0.13f * (float)row - 0.35f});
    }
    qsort(tones, COUNT, sizeof *tones, er_compare_floats);
    float least_spread = INFINITY;
    /* Skin that is burnt out is flat too. */
    for (int i = COUNT / 3; i < COUNT && tones[i] < 0.97f; i++)
        least_spread = ER_MIN(least_spread, tones[i] - tones[i - COUNT / 3]);
    return least_spread < 0.015f * (tones[COUNT - 1] - tones[0]);
}

void er_drop_printed_faces(const ErPicture *picture, ErEvidence *evidence)
{
    ErFaces *faces = &evidence->faces;
    int kept = 0;
    for (const ErFace *face = faces->items; face < faces->items + faces->count; face++) {
        int printed = 0;
        for (int i = 0; i < ER_JAWS; i++) {
            ErPoint at = er_out_of_frame(face->frame, face->points[i]);
            float across = at.x / (float)picture->width, down = at.y / (float)picture->height;
            printed +=
                er_odds_near(&evidence->print_nearby, ER_CLAMP(across, 0, 1), ER_CLAMP(down, 0, 1)) > ER_EVEN_ODDS;
        }
        if (4 * printed < ER_JAWS && !has_flat_skin(picture, face))
            faces->items[kept++] = *face;
    }
    faces->count = kept;
}

static bool is_small(const ErFace *face, ErPoint zoom)
{
    return er_length(face->frame.unit) * zoom.x < LARGE_UNIT;
}

static void clear_face(const ErFace *face, ErPoint zoom, const ErCracks *things, const ErCracks *odds)
{
    ErZones zones = er_zones_of(face);
    ErRect area = er_overlap(er_area_round(face, zoom, 1.5f), er_all_cracks(odds));
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            ErPoint at = {((float)x + 0.75f) / zoom.x, ((float)y + 0.75f) / zoom.y};
            ErFeatureZone zone = er_feature_at(&zones, er_into_frame(face->frame, at));
            for (int below = 0; below < 2 && zone != ER_NO_FEATURE; below++)
                if (zone != ER_BROW || er_crack_row(things, y, below)[x] < ER_EVEN_ODDS - 12)
                    er_crack_row(odds, y, below)[x] = 0;
        }
}

ErStatus er_clear_features(const ErPicture *picture, const ErEvidence *evidence, ErCracks *odds)
{
    ErPoint zoom = zoom_to(&evidence->overview, picture->width, picture->height);
    *odds = (ErCracks){0};
    for (const ErFace *face = evidence->faces.items; face < evidence->faces.items + evidence->faces.count; face++) {
        if (!is_small(face, zoom))
            continue;
        if (!odds->rows && er_cracks_copy(&evidence->overview, odds) != ER_OK)
            return ER_NO_MEMORY;
        clear_face(face, zoom, &evidence->things, odds);
    }
    return ER_OK;
}

typedef struct {
    const ErCracks *strengths;
    ErFrame frame;
    ErCorner corner; /* where the stroke in hand has got to */
} Painting;

static bool is_inner(const ErCracks *cracks, ErCorner corner)
{
    return corner.x > 0 && corner.y > 0 && corner.x < cracks->width && corner.y < cracks->height;
}

/* Steps along cracks until the point is within `slack` on both axes. */
static void walk_towards(Painting *painting, ErPoint point, float slack)
{
    for (;;) {
        ErCorner from = painting->corner, *to = &painting->corner;
        ErPoint way = {point.x - (float)from.x, point.y - (float)from.y};
        if (ER_MAX(fabsf(way.x), fabsf(way.y)) <= slack)
            return;
        if (fabsf(way.x) > fabsf(way.y))
            to->x += way.x > 0 ? 1 : -1;
        else
            to->y += way.y > 0 ? 1 : -1;
        if (is_inner(painting->strengths, from) && is_inner(painting->strengths, *to)) {
            uint8_t *crack = er_crack_between(painting->strengths, from, *to);
            *crack = ER_MAX(*crack, FEATURE_STRENGTH);
        }
    }
}

static ErPoint nearest_corner(ErPoint point)
{
    return (ErPoint){floorf(point.x + 0.5f), floorf(point.y + 0.5f)};
}

/* The slack keeps a line that barely passes a corner from making a spur. Ends have none, so that strokes meet. */
static void paint_stroke(void *data, const ErDab *dabs, int count)
{
    Painting *painting = data;
    ErPoint from = er_out_of_frame(painting->frame, dabs->at), start = nearest_corner(from);
    painting->corner = (ErCorner){(int)start.x, (int)start.y};
    for (int i = 1; i < count; i++) {
        ErPoint to = er_out_of_frame(painting->frame, dabs[i].at);
        for (int step = 1, steps = 1 + (int)(3 * er_distance(from, to)); step <= steps; step++)
            walk_towards(painting, er_between(from, to, (float)step / (float)steps), 0.65f);
        from = to;
    }
    walk_towards(painting, nearest_corner(from), 0);
}

void er_paint_features(const ErEvidence *evidence, const ErCracks *strengths)
{
    ErPoint zoom = zoom_to(&evidence->overview, strengths->width, strengths->height);
    for (const ErFace *face = evidence->faces.items; face < evidence->faces.items + evidence->faces.count; face++) {
        Painting painting = {strengths, face->frame, {0, 0}};
        if (is_small(face, zoom))
            er_draw_features(face, &(ErHand){1.1f / er_length(face->frame.unit), 0, paint_stroke, &painting});
    }
}
