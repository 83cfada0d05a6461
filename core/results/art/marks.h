/* Which of a picture's dark islands are marks to be inked in. */
#ifndef ER_ART_MARKS_H
#define ER_ART_MARKS_H

#include "islands.h"

/* Each kind of island is sought in a plane of its own. */
typedef enum {
    ER_SPOT,    /* small and dark, as a pupil or a letter is. Its plane is the tone, softened */
    ER_FEATURE, /* small, and darker than its two sides, as a brow is. Its plane is the tone as a share of theirs */
    ER_MARK_KINDS
} ErMarkKind;

typedef struct {
    const ErStudy *study;
    ErBytes planes[ER_MARK_KINDS];
    ErBytes lines; /* how surely the network sees a line, of 255 */
    const struct ErCracks *outlines;
    int sharp; /* the blur where the picture's lines are sharp */
} ErMarkSearch;

typedef struct {
    const ErIslands *islands;
    uint32_t island;
    ErMarkKind kind;
    int threshold; /* at which to draw its rim */
    float score;   /* 0 if it is no mark; of spots inside each other, the highest is the truest */
} ErMark;

/* Fills a mark for each of the islands, which were found below `threshold` in their kind's plane. */
ErStatus er_judge_islands(const ErMarkSearch *search, ErMarkKind kind, int threshold, const ErIslands *islands,
                          ErMark *marks);

#endif
