/* The GEGL operation relax:edges. Its properties come from a table at run time, so it does without gegl-op.h. */
#include "controls.h"
#include "properties.h"
#include "render.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

typedef struct {
    GeglOperationFilter parent;
    GMutex lock; /* of the settings and the renderer */
    Controls controls;
    ErSettings settings; /* what the controls come to */
    Renderer renderer;
} RelaxEdges;

typedef GeglOperationFilterClass RelaxEdgesClass;

G_DEFINE_DYNAMIC_TYPE(RelaxEdges, relax_edges, GEGL_TYPE_OPERATION_FILTER)

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *specification)
{
    (void)specification;
    RelaxEdges *self = (RelaxEdges *)object;
    g_mutex_lock(&self->lock);
    controls_set(&self->controls, GEGL_OPERATION(self), self->renderer.detector, id, value);
    self->settings = settings_of(&self->controls);
    g_mutex_unlock(&self->lock);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *specification)
{
    (void)specification;
    controls_get(&((RelaxEdges *)object)->controls, id, value);
}

static void prepare(GeglOperation *operation)
{
    const Babl *source = gegl_operation_get_source_format(operation, "input");
    gegl_operation_set_format(operation, "input", format_to_read(source));
    gegl_operation_set_format(operation, "output", format_to_write(source, &((RelaxEdges *)operation)->settings));
}

static const GeglRectangle *finite_bounds(GeglOperation *operation)
{
    const GeglRectangle *bounds = gegl_operation_source_get_bounding_box(operation, "input");
    return bounds && !gegl_rectangle_is_empty(bounds) && !gegl_rectangle_is_infinite_plane(bounds) ? bounds : NULL;
}

/* Every pixel of the result depends on the whole picture. */
static GeglRectangle whole_picture(GeglOperation *operation, const GeglRectangle *area)
{
    return finite_bounds(operation) ? *finite_bounds(operation) : *area;
}

static GeglRectangle whole_picture_at_pad(GeglOperation *operation, const char *pad, const GeglRectangle *area)
{
    (void)pad;
    return whole_picture(operation, area);
}

/* On export and on merging, GIMP drops the alpha that a filter gives to a layer that has none. Each filter hands on
 * alpha, so only the start of the chain shows whether the layer has it. */
static gboolean alpha_would_be_lost(GeglOperation *operation)
{
    GeglOperation *first = operation;
    for (GeglNode *node = operation->node; node; node = gegl_node_get_producer(node, "input", NULL))
        first = gegl_node_get_gegl_operation(node) ? gegl_node_get_gegl_operation(node) : first;
    const Babl *format = gegl_operation_get_format(first, "output");
    return gegl_has_operation("gimp:normal") && format && !babl_format_has_alpha(format);
}

/* Where there can be no result, the input passes through, so that nothing is lost. */
static gboolean process(GeglOperation *operation, GeglOperationContext *context, const char *pad,
                        const GeglRectangle *area, int level)
{
    (void)area;
    (void)level;
    RelaxEdges *self = (RelaxEdges *)operation;
    GObject *input = gegl_operation_context_get_object(context, "input");
    const GeglRectangle *bounds = finite_bounds(operation);
    if (!input)
        return FALSE;

    g_autoptr(GError) error = NULL;
    g_mutex_lock(&self->lock);
    gboolean done =
        bounds && render(&self->renderer, &self->settings, gegl_operation_get_source_format(operation, "input"),
                         GEGL_BUFFER(input), gegl_operation_context_get_target(context, pad), bounds,
                         alpha_would_be_lost(operation), &error);
    g_mutex_unlock(&self->lock);
    if (error)
        g_message("relax:edges: %s", error->message);
    if (!done)
        gegl_operation_context_set_object(context, pad, input);
    return TRUE;
}

static void finalize(GObject *object)
{
    renderer_clear(&((RelaxEdges *)object)->renderer);
    g_mutex_clear(&((RelaxEdges *)object)->lock);
    G_OBJECT_CLASS(relax_edges_parent_class)->finalize(object);
}

static void relax_edges_init(RelaxEdges *self)
{
    g_mutex_init(&self->lock);
    self->settings = self->controls.own = er_default_settings();
}

static void relax_edges_class_init(RelaxEdgesClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->set_property = set_property;
    object_class->get_property = get_property;
    object_class->finalize = finalize;
    install_properties(object_class);

    GeglOperationClass *operation_class = GEGL_OPERATION_CLASS(class);
    operation_class->prepare = prepare;
    operation_class->process = process;
    operation_class->get_cached_region = whole_picture;
    operation_class->get_required_for_output = whole_picture_at_pad;
    operation_class->get_invalidated_by_change = whole_picture_at_pad;
    operation_class->threaded = FALSE;

    const char *title = _("Live Edge Relaxation");
    g_autofree char *label = g_strconcat(title, "...", NULL);
    gegl_operation_class_set_keys(operation_class, "name", "relax:edges", "title", title, "description",
                                  _("Turns a layer into thin, closed outlines, as a filter that stays editable"),
                                  "categories", "edge-detect", "gimp:menu-path", "<Image>/Filters/Edge-Detect",
                                  "gimp:menu-label", label, NULL);
}

static void relax_edges_class_finalize(RelaxEdgesClass *class)
{
    (void)class;
}

/* The translations are the plug-in's: beside this module in a user's folder, or else under the same prefix. */
static void bind_translations(const char *module_path)
{
    g_autofree char *folder = g_path_get_dirname(module_path);
    g_autofree char *beside = g_build_filename(folder, "locale", NULL);
    g_autofree char *installed =
        g_build_filename(folder, "..", "gimp", "3.0", "plug-ins", "edge-relax", "locale", NULL);
    bindtextdomain(GETTEXT_PACKAGE, g_file_test(beside, G_FILE_TEST_IS_DIR) ? beside : installed);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

G_MODULE_EXPORT const char *g_module_check_init(GModule *module)
{
    /* OpenMP's idle threads, and the types of the choices, outlive any use of the operation. */
    g_module_make_resident(module);
    bind_translations(g_module_name(module));
    return NULL;
}

G_MODULE_EXPORT const GeglModuleInfo *gegl_module_query(GTypeModule *module)
{
    (void)module;
    static const GeglModuleInfo info = {GEGL_MODULE_ABI_VERSION};
    return &info;
}

G_MODULE_EXPORT gboolean gegl_module_register(GTypeModule *module)
{
    relax_edges_register_type(module);
    return TRUE;
}
