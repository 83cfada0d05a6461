/* Points on the arcs that run along a mask's outline, and the short ways from one to another. */
#ifndef ER_POSTS_H
#define ER_POSTS_H

#include "methods/choosing/drop.h"

typedef struct {
    ErPoint at;
    uint32_t arc;
    float along; /* in pixels from the arc's start */
} ErPost;

typedef struct {
    ErCut *cut;
    float reach;
    ErPost *items; /* from the top down */
    size_t count, room;
    ErEndLists ends;
} ErPosts;

/* Clear the posts even if this fails. */
ErStatus er_set_posts(const ErMask *mask, const ErCurves *curves, ErJob *job, ErCut *cut, ErPosts *posts);
void er_clear_posts(ErPosts *posts);

/* NULL if none is within reach. One on a shown arc counts as nearer. */
const ErPost *er_nearest_post(const ErPosts *posts, ErPoint point);
/* Shows the arcs of the best way between two posts, and gives whether there is one within a length. */
bool er_join_posts(const ErPosts *posts, const ErPost *from, const ErPost *to, float longest);

#endif
