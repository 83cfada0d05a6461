#include "congruency.h"
#include "base/arithmetic.h"

void er_congruency_start(ErCongruency *congruency, const ErDictionary *dictionary, float error)
{
    float a = error / (1 - error), powers[] = {1, a, a * a, a * a * a};
    for (int row = 0; row < 3; row++)
        for (int labels = 0; labels < ER_ROW_LABELLINGS; labels++) {
            int first = labels % ER_LABELS, second = labels / ER_LABELS % ER_LABELS;
            int third = labels / (ER_LABELS * ER_LABELS);
            for (int i = 0; i < dictionary->count; i++) {
                const uint8_t *entry = dictionary->entries[i] + 3 * row;
                congruency->likeness[row][labels][i] =
                    powers[(entry[0] != first) + (entry[1] != second) + (entry[2] != third)];
            }
        }
}

int er_score_window(ErCongruency *congruency, int window)
{
    enum { LANES = 16, ABOVE_ZERO = 100 };
    int known = er_known_score(congruency, window);
    if (known)
        return known;
    const float *top = congruency->likeness[0][window % ER_ROW_LABELLINGS];
    const float *middle = congruency->likeness[1][window / ER_ROW_LABELLINGS % ER_ROW_LABELLINGS];
    const float *bottom = congruency->likeness[2][window / (ER_ROW_LABELLINGS * ER_ROW_LABELLINGS)];
    float sums[LANES] = {0}, sum = 0;
    for (int first = 0; first < ER_MOST_ENTRIES; first += LANES)
        for (int i = 0; i < LANES; i++)
            sums[i] += top[first + i] * middle[first + i] * bottom[first + i];
    for (int i = 0; i < LANES; i++)
        sum += sums[i];
    int16_t score = (int16_t)((er_logarithm(sum) + ABOVE_ZERO) * ER_LOG_ONE + 0.5f);
    atomic_store_explicit(&congruency->scores[window], score, memory_order_relaxed);
    return score;
}
