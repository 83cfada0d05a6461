/* The hints in the dialog: those that the image had stored, under the strokes made since. Positions are on the canvas,
 * so the strokes stay in place when the source changes. Only painted tiles take memory. */
#ifndef UI_PAINTING_H
#define UI_PAINTING_H

#include "subject.h"

Painting *painting_new(void);
void painting_free(Painting *painting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Painting, painting_free)

/* Takes the hints that the subject's detector holds now as the stored ones. */
void painting_load(Painting *painting, const Subject *subject);
/* Brings the subject's detector, which must be idle, up to date. A method that takes no hints gets none. */
ErStatus painting_apply(Painting *painting, const Subject *subject, const ErSettings *settings);

/* Paints a straight stroke with round ends. ER_NO_HINT erases. */
void painting_stroke(Painting *painting, const Subject *subject, ErPoint from, ErPoint to, double radius, ErHint hint);
void painting_erase_all(Painting *painting);

/* What the strokes since the last call have painted over, or NULL if they changed nothing. */
GHashTable *painting_take_changes(Painting *painting);
/* Undoes those changes; a second call redoes them. */
void painting_swap_changes(GHashTable *changes);

/* Whether there is any hint, and whether any differs from the stored one. */
gboolean painting_is_used(const Painting *painting);
gboolean painting_is_edited(const Painting *painting);

/* Writes RGBA rows without padding for an area of the canvas. */
void painting_read(const Painting *painting, GeglRectangle area, uint8_t *out);
/* Writes the ErHints of an area, at a zoom of 1 or less, into a zeroed plane. Thin strokes stay whole. */
void painting_read_reduced(const Painting *painting, GeglRectangle area, double zoom, uint8_t *out, size_t stride);

#endif
