/* The numbers here were set by eye. */
#include "features.h"

static const float IRIS_RADIUS = 0.095f;

static bool is_small(const ErHand *hand)
{
    return hand->finest > 0.042f;
}

static ErPoint lowered(ErPoint point, float drop)
{
    return (ErPoint){point.x, point.y + drop};
}

static void draw(const ErHand *hand, const ErSpline *spline)
{
    ErDab dabs[ER_MOST_KNOTS * ER_DABS_IN_SPAN + 1];
    for (int i = 0; i < er_dab_count(spline); i++) {
        dabs[i] = er_dab_on(spline, i);
        dabs[i].width *= hand->weight;
    }
    hand->take(hand->data, dabs, er_dab_count(spline));
}

static void draw_curve(const ErHand *hand, ErPoint from, ErPoint through, ErPoint to, float width)
{
    draw(hand, &(ErSpline){3, {{from, width}, {through, width}, {to, width}}, false});
}

static void draw_line(const ErHand *hand, ErPoint from, ErPoint to, float width)
{
    hand->take(hand->data, (ErDab[]){{from, width}, {to, width}}, 2);
}

typedef struct {
    ErSpline upper, lower;
    ErPoint iris;
    float narrowing; /* of the iris, as the head turns */
} Eye;

static bool is_on_iris(const Eye *eye, ErPoint at)
{
    return er_length((ErPoint){(at.x - eye->iris.x) / eye->narrowing, at.y - eye->iris.y}) < IRIS_RADIUS &&
           at.y > er_spline_height(&eye->upper, at.x) && at.y < er_spline_height(&eye->lower, at.x);
}

/* The pen goes round the glint, as wide as the iris shows there, and then finely round the rim. */
static void fill_iris(const ErHand *hand, const Eye *eye)
{
    enum { RAYS = 24, HALVINGS = 6 };
    const ErFrame next_ray = {.unit = {0.9659f, 0.2588f}};
    float glint_radius = hand->finest > 0.021f ? 0 : 0.022f;
    float top = er_spline_height(&eye->upper, eye->iris.x), bottom = er_spline_height(&eye->lower, eye->iris.x);
    ErPoint glint = {eye->iris.x + 0.02f * eye->narrowing, top + 0.45f * (bottom - top)}, ray = {1, 0};
    ErDab filling[RAYS + 1], rim[RAYS + 1];
    for (int i = 0; i < RAYS; i++, ray = er_out_of_frame(next_ray, ray)) {
        float reach = glint_radius, step = 0.75f * IRIS_RADIUS;
        for (int halving = 0; halving < HALVINGS; halving++, step /= 2)
            reach += is_on_iris(eye, er_along(glint, ray, reach + step)) ? step : 0;
        filling[i] = (ErDab){er_along(glint, ray, (glint_radius + reach) / 2), reach - glint_radius};
        rim[i] = (ErDab){er_along(glint, ray, reach - hand->finest / 2), 0};
    }
    filling[RAYS] = filling[0], rim[RAYS] = rim[0];
    hand->take(hand->data, filling, RAYS + 1);
    hand->take(hand->data, rim, RAYS + 1);
}

static void outline_iris(const ErHand *hand, const Eye *eye)
{
    for (int side = -1; side <= 1; side += 2) {
        float reach = (float)side * IRIS_RADIUS * eye->narrowing, x = eye->iris.x + 0.8f * reach;
        ErPoint top = {x, er_spline_height(&eye->upper, x)}, bottom = {x, er_spline_height(&eye->lower, x)};
        if (bottom.y - top.y > 3 * hand->finest)
            draw_curve(hand, top, (ErPoint){eye->iris.x + reach, (top.y + bottom.y) / 2}, bottom, 0);
    }
}

static void draw_eye(const ErFace *face, int side, const ErHand *hand)
{
    const ErPoint *lids = face->points + ER_EYES + side * ER_EYE_POINTS;
    Eye eye = {er_spline_through(lids, 5, (const float[]){0.025f, 0.04f, 0.04f, 0.03f, 0}),
               er_spline_through((ErPoint[]){lids[0], lids[7], lids[6], lids[5], lids[4]}, 5, NULL),
               face->points[ER_IRISES + side], 1 - 0.45f * er_turn_of(face) * er_turn_of(face)};
    float opening = lids[6].y - lids[2].y;
    bool inked = hand->weight > 0, shut = opening < 0.06f || (!inked && opening < 1.6f * hand->finest);
    /* Ink lies outside the opening, so as not to close it up. */
    for (int i = 1; i < 4; i++) {
        ErDab *upper = &eye.upper.knots[i], *lower = &eye.lower.knots[i];
        if (shut)
            upper->at = er_between(upper->at, lower->at, 0.5f);
        else if (inked)
            upper->at.y -= ER_MAX(upper->width, hand->finest) * 0.55f, lower->at.y += hand->finest / 2;
    }
    draw(hand, &eye.upper);
    if (shut)
        return;
    if (inked && is_small(hand)) {
        float width = ER_MIN(opening + 0.06f, 0.2f);
        ErPoint dot = {eye.iris.x, er_spline_height(&eye.upper, eye.iris.x) + width / 2};
        draw_line(hand, dot, lowered(dot, 0.01f), width);
        return;
    }
    draw(hand, &eye.lower);
    (inked ? fill_iris : outline_iris)(hand, &eye);
}

