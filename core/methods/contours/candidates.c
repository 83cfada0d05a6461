/* Each pixel drains through its lowest crack. The cracks that are left form the watershed, with trees that hang from
 * it along every ridge. Pruning those back to the crests leaves lines one crack wide, which never lose a junction. */
#include "candidates.h"

enum { STRIDE = ER_CANDIDATE_STRIDE, MARGIN = 2, TILE_WIDTH = ER_CANDIDATE_STRETCH, TILE_HEIGHT = 64 };
enum { PLANE = STRIDE * (TILE_HEIGHT + 2 * MARGIN), SPAN = ER_CANDIDATE_SPAN, CORNERS_BETWEEN_REPORTS = 1 << 20 };
enum { NIPPING_PASSES = 12 };

typedef struct {
    const ErCracks *odds;
    ErCandidateRule rule;
    ErCandidates *candidates;
    ErTiling tiling;
    const ErCandidateKernels *kernels;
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
        search->kernels->find_links(right + y * STRIDE, below + y * STRIDE, tile.width, search->rule,
                                    search->candidates->corners + (size_t)(tile.y + y) * search->tiling.width + tile.x);
    return ER_OK;
}

/* A link west or north is the neighbour's link east or south. No link leaves the end of a row. */
static void mirror_links(const Search *search, int first, int end)
{
    const int steps[] = {1, search->tiling.width};
    for (int heading = 0; heading < 2; heading++) {
        int start = ER_MAX(first, steps[heading]);
        if (start < end)
            search->kernels->mirror_links(search->candidates->corners + start, end - start, steps[heading], heading);
    }
}

/* Most twigs are short, and go sooner all together than one by one. This may leave new ends in the spans on both sides.
 */
static void nip_ends(const Search *search, int first, int end)
{
    int width = search->tiling.width;
    const int steps[ER_HEADINGS] = {1, width, -1, -width};
    for (int pass = 0; pass < NIPPING_PASSES; pass++) {
        int heading = pass % ER_HEADINGS, step = steps[heading], start = ER_MAX(first, -step);
        int stop = ER_MIN(end, width * search->tiling.height - step);
        if (start < stop)
            search->kernels->nip_ends(search->candidates->corners + start, stop - start, step, heading);
    }
}

static void prune(const Search *search, int first, int end)
{
    uint8_t *corners = search->candidates->corners, bare[SPAN];
    const int steps[ER_HEADINGS] = {1, search->tiling.width, -1, -search->tiling.width};
    search->kernels->mark_bare_ends(corners + first, end - first, bare);
    for (int i = -1; (i = er_next_linked(bare, i + 1, end - first)) < end - first;)
        for (uint8_t *corner = corners + first + i, links = *corner; er_is_bare_end(links); *corner = links) {
            int heading = er_first_heading(links);
            *corner = 0;
            corner += steps[heading];
            links = *corner & ~(ER_LINK << (heading ^ 2));
        }
}

static void count_links(const Search *search, int first, int end)
{
    search->kernels->count_links(search->candidates->corners + first, end - first, search->candidates);
}

static ErStatus for_each_span(const Search *search, void (*step)(const Search *, int, int), ErJob *job)
{
    int count = search->tiling.width * search->tiling.height;
    ErStatus status = ER_OK;
    for (int first = 0; status == ER_OK && first < count; first += SPAN) {
        step(search, first, ER_MIN(first + SPAN, count));
        status = first % CORNERS_BETWEEN_REPORTS ? ER_OK : er_job_advance(job, 0);
    }
    return status;
}

/* A line that reaches the border may go on beyond it, so it is not pruned from there. A corner on the border has only
 * the link that leads inwards, and so can be marked, and unmarked, by the crest of the opposite one. */
static void toggle_border(const Search *search)
{
    int width = search->tiling.width, height = search->tiling.height;
    uint8_t *top = search->candidates->corners, *bottom = top + (size_t)(height - 1) * width;
    for (int x = 0; x < width; x++) {
        top[x] ^= ER_CREST << 3;
        bottom[x] ^= ER_CREST << 1;
    }
    for (uint8_t *left = top; left <= bottom; left += width) {
        left[0] ^= ER_CREST << 2;
        left[width - 1] ^= ER_CREST;
    }
}

ErStatus er_find_candidates(const ErCracks *odds, ErRect area, ErCandidateRule rule, ErJob *job, double share,
                            ErCandidates *candidates)
{
    int width = area.width + 1, height = area.height + 1;
    *candidates = (ErCandidates){area, .corners = er_allocate(height, width)};
    if (!candidates->corners)
        return ER_NO_MEMORY;
    Search search = {odds, rule, candidates, er_tiling(width, height, TILE_WIDTH, TILE_HEIGHT),
                     ER_PICK_KERNELS(job->cpu, er_candidate_kernels)};
    ErStatus status = er_parallel(job, share, search.tiling.count, sizeof(int16_t[2][PLANE]), find_links, &search);
    if (status == ER_OK)
        status = for_each_span(&search, mirror_links, job);
    if (status != ER_OK)
        return status;
    toggle_border(&search);
    status = for_each_span(&search, nip_ends, job);
    if (status == ER_OK)
        status = for_each_span(&search, prune, job);
    toggle_border(&search);
    if (status == ER_OK)
        status = for_each_span(&search, count_links, job);
    candidates->cracks = candidates->links / 2;
    return status;
}
