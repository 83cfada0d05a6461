/* What a method gives the detector. */
#ifndef ER_METHOD_H
#define ER_METHOD_H

#include "base/hints.h"
#include "base/options.h"
#include "base/picture.h"
#include "faces/face.h"
#include "map/graph.h"

/* Where a relaxation records its measures: row 0 is the evidence, and row n follows iteration n. */
typedef struct {
    ErMeasures *rows; /* iterations + 1 zeroed rows, or NULL if nobody asked */
    int count;        /* starts as iterations + 1; a method that stops early lowers it */
} ErHistory;

/* What a stage may read. Later stages see the earlier ones' states, which stay unchanged. */
typedef struct {
    const ErPicture *picture;
    const ErOptions *options;
    const void *evidence;
    const void *edges;
    const ErHints *hints; /* NULL if none is painted */
    ErSettings *chosen;   /* for er_note_chosen(); may be NULL */
    ErRect changed;       /* for a method that renews its evidence: the pixels that are not what that saw */
} ErStages;

/* Tells er_chosen() what a stage took for an automatic parameter, in the parameter's own unit. */
static inline void er_note_chosen(const ErStages *stages, const char *name, double value)
{
    if (stages->chosen)
        stages->chosen->values[er_find_parameter(name)] = value;
}

/* How a method follows the black, white, yellow and blue hints: it corrects its edges, after relaxation. */
typedef struct {
    /* Runs when any of those has changed, and on new edges; `stages->hints` is never NULL. `*undo` is NULL for new
     * edges, and else what the last call left, by which to take its corrections back. After a
     * failure it runs again, and the hints' changes still include those that it failed on. */
    ErStatus (*correct)(const ErStages *stages, ErJob *job, void *edges, void **undo);
    void (*free_undo)(void *undo);
} ErCorrector;

typedef struct {
    ErMethodInfo info;
    ErStage sensitivity_stage;
    bool along_strokes;  /* its edges run in the ink of a drawing, and not between two colours */
    int bytes_per_pixel; /* at its peak */
    uint64_t (*more_bytes)(int width, int height, const ErOptions *options); /* beside those; may be NULL */

    bool renews_evidence; /* after er_note_changed_pixels(), gather() is given its last state */

    /* Each stage spends a share of 1 of the job. The state that it stores is freed even if it then fails. */
    ErStatus (*gather)(const ErStages *stages, ErJob *job, void **evidence);
    void (*free_evidence)(void *evidence);
    ErStatus (*relax)(const ErStages *stages, ErJob *job, ErHistory *history, void **edges);
    void (*free_edges)(void *edges);

    /* Probabilities, of 65535, for part of a row inside the picture. Only a method on cracks has the second. */
    void (*read_pixels)(const ErStages *stages, int x, int y, int count, uint16_t *out);
    void (*read_cracks)(const ErStages *stages, int x, int y, int count, uint16_t *right, uint16_t *below);
    /* The colours that regions are to take, as by er_picture_on_paper(); NULL for the picture's own. */
    void (*read_colours)(const ErStages *stages, int x, int y, int count, uint16_t *const rows[4]);
    /* For a method on cracks whose sensitivity only chooses among its edges; else all three are NULL. See ErEdges. */
    ErGrades (*grades)(const ErStages *stages);
    void (*read_strengths)(const ErStages *stages, int x, int y, int count, uint8_t *out);
    void (*tone)(const ErStages *stages, const uint8_t *strengths, int count, uint16_t *out);
    /* Sets each node's shift and blur. Without this, they come from the step in the picture's colour there. */
    ErStatus (*locate)(const ErStages *stages, ErJob *job, double share, ErGraph *graph);
    ErStatus (*add_dams)(const ErStages *stages, ErJob *job, ErBitmap *lines); /* as in ErEdges; may be NULL */
    /* The network's log-odds of things' outlines, if the method has them anyway. */
    const struct ErCracks *(*outlines)(const ErStages *stages);
    const struct ErCracks *(*line_odds)(const ErStages *stages);  /* and of all lines */
    const struct ErCracks *(*print_odds)(const ErStages *stages); /* and that lettering or line art is near */
    const ErFaces *(*faces)(const ErStages *stages);              /* people's, if it looks for them */
    const ErCorrector *corrector;                                 /* NULL if it takes no hints */
} ErMethod;

/* These two give NULL past the end of the table. */
const ErMethod *er_method(int index);
const ErChoice *er_method_choice(int index);

#endif
