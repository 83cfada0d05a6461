/* Each pixel drains through its lowest crack. The cracks that are left form the watershed, with trees that hang from
 * it along every ridge. Pruning those back to the crests leaves lines one crack wide, which never lose a junction. */
#include "candidates.h"

#include <string.h>

enum { STRIDE = ER_CANDIDATE_STRIDE, MARGIN = 2, TILE_WIDTH = 256, TILE_HEIGHT = 64 };
enum { PLANE = STRIDE * (TILE_HEIGHT + 2 * MARGIN), PIXELS_BETWEEN_REPORTS = 1 << 20 };

typedef struct {
    const ErCracks *odds;
    ErCandidateRule rule;
    const ErCandidates *candidates;
    ErTiling tiling;
    ErCpu cpu;
} Search;

static void read_plane(const Search *search, ErRect tile, bool below, int16_t *restrict plane)
{
    ErRect area = search->candidates->area;
    int first = ER_MAX(-MARGIN, -tile.x), end = ER_MIN(tile.width + MARGIN, area.width - !below - tile.x);
    for (int y = -MARGIN; y < tile.height + MARGIN; y++) {
        for (int x = -MARGIN; x < STRIDE - MARGIN; x++)
            plane[y * STRIDE + x] = ER_BORDER_ODDS;
        if (tile.y + y < 0 || tile.y + y >= area.height - below)
            continue;
        const uint8_t *row = er_crack_row(search->odds, area.y + tile.y + y, below) + area.x + tile.x;
        for (int x = first; x < end; x++)
            plane[y * STRIDE + x] = row[x];
    }
}

static ErStatus find_links(void *data, int index, void *scratch)
{
    const Search *search = data;
    ErRect tile = er_tile(&search->tiling, index);
    int16_t *right = (int16_t *)scratch + MARGIN * (STRIDE + 1), *below = right + PLANE;
    read_plane(search, tile, false, right);
    read_plane(search, tile, true, below);
    for (int y = 0; y < tile.height; y++)
        ER_PICK_KERNELS(search->cpu, er_candidate_kernels)
            ->find_links(right + y * STRIDE, below + y * STRIDE, tile.width, search->rule,
                         search->candidates->corners + (size_t)(tile.y + y) * search->tiling.width + tile.x);
    return ER_OK;
}

/* A link west or north is the neighbour's link east or south. */
static void mirror_links(uint8_t *restrict row, const uint8_t *restrict above, int count)
{
    uint8_t copy[TILE_WIDTH];
    for (int x = 1; x < count; x += TILE_WIDTH) {
        int length = ER_MIN(TILE_WIDTH, count - x);
        memcpy(copy, row + x - 1, length);
        for (int i = 0; i < length; i++)
            row[x + i] |= (copy[i] & ER_LINK) << 2;
    }
    for (int x = 0; x < count && above; x++)
        row[x] |= (above[x] & ER_LINK << 1) << 2;
}

/* One link, and no crest. */
static bool is_bare_end(uint8_t links)
{
    return (links == 1) | (links == 2) | (links == 4) | (links == 8);
}

static void prune_row(const ErCandidates *shared, int y)
{
    const ErCandidates candidates = *shared;
    ErRect area = candidates.area;
    uint8_t bare[TILE_WIDTH];
    for (int left = area.x; left <= area.x + area.width; left += TILE_WIDTH) {
        const uint8_t *row = er_links_at(&candidates, (ErCorner){left, y});
        int count = ER_MIN(TILE_WIDTH, area.x + area.width + 1 - left);
        for (int x = 0; x < count; x++)
            bare[x] = is_bare_end(row[x]);
        for (int x = -1; (x = er_next_linked(bare, x + 1, count)) < count;) {
            ErCorner corner = {left + x, y};
            for (uint8_t links = row[x]; is_bare_end(links) && !er_on_border(area, corner);
                 links = *er_links_at(&candidates, corner))
                corner = er_unlink(&candidates, corner, er_first_heading(links));
        }
    }
}

static void count_links(const uint8_t *corners, int count, ErCandidates *candidates, int64_t *links)
{
    uint16_t all = 0, linked = 0, passed = 0;
    for (int i = 0; i < count; i++) {
        uint8_t pairs = (uint8_t)((corners[i] & 5) + (corners[i] >> 1 & 5)),
                own = (uint8_t)((pairs & 3) + (pairs >> 2));
        all = (uint16_t)(all + own);
        linked = (uint16_t)(linked + (own > 0));
        passed = (uint16_t)(passed + (own == 2));
    }
    *links += all;
    candidates->vertices += linked - passed;
    candidates->ends += all - 2 * passed;
}

static ErStatus take_census(ErCandidates *candidates, ErJob *job)
{
    enum { STRETCH = 1 << 13 };
    int count = (candidates->area.width + 1) * (candidates->area.height + 1);
    int64_t links = 0;
    ErStatus status = ER_OK;
    for (int i = 0; status == ER_OK && i < count; i += STRETCH) {
        count_links(candidates->corners + i, ER_MIN(STRETCH, count - i), candidates, &links);
        status = i % PIXELS_BETWEEN_REPORTS ? ER_OK : er_job_advance(job, 0);
    }
    candidates->cracks = links / 2;
    return status;
}

ErStatus er_find_candidates(const ErCracks *odds, ErRect area, ErCandidateRule rule, ErJob *job, double share,
                            ErCandidates *candidates)
{
    int width = area.width + 1, height = area.height + 1, rows = PIXELS_BETWEEN_REPORTS / width + 1;
    *candidates = (ErCandidates){area, .corners = er_allocate(height, width)};
    if (!candidates->corners)
        return ER_NO_MEMORY;
    Search search = {odds, rule, candidates, er_tiling(width, height, TILE_WIDTH, TILE_HEIGHT), job->cpu};
    ErStatus status = er_parallel(job, share, search.tiling.count, sizeof(int16_t[2][PLANE]), find_links, &search);
    for (int y = 0; status == ER_OK && y < height; y++) {
        uint8_t *row = candidates->corners + (size_t)y * width;
        mirror_links(row, y ? row - width : NULL, width);
        status = y % rows ? ER_OK : er_job_advance(job, 0);
    }
    for (int y = 0; status == ER_OK && y < height; y++) {
        prune_row(candidates, area.y + y);
        status = y % rows ? ER_OK : er_job_advance(job, 0);
    }
    return status == ER_OK ? take_census(candidates, job) : status;
}
