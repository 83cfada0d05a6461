/* Faces in line art. Their features are drawn from their landmarks, in place of the edges there. */
#ifndef ER_ART_PORTRAIT_H
#define ER_ART_PORTRAIT_H

#include "faces/face.h"
#include "sketch.h"
#include "solids.h"

/* Copies the faces that the pen can draw and that the cut's lines do not leave out. */
ErStatus er_choose_faces(const ErDetector *detector, const ErSketch *sketch, ErJob *job, ErFaces *chosen);

/* Shows the outlines of their heads and shoulders, which may be faint or out of focus. */
ErStatus er_show_figures(const ErFaces *faces, const ErSketch *sketch, int least, ErJob *job, ErCut *cut);

/* These take away the lines and marks that the features replace. */
ErStatus er_hide_arcs_on_faces(const ErFaces *faces, const ErSketch *sketch, ErJob *job, ErCut *cut);
void er_erase_solids_on_faces(const ErFaces *faces, const ErSolids *solids);
/* Loose ends on a face must not reach across it, and those just outside reach for its jaw. */
void er_urge_tips_near_faces(const ErFaces *faces, const ErSketch *sketch);

/* The track must be filed, and needs filing again. */
ErStatus er_draw_faces(const ErDetector *detector, const ErFaces *faces, const ErSketch *sketch);

/* Below this height the jaw is always drawn, as its edges are ragged or faint. A beard and a profile keep theirs. */
static inline float er_drawn_jaw_top(const ErFace *face)
{
    bool shows = face->odds[ER_JAWS_SHOW] > 2 && face->odds[ER_JAWS_SHOW + 1] > 2 && face->odds[ER_MOUTH_SHOWS] > 2;
    return shows && fabsf(er_turn_of(face)) < 0.65f && face->odds[ER_BEARD] < 0 ? 0.45f : INFINITY;
}

#endif
