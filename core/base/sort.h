/* Sorting that can be cancelled, for more items than the C library could sort between two reports. */
#ifndef ER_SORT_H
#define ER_SORT_H

#include "job.h"

/* An item's number, under the key that it is sorted by. Equal keys go by their numbers. */
typedef uint64_t ErKeyed;

static inline ErKeyed er_keyed(uint32_t key, uint32_t number)
{
    return (uint64_t)key << 32 | number;
}

static inline uint32_t er_key_of(ErKeyed item)
{
    return (uint32_t)(item >> 32);
}

static inline uint32_t er_number_of(ErKeyed item)
{
    return (uint32_t)item;
}

/* The least first. It may take as much memory again. */
ErStatus er_sort(ErKeyed *items, size_t count, ErJob *job);

#endif
