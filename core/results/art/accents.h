/* Accents: light strokes along the subject's stripes, creases and hair, where the outlines have left room. */
#ifndef ER_ART_ACCENTS_H
#define ER_ART_ACCENTS_H

#include "faces/face.h"
#include "sketch.h"
#include "solids.h"

/* The solids may have no levels. The track is filed afterwards. */
ErStatus er_draw_accents(const ErDetector *detector, const ErFaces *faces, const ErSolids *solids, ErJob *job,
                         const ErSketch *sketch);

#endif
