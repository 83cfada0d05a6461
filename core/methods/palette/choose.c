/* Broad areas give their colours first. A narrow stroke gives one only if the others cannot make it by mixing, or if
 * there is too much of it for chance. */
#include "census.h"

#include <stdlib.h>

/* How many of the commonest tallies of each kind are looked at. */
enum { MOST_TRIED = 1500 };

typedef struct {
    ErTally *first, *end;
} Tallies;

static Tallies tallies_of(const ErCensus *census, ErPixelKind kind)
{
    Tallies tallies = {census->tallies, census->tallies};
    while (tallies.first < census->tallies + census->count && tallies.first->kind < kind)
        tallies.first++;
    for (tallies.end = tallies.first; tallies.end < census->tallies + census->count && tallies.end->kind == kind;)
        tallies.end++;
    tallies.end = tallies.first + ER_MIN(tallies.end - tallies.first, MOST_TRIED);
    return tallies;
}

static float distance_to_swatches(const ErPalette *palette, ErTint tint)
{
    float least = INFINITY;
    for (int i = 0; i < palette->count; i++)
        least = ER_MIN(least, er_tint_distance(tint, palette->swatches[i]));
    return least;
}

static ErTint nearest_mix(ErTint tint, ErTint from, ErTint to)
{
    return er_tint_along(from, er_tint_minus(to, from), er_tint_share(tint, from, to));
}

/* Of two swatches; or of more, by stirring them in one at a time. */
static float distance_to_mixes(const ErPalette *palette, ErTint tint, int more)
{
    ErTint best = palette->swatches[0];
    float least = INFINITY;
    for (int i = 0; i < palette->count + more; i++) {
        ErTint from = i < palette->count ? palette->swatches[i] : best;
        for (int k = 0; k <= ER_MIN(i, palette->count - 1); k++) {
            ErTint mix = nearest_mix(tint, from, palette->swatches[k]);
            float distance = er_tint_distance(tint, mix);
            best = distance < least ? mix : best;
            least = ER_MIN(least, distance);
        }
    }
    return least;
}

/* All that is near a tally, and its mean. Noise and the cells' bounds spread one colour over several. */
static ErTally gather(Tallies tallies, ErTint middle, float reach)
{
    ErTally all = {middle, .count = 0};
    for (const ErTally *tally = tallies.first; tally < tallies.end; tally++)
        if (er_tint_distance(tally->mean, middle) < reach) {
            all.count += tally->count;
            all.mean =
                er_tint_along(all.mean, er_tint_minus(tally->mean, all.mean), (float)tally->count / (float)all.count);
        }
    return all;
}

/* A thin stroke's pixels are diluted, most of them. This finds the strongest dose that enough of them have. */
static ErTint undiluted(const ErPalette *palette, const ErCensus *census, ErTally weak)
{
    ErTint best = weak.mean;
    for (ErPixelKind kind = ER_FULL; kind <= ER_LONE; kind++) {
        Tallies tallies = tallies_of(census, kind);
        for (const ErTally *tally = tallies.first; tally < tallies.end && 5 * tally->count > weak.count; tally++)
            for (int i = 0; i < palette->count; i++)
                if (er_tint_distance(tally->mean, weak.mean) > er_tint_distance(best, weak.mean) &&
                    er_tint_share(weak.mean, palette->swatches[i], tally->mean) > 0.5f &&
                    er_tint_distance(nearest_mix(weak.mean, palette->swatches[i], tally->mean), weak.mean) < 4)
                    best = tally->mean;
    }
    return best;
}

static void add_sure_colours(ErPalette *palette, const ErCensus *census, ErPixelKind kind, float least)
{
    Tallies tallies = tallies_of(census, kind);
    float grain = (float)palette->grain,
          least_if_mixed = census->crisp ? least : (kind == ER_CORE ? 2.0f : 12.0f) * least;
    for (const ErTally *tally = tallies.first; tally < tallies.end && palette->count < ER_MOST_SWATCHES; tally++) {
        if (distance_to_swatches(palette, tally->mean) < palette->spacing)
            continue;
        ErTally all = gather(tallies, tally->mean, grain);
        float distance = distance_to_swatches(palette, all.mean);
        /* Compression and sharpening smear a colour out, where a true neighbour of it makes a peak of its own. */
        bool smear = distance < 3 * palette->spacing && (float)all.count < 4 * least * least &&
                     (kind != ER_CORE || 2 * gather(tallies, tally->mean, 3 * grain).count > 3 * all.count);
        if ((float)all.count < least || distance < palette->spacing || (smear && !census->crisp))
            continue;
        bool mixed = distance_to_mixes(palette, all.mean, 0) < palette->spacing + grain;
        if (kind == ER_FULL && !mixed && !census->crisp)
            all.mean = undiluted(palette, census, all);
        if (!mixed || (float)all.count >= least_if_mixed)
            palette->swatches[palette->count++] = all.mean;
    }
}

/* The truest colour of a thin stroke is the one that is furthest from any mix. */
static void add_thin_colours(ErPalette *palette, Tallies tallies, int more, float least)
{
    enum { MOST_THIN = 6 };
    float far = 1.5f * palette->spacing + 2 * (float)palette->grain;
    for (ErTally *tally = tallies.first; tally < tallies.end; tally++)
        tally->miss = distance_to_swatches(palette, tally->mean) > 3 * palette->spacing ? INFINITY : 0;
    for (int added = 0; added < MOST_THIN && palette->count < ER_MOST_SWATCHES; added++) {
        const ErTally *best = NULL;
        float unexplained = 0, most_need = 0;
        for (ErTally *tally = tallies.first; tally < tallies.end; tally++) {
            tally->miss = tally->miss > far ? distance_to_mixes(palette, tally->mean, more) : 0;
            float squared = tally->miss * tally->miss, need = squared * squared * sqrtf((float)tally->count);
            unexplained += tally->miss > far ? (float)tally->count : 0;
            best = need > most_need ? tally : best;
            most_need = ER_MAX(most_need, need);
        }
        if (!best || unexplained < least)
            return;
        /* On a clear ground, a thin stroke is far likelier than a translucent one. */
        const ErTint clear = {{255, 255, 255, 0}};
        float opacity = best->mean.levels[3];
        ErTint solid = er_tint_along(clear, er_tint_minus(best->mean, clear), opacity > 64 ? 255 / opacity : 1);
        for (int c = 0; c < 4; c++)
            solid.levels[c] = ER_CLAMP(solid.levels[c], 0, 255);
        palette->swatches[palette->count++] = solid;
    }
}

ErStatus er_choose_swatches(const ErPicture *picture, ErJob *job, double share, ErPalette *palette)
{
    ErCensus census;
    ErStatus status = er_take_census(picture, palette->grain, job, share, &census);
    palette->crisp = census.crisp;
    /* In pixels. Chance has more room in a larger picture. */
    float least = (float)palette->speck + sqrtf((float)picture->width * (float)picture->height) / 64;
    for (ErPixelKind kind = ER_CORE; kind < ER_BLEND && census.tallies && status == ER_OK; kind++) {
        if (census.crisp || kind <= ER_FULL)
            add_sure_colours(palette, &census, kind, census.crisp ? 1 : least);
        else
            add_thin_colours(palette, tallies_of(&census, kind), kind == ER_RIDGE ? 3 : 0, 2 * least);
        status = er_job_advance(job, 0);
    }
    if (palette->count == 0)
        palette->swatches[palette->count++] = census.tallies ? census.tallies->mean : (ErTint){{255, 255, 255, 255}};
    free(census.tallies);
    return status;
}
