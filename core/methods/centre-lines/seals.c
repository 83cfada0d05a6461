/* A bridge needs a gap of the right shape. A seal closes a small gap of any shape, from a loose end, a corner or the
 * stump of a spur to the nearest other line. It is kept only if it parts two areas that are large beside the gap, so
 * letters are not joined. */
#include "seals.h"

static _Atomic uint8_t *pixel_at(const Sealing *sealing, int place)
{
    const ErGrid *grid = sealing->grid;
    return &sealing->plane[(size_t)er_place_y(grid, place) * grid->width + er_place_x(grid, place)];
}

static ErStatus mark_lines(void *data, int first, int end)
{
    Sealing *sealing = data;
    for (ErSpan span = {.place = first}; er_next_span(sealing->grid, end, &span);)
        er_bitmap_mark_bytes(&sealing->lines, span.place, span.count, er_settled(pixel_at(sealing, span.place)), 128);
    return ER_OK;
}

static bool touches_fleck(const Sealing *sealing, Seal seal)
{
    return is_on_fleck(sealing, seal.from) || is_on_fleck(sealing, seal.to);
}

/* Adds the seals to the lines, but for those that a shorter one blocks. */
static ErStatus draw_proposals(Sealing *sealing, ErJob *job)
{
    const ErGrid *grid = sealing->grid;
    ErStatus status = ER_OK;
    for (int least = 0; least <= MOST_REACH && status == ER_OK; least = 2 * least + 1)
        for (const Seals *part = sealing->parts; part < sealing->parts + sealing->part_count && status == ER_OK;
             part++) {
            for (size_t index = 0; index < part->count && status == ER_OK; index++) {
                const Seal *seal = &part->items[index];
                ErChord line = er_chord_between(grid, seal->from, seal->to);
                if (line.steps <= least || line.steps > 2 * least + 1 || is_blocked(sealing, &line))
                    continue;
                for (int i = 0; i <= line.steps; i++)
                    er_set_bit(&sealing->lines, er_place_along(&line, i));
                status = append(&sealing->drawn, *seal);
            }
            if (status == ER_OK && (part - sealing->parts) % 64 == 0)
                status = er_job_advance(job, 0);
        }
    return status;
}

/* The lanes between the strokes of hatching count for nothing, so their ends stay open. */
static ErStatus measure_areas(const Sealing *sealing, ErJob *job, double share)
{
    ErBitmap crowded;
    ErStatus status = er_bitmap_widen(sealing->grid, &sealing->arcs->strokes->pixels, NULL, 2, job, &crowded);
    if (status == ER_OK)
        status = er_count_clear(&sealing->areas, &crowded, job, share, sealing->sizes);
    er_bitmap_free(&crowded);
    return status;
}

/* The place of the area next to a pixel, or -1 if there is none. It looks past other seals that are not kept so far, or
 * two that lie side by side would each see one area, and both be opened. */
static int area_towards(const Sealing *sealing, int place, int direction)
{
    enum { MOST_SEALS_ABREAST = 2 };
    const ErGrid *grid = sealing->grid;
    int x = er_place_x(grid, place), y = er_place_y(grid, place);
    for (int i = 0; i <= MOST_SEALS_ABREAST; i++) {
        x += er_step_x(direction), y += er_step_y(direction);
        if (x < 0 || y < 0 || x == grid->width || y == grid->height || *pixel_at(sealing, er_place(grid, x, y)) >= 128)
            break;
        if (!er_bit_at(&sealing->lines, er_place(grid, x, y)))
            return er_place(grid, x, y);
    }
    return -1;
}

/* Gives the count of the sets of areas beside a seal, each once. */
static int sets_beside(const Sealing *sealing, const ErChord *line, uint32_t *roots)
{
    int count = 0;
    for (int i = 0; i <= line->steps; i++) {
        int place = er_place_along(line, i);
        for (int direction = 0; direction < ER_DIRECTIONS && *pixel_at(sealing, place) < 128; direction += 2) {
            int next = area_towards(sealing, place, direction);
            if (next < 0)
                continue;
            roots[count] = er_find_root(sealing->links, er_region_at(&sealing->areas, next));
            int known = 0;
            while (roots[known] != roots[count])
                known++;
            count += known == count;
        }
    }
    return count;
}

static void keep_or_open(const Sealing *sealing, Seal seal)
{
    ErChord line = er_chord_between(sealing->grid, seal.from, seal.to);
    uint32_t roots[4 * (MOST_REACH + 1) + 1], total = 0, needed = (uint32_t)(70 + 3 * seal.gap * seal.gap);
    int count = sets_beside(sealing, &line, roots), large = 0;
    for (int i = 0; i < count; i++) {
        large += sealing->sizes[roots[i]] >= needed;
        total += sealing->sizes[roots[i]];
    }
    if (large >= 2) {
        uint8_t level = *pixel_at(sealing, seal.from);
        for (int i = 0; i <= line.steps; i++)
            er_raise(pixel_at(sealing, er_place_along(&line, i)), level);
        return;
    }
    for (int i = 0; i < count; i++) {
        sealing->sizes[roots[i]] = total;
        er_unite(sealing->links, roots[0], roots[i]);
    }
}

/* The longest first, so that of two seals with a pocket between them the shorter stays. Those between flecks go
 * before all others, or their pockets would hide the large areas that a seal in an outline parts. */
static ErStatus judge(Sealing *sealing, ErJob *job, double share)
{
    ErStatus status = er_label_areas(sealing->grid, &sealing->lines, job, share / 2, &sealing->areas);
    if (status != ER_OK)
        return status;
    sealing->links = er_allocate_zeroed(sealing->areas.count, sizeof *sealing->links);
    sealing->sizes = er_allocate_zeroed(sealing->areas.count, sizeof *sealing->sizes);
    status = sealing->links && sealing->sizes ? measure_areas(sealing, job, share / 2) : ER_NO_MEMORY;
    for (int round = 0; round < 2; round++)
        for (size_t i = sealing->drawn.count; i > 0 && status == ER_OK; i--) {
            Seal seal = sealing->drawn.items[i - 1];
            if (touches_fleck(sealing, seal) == (round == 0))
                keep_or_open(sealing, seal);
            status = er_job_poll(job, i);
        }
    return status;
}

ErStatus er_arcs_seal(const ErInkArcs *arcs, int max_gap, ErJob *job, double share, _Atomic uint8_t *plane)
{
    Sealing sealing = {arcs, &arcs->ink->grid, max_gap, .plane = plane};
    sealing.parts = er_allocate_zeroed(arcs->chains.count / ER_ARCS_IN_PART + 1, sizeof *sealing.parts);
    if (!sealing.parts)
        return ER_NO_MEMORY;
    sealing.part_count = arcs->chains.count / ER_ARCS_IN_PART + 1;
    ErStatus status = er_bitmap_new(sealing.grid, &sealing.lines);
    if (status == ER_OK)
        status = er_sweep(job, 0, sealing.grid, mark_lines, &sealing);
    if (status == ER_OK)
        status = er_sweep_arcs(arcs, job, share / 2, er_propose_seals, &sealing);
    if (status == ER_OK)
        status = draw_proposals(&sealing, job);
    for (size_t i = 0; i < sealing.part_count; i++)
        free(sealing.parts[i].items);
    free(sealing.parts);
    if (status == ER_OK && sealing.drawn.count > 0)
        status = judge(&sealing, job, share / 2);
    free(sealing.drawn.items);
    free((void *)sealing.links);
    free((void *)sealing.sizes);
    er_regions_free(&sealing.areas);
    er_bitmap_free(&sealing.lines);
    return status;
}
