/* Edge Relaxation: pixels in, edge probabilities out.
 *
 *     ErDetector *detector;
 *     ErSettings settings = er_default_settings();
 *     er_detector_new(&image, &detector);
 *     er_detect(detector, &settings, NULL);
 *     er_read_probability(detector, whole_picture, ER_U8, grey, width);
 *     er_detector_free(detector);
 *
 * The library has no global state. Its results have the same bits for every thread count and CPU.
 * Functions that take a const detector or drawing may run on several threads at once, but not beside er_detect().
 * Labels, descriptions and messages are English, and serve as gettext message ids.
 *
 * SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef EDGE_RELAX_H
#define EDGE_RELAX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */

typedef enum {
    ER_OK,
    ER_INVALID,
    ER_TOO_LARGE,
    ER_NO_MEMORY,
    ER_CANCELLED,
    ER_HINTS_SIZE,
    ER_HINTS_METHOD,
    ER_TOO_INTRICATE
} ErStatus;

const char *er_status_message(ErStatus status);

/* Pictures */

#define ER_MAX_PIXELS 1000000000
#define ER_MAX_SIDE 10000000

typedef enum { ER_U8, ER_U16, ER_FLOAT } ErDepth;

/* Interleaved perceptual (sRGB-encoded) samples. Alpha is not premultiplied. In floats white is 1, and highlights may
 * go beyond it. */
typedef struct {
    const void *pixels;
    int width, height;
    int channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGB and alpha */
    ErDepth depth;
    size_t stride; /* bytes from one row to the next */
} ErImage;

/* Memory for a large picture, in huge pages where the system has them. It goes back through free().
 * NULL means that there is not enough. */
void *er_allocate_pixels(size_t rows, size_t stride);

typedef struct {
    int x, y, width, height;
} ErRect;

/* Parameters */

typedef enum { ER_INTEGER, ER_REAL, ER_SWITCH, ER_CHOICE, ER_COLOUR } ErParameterType;

/* A changed parameter reruns its own stage and those after it. */
typedef enum { ER_STAGE_PICTURE, ER_STAGE_EVIDENCE, ER_STAGE_RELAXATION, ER_STAGE_RESULT } ErStage;

typedef struct {
    const char *name, *label, *description;
} ErChoice;

#define ER_AUTOMATIC (-1)

/* Every value is a double: a switch is 0 or 1, a choice its index, and a colour 0xRRGGBB. */
typedef struct {
    const char *name, *label, *description;
    ErParameterType type;
    double minimum, maximum; /* of integers and reals */
    double initial;
    bool automatic;                       /* ER_AUTOMATIC is a value too, beside the range */
    const ErChoice *(*choice)(int index); /* NULL past the last choice */
    const char *methods, *results;        /* the names that it applies to, between spaces; NULL for all */
    ErStage stage;
} ErParameter;

typedef struct {
    double values[96]; /* in the order of er_parameter() */
} ErSettings;

/* The values of `result`. */
typedef enum { ER_PROBABILITY, ER_LINES, ER_REGIONS, ER_PATHS, ER_SELECTION, ER_CUT_OUT } ErResult;

/* The table of parameters; NULL past its end. */
const ErParameter *er_parameter(int index);
/* These two give -1 for an unknown name. */
int er_find_parameter(const char *name);
int er_find_choice(const ErParameter *parameter, const char *name);
bool er_parameter_accepts(const ErParameter *parameter, double value);
/* Whether the parameter has an effect on the method and result that the settings name. */
bool er_parameter_applies(const ErParameter *parameter, const ErSettings *settings);

ErSettings er_default_settings(void);
/* These two give ER_INVALID, and change nothing, for an unknown name or a value out of range. */
ErStatus er_set(ErSettings *settings, const char *name, double value);
ErStatus er_choose(ErSettings *settings, const char *name, const char *choice);
/* NaN for an unknown name. */
double er_get(const ErSettings *settings, const char *name);

/* Methods */

typedef struct {
    ErChoice choice;
    bool from_papers;
    bool on_cracks; /* its edges lie between pixels, and er_read_cracks() gives them */
    int iterations; /* its own number; 0 if it does not relax */
} ErMethodInfo;

/* The table of methods, in the order of the choices of `method`; NULL past its end. */
const ErMethodInfo *er_method_info(int index);

/* Detection */

/* Returns false to cancel. It is called often, and only on the thread that called the library. */
typedef bool (*ErProgress)(void *user, double fraction);

/* The vector instructions that the library may use, if the processor has them. */
typedef enum { ER_ANY_CPU, ER_BASELINE, ER_AVX2, ER_AVX512, ER_ARM_DOT_PRODUCT } ErCpu;

/* How to run; none of it changes a result. Zeros, or a NULL pointer, give the defaults. */
typedef struct {
    int threads; /* 0 for one to each core */
    ErCpu cpu;
    bool measure; /* collect er_measures(), which takes time */
    ErProgress progress;
    void *user;
} ErControl;

/* The threads that this one has used spin for milliseconds after a call. This frees their cores for other work. */
void er_rest_threads(void);

