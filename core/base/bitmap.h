/* Planes of one bit to a pixel, for work on 64 pixels at a time. */
#ifndef ER_BITMAP_H
#define ER_BITMAP_H

#include "job.h"

/* A place numbers a pixel along the rows of the picture and of a frame one pixel wide around it, so that
 * a neighbour is always the same number of places away. */
typedef struct {
    int width, height, stride, words;
    int steps[8]; /* to the neighbour in each direction */
} ErGrid;

/* `words` has blank margins, in which the neighbours of any place can be read. */
typedef struct {
    uint64_t *words, *block;
    uint32_t *ranks; /* after er_bitmap_rank(): the bits set before each word, and lastly in all */
} ErBitmap;

/* Clockwise from east; the odd ones are diagonal. */
enum { ER_EAST = 0, ER_SOUTH = 2, ER_WEST = 4, ER_NORTH = 6, ER_DIRECTIONS = 8 };

static inline int er_step_x(int direction)
{
    static const int steps[] = {1, 1, 0, -1, -1, -1, 0, 1};
    return steps[direction];
}

static inline int er_step_y(int direction)
{
    return er_step_x((direction + 6) & 7);
}

static inline int er_step(const ErGrid *grid, int direction)
{
    return grid->steps[direction];
}

static inline int er_opposite(int direction)
{
    return direction ^ 4;
}

static inline int er_place(const ErGrid *grid, int x, int y)
{
    return (y + 1) * grid->stride + x + 1;
}

static inline int er_place_x(const ErGrid *grid, int place)
{
    return place % grid->stride - 1;
}

static inline int er_place_y(const ErGrid *grid, int place)
{
    return place / grid->stride - 1;
}

/* Adds the bits up in twos, fours and eights; the product then sums the eight bytes. */
static inline int er_count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static inline int er_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return er_count_bits(~bits & (bits - 1));
#endif
}

static inline int er_highest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return 63 - __builtin_clzll(bits);
#else
    int bit = 63;
    while (!(bits >> bit))
        bit--;
    return bit;
#endif
}

/* The 64 bits that begin so many after the first of a word. */
static inline uint64_t er_bits_from(const uint64_t *word, int offset)
{
    int shift = offset & 63;
    word += (offset - shift) / 64;
    return word[0] >> shift | word[1] << 1 << (63 - shift);
}

/* The 64 bits from a place on. */
static inline uint64_t er_bits_at(const ErBitmap *bitmap, int place)
{
    return er_bits_from(bitmap->words, place);
}

static inline bool er_bit_at(const ErBitmap *bitmap, int place)
{
    return bitmap->words[place >> 6] >> (place & 63) & 1;
}

static inline void er_set_bit(ErBitmap *bitmap, int place)
{
    bitmap->words[place >> 6] |= (uint64_t)1 << (place & 63);
}

static inline void er_clear_bit(ErBitmap *bitmap, int place)
{
    bitmap->words[place >> 6] &= ~((uint64_t)1 << (place & 63));
}

/* The bits of the word that holds `place`, from there up to the place `end`. */
static inline uint64_t er_bits_between(int place, int end)
{
    return UINT64_MAX >> (64 - ER_MIN(end - place, 64)) << (place & 63);
}

static inline void er_set_bits(ErBitmap *bitmap, int place, int count, bool value)
{
    for (int end = place + count; place < end; place = (place | 63) + 1) {
        uint64_t *word = &bitmap->words[place >> 6], bits = er_bits_between(place, end);
        *word = value ? *word | bits : *word & ~bits;
    }
}

/* How many bits are set before a place. */
static inline uint32_t er_rank(const ErBitmap *bitmap, int place)
{
    return bitmap->ranks[place >> 6] + er_count_bits(bitmap->words[place >> 6] & (((uint64_t)1 << (place & 63)) - 1));
}

