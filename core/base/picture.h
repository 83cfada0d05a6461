/* The picture stage: the caller's pixels as clean floats, the same whatever their depth. */
#ifndef ER_PICTURE_H
#define ER_PICTURE_H

#include "job.h"
#include "kernels.h"

/* A picture with floats above 1 is read through a tone curve, which finds them room below white.
 * The curve is straight from 0 to 1, and in each of a run of bands. Each octave above 1 is eight bands, which are a
 * float's leading bits. The last band ends at 65536; what is brighter is no light but a fault. */
enum {
    ER_BAND_SHIFT = 20,
    ER_BANDS_TO_AN_OCTAVE = 8,
    ER_BANDS = 16 * ER_BANDS_TO_AN_OCTAVE,
    ER_BITS_OF_ONE = 127 << 23
};

typedef struct {
    bool needed;
    float starts[ER_BANDS + 1]; /* where each band starts, from 0 to 1 */
} ErToneCurve;

typedef struct {
    ErImage image;
    int width, height;
    ErCpu cpu;
    float offset, gain; /* (sample - offset) * gain stretches a faint, deep picture */
    float quantum;      /* the step between its levels, after that */
    ErToneCurve tones;  /* comes before the stretch */
    float ground;       /* the luma that transparency reads as */
} ErPicture;

ErStatus er_picture_open(const ErImage *image, ErJob *job, ErPicture *picture);
/* Whether the same samples would give the same colours in both. */
bool er_pictures_read_alike(const ErPicture *a, const ErPicture *b);

/* These two read `count` pixels of a row. Outside the picture, its border repeats.
 * Transparency reads as a colour that no paint has, so that a silhouette is always an edge. */

/* Rec. 601 luma, from 0 to 1; transparency is the ground, which starts as -0.5. */
void er_picture_luma(const ErPicture *picture, int x, int y, int count, float *luma);
/* Luma, and the blue and red differences from it. */
void er_picture_colour(const ErPicture *picture, int x, int y, int count, float *luma, float *blue, float *red);

/* Reads pixels inside the picture as they look on white paper: rows of red, green and blue, of 65535. The fourth
 * row, unless it is NULL, gets their opacity. */
void er_picture_on_paper(const ErPicture *picture, int x, int y, int count, uint16_t *const rows[4]);

/* Few enough that their sums are exact. */
enum { ER_MOST_SUMMED_ROWS = 16 };

/* Adds up the rows of an area inside the picture, in samples of 65535 and the image's own channels. Colours are
 * premultiplied, and transparency takes the place of alpha. In `ramps`, the last row counts once, the one before it
 * twice, and so on. */
void er_picture_sum_rows(const ErPicture *picture, ErRect area, float *sums, float *ramps);
/* What er_picture_colour() would make of the mean of `weight` such pixels. */
static inline void er_colour_of_sum(const float *sum, int channels, float weight, float colour[3])
{
    float unit = 1 / (65535 * weight), green = sum[channels > 2], red = sum[0] - green;
    float blue = channels > 2 ? sum[2] - green : 0, above_green = (306 * red + 117 * blue) / 1024;
    colour[0] = (green + above_green - (channels % 2 ? 0 : 0.5f * sum[channels - 1])) * unit;
    colour[1] = (blue - above_green) * unit;
    colour[2] = (red - above_green) * unit;
}

enum { ER_MOST_CORNERS = 256 };

/* Corners that are not on the border, and the mean colour of the four pixels around each. */
typedef struct {
    int count;
    int32_t x[ER_MOST_CORNERS], y[ER_MOST_CORNERS];
    float colours[3][ER_MOST_CORNERS];
} ErCornerColours;

/* Fills in the colours. Read together, they wait for memory together. */
void er_colours_at_corners(const ErPicture *picture, ErCornerColours *corners);

/* Fills the ends of a row from the pixels that were read into [first, end). */
void er_repeat_border(float *row, int first, int end, int count);

typedef struct {
    float low, high; /* of the visible samples from 0 to 1 */
    bool deep;       /* some of them lie between the 8-bit levels */
} ErSampleRange;

typedef struct {
    void (*widen_range)(const ErPicture *picture, int x, int y, int count, ErSampleRange *range);
    /* `blue` and `red` may both be NULL. */
    void (*colour)(const ErPicture *picture, int x, int y, int count, float *luma, float *blue, float *red);
    void (*on_paper)(const ErPicture *picture, int x, int y, int count, uint16_t *const rows[4]);
    void (*sum_rows)(const ErPicture *picture, ErRect area, float *sums, float *ramps);
    void (*at_corners)(const ErPicture *picture, ErCornerColours *corners);
} ErPictureKernels;

ER_DECLARE_KERNELS(ErPictureKernels, er_picture_kernels);

#endif
