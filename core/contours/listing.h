/* Lists the set flags of a row four at a time. The only branch that depends on them skips a blank group. */
#ifndef ER_CONTOURS_LISTING_H
#define ER_CONTOURS_LISTING_H

#include "kernels.h"

#include <stdint.h>
#include <string.h>

/* The size of both arrays: a row of up to 256, and room to overshoot. */
enum { ER_LIST_GROUP = 32, ER_LISTED = 256 + ER_LIST_GROUP };

/* Each flag is 0 or 1. Returns how many places it wrote. */
ER_INLINE int er_list_set(uint8_t *flags, int count, uint8_t *places)
{
    static const uint8_t set_bits[16][4] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                            {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    int found = 0;
    memset(flags + count, 0, ER_LIST_GROUP);
    for (int first = 0; first < count; first += ER_LIST_GROUP) {
        uint64_t words[ER_LIST_GROUP / 8];
        memcpy(words, flags + first, sizeof words);
        if (!(words[0] | words[1] | words[2] | words[3]))
            continue;
        for (int x = first; x < first + ER_LIST_GROUP; x += 4) {
            const uint8_t *f = flags + x;
            uint32_t four = f[0] | f[1] << 8 | f[2] << 16 | (uint32_t)f[3] << 24, listed;
            /* The multiplications gather the four flags into one number, and add them up. */
            memcpy(&listed, set_bits[four * 0x01020408U >> 24], 4);
            listed += (uint32_t)x * 0x01010101U;
            memcpy(places + found, &listed, 4);
            found += (int)(four * 0x01010101U >> 24);
        }
    }
    return found;
}

#endif
