/* Faces in ink. Places and widths are in a face's own frame. */
#include "portrait.h"

#include "art.h"
#include "faces/features.h"

typedef struct {
    const ErDetector *detector;
    const ErStudy *study;
    const ErFocus *focus;
    const ErFace *face;
    ErTrack *track;
    float unit;    /* in pixels */
    float finest;  /* the width of the finest line */
    bool touching; /* whether the pen is down */
    ErStatus status;
} Artist;

static void press(Artist *artist, ErDab own)
{
    ErDab dab = {er_out_of_frame(artist->face->frame, own.at), ER_MAX(own.width, artist->finest) * artist->unit};
    bool allowed = er_hints_allow_ink(artist->detector, dab.at);
    if (allowed && artist->status == ER_OK)
        artist->status = artist->touching ? er_pen_to(artist->track, dab) : er_pen_down(artist->track, dab);
    artist->touching = allowed;
}

static void take_stroke(void *data, const ErDab *dabs, int count)
{
    Artist *artist = data;
    artist->touching = false;
    for (int i = 0; i < count; i++)
        press(artist, dabs[i]);
}

/* The nearest dab of the picture's other lines, if one is within `reach`. */
static bool find_line(const Artist *artist, ErPoint own, float reach, ErPoint *found)
{
    ErFrame frame = artist->face->frame;
    bool near = er_find_dab(artist->track, er_out_of_frame(frame, own), reach * artist->unit, found);
    *found = er_into_frame(frame, *found);
    return near;
}

/* Above `top`, it leaves out what another line follows within `reach`, and bends on to that line. */
static void draw_where_missing(Artist *artist, const ErSpline *spline, float reach, float top)
{
    enum { LEAST_DABS = 3, BEND = 7 };
    ErPoint before = {0, 0}, after = {0, 0};
    for (int end = 0, first = 0, count = er_dab_count(spline); end <= count; end++) {
        ErPoint found = {0, 0};
        if (end < count &&
            (er_dab_on(spline, end).at.y > top || !find_line(artist, er_dab_on(spline, end).at, reach, &found)))
            continue;
        after = end < count ? er_minus(found, er_dab_on(spline, end).at) : (ErPoint){0, 0};
        int from = ER_MAX(first - 1, 0), to = ER_MIN(end, count - 1);
        artist->touching = false;
        for (int i = from; i <= to && end - first >= LEAST_DABS; i++) {
            ErDab dab = er_dab_on(spline, i);
            float bend = (float)ER_MIN(BEND, to - from);
            dab.at = er_along(dab.at, before, ER_MAX(1 - (float)(i - from) / bend, 0));
            dab.at = er_along(dab.at, after, ER_MAX(1 - (float)(to - i) / bend, 0));
            press(artist, dab);
        }
        before = after;
        first = end + 1;
    }
}

/* Dark hair on a dark ground has no edge, and the head would end at its hairline. */
static bool lacks_crown(const Artist *artist, const ErSpline *crown)
{
    const ErBytes *luma = &artist->study->luma;
    ErFrame frame = artist->face->frame;
    int missing = 0;
    for (int i = 2; i < crown->count - 2; i++) {
        ErPoint own = crown->knots[i].at, found, above = er_out_of_frame(frame, er_times(own, 1.3f));
        ErPoint at = er_times(er_out_of_frame(frame, own), artist->study->zoom.x);
        missing += at.y > 0 && er_byte_at(luma, (int)at.x, (int)at.y) < 60 &&
                   er_focus_at(artist->focus, above) < 0.75f && !find_line(artist, own, 0.42f, &found);
    }
    return missing >= 2;
}

static void draw_crown(Artist *artist, float pen)
{
    static const ErPoint usual[] = {{-1.1f, -0.4f},  {-1.27f, -1.15f}, {-0.85f, -1.95f}, {0, -2.22f},
                                    {0.85f, -1.95f}, {1.27f, -1.15f},  {1.1f, -0.4f}};
    ErSpline crown = er_spline_through(usual, ER_COUNT(usual), NULL);
    for (ErDab *knot = crown.knots; knot < crown.knots + crown.count; knot++)
        *knot = (ErDab){{knot->at.x - 0.5f * er_turn_of(artist->face), knot->at.y}, 0.85f * pen};
    if (lacks_crown(artist, &crown))
        draw_where_missing(artist, &crown, 0.25f, INFINITY);
}

static void draw_face(Artist *artist, float pen)
{
    const ErFace *face = artist->face;
    /* On a large face the strokes grow more slowly than it does, or they would outweigh the outlines. */
    er_draw_features(face, &(ErHand){artist->finest, ER_MIN(sqrtf(pen / 0.03f), 1), take_stroke, artist});
    ErSpline ridge = er_ridge_of_nose(face), jaw = er_jaw_of(face);
    for (int i = 0; i < ridge.count; i++)
        ridge.knots[i].width = ER_MIN(ridge.knots[i].width, pen);
    for (int i = 0; i < jaw.count; i++)
        jaw.knots[i].width = 0.85f * pen;
    draw_where_missing(artist, &ridge, 0.13f, INFINITY);
    draw_crown(artist, pen);
    if (!er_has_whiskers(face, ER_BEARD))
        draw_where_missing(artist, &jaw, 0.17f, er_drawn_jaw_top(face));
}

ErStatus er_draw_faces(const ErDetector *detector, const ErFaces *faces, const ErSketch *sketch)
{
    Artist artist = {detector, sketch->study, sketch->focus, .track = sketch->track};
    for (artist.face = faces->items; artist.face < faces->items + faces->count; artist.face++) {
        artist.unit = er_length(artist.face->frame.unit);
        artist.finest = ER_MAX(0.4f * sketch->width, 0.85f) / artist.unit;
        draw_face(&artist, sketch->width / artist.unit);
    }
    return artist.status;
}
