/* A window is empty, or holds one directed chain that comes from outside and leaves again. Successive steps turn by
 * 45 degrees at most, and each arrow is within 45 degrees of the steps into and out of its pixel. */
#include "labellings.h"

#include <string.h>

enum { DIRECTIONS = 8 };

static const int STEP_X[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1}, STEP_Y[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int ARROW_DIRECTION[ER_LABELS] = {
    [ER_ARROW_RIGHT] = 0, [ER_ARROW_DOWN] = 2, [ER_ARROW_LEFT] = 4, [ER_ARROW_UP] = 6};

static bool is_gentle(int from, int to)
{
    return (to - from + DIRECTIONS + 1) % DIRECTIONS <= 2;
}

static bool is_inside(int x, int y)
{
    return x >= 0 && x < 3 && y >= 0 && y < 3;
}

static void add_entry(ErDictionary *dictionary, const uint8_t *window)
{
    for (int i = 0; i < dictionary->count; i++)
        if (memcmp(dictionary->entries[i], window, ER_WINDOW) == 0)
            return;
    memcpy(dictionary->entries[dictionary->count++], window, ER_WINDOW);
}

static void extend_chain(ErDictionary *dictionary, uint8_t *window, int x, int y, int step_in)
{
    if (!is_inside(x, y)) {
        add_entry(dictionary, window);
        return;
    }
    for (int step_out = 0; step_out < DIRECTIONS; step_out++)
        for (int arrow = 1; arrow < ER_LABELS; arrow++)
            if (is_gentle(step_in, step_out) && is_gentle(step_in, ARROW_DIRECTION[arrow]) &&
                is_gentle(ARROW_DIRECTION[arrow], step_out)) {
                window[3 * y + x] = (uint8_t)arrow;
                extend_chain(dictionary, window, x + STEP_X[step_out], y + STEP_Y[step_out], step_out);
            }
    window[3 * y + x] = ER_NO_EDGE;
}

void er_compile_dictionary(ErDictionary *dictionary)
{
    uint8_t window[ER_WINDOW] = {0};
    dictionary->count = 0;
    add_entry(dictionary, window);
    for (int place = 0; place < ER_WINDOW; place++)
        for (int step = 0; step < DIRECTIONS; step++)
            if (!is_inside(place % 3 - STEP_X[step], place / 3 - STEP_Y[step]))
                extend_chain(dictionary, window, place % 3, place / 3, step);
}

bool er_in_line(int arrow, int place, int other)
{
    bool linked = false;
    for (int step = 0; step < DIRECTIONS; step++) {
        int reached = ER_CENTRE + 3 * STEP_Y[step] + STEP_X[step];
        linked |= (reached == place || reached == ER_WINDOW - 1 - place) && is_gentle(ARROW_DIRECTION[arrow], step) &&
                  is_gentle(step, ARROW_DIRECTION[other]);
    }
    return linked;
}

double er_label_frequency(const ErDictionary *dictionary, int place, int label)
{
    int count = 0;
    for (int i = 0; i < dictionary->count; i++)
        count += dictionary->entries[i][place] == label;
    return (double)count / dictionary->count;
}

float er_arrow_gain(const ErDictionary *dictionary)
{
    return (float)(er_label_frequency(dictionary, ER_CENTRE, ER_NO_EDGE) /
                   er_label_frequency(dictionary, ER_CENTRE, ER_ARROW_DOWN));
}
