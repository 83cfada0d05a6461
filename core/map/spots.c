#include "spots.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_PIXELS_TO_A_SPOT = 12 };

_Static_assert(ER_MAX_SIDE < 1 << 24, "a spot holds its column");

/* Gives the new number of spots, which may pass `room` by a span. */
static size_t add_row(const ErEdges *edges, int y, size_t count, size_t room, uint32_t *items)
{
    for (int left = 0; left < edges->picture->width && count <= room; left += ER_READ_SPAN) {
        uint8_t strengths[ER_READ_SPAN + 8];
        int length = ER_MIN(edges->picture->width - left, ER_READ_SPAN);
        edges->read_strengths(edges->source, left, y, length, strengths);
        memset(strengths + length, 0, 8);
        for (int start = 0; start < length; start += 8) {
            uint64_t eight;
            memcpy(&eight, strengths + start, sizeof eight);
            /* Each pixel is written, and only a spot is kept. */
            for (int i = start; eight && i < start + 8; count += strengths[i++] > 0)
                items[count] = (uint32_t)(left + i) << 8 | strengths[i];
        }
    }
    return count;
}

ErSpots *er_list_spots(const ErEdges *edges, int band)
{
    int top = band * ER_BAND_ROWS, rows = ER_MIN(edges->picture->height - top, ER_BAND_ROWS);
    size_t room = (size_t)edges->picture->width * rows / FEWEST_PIXELS_TO_A_SPOT, count = 0;
    uint32_t *items = er_allocate(room + ER_READ_SPAN + 8, sizeof *items);
    ErSpots head = {0};
    for (int row = 0; row < rows && items; row++)
        head.row_starts[row + 1] = (uint32_t)(count = add_row(edges, top + row, count, room, items));
    head.crowded = count > room;
    size_t bytes = head.crowded ? 0 : count * sizeof *items;
    ErSpots *spots = items ? er_allocate(1, sizeof *spots + bytes) : NULL;
    if (spots) {
        *spots = head;
        memcpy(spots->items, items, bytes);
    }
    free(items);
    return spots;
}

const uint32_t *er_first_spot(const ErSpots *spots, int x, int y)
{
    uint32_t first = spots->row_starts[y % ER_BAND_ROWS];
    for (uint32_t end = spots->row_starts[y % ER_BAND_ROWS + 1]; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        bool before = spots->items[middle] >> 8 < (uint32_t)x;
        first = before ? middle + 1 : first;
        end = before ? end : middle;
    }
    return spots->items + first;
}
