/* Refuses a picture that is too large before any of the work is done. */
#ifndef COMMON_MEMORY_CHECK_H
#define COMMON_MEMORY_CHECK_H

#include "edge-relax.h"

#include <glib.h>

/* The bytes that this process can still take: the least that its limits, its control groups and the machine
 * leave. UINT64_MAX where the system does not say. */
uint64_t memory_at_hand(void);

/* Checks the size limit, and the core's needs plus `own_bytes` that the caller has yet to allocate.
 * The error says how much memory is needed. */
gboolean check_memory(int width, int height, const ErSettings *settings, uint64_t own_bytes, GError **error);

#endif