static void draw_brow(const ErFace *face, int side, const ErHand *hand)
{
    ErSpline brow = er_spline_through(face->points + ER_BROWS + side * ER_BROW_POINTS, ER_BROW_POINTS,
                                      (const float[]){0, 0.04f, 0.05f, 0.035f});
    /* A stroke that dips as far as the brow's root scowls. */
    brow.knots[3].at = lowered(er_between(brow.knots[2].at, brow.knots[3].at, 0.85f), -0.025f);
    draw(hand, &brow);
}

static void draw_glasses(const ErFace *face, const ErHand *hand)
{
    const float width = 0.035f;
    ErPoint inner[2];
    for (int side = 0; side < 2; side++) {
        ErSpline lens = er_spline_through(face->points + ER_LENSES + side * ER_EYE_POINTS, ER_EYE_POINTS, NULL);
        lens.closed = true;
        for (int i = 0; i < lens.count; i++)
            lens.knots[i].width = width;
        inner[side] = er_dab_on(&lens, 4 * ER_DABS_IN_SPAN - 2).at;
        if (!er_has(face, ER_EYES_SHOW + side))
            continue;
        draw(hand, &lens);
        ErPoint hinge = er_dab_on(&lens, ER_DABS_IN_SPAN / 2).at;
        ErPoint ear = {face->points[ER_JAWS + side * ER_JAW_POINTS].x, hinge.y};
        if ((side ? ear.x - hinge.x : hinge.x - ear.x) > 0)
            draw_line(hand, hinge, ear, width * hand->weight);
    }
    if (inner[0].x < inner[1].x)
        draw_curve(hand, inner[0], lowered(er_between(inner[0], inner[1], 0.5f), -0.03f), inner[1], width);
}

static void draw_wing(const ErFace *face, int side, const ErHand *hand)
{
    const ErPoint *wing = face->points + ER_WINGS + side * ER_WING_POINTS;
    ErPoint base = face->points[ER_NOSE_BASE];
    if (is_small(hand)) {
        draw_curve(hand, er_between(wing[1], wing[2], 0.6f), wing[3], base, 0);
        return;
    }
    /* The nostril is a little above where the nose meets the lip. */
    ErPoint nostril = lowered(er_between(wing[2], wing[3], 0.7f), -0.035f);
    ErSpline outside = er_spline_through(wing, 3, (const float[]){0, 0.022f, 0});
    ErSpline underside = er_spline_through(
        (ErPoint[]){er_between(wing[2], nostril, 0.45f), nostril, er_between(wing[3], base, 0.4f), base}, 4,
        (const float[]){0.02f, 0.04f, 0.015f, 0});
    draw(hand, &outside);
    draw(hand, &underside);
}

static void draw_mouth(const ErFace *face, const ErHand *hand)
{
    const ErPoint *lips = face->points + ER_LIPS, *opening = face->points + ER_OPENING;
    ErSpline top = {5, {{lips[0], 0.032f}, [4] = {lips[6], 0.032f}}, false}, bottom = top;
    float gape = opening[4].y - opening[1].y, spread = is_small(hand) ? hand->weight * hand->finest : 0;
    bool open = gape > ER_MAX(0.045f, hand->finest * (hand->weight > 0 ? 1 : 2));
    for (int i = 0; i < 3; i++) {
        ErPoint parting = er_between(opening[i], opening[5 - i], 0.5f);
        top.knots[1 + i] = (ErDab){open ? lowered(opening[i], -spread / 3) : parting, 0.025f};
        bottom.knots[1 + i] = (ErDab){lowered(opening[5 - i], spread / 2), 0.02f};
    }
    draw(hand, &top);
    if (open)
        draw(hand, &bottom);
    /* The lips need room, and an edge more of it than a pen's finest line. */
    float least = hand->finest * (hand->weight > 0 ? 1.5f : 4);
    ErSpline upper = er_spline_through(lips, 7, NULL);
    ErSpline lower = er_spline_through((ErPoint[]){lips[6], lips[7], lips[8], lips[9], lips[0]}, 5, NULL);
    if (!is_small(hand) && opening[1].y - lips[3].y > least)
        draw(hand, &upper);
    if (!is_small(hand) && lips[8].y - opening[4].y > least)
        draw(hand, &lower);
    /* A mouth that is open wider than the upper teeth shows their edge. */
    for (int i = 1; i < 4; i++)
        top.knots[i] = (ErDab){lowered(top.knots[i].at, i == 2 ? 0.115f : 0.1f), 0};
    if (!is_small(hand) && gape > 0.19f && hand->weight > 0)
        draw(hand, &top);
}

