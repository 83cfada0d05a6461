/* Hancock and Kittler's probabilistic relaxation. */
#include "arrows.h"
#include "rules.h"

#include <string.h>

static void dictionary_rule(ErDictionaryRule *rule)
{
    ErDictionary dictionary;
    er_compile_dictionary(&dictionary);
    memset(rule, 0, sizeof *rule);
    rule->arrow_gain = er_arrow_gain(&dictionary);
    for (int i = 0; i < dictionary.count; i++) {
        const uint8_t *entry = dictionary.entries[i];
        int offsets[ER_LONGEST_CHAIN] = {0}, count = 0;
        for (int place = 0; place < ER_WINDOW; place++)
            if (place != ER_CENTRE && entry[place] != ER_NO_EDGE)
                offsets[count++] = er_arrow_offset(place, entry[place]);
        if (count > 0) {
            ErEntryGroup *group = &rule->groups[entry[ER_CENTRE]][count - 1];
            memcpy(group->offsets[group->count++], offsets, sizeof offsets);
        }
    }
    for (int label = 0; label < ER_LABELS; label++)
        for (ErEntryGroup *group = rule->groups[label]; group < rule->groups[label] + ER_LONGEST_CHAIN; group++)
            group->offsets[group->count][0] = ER_NO_OFFSET;
}

static ErStatus gather(const ErStages *stages, ErJob *job, void **evidence)
{
    /* Along a straight line the odds o of an arrow become (o * 113 / 17)^3, so they hold at 0.058. */
    static const ErArrowNeeds needs = {.balance = 0.057f,
                                       .largest = 2,
                                       .margin = 1.27f,
                                       .streaks = 0.94f,
                                       .widest = 1.5f,
                                       .sharpening = 0.5f,
                                       .diagonal = 1,
                                       .weak_flanks = true};
    return er_gather_arrows(stages, &needs, job, evidence);
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    ErDictionaryRule constants;
    dictionary_rule(&constants);
    ErRule rule = {.step = ER_PICK_KERNELS(job->cpu, er_rule_kernels)->dictionary, .constants = &constants, .depth = 8};
    return er_relax_field(stages, &rule, job, history, edges);
}

const ErMethod er_dictionary_method = {
    .info = {.choice = {"dictionary", N_("Dictionary relaxation"),
                        N_("Keeps the edges that form smooth, unbroken lines, by Hancock and Kittler")},
             .from_papers = true,
             .iterations = 8},
    ER_ARROW_STAGES,
    .gather = gather,
    .relax = relax,
};
