/* Which of a picture's small dark islands are marks to be inked in. */
#ifndef ER_ART_MARKS_H
#define ER_ART_MARKS_H

#include "focus.h"
#include "islands.h"

typedef struct {
    const ErStudy *study;
    const ErFocus *focus;
    ErBytes tone; /* the study's luma, softened */
    float size;   /* its longer side */
    /* The network's odds of any line, of a thing's outline, and that lettering or line art is near. */
    const struct ErCracks *lines, *outlines, *print;
    bool people;                            /* whether faces were found */
    ErPoint subject_middle, subject_spread; /* its mean place, and the standard deviations from that */
} ErMarkSearch;

/* An island, and what it is like. */
typedef struct {
    const ErIsland *island;
    const ErBytes *plane; /* in which it lies below the threshold */
    int threshold;

    float tone, beyond; /* inside it, and a little way outside */
    float darkest, rim_tone;
    float mottle;  /* the standard deviation of the tone outside */
    float rim;     /* its length */
    float step;    /* in tone, across its rim */
    float open;    /* the share of the rim that leads on into more dark */
    float company; /* how many islands are near. A fleck of fur or bark is one of many, and an eye is not */
    int deepest;   /* below the threshold */
    /* The ellipse with its moments: where it takes the two axes of a unit circle, and the radius of an equal circle. */
    ErPoint middle, axes[2];
    float radius;
    float elongation; /* 1 for a circle, and 1.25 if one axis is twice the other */

    float surety;     /* unless it is exact: by how much its log-odds of being an eye pass those that it needs */
    float score;      /* of marks inside each other, the highest is the truest */
    float unevenness; /* of its ground, as a share of its contrast */
    bool plain;       /* whether it has a clean shape on an even ground */
    bool exact;       /* whether its shape is kept, as a letter's must be */
} ErMark;

/* From 0 to 1. */
static inline float er_darkness_of(const ErMark *mark)
{
    return (mark->beyond - mark->tone) / (mark->beyond + 25);
}

/* The share of the way from its tone to the ground's that one pixel takes. */
static inline float er_steepness_of(const ErMark *mark)
{
    return mark->step / (ER_MAX(mark->beyond - mark->tone, 0) + 1);
}

/* The share of its ellipse that it covers. */
static inline float er_fill_of(const ErMark *mark)
{
    return mark->island->area / (3.14f * mark->radius * mark->radius);
}

static inline ErPoint er_on_ellipse(const ErMark *mark, ErPoint point)
{
    return er_along(er_along(mark->middle, mark->axes[0], point.x), mark->axes[1], point.y);
}

/* Fills in its tones and its ellipse. Start from zeros but for the first three members. */
void er_measure_mark(const ErBytes *tone, ErMark *mark);

/* Lists the islands that may be marks; one without a score is none. Start from an empty list, and free it even if this
 * fails. */
ErStatus er_judge_islands(const ErMarkSearch *search, const ErBytes *plane, int threshold, const ErIslands *islands,
                          ErMark **marks, uint32_t *count);

/* For qsort(). The best come first, and no two are equal. */
int er_compare_marks(const void *left, const void *right);

/* Fills in where the subject lies. */
void er_place_subject(ErMarkSearch *search);
/* By its shape and place: the log-odds that it is an animal's eye, nose or nostril. */
float er_odds_of_eye(const ErMarkSearch *search, const ErMark *mark);
/* Keeps only the surest marks, best first, and weighs a network's odds into their sureties. `spare` is a plane. */
ErStatus er_recognise_eyes(const ErMarkSearch *search, uint8_t *spare, ErJob *job, ErMark *marks, size_t *count);
/* The place of the lightest pixel well inside it. */
ErPoint er_glint_of(const ErBytes *luma, const ErMark *mark);

/* Raises the depths to a smooth shape like the mark's, with its glint. `spare` is three planes. */
void er_write_blob(const ErMarkSearch *search, const ErMark *mark, uint8_t *spare, const ErBytes *depths);

#endif
