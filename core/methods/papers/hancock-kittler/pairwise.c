/* Relaxation by pairs of Hancock and Kittler's labels: the three rules that they contrast with their own. */
#include "arrows.h"
#include "rules.h"

#include <math.h>

/* The counts of a label at the centre, of another at a place, and of the two together. */
typedef struct {
    double all, first, second, both;
} Counts;

static Counts count_pairs(const ErDictionary *dictionary, int label, int place, int other)
{
    /* Counted once, the empty entry makes edges the rule, and then blank surroundings support an edge. */
    const double empty_weight = 400;
    Counts counts = {0};
    for (int i = 0; i < dictionary->count; i++) {
        const uint8_t *entry = dictionary->entries[i];
        double weight = i == 0 ? empty_weight : 1;
        counts.all += weight;
        counts.first += weight * (entry[ER_CENTRE] == label);
        counts.second += weight * (entry[place] == other);
        counts.both += weight * (entry[ER_CENTRE] == label && entry[place] == other);
    }
    return counts;
}

/* Berthod and Faugeras chose theirs to favour continuous edges. With these a link rises, a lone or doubled edge falls,
 * and the end of a line, with one neighbour in line and seven blank, stays. */
static double continuity(int label, int place, int other)
{
    if (label == ER_NO_EDGE || other == ER_NO_EDGE)
        return label == other ? 0.5 / 7 : 0;
    return er_in_line(label, place, other) ? 0.5 : label == other ? -1 : 0;
}

double er_compatibility(const ErDictionary *dictionary, ErPairwiseFormula formula, int label, int place, int other)
{
    if (formula == ER_BERTHOD_FAUGERAS)
        return continuity(label, place, other);
    Counts n = count_pairs(dictionary, label, place, other);
    if (formula == ER_PELEG)
        return n.both * n.all / (n.first * n.second);
    return (n.both * n.all - n.first * n.second) / sqrt(n.first * (n.all - n.first) * n.second * (n.all - n.second));
}

static ErPairwiseRule pairwise_rule(ErPairwiseFormula formula)
{
    /* q is the neighbours' mean. The slope of the criterion is 2q, and each step is twice the slope. */
    static const double shares[] = {[ER_ROSENFELD] = 1.0 / 8, [ER_PELEG] = 1, [ER_BERTHOD_FAUGERAS] = 4.0 / 8};
    const double share = shares[formula];
    ErDictionary dictionary;
    er_compile_dictionary(&dictionary);
    ErPairwiseRule rule;
    for (int label = 0; label < ER_LABELS; label++) {
        double constant = 1;
        for (int place = 0; place < ER_CENTRE; place++) {
            double with_none = er_compatibility(&dictionary, formula, label, place, ER_NO_EDGE);
            rule.with_none[place][label] = (float)(share * with_none);
            constant += 2 * share * with_none;
            for (int arrow = 1; arrow < ER_LABELS; arrow++)
                rule.weights[place][arrow - 1][label] =
                    (float)(share * (er_compatibility(&dictionary, formula, label, place, arrow) - with_none));
        }
        rule.constant[label] = (float)constant;
    }
    return rule;
}

static ErStatus gather(const ErStages *stages, ErJob *job, void **evidence)
{
    /* Pairs hardly thin or join lines, so the evidence must do both. Peleg's ratios allow for the priors,
     * and raise any trace of an edge beside a line. */
    ErArrowNeeds needs = {.balance = ER_LN_2,
                          .largest = 5,
                          .margin = 1,
                          .streaks = 1.5f,
                          .widest = 1,
                          .sharpening = 10,
                          .diagonal = 0.7f};
    if (stages->options->pairwise_rule == ER_PELEG) {
        needs.balance = 0.04f;
        needs.sharpening = 40;
        needs.margin = 1.4f;
        needs.streaks = 1.1f;
    } else if (stages->options->pairwise_rule == ER_BERTHOD_FAUGERAS) {
        needs.margin = 2.3f;
        needs.streaks = 1.2f;
    }
    return er_gather_arrows(stages, &needs, job, evidence);
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    ErPairwiseFormula formula = stages->options->pairwise_rule;
    ErPairwiseRule constants = pairwise_rule(formula);
    ErRule rule = {
        .step = ER_PICK_KERNELS(job->cpu, er_rule_kernels)->pairwise[formula], .constants = &constants, .depth = 8};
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
