#include "controls.h"

#include "properties.h"

#include <math.h>

ErSettings settings_of(const Controls *controls)
{
    ErSettings settings = er_default_settings();
    if (controls->preset)
        preset_load_ready(controls->preset, &settings, NULL);
    for (int i = 0; er_parameter(i); i++)
        if (controls->own.values[i] != er_parameter(i)->initial)
            settings.values[i] = controls->own.values[i];
    return settings;
}

/* GIMP's dialog follows each property of the node by name. Its scripts and files only set them, all in turn. */
static gboolean has_dialog(const GeglOperation *operation)
{
    return operation->node && g_signal_handler_find(operation->node, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DETAIL,
                                                    g_signal_lookup("notify", G_TYPE_OBJECT),
                                                    g_quark_from_string(PRESET_PROPERTY), NULL, NULL, NULL);
}

static double first_manual_value(const ErParameter *parameter, const ErDetector *detector)
{
    double chosen = detector ? er_chosen(detector, parameter->name) : NAN;
    double value = CLAMP(chosen >= 0 ? chosen : 1, parameter->minimum, parameter->maximum);
    return parameter->type == ER_INTEGER ? round(value) : value;
}

static void set_parameter(ErSettings *settings, const ErDetector *detector, guint id, const GValue *value)
{
    const ErParameter *parameter = er_parameter(parameter_of(id));
    double *number = &settings->values[parameter_of(id)];
    if (!is_automatic_switch(id))
        *number = from_property(parameter, value);
    else if (g_value_get_boolean(value))
        *number = ER_AUTOMATIC;
    else if (*number == ER_AUTOMATIC)
        *number = first_manual_value(parameter, detector);
}

static gboolean notify_of_changes(GeglOperation *operation, const ErSettings *before, const ErSettings *after)
{
    gboolean changed = FALSE;
    for (int i = 0; er_parameter(i); i++)
        if (before->values[i] != after->values[i]) {
            notify_of_parameter(G_OBJECT(operation), er_parameter(i));
            changed = TRUE;
        }
    return changed;
}

typedef struct {
    GObject *operation;
    const ErParameter *parameter;
} Notice;

static gboolean give_notice(void *data)
{
    Notice *notice = data;
    notify_of_parameter(notice->operation, notice->parameter);
    g_object_unref(notice->operation);
    return G_SOURCE_REMOVE;
}

/* When GIMP restores settings, a switch's own number is about to follow, and an answer now would overwrite it. */
static void notify_before_next_frame(GeglOperation *operation, const ErParameter *parameter)
{
    Notice notice = {g_object_ref(G_OBJECT(operation)), parameter};
    g_idle_add_full(G_PRIORITY_HIGH, give_notice, g_memdup2(&notice, sizeof notice), g_free);
}

void controls_set(Controls *controls, GeglOperation *operation, const ErDetector *detector, guint id,
                  const GValue *value)
{
    ErSettings shown = controls->own;
    const ReadyPreset *preset = id == PRESET_ID ? preset_of(value) : NULL;
    if (!has_dialog(operation)) {
        if (id == PRESET_ID)
            controls->preset = preset;
        else
            set_parameter(&controls->own, detector, id, value);
        return;
    }

    /* Here a preset fills in the controls, so that each can be changed from there, also back to its default. */
    *controls = (Controls){settings_of(controls), NULL};
    if (preset)
        preset_load_ready(preset, &controls->own, NULL);
    else if (id != PRESET_ID)
        set_parameter(&controls->own, detector, id, value);
    gboolean switched = id != PRESET_ID && is_automatic_switch(id);
    if (switched) {
        shown.values[parameter_of(id)] = controls->own.values[parameter_of(id)];
        notify_before_next_frame(operation, er_parameter(parameter_of(id)));
    }
    if ((notify_of_changes(operation, &shown, &controls->own) || switched) && !preset)
        g_object_notify(G_OBJECT(operation), PRESET_PROPERTY);
}

void controls_get(const Controls *controls, guint id, GValue *value)
{
    if (id == PRESET_ID)
        preset_to_property(controls->preset, value);
    else if (is_automatic_switch(id))
        g_value_set_boolean(value, controls->own.values[parameter_of(id)] == ER_AUTOMATIC);
    else
        to_property(er_parameter(parameter_of(id)), controls->own.values[parameter_of(id)], value);
}
