/* Runs the tasks. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "plan.h"

/* Goes on past a task that fails, and reports it. Returns how many failed. */
int run_batch(const Plan *plan, const Recipe *recipe, int threads);

#endif