/* The place of the set bit that has a given rank, which is at or after the place `from`. */
static inline int er_place_of_rank(const ErBitmap *bitmap, uint32_t rank, int from)
{
    int word = from / 64;
    while (bitmap->ranks[word + 1] <= rank)
        word++;
    uint64_t bits = bitmap->words[word];
    for (uint32_t i = bitmap->ranks[word]; i < rank; i++)
        bits &= bits - 1;
    return word * 64 + er_lowest_bit(bits);
}

/* The first place from `place` on whose bit is set, or `end` if there is none before that. */
static inline int er_next_bit(const ErBitmap *bitmap, int place, int end)
{
    for (; place < end; place = (place | 63) + 1) {
        uint64_t bits = bitmap->words[place >> 6] >> (place & 63);
        if (bits)
            return ER_MIN(place + er_lowest_bit(bits), end);
    }
    return end;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `place` is declared here */
#define ER_FOR_EACH_BIT(place, bitmap, first, end) \
    for (int place = er_next_bit(bitmap, first, end); (place) < (end); (place) = er_next_bit(bitmap, (place) + 1, end))
/* NOLINTEND(bugprone-macro-parentheses) */

ErGrid er_grid(int width, int height);

ErStatus er_bitmap_new(const ErGrid *grid, ErBitmap *bitmap);
/* A new bitmap with every place set that is outside the picture. */
ErStatus er_bitmap_frame(const ErGrid *grid, ErBitmap *frame);
ErStatus er_bitmap_rank(const ErGrid *grid, ErBitmap *bitmap);
void er_bitmap_free(ErBitmap *bitmap);

/* Works on the items from `first` up to `end`. */
typedef ErStatus (*ErSweep)(void *data, int first, int end);

/* Covers `count` items on all threads, `part` at a time. */
ErStatus er_sweep_items(ErJob *job, double share, int count, int part, ErSweep sweep, void *data);

/* These two cover the grid's places: on all threads, and in order on the calling thread. `first` and `end` are
 * both multiples of 64, and `first` is also one of 4096. */
ErStatus er_sweep(ErJob *job, double share, const ErGrid *grid, ErSweep sweep, void *data);
ErStatus er_sweep_in_order(ErJob *job, double share, const ErGrid *grid, ErSweep sweep, void *data);

/* Part of a row, of ER_READ_SPAN pixels at most. */
typedef struct {
    int place, x, y, count;
} ErSpan;

/* Moves to the next pixels of the picture before the place `end`. Start from (ErSpan){.place = first}. */
bool er_next_span(const ErGrid *grid, int end, ErSpan *span);
/* Sets the bits of the span's pixels whose level is half of 65535 or more. */
void er_bitmap_mark(ErBitmap *bitmap, const ErSpan *span, const uint16_t *levels);
/* The same for ER_READ_SPAN bytes at most, where they are `least` or more. */
void er_bitmap_mark_bytes(ErBitmap *bitmap, int place, int count, const uint8_t *levels, uint8_t least);

/* Makes a bitmap whose shapes have spread by an octagon, inside the picture and `within` another unless that is NULL.
 * It takes a pass for each pixel of the radius. Free it even if this fails. */
ErStatus er_bitmap_widen(const ErGrid *grid, const ErBitmap *from, const ErBitmap *within, int radius, ErJob *job,
                         ErBitmap *wider);

/* Wears shapes down to lines one pixel wide that join what they joined, the picture's border included. */
ErStatus er_thin(ErJob *job, double share, const ErGrid *grid, ErBitmap *bitmap);
/* The same with nothing beyond the border, and for shapes of any width. */
ErStatus er_skeletonise(ErJob *job, double share, const ErGrid *grid, ErBitmap *bitmap);
/* Wears shapes down onto lines, which all stay. There is nothing beyond the border. */
ErStatus er_thin_onto(ErJob *job, const ErGrid *grid, const ErBitmap *lines, ErBitmap *bitmap);

#endif
