/* The cracks that may carry a line: the evidence's watershed, which is closed, and its crests, which may end anywhere.
 */
#ifndef ER_CONTOURS_CANDIDATES_H
#define ER_CONTOURS_CANDIDATES_H

#include "base/bitmap.h"
#include "cracks.h"

/* Directions go east, south, west, north. */
enum { ER_HEADINGS = 4, ER_LINKS = 15, ER_CREST = 16 };

/* A link and its crest, heading east. */
enum { ER_LINK = 1 + ER_CREST };

/* A byte for each corner of an area. Bit d says that a candidate leaves it in direction d, and bit 4 + d that this
 * one is a crest. */
typedef struct {
    ErRect area;
    uint8_t *corners;
    int64_t cracks, links;  /* a crack is a link at both its corners */
    int64_t vertices, ends; /* the corners where lines end or meet, and their links */
} ErCandidates;

static inline uint8_t *er_links_at(const ErCandidates *candidates, ErCorner corner)
{
    const ErRect *area = &candidates->area;
    return candidates->corners + (size_t)(corner.y - area->y) * (area->width + 1) + corner.x - area->x;
}

static inline ErCorner er_corner_towards(ErCorner corner, int heading)
{
    return (ErCorner){corner.x + (heading == 0) - (heading == 2), corner.y + (heading == 1) - (heading == 3)};
}

static inline bool er_on_border(ErRect area, ErCorner corner)
{
    return corner.x == area.x || corner.y == area.y || corner.x == area.x + area.width ||
           corner.y == area.y + area.height;
}

static inline int er_first_heading(unsigned links)
{
    return er_lowest_bit(links);
}

static inline int er_link_count(unsigned links)
{
    /* The counts of 0 to 15, a digit each. */
    return (int)(0x4332322132212110U >> 4 * (links & ER_LINKS) & 15);
}

/* The first of a row's corners from `x` on that has a link, or `count` if none has. Most have none. */
static inline int er_next_linked(const uint8_t *row, int x, int count)
{
    for (; x + 8 <= count; x += 8) {
        const uint8_t *at = row + x;
        uint64_t low = at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
        uint64_t high = at[4] | at[5] << 8 | at[6] << 16 | (uint32_t)at[7] << 24;
        uint64_t links = (low | high << 32) & UINT64_MAX / 255 * ER_LINKS;
        if (links)
            return x + er_lowest_bit(links) / 8;
    }
    while (x < count && !(row[x] & ER_LINKS))
        x++;
    return x;
}

typedef struct {
    int floor;   /* lower log-odds are no candidate */
    int certain; /* these or higher are a crest, whatever lies beside them */
} ErCandidateRule;

/* Free the corners even if this fails. */
ErStatus er_find_candidates(const ErCracks *odds, ErRect area, ErCandidateRule rule, ErJob *job, double share,
                            ErCandidates *candidates);

/* No pixel drains through the border of the area, as nothing is that high. */
enum { ER_BORDER_ODDS = 256, ER_CANDIDATE_STRETCH = 256, ER_CANDIDATE_STRIDE = ER_CANDIDATE_STRETCH + 16 };

/* The last four kernels take this many corners at most, which may run on from row to row. */
enum { ER_CANDIDATE_SPAN = 4096 };

/* One link, and no crest. */
static inline bool er_is_bare_end(uint8_t links)
{
    return (links == 1) | (links == 2) | (links == 4) | (links == 8);
}

typedef struct {
    /* The links east and south of the top left corners of a row of pixels, from planes of their cracks' log-odds. */
    void (*find_links)(const int16_t *right, const int16_t *below, int count, ErCandidateRule rule, uint8_t *links);
    /* Where the corner `step` before has a link with this heading, adds the link back to it. */
    void (*mirror_links)(uint8_t *corners, int count, int step, int heading);
    /* Removes the link of each bare end that has this heading, and so leads to the corner `step` on. */
    void (*nip_ends)(uint8_t *corners, int count, int step, int heading);
    void (*mark_bare_ends)(const uint8_t *corners, int count, uint8_t *bare);
    /* Adds to the links, vertices and ends. */
    void (*count_links)(const uint8_t *corners, int count, ErCandidates *candidates);
} ErCandidateKernels;

ER_DECLARE_KERNELS(ErCandidateKernels, er_candidate_kernels);

#endif
