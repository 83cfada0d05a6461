/* The picture whose edges are sought, in plain memory, which any thread may read. */
#ifndef UI_SUBJECT_H
#define UI_SUBJECT_H

#include "pixel-format.h"

#include <glib.h>

typedef struct Painting Painting;

typedef struct {
    ErImage image;
    uint8_t *selection; /* how far each pixel is selected; NULL if there is no selection */
    int x, y;           /* where it lies on the canvas */
    gboolean grey;      /* the result goes into an image that holds no colour */
    gboolean indexed;
    ErDetector *detector;
    Painting *painting; /* borrowed, and only for the main thread; NULL where a script gives the hints */
} Subject;

/* Allocates pixels of the shape's size, channels and depth, for the caller to fill. */
Subject *subject_new(ErImage shape, gboolean with_selection, GError **error);
void subject_free(Subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

gboolean subjects_equal(const Subject *a, const Subject *b);
gboolean subject_holds(const Subject *subject, double x, double y);
/* Its pixels are NULL if there is no selection. */
ErImage subject_selection(const Subject *subject);
/* Keeps the parts of the paths that are in the selection, if there is one. */
ErStatus subject_clip_paths(const Subject *subject, ErPaths *paths);

/* The codes of this domain are those of ErStatus. */
GQuark relax_error_quark(void);
/* Whether the status is ER_OK; sets the error if not. */
gboolean succeeded(ErStatus status, GError **error);

#endif
