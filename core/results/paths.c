/* Collects the curves from the threads into one list of strokes. */
#include "detector.h"
#include "map/curve.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ErAnchor *anchors;
    size_t count, capacity;
} Batch;

typedef struct {
    ErCurves curves;
    Batch *batches;
    uint16_t *anchor_counts; /* of each chain */
} Collection;

static ErStatus keep_curve(void *data, int index, size_t chain, const ErAnchor *anchors, int count)
{
    const Collection *collection = data;
    Batch *batch = &collection->batches[index];
    ErAnchor *kept = er_grow(batch->anchors, batch->count + count, &batch->capacity, sizeof *kept);
    if (!kept)
        return ER_NO_MEMORY;
    memcpy(kept + batch->count, anchors, count * sizeof *kept);
    batch->anchors = kept;
    batch->count += count;
    collection->anchor_counts[chain] = (uint16_t)count;
    return ER_OK;
}

static void append_chain(const ErChain *chain, const ErAnchor *anchors, size_t count, ErPaths *paths)
{
    if (chain->continues) {
        paths->anchors[paths->anchor_count - 1].after = anchors++->after;
        count--;
    } else {
        paths->strokes[paths->stroke_count++] = (ErStroke){.first = paths->anchor_count};
    }
    memcpy(paths->anchors + paths->anchor_count, anchors, count * sizeof *anchors);
    paths->anchor_count += count;

    ErStroke *stroke = &paths->strokes[paths->stroke_count - 1];
    stroke->closed = chain->closes;
    if (stroke->closed)
        paths->anchors[stroke->first].before = paths->anchors[--paths->anchor_count].before;
    stroke->count = paths->anchor_count - stroke->first;
}

static ErStatus join_batches(const Collection *collection, ErJob *job, ErPaths *paths)
{
    const ErCurves *curves = &collection->curves;
    size_t anchor_count = 0;
    for (int i = 0; i < curves->batch_count; i++)
        anchor_count += collection->batches[i].count;
    paths->strokes = er_allocate(curves->chains.count, sizeof *paths->strokes);
    paths->anchors = er_allocate(anchor_count, sizeof *paths->anchors);
    ErStatus status = paths->strokes && paths->anchors ? ER_OK : ER_NO_MEMORY;
    for (int i = 0; i < curves->batch_count && status == ER_OK; i++) {
        const ErAnchor *anchors = collection->batches[i].anchors;
        for (size_t chain = curves->batch_starts[i]; chain < curves->batch_starts[i + 1]; chain++) {
            append_chain(&curves->chains.items[chain], anchors, collection->anchor_counts[chain], paths);
            anchors += collection->anchor_counts[chain];
        }
        status = er_job_advance(job, 0);
    }
    return status;
}

static ErStatus collect(const ErDetector *detector, ErJob *job, ErPaths *paths)
{
    Collection collection = {0};
    ErCurves *curves = &collection.curves;
    ErStatus status = er_curves_find(detector, job, 0.5, curves);
    if (status == ER_OK) {
        collection.batches = er_allocate_zeroed(curves->batch_count, sizeof *collection.batches);
        collection.anchor_counts = er_allocate(curves->chains.count, sizeof *collection.anchor_counts);
        status = collection.batches && collection.anchor_counts
                     ? er_curves_fit(curves, job, 0.4, (float)detector->options.path_tolerance, keep_curve, &collection)
                     : ER_NO_MEMORY;
    }
    er_graph_free(&curves->graph);
    if (status == ER_OK)
        status = join_batches(&collection, job, paths);
    for (int i = 0; collection.batches && i < curves->batch_count; i++)
        free(collection.batches[i].anchors);
    free(collection.batches);
    free(collection.anchor_counts);
    er_curves_free(curves);
    return status;
}

ErStatus er_trace_paths(const ErDetector *detector, const ErControl *control, ErPaths *paths)
{
    if (!paths)
        return ER_INVALID;
    *paths = (ErPaths){0};
    if (!er_detector_ready(detector))
        return ER_INVALID;
    ErJob job = er_job_start(control);
    ErStatus status = collect(detector, &job, paths);
    if (status == ER_OK)
        status = er_order_strokes(paths, detector->image.width, detector->image.height, &job, 0.1);
    if (status != ER_OK)
        er_paths_free(paths);
    return status;
}

void er_paths_free(ErPaths *paths)
{
    if (!paths)
        return;
    free(paths->strokes);
    free(paths->anchors);
    *paths = (ErPaths){0};
}
