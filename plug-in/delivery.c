#include "delivery.h"

#include "cut-out.h"
#include "flats.h"
#include "kept-hints.h"
#include "layers.h"
#include "origin.h"
#include "paths.h"
#include "procedure-config.h"

#include <glib/gi18n.h>

typedef struct {
    const Call *call;
    const Subject *subject;
    const ErSettings *settings;
    GArray *points, *compared; /* `compared` is NULL without a comparison group */
    GimpImage *home;           /* of the layers */
    GPtrArray *layers;         /* from the bottom up */
    Placement placement;       /* of the top one */
    GimpLayer *hints;
    GimpChannel *channel;
    GArray *paths; /* drafts */
    int step, steps;
} Delivery;

void show_progress(double fraction)
{
    static gint64 due;
    if (g_get_monotonic_time() < due)
        return;
    gimp_progress_update(fraction);
    due = g_get_monotonic_time() + 50 * G_TIME_SPAN_MILLISECOND;
}

static bool report_step(void *user, double fraction)
{
    const Delivery *delivery = user;
    show_progress(READING_SHARE + (1 - READING_SHARE) * (delivery->step + 0.8 * fraction) / delivery->steps);
    return true;
}

/* An indexed image would snap the layer to its palette, so the layer opens in an image of its own. */
static GimpImage *home_for(const Delivery *delivery)
{
    GimpImage *image = delivery->call->image;
    if (gimp_image_get_base_type(image) != GIMP_INDEXED)
        return image;
    ErResult result = result_of(delivery->settings);
    GimpImage *home = gimp_image_new(delivery->subject->image.width, delivery->subject->image.height,
                                     er_result_channels(result) > 1 ? GIMP_RGB : GIMP_GRAY);
    double across, down;
    gimp_image_get_resolution(image, &across, &down);
    gimp_image_undo_disable(home);
    gimp_image_set_resolution(home, across, down);
    return home;
}

static ErStatus prepare_layer(Delivery *delivery, const Outcome *outcome, const ErSettings *settings)
{
    if (!delivery->home)
        delivery->home = home_for(delivery);
    g_autofree char *name = name_for(settings);
    GimpLayer *layer = outcome->result == ER_CUT_OUT ? cut_out_of(delivery->home, delivery->call, outcome, name)
                                                     : layer_of(delivery->home, outcome, name);
    if (!layer)
        return ER_TOO_LARGE;
    if (delivery->home == delivery->call->image) {
        gimp_layer_set_offsets(layer, delivery->subject->x, delivery->subject->y);
        mark_origin(layer, ROLE_RESULT, delivery->call);
    }
    g_ptr_array_add(delivery->layers, layer);
    delivery->placement = placement_of(outcome, settings);
    return ER_OK;
}

static gboolean prepare(Delivery *delivery, const ErSettings *settings, GError **error)
{
    g_auto(Outcome) outcome = {0};
    ErControl control = {.progress = report_step, .user = delivery};
    ErStatus status = outcome_make(&outcome, delivery->subject, settings, delivery->points, &control);
    if (status == ER_OK && outcome.drawing)
        status = er_drawing_finish(outcome.drawing, NULL);
    delivery->step++;
    if (status != ER_OK || !check_still_there(delivery->call, NULL))
        return succeeded(status, error);
    if (result_of(settings) == ER_PATHS ||
        (result_of(settings) == ER_REGIONS && config_value(delivery->call->config, &colour_paths_parameter) != 0)) {
        delivery->paths = draft_paths(&outcome, settings, error);
        if (!delivery->paths)
            return FALSE;
    }
    if (result_of(settings) == ER_SELECTION)
        delivery->channel = channel_of(delivery->call->image, &outcome);
    else if (result_of(settings) != ER_PATHS)
        status = prepare_layer(delivery, &outcome, settings);
    return succeeded(status, error);
}

