/* Rosenfeld, Hummel and Zucker's relaxation, on Hancock and Kittler's labels. */
#include "arrows.h"

#include <math.h>

double er_compatibility(const ErDictionary *dictionary, int label, int place, int other)
{
    /* Counted once, the empty entry makes edges the rule, and then blank surroundings support an edge. */
    const double empty_weight = 400;
    double all = 0, first = 0, second = 0, both = 0;
    for (int i = 0; i < dictionary->count; i++) {
        const uint8_t *entry = dictionary->entries[i];
        double weight = i == 0 ? empty_weight : 1;
        all += weight;
        first += weight * (entry[ER_CENTRE] == label);
        second += weight * (entry[place] == other);
        both += weight * (entry[ER_CENTRE] == label && entry[place] == other);
    }
    return (both * all - first * second) / sqrt(first * (all - first) * second * (all - second));
}

/* A neighbour's P(none) is 1 less its arrows', which folds its compatibility into the others. */
static ErPairwiseRule pairwise_rule(void)
{
    const double share = 1.0 / (ER_WINDOW - 1);
    ErDictionary dictionary;
    er_compile_dictionary(&dictionary);
    ErPairwiseRule rule;
    for (int label = 0; label < ER_LABELS; label++) {
        double constant = 1;
        for (int place = 0; place < ER_CENTRE; place++) {
            double with_none = er_compatibility(&dictionary, label, place, ER_NO_EDGE);
            constant += 2 * share * with_none;
            for (int arrow = 1; arrow < ER_LABELS; arrow++)
                rule.weights[place][arrow - 1][label] =
                    (float)(share * (er_compatibility(&dictionary, label, place, arrow) - with_none));
        }
        rule.constant[label] = (float)constant;
    }
    return rule;
}

static ErStatus gather(const ErStages *stages, ErJob *job, void **evidence)
{
    return er_gather_arrows(stages, true, job, evidence);
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    ErPairwiseRule constants = pairwise_rule();
    ErRule rule = {.step = ER_PICK_KERNELS(job->cpu, er_arrow_kernels)->pairwise, .constants = &constants, .depth = 8};
    return er_relax_field(stages, &rule, job, history, edges);
}

const ErMethod er_pairwise_method = {
    .info = {.choice = {"pairwise", N_("Pairwise relaxation"),
                        N_("Weighs each edge against its neighbours one by one, by Rosenfeld, Hummel and Zucker")},
             .from_papers = true,
             .iterations = 8},
    ER_ARROW_STAGES,
    .gather = gather,
    .relax = relax,
};
