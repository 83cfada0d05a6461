/* The overview cut into a few thousand patches (superpixels), none of which crosses a likely outline. Dabs of paint
 * choose among these, which takes milliseconds whatever the picture's size. */
#ifndef ER_PATCHES_H
#define ER_PATCHES_H

#include "methods/contours/cracks.h"
#include "network/network.h"

/* Lengths are in sides of a square of the picture's area, and areas are shares of it. */
typedef struct {
    float area;
    float border; /* how much of the picture's it touches */
    ErPoint centre;
    float colour[3]; /* as er_picture_colour() gives it */
    int first_link;
} ErPatch;

enum { ER_NO_LINK = -1 };

/* Only a line that the user has painted has odds above these. */
enum { ER_HIGHEST_UNPAINTED = 208 };

/* Links 2i and 2i + 1 are the two ways between one pair of neighbours. */
typedef struct {
    int to, next;   /* a patch, and the next link from the same one as this */
    float length;   /* of the border between the two */
    float odds;     /* the log-odds that an outline runs along it */
    float distance; /* between their centres */
    bool painted;   /* a painted line runs along it */
} ErPatchLink;

typedef struct {
    int width, height;
    uint32_t *of_pixel;
    ErPatch *items;
    ErPatchLink *links;
    int count, link_count;
} ErPatches;

/* NOLINTBEGIN(bugprone-macro-parentheses): `link` is declared here */
#define ER_FOR_EACH_LINK(link, patches, patch) \
    for (int link = (patches)->items[patch].first_link; (link) != ER_NO_LINK; (link) = (patches)->links[link].next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Clear the patches even if this fails. */
ErStatus er_find_patches(const ErCracks *odds, const ErColours *colours, ErJob *job, ErPatches *patches);
void er_clear_patches(ErPatches *patches);

#endif
