/* A radix sort, from the lowest byte up. */
#include "sort.h"

#include <stdlib.h>
#include <string.h>

enum { FEW = 256, DIGITS = 256 };

static int compare(const void *first, const void *second)
{
    ErKeyed a = *(const ErKeyed *)first, b = *(const ErKeyed *)second;
    return (a > b) - (a < b);
}

static ErStatus sort_by_byte(const ErKeyed *from, ErKeyed *to, size_t count, int shift, ErJob *job)
{
    size_t starts[DIGITS + 1] = {0};
    ErStatus status = ER_OK;
    for (size_t i = 0; i < count && status == ER_OK; status = er_job_poll(job, i++))
        starts[(from[i] >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count && status == ER_OK; status = er_job_poll(job, i++))
        to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
    return status;
}

ErStatus er_sort(ErKeyed *items, size_t count, ErJob *job)
{
    if (count <= FEW) {
        qsort(items, count, sizeof *items, compare);
        return ER_OK;
    }
    ErKeyed *spare = er_allocate(count, sizeof *spare), *from = items, *to = spare, differing = 0;
    ErStatus status = spare ? ER_OK : ER_NO_MEMORY;
    bool numbers_in_order = true;
    for (size_t i = 1; i < count && status == ER_OK; status = er_job_poll(job, i++)) {
        differing |= items[i] ^ items[0];
        numbers_in_order &= er_number_of(items[i - 1]) <= er_number_of(items[i]);
    }
    for (int shift = numbers_in_order ? 32 : 0; shift < 64 && status == ER_OK; shift += 8)
        if ((differing >> shift) % DIGITS) {
            status = sort_by_byte(from, to, count, shift, job);
            to = from;
            from = to == items ? spare : items;
        }
    if (status == ER_OK && from != items)
        memcpy(items, from, count * sizeof *items);
    free(spare);
    return status;
}
