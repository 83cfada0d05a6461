#include "zones.h"

enum { AXES = ER_HULL_SIDES / 2 };

static const ErPoint axes[AXES] = {{1, 0}, {0.924f, 0.383f},  {0.707f, 0.707f},  {0.383f, 0.924f},
                                   {0, 1}, {-0.383f, 0.924f}, {-0.707f, 0.707f}, {-0.924f, 0.383f}};

static ErHull hull_of(const ErPoint *points, int count, bool shows)
{
    ErHull hull;
    for (int axis = 0; axis < AXES; axis++) {
        float least = INFINITY, most = -INFINITY;
        for (int i = 0; i < count && shows; i++) {
            float reach = er_dot(points[i], axes[axis]);
            least = ER_MIN(least, reach), most = ER_MAX(most, reach);
        }
        hull.reaches[axis] = most, hull.reaches[AXES + axis] = -least;
    }
    return hull;
}

static float depth_in(const ErHull *hull, ErPoint point)
{
    float depths[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        float reach = er_dot(point, axes[axis]);
        depths[axis] = ER_MIN(hull->reaches[axis] - reach, hull->reaches[AXES + axis] + reach);
    }
    for (int count = AXES / 2; count > 0; count /= 2)
        for (int axis = 0; axis < count; axis++)
            depths[axis] = ER_MIN(depths[axis], depths[count + axis]);
    return depths[0];
}

ErZones er_zones_of(const ErFace *face)
{
    const ErPoint *points = face->points, *eyes = points + (er_has(face, ER_GLASSES) ? ER_LENSES : ER_EYES);
    float turn = er_turn_of(face);
    ErZones zones = {.skin = hull_of(points, ER_LENSES, true),
                     .nose = hull_of(points + ER_WINGS, ER_LIPS - ER_WINGS, true),
                     .mouth = hull_of(points + ER_LIPS, ER_LIP_POINTS, er_has(face, ER_MOUTH_SHOWS)),
                     .ahead = ER_MAX(fabsf(turn) - 0.6f, 0) * (turn > 0 ? 0.5f : -0.5f)};
    for (int side = 0; side < 2; side++) {
        zones.eyes[side] = hull_of(eyes + side * ER_EYE_POINTS, ER_EYE_POINTS, er_has(face, ER_EYES_SHOW + side));
        zones.brows[side] =
            hull_of(points + ER_BROWS + side * ER_BROW_POINTS, ER_BROW_POINTS, er_has(face, ER_BROWS_SHOW + side));
    }
    return zones;
}

float er_skin_depth(const ErZones *zones, ErPoint own)
{
    float here = depth_in(&zones->skin, own), ahead = depth_in(&zones->skin, (ErPoint){own.x + zones->ahead, own.y});
    return ER_MIN(here, ahead);
}

ErFeatureZone er_feature_at(const ErZones *zones, ErPoint own)
{
    float depth = er_skin_depth(zones, own), least = -ER_MIN(depth, 0.17f);
    if (depth <= 0.05f)
        return ER_NO_FEATURE;
    if (depth_in(&zones->nose, own) > least || depth_in(&zones->mouth, own) > least ||
        depth_in(&zones->eyes[0], own) > least || depth_in(&zones->eyes[1], own) > least)
        return ER_OTHER_FEATURE;
    return depth_in(&zones->brows[0], own) > least || depth_in(&zones->brows[1], own) > least ? ER_BROW : ER_NO_FEATURE;
}
