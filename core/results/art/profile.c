#include "profile.h"

#include "base/arithmetic.h"

enum { MOST_SECTIONS = 96 };

/* The pixels of a band's width that lie in its two sloping sides. */
static const float SLOPES = 2.5f;

/* The shortest way across an island through one of its pixels. */
typedef struct {
    float width;
    ErShade middle, sides[2], beyond[2];
    bool marked;
} Section;

static bool is_inside(const ErBytes *plane, int threshold, int x, int y)
{
    return x >= 0 && y >= 0 && x < plane->width && y < plane->height &&
           plane->levels[(size_t)y * plane->width + x] < threshold;
}

static Section section_at(const ErProfiling *profiling, int x, int y)
{
    const ErBytes *plane = profiling->plane;
    Section section = {.width = INFINITY};
    int across = 0, ends[2] = {0};
    for (int direction = 0; direction < ER_DIRECTIONS / 2; direction++) {
        int steps[2] = {1, 1}, most = (int)ER_MIN(section.width + 1, (float)ER_MAX(plane->width, plane->height) / 16);
        for (int side = 0; side < 2; side++)
            while (steps[side] < most &&
                   is_inside(plane, profiling->threshold, x + steps[side] * er_step_x(direction + 4 * side),
                             y + steps[side] * er_step_y(direction + 4 * side)))
                steps[side]++;
        float width = (float)(steps[0] + steps[1] - 1) * (direction % 2 ? 1.414f : 1);
        if (width < section.width)
            section.width = width, across = direction, ends[0] = steps[0], ends[1] = steps[1];
    }
    section.width += profiling->sloped ? SLOPES : 0;
    section.marked = er_byte_at(&profiling->solids->depths, x, y) > ER_RIM;
    int middle = (ends[0] - ends[1]) / 2;
    section.middle = er_shade_at(profiling->study, x + middle * er_step_x(across), y + middle * er_step_y(across));
    for (int side = 0; side < 2; side++) {
        int right = er_step_x(across + 4 * side), down = er_step_y(across + 4 * side), end = ends[side];
        int near = end + (profiling->sloped ? 3 : 1), far = near + (int)(1.3f * section.width);
        section.sides[side] = er_shade_at(profiling->study, x + near * right, y + near * down);
        section.beyond[side] = er_shade_at(profiling->study, x + far * right, y + far * down);
    }
    return section;
}

/* Spreads them evenly over the island's area, and gives their number. */
static int take_sections(const ErProfiling *profiling, const ErIsland *island, Section *sections)
{
    int gap = ER_MAX((int)island->area / MOST_SECTIONS + 1, 5), next = gap / 2, count = 0;
    for (const ErIslandRun *run = island->runs; run; run = run->next) {
        for (; next < run->end - run->left; next += gap)
            sections[count++] = section_at(profiling, run->left + next, run->y);
        next -= run->end - run->left;
    }
    return count;
}

static ErProfile profile_of(const Section *sections, int count)
{
    float widths[MOST_SECTIONS], share = 1 / (float)count;
    ErShade sum = {0};
    for (int i = 0; i < count; i++) {
        widths[i] = sections[i].width;
        ErShade own = sections[i].middle;
        sum = (ErShade){sum.y + own.y, sum.blue + own.blue, sum.red + own.red};
    }
    qsort(widths, count, sizeof *widths, er_compare_floats);
    ErProfile profile = {.width = widths[count / 2],
                         .widest = widths[count - 1],
                         .colour = {sum.y / count, sum.blue / count, sum.red / count}};
    for (const Section *section = sections; section < sections + count; section++) {
        const ErShade *sides = section->sides, own = section->middle;
        profile.marked += er_if(section->marked, share);
        profile.even += er_if(fabsf(section->width - profile.width) < 0.9f + 0.16f * profile.width, share);
        profile.plain += er_if(er_shade_difference(own, profile.colour) < 2 * ER_SAME_SHADE, share);
        profile.open += er_if(
            ER_MIN(er_shade_difference(own, sides[0]), er_shade_difference(own, sides[1])) < ER_SAME_SHADE, share);
        profile.valley += er_if(own.y + 6 < ER_MIN(sides[0].y, sides[1].y), share);
        profile.ridge += er_if(own.y > ER_MAX(sides[0].y, sides[1].y), share);
        profile.striped += er_if(ER_MAX(er_shade_difference(sides[0], section->beyond[0]),
                                        er_shade_difference(sides[1], section->beyond[1])) > 3 * ER_SAME_SHADE,
                                 share);
    }
    return profile;
}

ErProfile er_profile_of(const ErProfiling *profiling, const ErIsland *island)
{
    Section sections[MOST_SECTIONS];
    int count = take_sections(profiling, island, sections);
    if (count == 0)
        return (ErProfile){0};
    ErProfile profile = profile_of(sections, count);
    profile.length = island->area / (profile.width - (profiling->sloped ? SLOPES : 0)) / profile.width;
    return profile;
}