/* Holds the stages of the work on one picture. */
typedef struct ErDetector ErDetector;

/* The pixels are borrowed, until the detector is freed. If any change, er_note_changed_pixels() must be told. */
ErStatus er_detector_new(const ErImage *image, ErDetector **detector);
void er_detector_free(ErDetector *detector);

/* Says that pixels in an area have changed in place. Nothing can be read until the next er_detect(), which gives the
 * same bits as a new detector, but may keep evidence from elsewhere. Free the detector's drawings first. */
ErStatus er_note_changed_pixels(ErDetector *detector, ErRect area);

/* The most memory that detection and the settings' result take on the default number of threads, beside the
 * caller's own buffers. Curves that would not fit in it, as along noise at every pixel, give ER_TOO_INTRICATE. */
uint64_t er_memory_needed(int width, int height, const ErSettings *settings);

/* Runs the stages that the settings change. After a failure nothing can be read until a later call succeeds. */
ErStatus er_detect(ErDetector *detector, const ErSettings *settings, const ErControl *control);

/* Writes one sample for each pixel of the area, on the calling thread. A crack shows in its left or upper pixel. */
ErStatus er_read_probability(const ErDetector *detector, ErRect area, ErDepth depth, void *out, size_t stride);
/* The same bytes, reduced as by er_read_view(). */
ErStatus er_read_probability_view(const ErDetector *detector, double zoom, ErRect area, uint8_t *out, size_t stride);
/* Writes area.width * area.height probabilities, of 65535, for the cracks to the right of and below each pixel. */
ErStatus er_read_cracks(const ErDetector *detector, ErRect area, uint16_t *right, uint16_t *below);

/* Sums over all edges: -p log p, (p - previous)^2 and (p - initial)^2. */
typedef struct {
    double entropy, inconsistency, drift;
} ErMeasures;

/* Returns how many rows there are: the evidence and then each iteration, or none without ErControl.measure. */
int er_measures(const ErDetector *detector, const ErMeasures **rows);

/* The value that the last er_detect() used for a parameter: the one set, or what it chose for an automatic one.
 * NaN where it used no single value, as for `noise` in `contours`; also for an unknown name, or before detection,
 * and for `colours` and `ink-colours`, which a result chooses. */
double er_chosen(const ErDetector *detector, const char *name);

/* Sets the six conditionals of `crack` to the frequencies in a drawing of dark lines on light paper. */
ErStatus er_count_conditionals(const ErImage *drawing, ErSettings *settings);

/* Hints: corrections that the user paints over the picture. */

typedef enum {
    ER_NO_HINT,      /* transparent */
    ER_HINT_KEEP,    /* green */
    ER_HINT_DROP,    /* red */
    ER_HINT_LINE,    /* black */
    ER_HINT_NO_LINE, /* white */
    ER_HINT_MORE,    /* yellow */
    ER_HINT_LESS     /* blue */
} ErHint;

typedef struct {
    ErChoice choice;
    uint32_t colour; /* 0xRRGGBB */
} ErHintInfo;

/* NULL for ER_NO_HINT, and past the last. */
const ErHintInfo *er_hint_info(ErHint hint);
/* Whether the settings' method follows hints. If not, and any is painted, er_detect() gives ER_HINTS_METHOD. */
bool er_takes_hints(const ErSettings *settings);

/* These two copy what they need. If that changes any hint, nothing can be read until the next er_detect(), which
 * redoes only what the change reaches. After ER_NO_MEMORY, some of the hints are the old ones. */

/* Replaces all the hints with a picture of the source's size, or else gives ER_HINTS_SIZE. NULL erases them. Each
 * colour counts as the nearest hint. Transparency says nothing, and nor does the ground of a picture that has none. */
ErStatus er_set_hints(ErDetector *detector, const ErImage *hints);
/* Replaces only those under `part`, whose top left pixel is at (x, y), in a time that goes with its size. */
ErStatus er_change_hints(ErDetector *detector, const ErImage *part, int x, int y);
/* Writes the ErHint that each pixel of the area counts as. It needs no detection. */
ErStatus er_read_hints(const ErDetector *detector, ErRect area, uint8_t *out, size_t stride);

/* Results. Each is made from the edges of 0.5 or more, with the settings of the last er_detect(). */

/* In pixels from the picture's top left corner: the first pixel's centre is (0.5, 0.5). */
typedef struct {
    float x, y;
} ErPoint;

/* A point on a cubic Bezier stroke, between its two handles. */
typedef struct {
    ErPoint before, at, after;
} ErAnchor;

typedef struct {
    size_t first, count; /* its anchors; a closed stroke does not repeat the first */
    bool closed;
} ErStroke;

typedef struct {
    ErStroke *strokes;
    ErAnchor *anchors;
    size_t stroke_count, anchor_count;
} ErPaths;

/* One stroke along each boundary, what lies inside a ring first, in an order that keeps a plotter's travel short. */
ErStatus er_trace_paths(const ErDetector *detector, const ErControl *control, ErPaths *paths);
void er_paths_free(ErPaths *paths);
/* Keeps the parts of the paths where a mask, of one channel of bytes, is 128 or more. A failure changes nothing. */
ErStatus er_clip_paths(ErPaths *paths, const ErImage *mask);

