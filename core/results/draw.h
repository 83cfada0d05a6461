/* The raster results, kept in a form that is small and quick to read. */
#ifndef ER_DRAW_H
#define ER_DRAW_H

#include "art/art.h"
#include "cutout/matte.h"
#include "detector.h"
#include "pen.h"

#include <string.h>

/* Red, green, blue, and then opacity or luma. */
typedef struct {
    uint8_t samples[4];
} ErColour;

struct ErDrawing {
    const ErDetector *detector;
    ErResult result;
    int width, height;

    ErCpu cpu;

    ErTrack track; /* of lines and paths */
    ErSolids solids;
    bool on_paper;
    ErColour ink;

    ErRegions regions; /* two runs that touch may be in the same one */
    ErColour *region_colours;
    int palette_size;

    ErColour *region_paints; /* the same with opacity, off the paper; NULL if the regions have no alpha */

    const ErBitmap *dilated; /* of a selection, if it is read as this grown by `radius`, or shrunk */
    int radius;
    ErBitmap hairlines;

    ErMatte *matte;      /* of a cut-out, or of a selection by points or paint */
    ErMask leaky_things; /* if it is made: the picked parts of the region `ground`, which count as one more region */
    uint32_t ground;
};

/* The work of er_drawing_new(). Free the drawing even if this fails. */
ErStatus er_start_drawing(const ErDetector *detector, const ErPoint *points, size_t point_count, ErJob *job,
                          ErDrawing **made);

/* These three fill a zeroed drawing. */
ErStatus er_draw_lines(ErDrawing *drawing, ErJob *job);
ErStatus er_colour_regions(ErDrawing *drawing, ErJob *job);
ErStatus er_select_regions(ErDrawing *drawing, const ErPoint *points, size_t point_count, ErJob *job);

/* The choices of `region-colours`. */
enum { ER_MEAN_COLOURS, ER_DISTINCT_COLOURS };

ErColour er_distinct_colour(uint32_t region);
/* See er_makes_flats(). The second sets the regions' colours and paints. */
bool er_draws_flats(const ErDrawing *drawing);
ErStatus er_paint_flats(const ErDrawing *drawing, ErJob *job);

/* An area of a drawing to be written. */
typedef struct {
    double zoom;
    ErRect area; /* of the picture at that zoom */
    int channels;
    uint8_t *out;
    size_t stride;
} ErReading;

void er_read_lines(const ErDrawing *drawing, const ErReading *reading);
void er_read_regions(const ErDrawing *drawing, const ErReading *reading);

/* With its Rec. 601 luma. */
static inline ErColour er_colour(int red, int green, int blue)
{
    return (ErColour){
        {(uint8_t)red, (uint8_t)green, (uint8_t)blue, (uint8_t)((306 * red + 601 * green + 117 * blue + 512) / 1024)}};
}

/* The four samples as one number, red first. */
static inline uint32_t er_colour_key(ErColour colour)
{
    return (uint32_t)colour.samples[0] << 24 | colour.samples[1] << 16 | colour.samples[2] << 8 | colour.samples[3];
}

/* Writes a colour's first three or four samples, or its last alone, `count` times. */
void er_paint_run(ErColour colour, int count, int channels, uint8_t *out);

#endif
