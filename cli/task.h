/* The work on one input: each of its pages, from pixels to an output. */
#ifndef CLI_TASK_H
#define CLI_TASK_H

#include "plan.h"

typedef struct {
    const Plan *plan;
    const Recipe *recipe;
    int threads;
    uint64_t memory_share; /* what it may take beside other tasks; 0 if it runs alone */
} Workplace;

/* Alone, it reports each page that fails, and goes on. Beside others, it stops in silence at the first. */
gboolean run_task(Task *task, const Workplace *place);
void note_progress(Task *task, double share);

#endif