/* Takes each piece of a text in turn; returns false to stop with ER_CANCELLED. */
typedef bool (*ErWrite)(void *user, const char *text, size_t length);
/* The paths as an SVG document, in the settings' line colour and width, whatever the locale. */
ErStatus er_write_svg(const ErDetector *detector, const ErPaths *paths, ErWrite write, void *user);

/* Pixels to a millimetre; zeros where the picture has no size on paper. */
typedef struct {
    double across, down;
} ErResolution;

/* The same document, with its size in millimetres. Its coordinates are still pixels. */
ErStatus er_write_sized_svg(const ErDetector *detector, const ErPaths *paths, ErResolution resolution, ErWrite write,
                            void *user);

/* How a shape's strokes are drawn: each with the pen, filled together, or as the thin lines that hide the joins between
 * filled shapes. */
typedef enum { ER_STROKED, ER_FILLED, ER_SEAM } ErRole;

typedef struct {
    size_t first, count; /* its strokes */
    ErRole role;
    uint32_t colour; /* 0xRRGGBB */
    uint8_t opacity;
} ErShape;

/* Shapes in the order of painting. Those of one role and colour follow each other. */
typedef struct {
    ErPaths paths;
    ErShape *shapes;
    size_t shape_count;
    ErRect page; /* the picture, and whatever has grown beyond it */
    double line_width;
} ErVectors;

/* Whether the result is paths that are sorted into pens by their own ink. */
bool er_uses_pens(const ErSettings *settings);
/* The settings' result, which must be paths, regions or a selection. The points are as for er_drawing_new(). */
ErStatus er_trace_vectors(const ErDetector *detector, const ErPoint *points, size_t point_count,
                          const ErControl *control, ErVectors *vectors);
void er_vectors_free(ErVectors *vectors);
/* An SVG document, with a group for each colour and one element for each filled shape. */
ErStatus er_write_vectors(const ErVectors *vectors, ErResolution resolution, ErWrite write, void *user);

/* The samples in a pixel of a result: RGBA for lines and cut-outs, RGB for regions, else one. */
int er_result_channels(ErResult result);
/* Whether the result is flats: distinct colours for the regions of `centre-lines`, and none for the paper outside. */
bool er_makes_flats(const ErSettings *settings);
/* The samples of the settings' result: as above, but RGBA for flats, and for the regions of a picture with alpha. */
int er_result_channels_for(const ErSettings *settings, int picture_channels);

/* Any result but ER_PATHS, ready to be read a part at a time. It takes far less memory than its pixels would. */
typedef struct ErDrawing ErDrawing;

/* A selection or a cut-out takes the regions that hold the points, and what green and red hints choose; the other
 * results ignore the points. With nothing chosen, a selection takes the lines, and a cut-out the main subject.
 * A drawing of probabilities is a view of the detector, and one of anything chosen reads the picture's pixels. */
ErStatus er_drawing_new(const ErDetector *detector, const ErPoint *points, size_t point_count, const ErControl *control,
                        ErDrawing **drawing);
/* For a preview: the paths of a picture of this size as one channel, in thin lines at every zoom. */
ErStatus er_drawing_of_paths(const ErPaths *paths, int width, int height, const ErControl *control,
                             ErDrawing **drawing);
/* The soft rim of what is chosen, and a selection's offset, are worked out as they are read, which may give
 * ER_NO_MEMORY. This does all of the rim at once, on all threads. */
ErStatus er_drawing_finish(const ErDrawing *drawing, const ErControl *control);
void er_drawing_free(ErDrawing *drawing);

/* How many colours `colours` has brought a drawing of regions down to; else 0. */
int er_palette_size(const ErDrawing *drawing);
/* The number of the region that holds a point, in a drawing of regions or of a selection by points; else -1. */
int64_t er_region_under(const ErDrawing *drawing, ErPoint point);

/* Writes an area's pixels, on the calling thread. `channels` is er_result_channels_for() the picture, or 3 for
 * a result on white paper, or 1 for the luma of lines or regions, or a cut-out's mask. Only probabilities and cut-outs
 * have other depths than ER_U8. */
ErStatus er_read_drawing(const ErDrawing *drawing, ErRect area, int channels, ErDepth depth, void *out, size_t stride);
/* What lies under a cut-out's mask: the whole picture as RGBA, with the ground's colour taken out of the rim. */
ErStatus er_read_uncut(const ErDrawing *drawing, ErRect area, ErDepth depth, void *out, size_t stride);

/* The same bytes reduced by a zoom of 1 or less, in a time that mostly goes with the area. That lies in the reduced
 * picture, whose sides are rounded up. */
ErStatus er_read_view(const ErDrawing *drawing, double zoom, ErRect area, int channels, uint8_t *out, size_t stride);

/* Makes a drawing, and writes all of it as bytes in er_result_channels(). */
ErStatus er_draw(const ErDetector *detector, const ErPoint *points, size_t point_count, const ErControl *control,
                 uint8_t *out, size_t stride);

#ifdef __cplusplus
}
#endif

#endif
