/* The method `centre-lines`: take the paper away, thin the ink, then relax the pieces of line and the bridges
 * between them. */
#ifndef ER_CENTRE_LINES_H
#define ER_CENTRE_LINES_H

#include "results/graph.h"

extern const ErMethod er_centre_lines_method;

/* Sets each node's shift and blur from the stroke that it lies in. */
ErStatus er_centre_lines_locate(const void *evidence, const void *edges, ErJob *job, double share, ErGraph *graph);

#endif
