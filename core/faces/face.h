/* People's faces in a picture, each as the points of its features. train/landmarks.py has the same order. */
#ifndef ER_FACE_H
#define ER_FACE_H

#include "base/point.h"

/* The first point of each part, and how many it has. Of a pair, the part on the viewer's left comes first. */
enum {
    ER_EYES = 0, /* from the outer corner, over the top and round */
    ER_EYE_POINTS = 8,
    ER_IRISES = 16,
    ER_BROWS = 18, /* from the outer end */
    ER_BROW_POINTS = 4,
    ER_WINGS = 26, /* of the nose: from the top, round to the nostril */
    ER_WING_POINTS = 4,
    ER_NOSE_BASE = 34,
    ER_BRIDGE = 35, /* down to the tip */
    ER_BRIDGE_POINTS = 3,
    ER_LIPS = 38, /* clockwise from the left corner; the seventh is the right one */
    ER_LIP_POINTS = 10,
    ER_OPENING = 48, /* clockwise between the corners: three above and three below */
    ER_JAWS = 54,    /* from the ear down */
    ER_JAW_POINTS = 4,
    ER_CHIN = 62,
    ER_FOREHEAD = 63,
    ER_LENSES = 64, /* as an eye's */
    ER_LANDMARKS = 80
};

/* Whether it is a face at all, whether each part shows, and what it wears. */
typedef enum {
    ER_IS_FACE,
    ER_EYES_SHOW,
    ER_BROWS_SHOW = ER_EYES_SHOW + 2,
    ER_WINGS_SHOW = ER_BROWS_SHOW + 2,
    ER_JAWS_SHOW = ER_WINGS_SHOW + 2,
    ER_MOUTH_SHOWS = ER_JAWS_SHOW + 2,
    ER_GLASSES,
    ER_DARK_GLASSES,
    ER_MOUSTACHE,
    ER_BEARD,
    ER_ATTRIBUTES
} ErAttribute;

/* A face's own coordinates. `unit` leads across it, and is about as long as from eye to eye. */
typedef struct {
    ErPoint middle, unit;
} ErFrame;

static inline ErPoint er_out_of_frame(ErFrame frame, ErPoint own)
{
    return er_along(er_along(frame.middle, frame.unit, own.x), (ErPoint){-frame.unit.y, frame.unit.x}, own.y);
}

static inline ErPoint er_into_frame(ErFrame frame, ErPoint point)
{
    ErPoint way = er_minus(point, frame.middle);
    return er_times((ErPoint){er_dot(frame.unit, way), er_cross(frame.unit, way)}, 1 / er_dot(frame.unit, frame.unit));
}

typedef struct {
    ErFrame frame;                /* in the picture's pixels */
    ErPoint points[ER_LANDMARKS]; /* in that frame */
    float odds[ER_ATTRIBUTES];    /* log-odds */
    float doubt;                  /* in units: how widely the guesses at its features' points spread */
} ErFace;

enum { ER_MOST_FACES = 64 };

typedef struct {
    int count;
    ErFace items[ER_MOST_FACES];
} ErFaces;

static inline bool er_has(const ErFace *face, int attribute)
{
    return face->odds[attribute] > 0;
}

/* From -1 to 1, for a profile to the left or right. */
static inline float er_turn_of(const ErFace *face)
{
    return ER_CLAMP(face->points[ER_BRIDGE + ER_BRIDGE_POINTS - 1].x / 0.4f, -1, 1);
}

/* The square that reaches so many units from its middle, in a copy of the picture at `zoom`. */
static inline ErRect er_area_round(const ErFace *face, ErPoint zoom, float units)
{
    int reach = 1 + (int)(units * er_length(face->frame.unit) * zoom.x);
    return (ErRect){(int)(face->frame.middle.x * zoom.x) - reach, (int)(face->frame.middle.y * zoom.y) - reach,
                    2 * reach + 1, 2 * reach + 1};
}

#endif
