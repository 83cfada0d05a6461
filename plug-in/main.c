/* The plug-in, and its one procedure. */
#include "arguments.h"
#include "delivery.h"
#include "hints-layer.h"
#include "interactive.h"
#include "kept-hints.h"
#include "origin.h"
#include "painting.h"
#include "procedure-config.h"

#include <glib/gi18n.h>

#define PROCEDURE_NAME "plug-in-edge-relax"

G_DECLARE_FINAL_TYPE(EdgeRelax, edge_relax, EDGE, RELAX, GimpPlugIn)
struct _EdgeRelax { /* NOLINT(bugprone-reserved-identifier): GObject's macros need this name */
    GimpPlugIn parent;
};
G_DEFINE_TYPE(EdgeRelax, edge_relax, GIMP_TYPE_PLUG_IN)

static gboolean choose_drawable(Call *call, GimpDrawable **drawables, GError **error)
{
    if (drawables && drawables[0] && !drawables[1])
        call->drawable = drawables[0];
    if (!check_still_there(call, error))
        return FALSE;
    if (!call->drawable)
        return TRUE;
    GimpItem *item = GIMP_ITEM(call->drawable);
    gboolean in_image = gimp_item_get_image(item) == call->image;
    if (in_image && GIMP_IS_LAYER(item))
        in_image = gimp_image_get_layer_by_tattoo(call->image, gimp_item_get_tattoo(item)) == GIMP_LAYER(item);
    if (!in_image)
        g_set_error_literal(error, relax_error_quark(), ER_INVALID, _("The drawable is not part of the image"));
    return in_image;
}

static Subject *read_subject(const Call *call, const ErSettings *settings, GError **error)
{
    g_autoptr(Source) source = source_open(call, settings, error);
    if (!source)
        return NULL;
    for (double share; (share = source_read(source)) < 1;)
        show_progress(READING_SHARE * share);
    return source_finish(source, error);
}

/* The user may have painted or selected while the dialog was open. If not, the preview's work is used. */
static gboolean bring_up_to_date(Subject **subject, const Call *call, const ErSettings *settings, GError **error)
{
    g_autoptr(Subject) fresh = read_subject(call, *subject ? NULL : settings, error);
    if (!fresh)
        return FALSE;
    if (!*subject || !subjects_equal(*subject, fresh)) {
        g_clear_pointer(subject, subject_free);
        *subject = g_steal_pointer(&fresh);
    }
    if (call->painting)
        return load_kept_hints(call, *subject, error) &&
               succeeded(painting_apply(call->painting, *subject, settings), error);
    GimpLayer *hints = config_hints_layer(call->config);
    return !hints || follow_hints_layer(hints, call->image, *subject, error);
}

static GimpPDBStatusType perform(GimpProcedure *procedure, Call *call, GimpDrawable **drawables, GimpItem **made,
                                 GError **error)
{
    g_autoptr(Subject) subject = NULL;
    ErSettings settings;
    if (!choose_drawable(call, drawables, error))
        return GIMP_PDB_CALLING_ERROR;
    g_autofree char *remark = call->run_mode == GIMP_RUN_WITH_LAST_VALS ? go_back_to_source(call) : NULL;
    if (call->run_mode == GIMP_RUN_INTERACTIVE && !ask_user(procedure, call, &subject))
        return GIMP_PDB_CANCEL;
    if (!config_settings(call->config, &settings, error))
        return GIMP_PDB_CALLING_ERROR;

    gimp_progress_init(_("Finding edges…"));
    if (bring_up_to_date(&subject, call, &settings, error))
        *made = deliver(call, subject, &settings, error);
    gimp_progress_end();
    if (*made && remark)
        gimp_message(remark);
    return *made ? GIMP_PDB_SUCCESS : GIMP_PDB_EXECUTION_ERROR;
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode run_mode, GimpImage *image, GimpDrawable **drawables,
                           GimpProcedureConfig *config, gpointer data)
{
    (void)data;
    /* Each tile passes through once, so a small cache, whose memory is reused, is the fastest. */
    g_object_set(gegl_config(), "tile-cache-size", (guint64)PIECE_WIDTH * PIECE_HEIGHT * 24, NULL);
    g_autoptr(Painting) painting = run_mode == GIMP_RUN_NONINTERACTIVE ? NULL : painting_new();
    Call call = {.image = image, .config = G_OBJECT(config), .run_mode = run_mode, .painting = painting};
    GimpItem *made = NULL;
    GError *error = NULL;
    GimpPDBStatusType status = perform(procedure, &call, drawables, &made, &error);
    GimpValueArray *values = gimp_procedure_new_return_values(procedure, status, error);
    if (made)
        g_value_set_object(gimp_value_array_index(values, 1), made);
    return values;
}

static GimpProcedure *create_procedure(GimpPlugIn *plug_in, const char *name)
{
    gegl_init(NULL, NULL);
    GimpProcedure *procedure = gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
    gimp_procedure_set_image_types(procedure, "*");
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
    gimp_procedure_set_menu_label(procedure, _("Edge _Relaxation..."));
    gimp_procedure_add_menu_path(procedure, "<Image>/Filters/Edge-Detect");
    gimp_procedure_set_documentation(
        procedure, _("Find thin, closed outlines, and make lines, regions, paths or a selection of them"),
        _("Adds a layer above the drawable, adds a path or changes the selection, in one undo step, and returns what "
          "it made. The drawable is not changed."),
        name);
    gimp_procedure_set_attribution(procedure, "The Edge Relaxation project", "GPL-3.0-or-later", "2026");
    add_arguments(procedure);
    return procedure;
}

static GList *query_procedures(GimpPlugIn *plug_in)
{
    (void)plug_in;
    return g_list_append(NULL, g_strdup(PROCEDURE_NAME));
}

static void edge_relax_class_init(EdgeRelaxClass *class)
{
    GIMP_PLUG_IN_CLASS(class)->query_procedures = query_procedures;
    GIMP_PLUG_IN_CLASS(class)->create_procedure = create_procedure;
}

static void edge_relax_init(EdgeRelax *plug_in)
{
    (void)plug_in;
}

/* Loading GEGL's operations, none of which is used here, would be most of the time on a small picture. */
static GType without_gegl_operations(GType plug_in)
{
    g_setenv("GEGL_PATH", "", TRUE);
    return plug_in;
}

GIMP_MAIN(without_gegl_operations(edge_relax_get_type()))
