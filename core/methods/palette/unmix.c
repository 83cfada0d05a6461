#include "unmix.h"

typedef struct {
    const ErPicture *picture;
    const ErLabelling *labelling;
    ErTiling tiling;
} Unmixing;

static ErStatus unmix_tile(void *data, int index, void *room)
{
    const Unmixing *unmixing = data;
    ErUnmixScratch *scratch = room;
    ErRect tile = er_tile(&unmixing->tiling, index);
    er_read_window(unmixing->picture, tile, unmixing->labelling->palette.grain, &scratch->window);
    ER_PICK_KERNELS(unmixing->picture->cpu, er_unmix_kernels)->unmix(unmixing->labelling, tile, scratch);
    return ER_OK;
}

ErStatus er_unmix(const ErPicture *picture, ErJob *job, double share, ErLabelling *labelling)
{
    Unmixing unmixing = {picture, labelling,
                         er_tiling(picture->width, picture->height, ER_WINDOW_WIDTH, ER_WINDOW_HEIGHT)};
    return er_parallel(job, share, unmixing.tiling.count, sizeof(ErUnmixScratch), unmix_tile, &unmixing);
}
