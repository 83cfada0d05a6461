/* A tile of the picture with its surroundings, and how far each pixel's own colour can be trusted. */
#ifndef ER_WINDOW_H
#define ER_WINDOW_H

#include "palette.h"

#include <string.h>

enum {
    ER_WINDOW_WIDTH = 240,
    ER_WINDOW_HEIGHT = 112,
    ER_WINDOW_HALO = 8,
    ER_WINDOW_PITCH = ER_WINDOW_WIDTH + 2 * ER_WINDOW_HALO,
    ER_WINDOW_PLANE = ER_WINDOW_PITCH * (ER_WINDOW_HEIGHT + 2 * ER_WINDOW_HALO),
    ER_WINDOW_BLIND = 3 /* the outermost pixels of the halo have no kinds */
};

typedef enum {
    ER_CORE,        /* even with all its neighbours */
    ER_FULL,        /* wholly inside a narrow stroke */
    ER_LONE,        /* the middle of a stroke that may be thinner than it is, with one colour on both sides */
    ER_RIDGE,       /* the same, between two colours */
    ER_BLEND,       /* lies between its neighbours' colours */
    ER_CORNER_PIXEL /* none of those */
} ErPixelKind;

typedef struct {
    uint8_t planes[4][ER_WINDOW_PLANE];
    uint8_t kinds[ER_WINDOW_PLANE];
    uint8_t uneven[2][ER_WINDOW_PLANE]; /* with the pixel to the right, and the one below */
} ErWindow;

static inline int er_window_index(int x, int y)
{
    return (y + ER_WINDOW_HALO) * ER_WINDOW_PITCH + x + ER_WINDOW_HALO;
}

static inline ErTint er_tint_at(const ErWindow *window, int index)
{
    return (ErTint){
        {window->planes[0][index], window->planes[1][index], window->planes[2][index], window->planes[3][index]}};
}

/* Whether these pixels all have the very colour and kind of the one before them. */
ER_INLINE bool er_repeats_in_window(const ErWindow *window, int index, int count)
{
    bool same = memcmp(window->kinds + index - 1, window->kinds + index, count) == 0;
    for (int c = 0; c < 4; c++)
        same &= memcmp(window->planes[c] + index - 1, window->planes[c] + index, count) == 0;
    return same;
}

/* How many pixels from one on, and before another, have its very colour and kind. */
int er_run_in_window(const ErWindow *window, int index, int end);

/* Outside the picture, its border repeats. */
void er_read_window(const ErPicture *picture, ErRect tile, int grain, ErWindow *window);

#endif
