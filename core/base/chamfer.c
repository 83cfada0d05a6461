#include "chamfer.h"

#include "job.h"

void er_chamfer_pass(ErChamfer chamfer, int way)
{
    int width = chamfer.width;
    uint8_t *own = chamfer.distances + (way > 0 ? 0 : (size_t)width * chamfer.height - 1);
    ptrdiff_t back = -(ptrdiff_t)way * width, at = 0;
    for (int row = 0; row < chamfer.height; row++)
        for (int column = 0; column < width; column++, at += way) {
            int least = own[at];
            if (least == ER_BARRIER || least == 0)
                continue;
            if (column > 0)
                least = ER_MIN(least, own[at - way] + chamfer.straight);
            if (row > 0)
                least = ER_MIN(least, own[at + back] + chamfer.straight);
            if (row > 0 && column > 0)
                least = ER_MIN(least, own[at + back - way] + chamfer.diagonal);
            if (row > 0 && column < width - 1)
                least = ER_MIN(least, own[at + back + way] + chamfer.diagonal);
            own[at] = (uint8_t)least;
        }
}
