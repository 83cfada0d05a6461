/* A method's lines as a plane of bytes, with a journal of the changes that hints make to it. */
#ifndef ER_CORRECTION_PLANE_H
#define ER_CORRECTION_PLANE_H

#include "base/bitmap.h"
#include "base/hints.h"
#include "base/point.h"

typedef struct {
    uint32_t at; /* in the plane */
    uint8_t was;
} ErEdit;

typedef struct {
    ErEdit *edits;
    size_t count, capacity;
} ErJournal;

typedef struct {
    uint8_t *strengths; /* of the pixels; or for each row, of the cracks to their right and then of those below them */
    int width, height;
    bool on_cracks;
    uint8_t faintest, shown; /* the least strength of any line, and of one that shows by default */
    float coarseness;        /* how many pixels the method takes for one */
    const ErHints *hints;
    ErJournal *journals; /* one for each tile of the hints */
} ErLinePlane;

/* Lines run from site to site: on cracks those are the pixels' corners, and else the pixels. */
typedef struct {
    int x, y;
} ErSite;

static inline bool er_same_site(ErSite a, ErSite b)
{
    return a.x == b.x && a.y == b.y;
}

static inline ErSite er_site_towards(ErSite site, int direction)
{
    return (ErSite){site.x + er_step_x(direction), site.y + er_step_y(direction)};
}

/* From one direction that a link may take to the next: cracks have no diagonals. */
static inline int er_link_turn(const ErLinePlane *plane)
{
    return plane->on_cracks ? 2 : 1;
}

static inline ErPoint er_site_point(const ErLinePlane *plane, ErSite site)
{
    float offset = plane->on_cracks ? 0 : 0.5f;
    return (ErPoint){(float)site.x + offset, (float)site.y + offset};
}

static inline bool er_has_site(const ErLinePlane *plane, ErSite site)
{
    return site.x >= 0 && site.y >= 0 && site.x < plane->width + plane->on_cracks &&
           site.y < plane->height + plane->on_cracks;
}

static inline bool er_site_on_border(const ErLinePlane *plane, ErSite site)
{
    return !er_has_site(plane, (ErSite){site.x - 1, site.y - 1}) ||
           !er_has_site(plane, (ErSite){site.x + 1, site.y + 1});
}

/* The pixel to the left of, or above, the crack between two corners. */
static inline ErSite er_pixel_before(ErSite a, ErSite b)
{
    return a.x == b.x ? (ErSite){a.x - 1, ER_MIN(a.y, b.y)} : (ErSite){ER_MIN(a.x, b.x), a.y - 1};
}

/* Of a pixel, or of the crack to its right or below it. */
static inline uint8_t *er_strength_of(const ErLinePlane *plane, ErSite pixel, bool below)
{
    size_t row = plane->on_cracks ? 2 * (size_t)pixel.y + below : (size_t)pixel.y;
    return plane->strengths + row * plane->width + pixel.x;
}

/* The nearest site that is not on the border, if the picture has one. */
ErSite er_site_near(const ErLinePlane *plane, ErPoint point);
bool er_is_erased_at(const ErLinePlane *plane, ErSite site);

/* Of the link between neighbouring sites; -1 if there can be none. */
int er_strength_between(const ErLinePlane *plane, ErSite a, ErSite b);
/* Of the strongest line through a site. */
int er_strength_at(const ErLinePlane *plane, ErSite site);

/* Notes a strength, which may then be changed freely. */
ErStatus er_note_edit(const ErLinePlane *plane, ErSite pixel, bool below);
ErStatus er_set_strength(const ErLinePlane *plane, ErSite pixel, bool below, uint8_t strength);
/* Gives a link the greatest strength. */
ErStatus er_draw_link(const ErLinePlane *plane, ErSite a, ErSite b);
/* Takes back all that is noted for a tile. */
void er_undo_edits(const ErLinePlane *plane, int tile);

typedef struct {
    const int *indices; /* among the hints' tiles */
    int count;
} ErTileList;

typedef ErStatus (*ErVisitLine)(const ErLinePlane *plane, ErSite pixel, bool below, void *data);

/* Visits each strength above 0 in some tiles. */
ErStatus er_visit_lines(const ErLinePlane *plane, ErTileList tiles, ErJob *job, ErVisitLine visit, void *data);

#endif
