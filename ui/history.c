#include "history.h"

#include "procedure-config.h"

/* What the other side of a step holds: before it while it is done, and after it while it is undone. */
typedef struct {
    GHashTable *paint; /* NULL if the step did not paint */
    char *points;      /* NULL if it did not pick */
} Step;

static void step_free(gpointer data)
{
    Step *step = data;
    g_clear_pointer(&step->paint, g_hash_table_unref);
    g_free(step->points);
    g_free(step);
}

static char *current_points(const History *history)
{
    char *points = NULL;
    g_object_get(history->config, POINTS_ARGUMENT, &points, NULL);
    return points ? points : g_strdup("");
}

void history_init(History *history, Painting *painting, GObject *config)
{
    *history = (History){.painting = painting, .config = config, .steps = g_ptr_array_new_with_free_func(step_free)};
}

void history_clear(History *history)
{
    g_ptr_array_unref(history->steps);
    g_free(history->points);
}

void history_begin(History *history)
{
    if (!history->points)
        history->points = current_points(history);
}

gboolean history_end(History *history)
{
    g_autofree char *before = g_steal_pointer(&history->points), *after = current_points(history);
    gboolean picked = before && !g_str_equal(before, after);
    Step step = {painting_take_changes(history->painting), picked ? g_steal_pointer(&before) : NULL};
    if (!step.paint && !picked)
        return FALSE;
    g_ptr_array_set_size(history->steps, (int)history->done++);
    g_ptr_array_add(history->steps, g_memdup2(&step, sizeof step));
    return TRUE;
}

gboolean history_can_undo(const History *history)
{
    return !history->points && history->done > 0;
}

gboolean history_can_redo(const History *history)
{
    return !history->points && history->done < history->steps->len;
}

static void cross(const History *history, Step *step)
{
    if (step->paint)
        painting_swap_changes(step->paint);
    if (step->points) {
        g_autofree char *other = step->points;
        step->points = current_points(history);
        g_object_set(history->config, POINTS_ARGUMENT, other, NULL);
    }
}

void history_undo(History *history)
{
    if (history_can_undo(history))
        cross(history, history->steps->pdata[--history->done]);
}

void history_redo(History *history)
{
    if (history_can_redo(history))
        cross(history, history->steps->pdata[history->done++]);
}