/* The settings of each layer of the comparison group but the result, and then of the result. */
static GArray *plan_steps(const Delivery *delivery)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(ErSettings));
    ErSettings probability = *delivery->settings;
    er_set(&probability, "result", ER_PROBABILITY);
    int own = method_of(&probability)->iterations, chosen = (int)er_get(&probability, "iterations");
    for (int count = 0; delivery->compared && own > 0 && count <= parameter_named("iterations")->maximum; count++) {
        gboolean wanted = count == 0;
        for (guint i = 0; i < delivery->compared->len; i++)
            wanted |= g_array_index(delivery->compared, int, i) == count;
        ErSettings step = probability;
        er_set(&step, "iterations", count);
        if (wanted && count != (chosen == ER_AUTOMATIC ? own : chosen))
            g_array_append_val(steps, step);
    }
    if (delivery->compared && result_of(delivery->settings) != ER_PROBABILITY)
        g_array_append_val(steps, probability);
    return g_array_append_vals(steps, delivery->settings, 1);
}

static gboolean prepare_all(Delivery *delivery, GError **error)
{
    g_autoptr(GArray) steps = plan_steps(delivery);
    delivery->steps = (int)steps->len;
    gboolean prepared = TRUE;
    while (prepared && delivery->step < delivery->steps)
        prepared = prepare(delivery, &g_array_index(steps, ErSettings, delivery->step), error);
    return prepared;
}

/* Right above the source or its mask's layer, and otherwise on top. An earlier result must not hide it. */
static void insert_above_source(const Delivery *delivery, GimpLayer *layer)
{
    GimpItem *earlier = delivery->call->earlier;
    if (earlier && gimp_item_is_valid(earlier) && gimp_item_get_image(earlier) == delivery->home) {
        gimp_image_insert_layer(delivery->home, layer, GIMP_LAYER(gimp_item_get_parent(earlier)),
                                gimp_image_get_item_position(delivery->home, earlier) +
                                    (role_of(earlier) == ROLE_HINTS));
        return;
    }
    GimpDrawable *source = delivery->call->drawable;
    gboolean on_top = delivery->home != delivery->call->image ||
                      config_value(delivery->call->config, &source_parameter) == SOURCE_VISIBLE;
    if (on_top || !(GIMP_IS_LAYER(source) || GIMP_IS_LAYER_MASK(source))) {
        gimp_image_insert_layer(delivery->home, layer, NULL, 0);
        return;
    }
    GimpItem *below = GIMP_ITEM(source);
    if (GIMP_IS_LAYER_MASK(source))
        below = GIMP_ITEM(gimp_layer_from_mask(GIMP_LAYER_MASK(source)));
    gimp_image_insert_layer(delivery->home, layer, GIMP_LAYER(gimp_item_get_parent(below)),
                            gimp_image_get_item_position(delivery->home, below));
}

/* What is visible has all the layers for its source. */
static void insert_by_source(const Delivery *delivery, GimpLayer *layer)
{
    GimpItem *source = GIMP_ITEM(delivery->call->drawable);
    if (delivery->placement.mode != GIMP_LAYER_MODE_NORMAL)
        gimp_layer_set_mode(layer, delivery->placement.mode);
    if (!delivery->placement.under)
        insert_above_source(delivery, layer);
    else if (config_value(delivery->call->config, &source_parameter) == SOURCE_VISIBLE)
        gimp_image_insert_layer(delivery->home, layer, NULL, G_MAXINT);
    else
        gimp_image_insert_layer(delivery->home, layer, GIMP_LAYER(gimp_item_get_parent(source)),
                                gimp_image_get_item_position(delivery->home, source) + 1);
}

static GimpItem *insert_layers(Delivery *delivery)
{
    GimpLayer *top = delivery->layers->pdata[delivery->layers->len - 1];
    if (delivery->compared) {
        g_autofree char *result = name_for(delivery->settings), *name = g_strdup_printf(_("Comparison (%s)"), result);
        GimpLayer *group = GIMP_LAYER(gimp_group_layer_new(delivery->home, name));
        if (delivery->home == delivery->call->image)
            mark_origin(group, ROLE_RESULT, delivery->call);
        insert_by_source(delivery, group);
        for (guint i = 0; i < delivery->layers->len; i++) {
            gimp_item_set_visible(delivery->layers->pdata[i], delivery->layers->pdata[i] == top);
            gimp_image_insert_layer(delivery->home, delivery->layers->pdata[i], group, 0);
        }
    } else {
        insert_by_source(delivery, top);
    }
    g_ptr_array_set_size(delivery->layers, 0);
    return GIMP_ITEM(top);
}

