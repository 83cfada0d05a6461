/* The network gives a heat map for each point, and a plane for each attribute. */
#include "landmarks.h"

#include "base/arithmetic.h"

enum { CROP = 128, CELLS = 32 };

static const float CROP_UNITS = 3.5f;

static ErGlance crop_of(ErFrame frame)
{
    ErPoint corner = er_out_of_frame(frame, (ErPoint){-CROP_UNITS / 2, -CROP_UNITS / 2});
    return (ErGlance){&er_landmarks_weights, {corner, er_times(frame.unit, CROP_UNITS / CROP)}, CROP, CROP};
}

size_t er_landmarks_scratch(void)
{
    ErGlance crop = crop_of((ErFrame){0});
    return er_glance_scratch(&crop);
}

/* Each point is the mean of its heat map. */
static void read_points(const ErTensor *cells, ErFace *face)
{
    float heats[256], totals[ER_LANDMARKS] = {0}, squares[ER_LANDMARKS] = {0};
    ErPoint sums[ER_LANDMARKS] = {0};
    for (int byte = 0; byte < 256; byte++)
        heats[byte] = er_decay(er_output_value(255) - er_output_value((float)byte));
    for (int y = 0; y < CELLS; y++)
        for (int x = 0; x < CELLS; x++) {
            const uint8_t *cell = er_cell(cells, x, y);
            ErPoint at =
                er_times((ErPoint){(float)(2 * x + 1 - CELLS), (float)(2 * y + 1 - CELLS)}, CROP_UNITS / (2 * CELLS));
            for (int i = 0; i < ER_LANDMARKS; i++) {
                totals[i] += heats[cell[i]];
                sums[i] = er_along(sums[i], at, heats[cell[i]]);
                squares[i] += er_dot(at, at) * heats[cell[i]];
            }
        }
    face->doubt = 0;
    for (int i = 0; i < ER_LANDMARKS; i++) {
        ErPoint mean = face->points[i] = er_times(sums[i], 1 / totals[i]);
        face->doubt += i < ER_JAWS ? sqrtf(ER_MAX(squares[i] / totals[i] - er_dot(mean, mean), 0)) / ER_JAWS : 0;
    }
}

/* Each is the mean of the middle of its plane. */
static void read_attributes(const ErTensor *cells, ErFace *face)
{
    for (int attribute = 0; attribute < ER_ATTRIBUTES; attribute++) {
        int sum = 0;
        for (int y = CELLS / 4; y < CELLS - CELLS / 4; y++)
            for (int x = CELLS / 4; x < CELLS - CELLS / 4; x++)
                sum += er_cell(cells, x, y)[ER_LANDMARKS + attribute];
        face->odds[attribute] = er_output_value((float)(4 * sum) / (CELLS * CELLS));
    }
}

/* The middle lies between the eyes and the mouth. Turning the head shortens the span of the eyes, and nodding their
 * height over the mouth, so the unit is the longer. */
static void reframe(ErFace *face)
{
    ErPoint left = er_mean_point(face->points + ER_EYES, ER_EYE_POINTS);
    ErPoint right = er_mean_point(face->points + ER_EYES + ER_EYE_POINTS, ER_EYE_POINTS);
    ErPoint mouth = er_mean_point(face->points + ER_LIPS, ER_LIP_POINTS), eyes = er_between(left, right, 0.5f);
    ErPoint down = er_minus(mouth, eyes), middle = er_between(eyes, mouth, 0.5f);
    float size = ER_CLAMP(ER_MAX(er_length(down), er_distance(left, right)), 0.5f, 2);
    ErFrame own = {middle, er_times(down.y > 0.1f ? er_unit((ErPoint){down.y, -down.x}) : (ErPoint){1, 0}, size)};
    for (int i = 0; i < ER_LANDMARKS; i++)
        face->points[i] = er_into_frame(own, face->points[i]);
    face->frame = (ErFrame){er_out_of_frame(face->frame, own.middle),
                            er_out_of_frame((ErFrame){.unit = face->frame.unit}, own.unit)};
}

ErStatus er_place_landmarks(const ErBytes *plane, ErJob *job, uint8_t *scratch, ErFace *face)
{
    ErGlance crop = crop_of(face->frame);
    ErTensor cells;
    ErStatus status = er_glance(plane, &crop, job, scratch, &cells);
    if (status == ER_OK) {
        read_points(&cells, face);
        read_attributes(&cells, face);
        reframe(face);
    }
    return status;
}
