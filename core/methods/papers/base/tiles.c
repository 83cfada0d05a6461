#include "tiles.h"

/* The tiles of one of the four colours in a 2x2 pattern. */
typedef struct {
    const ErTiling *tiling;
    int column, row, across;
    ErTask task;
    void *data;
} Colour;

static ErStatus run_tile(void *data, int index, void *scratch)
{
    const Colour *colour = data;
    int column = index % colour->across * 2 + colour->column, row = index / colour->across * 2 + colour->row;
    return colour->task(colour->data, row * colour->tiling->across + column, scratch);
}

ErStatus er_sweep_tiles(ErJob *job, double share, const ErTiling *tiling, size_t scratch_bytes, ErTask task, void *data)
{
    ErStatus status = ER_OK;
    for (int i = 0; i < 4 && status == ER_OK; i++) {
        Colour colour = {tiling, i % 2, i / 2, (tiling->across + 1 - i % 2) / 2, task, data};
        int count = colour.across * ((tiling->count / tiling->across + 1 - colour.row) / 2);
        status = er_parallel(job, share * count / tiling->count, count, scratch_bytes, run_tile, &colour);
    }
    return status;
}
