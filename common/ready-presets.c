#include "presets.h"

#include <glib/gi18n.h>

static const ReadyPreset presets[] = {
    {{"photo-outlines", N_("Photo outlines"), N_("A pen drawing of a photograph, with bold outlines and fine detail")},
     "result=lines\nsensitivity=55\nline-width=auto\nmin-length=auto\nline-variety=90\ncalm=25\ndeclutter=15\nsolid-"
     "marks=true\naccents=70\n"},
    {{"colouring-page", N_("Colouring page"), N_("Bold outlines of the main shapes and features, on white paper")},
     "result=lines\nline-width=auto\nbackground=paper\nmin-length=auto\nline-variety=85\ncalm="
     "50\ndeclutter=50\nsolid-marks=true\naccents=25\n"},
    {{"flat-colours", N_("Flat colours"), N_("Each closed area of a drawing in a colour of its own, ready to repaint")},
     "method=centre-lines\nresult=regions\nregion-colours=distinct\n"},
    {{"scanned-drawing", N_("Scanned drawing"), N_("A clean line along the middle of each pen or pencil stroke")},
     "method=centre-lines\nresult=lines\nline-width=2\n"},
    {{"colour-trace", N_("Colour trace"), N_("A logo or cartoon as filled shapes in its own few colours")},
     "method=palette\nresult=regions\nstacked=yes\npath-tolerance=0.3\n"},
    {{"hanson-riseman-glazer", N_("Hanson, Riseman and Glazer"), N_("Relaxation of crack edges, as in the paper")},
     "method=crack\nsensitivity=25\nsmoothing=0\n"},
    {{"hancock-kittler", N_("Hancock and Kittler"), N_("Dictionary relaxation without smoothing, as in the paper")},
     "method=dictionary\nsmoothing=0\ngradient=sobel\n"},
};

const ReadyPreset *ready_preset(int index)
{
    return index >= 0 && index < (int)G_N_ELEMENTS(presets) ? &presets[index] : NULL;
}
