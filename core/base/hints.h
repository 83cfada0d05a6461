/* What the user has painted: an ErHint for each pixel, kept in tiles, of which only the painted ones take memory. */
#ifndef ER_HINTS_H
#define ER_HINTS_H

#include "job.h"

enum { ER_HINT_TILE = 64 };

/* A set of hints has bit h for the hint h. */
enum {
    ER_CUTTING_HINTS = 1 << ER_HINT_KEEP | 1 << ER_HINT_DROP,
    ER_LINE_HINTS = 1 << ER_HINT_LINE | 1 << ER_HINT_NO_LINE | 1 << ER_HINT_MORE | 1 << ER_HINT_LESS
};

typedef struct {
    uint8_t *pixels; /* rows of the tiling's tile_width; NULL if none is painted */
    uint8_t present; /* the set of hints in it */
    uint8_t changed; /* the set that has come or gone at any pixel since the last detection */
} ErHintTile;

typedef struct {
    ErTiling tiling;
    ErHintTile *tiles;
    unsigned present, changed; /* of all the tiles together */
} ErHints;

/* The pixel must be inside the picture. */
static inline ErHint er_hint_at(const ErHints *hints, int x, int y)
{
    const uint8_t *pixels = hints->tiles[y / ER_HINT_TILE * hints->tiling.across + x / ER_HINT_TILE].pixels;
    return pixels ? (ErHint)pixels[y % ER_HINT_TILE * hints->tiling.tile_width + x % ER_HINT_TILE] : ER_NO_HINT;
}

/* Whether any of a set of hints is painted. `hints` may be NULL. */
static inline bool er_has_hints(const ErHints *hints, unsigned set)
{
    return hints && hints->present & set;
}

/* Nothing is painted yet. Clear the hints even if this fails. */
ErStatus er_hints_new(int width, int height, ErHints *hints);
void er_hints_clear(ErHints *hints);

/* Gives the hints of part of a row, of ER_HINT_TILE pixels at most. */
typedef void (*ErHintReader)(const void *data, int x, int y, int count, uint8_t *out);

/* Replaces the hints in an area; with no reader, it erases them. */
ErStatus er_replace_hints(ErHints *hints, ErRect area, ErHintReader read, const void *data);
void er_forget_hint_changes(ErHints *hints);

#endif
