#include "corrections.h"

#include <stdlib.h>

/* No hint changes a line yet. */
static ErStatus correct(const ErStages *stages, ErJob *job, void *edges, void **undo)
{
    (void)stages, (void)edges, (void)undo;
    return er_job_advance(job, 0);
}

const ErCorrector er_contours_corrector = {correct, free};
