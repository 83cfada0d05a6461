/* The pixels that show any edge at any sensitivity. In a photograph they are one in fifty, so a view of the whole
 * picture is made sooner from them than from the strengths. */
#ifndef ER_SPOTS_H
#define ER_SPOTS_H

#include "edges.h"

enum { ER_BAND_ROWS = 16 };

/* Those of one band of rows. A spot is its column times 256, plus its strength. */
typedef struct {
    bool crowded; /* too many to be worth a list */
    uint32_t row_starts[ER_BAND_ROWS + 1];
    uint32_t items[];
} ErSpots;

/* The edges must have strengths. The spots go back through free(); NULL means that there is no memory. */
ErSpots *er_list_spots(const ErEdges *edges, int band);
/* The first of a row's spots that is not to the left of a column. */
const uint32_t *er_first_spot(const ErSpots *spots, int x, int y);

#endif
