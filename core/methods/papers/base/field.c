#include "field.h"

#include <stdlib.h>

ErStatus er_contrasts_new(const ErPicture *picture, bool traits, void **evidence)
{
    ErContrasts *made = *evidence = er_allocate_zeroed(1, sizeof *made);
    if (!made)
        return ER_NO_MEMORY;
    made->width = picture->width;
    made->height = picture->height;
    size_t pixels = (size_t)made->width * made->height;
    bool whole = true;
    for (int side = 0; side < ER_SIDES; side++) {
        made->codes[side] = er_allocate(pixels, sizeof(ErCode));
        whole = whole && made->codes[side];
        for (int trait = 0; traits && trait < ER_TRAITS; trait++) {
            made->traits[side][trait] = er_allocate(pixels, 1);
            whole = whole && made->traits[side][trait];
        }
    }
    return whole ? ER_OK : ER_NO_MEMORY;
}

void er_contrasts_free(void *evidence)
{
    ErContrasts *made = evidence;
    for (int side = 0; side < ER_SIDES; side++) {
        free(made->codes[side]);
        for (int trait = 0; trait < ER_TRAITS; trait++)
            free(made->traits[side][trait]);
    }
    free(made);
}

ErStatus er_field_new(const ErContrasts *evidence, void **field)
{
    ErField *made = *field = er_allocate_zeroed(1, sizeof *made);
    if (!made)
        return ER_NO_MEMORY;
    for (int side = 0; side < ER_SIDES; side++)
        made->levels[side] = er_allocate((size_t)evidence->width * evidence->height, sizeof(ErLevel));
    return made->levels[ER_RIGHT] && made->levels[ER_BELOW] ? ER_OK : ER_NO_MEMORY;
}

void er_field_free(void *field)
{
    ErField *made = field;
    for (int side = 0; made && side < ER_SIDES; side++)
        free(made->levels[side]);
    free(made);
}
