/* Disjoint sets of numbered items, which all threads may join at once. Each item holds how many items back its parent
 * is, so zeros are sets of one. A set's root is always its first item, whatever the order of joining. */
#ifndef ER_UNION_FIND_H
#define ER_UNION_FIND_H

#include "job.h"

#include <stdatomic.h>

typedef _Atomic uint32_t ErSetLink;

static inline uint32_t er_find_root(ErSetLink *links, uint32_t item)
{
    for (uint32_t distance; (distance = atomic_load_explicit(&links[item], memory_order_relaxed));) {
        uint32_t further = atomic_load_explicit(&links[item - distance], memory_order_relaxed);
        if (further)
            atomic_store_explicit(&links[item], distance + further, memory_order_relaxed);
        item -= distance + further;
    }
    return item;
}

static inline void er_unite(ErSetLink *links, uint32_t a, uint32_t b)
{
    for (;;) {
        a = er_find_root(links, a);
        b = er_find_root(links, b);
        uint32_t later = ER_MAX(a, b), still_a_root = 0;
        if (a == b || atomic_compare_exchange_strong(&links[later], &still_a_root, later - ER_MIN(a, b)))
            return;
    }
}

/* Replaces each link with the number of its set, counting sets on from `*count`. The items before `first` must have
 * their numbers already. */
static inline void er_number_sets(ErSetLink *links, uint32_t first, uint32_t end, uint32_t *count)
{
    for (uint32_t item = first; item < end; item++) {
        uint32_t back = links[item];
        atomic_store_explicit(&links[item], back ? links[item - back] : (*count)++, memory_order_relaxed);
    }
}

#endif