/* Short strokes in two rows, from along `roots` towards a point. */
static void draw_bristles(const ErHand *hand, const ErSpline *roots, int margin, ErPoint towards, float length)
{
    ErPoint last = towards;
    for (int i = margin, drawn = 0; i < er_dab_count(roots) - margin; i++) {
        ErPoint root = er_dab_on(roots, i).at, way = er_unit(er_minus(towards, root));
        if (er_distance(root, last) < ER_MAX(0.065f, 2.3f * hand->finest))
            continue;
        last = root;
        root = er_along(root, way, length * (drawn++ % 2 ? 0.7f : 0.3f));
        draw_line(hand, root, er_along(root, way, length), 0.014f * hand->weight);
    }
}

static void draw_whiskers(const ErFace *face, const ErHand *hand)
{
    ErSpline lip = er_spline_through(face->points + ER_LIPS, 7, NULL), jaw = er_jaw_of(face);
    float room = face->points[ER_LIPS + 3].y - face->points[ER_NOSE_BASE].y;
    if (er_has_whiskers(face, ER_MOUSTACHE) && er_has(face, ER_MOUTH_SHOWS))
        draw_bristles(hand, &lip, 0, lowered(face->points[ER_BRIDGE], -0.3f), 0.42f * room);
    if (er_has_whiskers(face, ER_BEARD))
        draw_bristles(hand, &jaw, ER_DABS_IN_SPAN / 2, face->points[ER_BRIDGE], 0.13f);
}

void er_draw_features(const ErFace *face, const ErHand *hand)
{
    bool glasses = er_has(face, ER_GLASSES), shaded = glasses && er_has(face, ER_DARK_GLASSES);
    for (int side = 0; side < 2; side++) {
        if (er_has(face, ER_BROWS_SHOW + side) && !shaded && !(glasses && is_small(hand)))
            draw_brow(face, side, hand);
        if (er_has(face, ER_EYES_SHOW + side) && !shaded)
            draw_eye(face, side, hand);
        if (er_has(face, ER_WINGS_SHOW + side) && (side ? er_turn_of(face) : -er_turn_of(face)) < 0.7f)
            draw_wing(face, side, hand);
    }
    if (glasses)
        draw_glasses(face, hand);
    if (er_has(face, ER_MOUTH_SHOWS))
        draw_mouth(face, hand);
    if (hand->weight > 0 && !is_small(hand))
        draw_whiskers(face, hand);
}

/* From ear to ear, or to the chin from the one that shows. */
ErSpline er_jaw_of(const ErFace *face)
{
    ErSpline jaw = {0};
    for (int i = 0; i < ER_JAW_POINTS && er_has(face, ER_JAWS_SHOW); i++)
        jaw.knots[jaw.count++].at = face->points[ER_JAWS + i];
    jaw.knots[jaw.count++].at = face->points[ER_CHIN];
    for (int i = 1; i <= ER_JAW_POINTS && er_has(face, ER_JAWS_SHOW + 1); i++)
        jaw.knots[jaw.count++].at = face->points[ER_JAWS + 2 * ER_JAW_POINTS - i];
    return jaw.count > 1 ? jaw : (ErSpline){0};
}

/* The far side of a turned nose stands out from the cheek. */
ErSpline er_ridge_of_nose(const ErFace *face)
{
    const ErPoint *bridge = face->points + ER_BRIDGE, base = face->points[ER_NOSE_BASE];
    float turn = er_turn_of(face);
    ErSpline ridge =
        er_spline_through((ErPoint[]){bridge[0], bridge[1], bridge[2], er_between(bridge[2], base, 0.6f), base}, 5,
                          (const float[]){0, 0.02f, 0.025f, 0.02f, 0});
    for (int i = 0; i < ridge.count - 1; i++)
        ridge.knots[i].at.x += (turn > 0 ? 1.0f : -1.0f) * (0.12f - 0.09f * fabsf(turn));
    return fabsf(turn) > 0.25f ? ridge : (ErSpline){0};
}
