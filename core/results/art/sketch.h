/* One route as a hand would draw it: calmly, and with a pen that presses harder on what matters. */
#ifndef ER_ART_SKETCH_H
#define ER_ART_SKETCH_H

#include "map/cut.h"
#include "results/pen.h"
#include "solids.h"
#include "traits.h"

/* A loose end in the track. */
typedef struct {
    uint32_t dab, other_end; /* of its stroke */
    float urge;              /* from 0 to 1: how much its line asks to be closed */
    float scenery;           /* from 0 to 1: how surely it lies in a photograph, and off its subject */
    float background;        /* from 0 to 1: how surely it lies off a clear subject, unless paint drew or cut it */
    bool bridged;
} ErTip;

/* Set the first group, leave the rest zeros, and clear it even after a failure. */
typedef struct {
    const ErCut *cut;
    const ErCurves *curves;
    const ErTraits *traits;
    const ErStudy *study;
    const ErFocus *focus;
    ErTrack *track;
    float size, width;
    float variety;          /* from 0 to 1 */
    float calm;             /* in pixels: the jitter that is smoothed away, or 0 */
    const ErSolids *solids; /* NULL unless they are drawn */

    ErPathBuilder arc;
    ErTrack rough;    /* the route in hand; only its dabs are used */
    bool round_solid; /* whether that is a solid mark's rim */
    bool on_ink;      /* whether it runs along a line of ink */
    bool painted;     /* and whether the user drew some of it */
    ErFitter *fitter;
    ErTip *tips;
    size_t tip_count, tip_room;
} ErSketch;

/* The dabs of a route lie about this far apart at most. */
static inline float er_dab_spacing(const ErSketch *sketch)
{
    return ER_MAX(2 * sketch->width, sketch->size / 200);
}

/* It is an ErTakeRoute. */
ErStatus er_sketch_route(void *data, const ErRoute *route);
/* Closes the gaps between the subject and its background. The track is filed before and after. */
ErStatus er_complete_silhouette(const ErDetector *detector, const ErSketch *sketch, ErJob *job);
/* Joins the tips of outlines to a line or the border up to `gap` pixels ahead. The track is filed before and after. */
ErStatus er_bridge_tips(const ErDetector *detector, ErSketch *sketch, float gap, ErJob *job);
/* Rubs out the lines of the background that still end in the open. */
void er_erase_open_scenery(const ErSketch *sketch, float amount);
void er_taper_tips(const ErSketch *sketch);
void er_clear_sketch(ErSketch *sketch);

#endif
