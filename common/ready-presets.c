#include "presets.h"

#include <glib/gi18n.h>

static const ReadyPreset presets[] = {
    {{"photo-outlines", N_("Photo outlines"), N_("Fine black lines around the shapes in a photograph")},
     "result=lines\n"},
    {{"colouring-page", N_("Colouring page"), N_("Bold, closed outlines of the main shapes, on white paper")},
     "result=lines\n"},
    {{"flat-colours", N_("Flat colours"), N_("Each closed area of a drawing in a colour of its own, ready to repaint")},
     "method=centre-lines\nresult=regions\n"},
    {{"scanned-drawing", N_("Scanned drawing"), N_("A clean line along the middle of each pen or pencil stroke")},
     "method=centre-lines\nresult=lines\n"},
    {{"paper-1980", N_("Hanson, Riseman and Glazer, 1980"), N_("Relaxation of crack edges, as in the paper")},
     "method=crack\n"},
    {{"paper-1990", N_("Hancock and Kittler, 1990"), N_("Dictionary relaxation without smoothing, as in the paper")},
     "method=dictionary\n"},
};

const ReadyPreset *ready_preset(int index)
{
    return index >= 0 && index < (int)G_N_ELEMENTS(presets) ? &presets[index] : NULL;
}