static GimpItem *replace_selection(Delivery *delivery)
{
    GimpImage *image = delivery->call->image;
    g_autofree GimpLayer **layers = gimp_image_get_selected_layers(image);
    g_autofree GimpChannel **channels = gimp_image_get_selected_channels(image);
    gimp_item_set_visible(GIMP_ITEM(delivery->channel), FALSE);
    gimp_image_insert_channel(image, delivery->channel, NULL, 0);
    gimp_context_push();
    gimp_context_set_feather(FALSE);
    gimp_image_select_item(image, GIMP_CHANNEL_OP_REPLACE, GIMP_ITEM(delivery->channel));
    gimp_context_pop();
    gimp_image_remove_channel(image, g_steal_pointer(&delivery->channel));
    if (channels[0])
        gimp_image_set_selected_channels(image, (const GimpChannel **)channels);
    else
        gimp_image_set_selected_layers(image, (const GimpLayer **)layers);
    return GIMP_ITEM(gimp_image_get_selection(image));
}

static GimpItem *insert_all(Delivery *delivery, GError **error)
{
    /* Even an empty undo group would mark an image as changed. */
    gboolean has_paths = delivery->paths && delivery->paths->len > 0;
    GimpImage *image = has_paths || delivery->channel ? delivery->call->image : delivery->home;
    gimp_image_undo_group_start(image);
    g_autofree char *name = name_for(delivery->settings);
    GimpItem *made = NULL;
    if (has_paths)
        made = GIMP_ITEM(insert_paths(image, delivery->paths, name));
    else if (delivery->channel)
        made = replace_selection(delivery);
    if (has_paths && !made) {
        g_set_error_literal(error, relax_error_quark(), ER_NO_MEMORY, gimp_pdb_get_last_error(gimp_get_pdb()));
    } else if (delivery->layers->len > 0) {
        GimpItem *top = insert_layers(delivery);
        made = made && result_of(delivery->settings) != ER_REGIONS ? made : top;
    }
    if (made)
        keep_hints(delivery->call, g_steal_pointer(&delivery->hints));
    gimp_image_undo_group_end(image);
    return made;
}

static void present(Delivery *delivery)
{
    gboolean watched = delivery->call->run_mode != GIMP_RUN_NONINTERACTIVE;
    GimpImage *home = g_steal_pointer(&delivery->home);
    if (home && home != delivery->call->image) {
        gimp_image_undo_enable(home);
        if (watched)
            gimp_display_new(home);
    }
    if (watched)
        gimp_displays_flush();
}

/* Also deletes whatever was made and not used. */
static void delivery_clear(Delivery *delivery)
{
    if (delivery->channel)
        g_ptr_array_add(delivery->layers, delivery->channel);
    if (delivery->hints)
        g_ptr_array_add(delivery->layers, delivery->hints);
    for (guint i = 0; i < delivery->layers->len; i++)
        gimp_item_delete(delivery->layers->pdata[i]);
    if (delivery->home && delivery->home != delivery->call->image)
        gimp_image_delete(delivery->home);
    g_ptr_array_unref(delivery->layers);
    g_clear_pointer(&delivery->points, g_array_unref);
    g_clear_pointer(&delivery->compared, g_array_unref);
    g_clear_pointer(&delivery->paths, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Delivery, delivery_clear)

/* A list that does not apply may hold anything. */
static gboolean read_lists(Delivery *delivery, GError **error)
{
    GObject *config = delivery->call->config;
    if (is_a_choice(result_of(delivery->settings))) {
        delivery->points = config_points(config, delivery->subject, error);
        if (!delivery->points)
            return FALSE;
    }
    if (config_value(config, &compare_parameter) == 0)
        return TRUE;
    delivery->compared = config_compared_iterations(config, error);
    return delivery->compared != NULL;
}

GimpItem *deliver(const Call *call, const Subject *subject, const ErSettings *settings, GError **error)
{
    g_auto(Delivery) delivery = {.call = call, .subject = subject, .settings = settings, .layers = g_ptr_array_new()};
    if (!read_lists(&delivery, error) || !prepare_all(&delivery, error) || !check_still_there(call, error))
        return NULL;
    delivery.hints = prepare_hints_layer(call, subject);
    GimpItem *made = insert_all(&delivery, error);
    if (made)
        present(&delivery);
    return made;
}
