/* A plane of bytes that all threads draw on. Each pixel keeps the most that it is given, so order cannot matter. */
#ifndef ER_COVER_H
#define ER_COVER_H

#include <stdatomic.h>
#include <stdint.h>

_Static_assert(sizeof(_Atomic uint8_t) == 1, "a finished plane is read as plain bytes");

static inline void er_raise(_Atomic uint8_t *pixel, uint8_t level)
{
    uint8_t old = atomic_load_explicit(pixel, memory_order_relaxed);
    while (old < level &&
           !atomic_compare_exchange_weak_explicit(pixel, &old, level, memory_order_relaxed, memory_order_relaxed)) {
    }
}

/* For when the drawing is over. */
static inline const uint8_t *er_settled(const _Atomic uint8_t *plane)
{
    return (const uint8_t *)plane;
}

#endif
