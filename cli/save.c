#include "save.h"

#include "annotate.h"
#include "report.h"

#include <errno.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ErDrawing, er_drawing_free)

gboolean check_status(ErStatus status, const Picture *picture, const Recipe *recipe, GError **error)
{
    if (status != ER_NO_MEMORY)
        return status == ER_OK || fail(error, "%s", er_status_message(status));
    g_autofree char *needed = g_format_size(
        er_memory_needed(picture->image->Xsize, picture->image->Ysize, &recipe->settings) + picture_bytes(picture));
    return fail(error, "%s; this picture needs about %s", er_status_message(status), needed);
}

static int read_pixels(VipsRegion *region, void *sequence, void *drawing, void *depth, gboolean *stop)
{
    (void)sequence;
    (void)stop;
    VipsRect area = region->valid;
    ErStatus status =
        er_read_drawing(drawing, (ErRect){area.left, area.top, area.width, area.height}, region->im->Bands,
                        GPOINTER_TO_INT(depth), VIPS_REGION_ADDR_TOPLEFT(region), VIPS_REGION_LSKIP(region));
    return status == ER_OK ? 0 : -1;
}

/* The encoder pulls the pixels strip by strip, so they are never all in memory. */
static VipsImage *stream(const ErDrawing *drawing, const Picture *picture, const Recipe *recipe)
{
    static const VipsBandFormat formats[] = {VIPS_FORMAT_UCHAR, VIPS_FORMAT_USHORT, VIPS_FORMAT_FLOAT};
    int channels =
        MIN(er_result_channels_for(&recipe->settings, picture->pixels.channels), recipe->format->most_channels);
    VipsInterpretation grey = recipe->depth == ER_U16 ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_B_W;
    VipsInterpretation colour = recipe->depth == ER_U16 ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
    g_autoptr(VipsImage) image = vips_image_new();
    ErResolution resolution = picture->resolution.across > 0 ? picture->resolution : (ErResolution){1, 1};
    vips_image_init_fields(image, picture->pixels.width, picture->pixels.height, channels, formats[recipe->depth],
                           VIPS_CODING_NONE, channels == 1 ? grey : colour, resolution.across, resolution.down);
    vips_image_set_string(image, VIPS_META_RESOLUTION_UNIT, picture->resolution.across > 0 ? "in" : "none");
    if (vips_image_pipelinev(image, VIPS_DEMAND_STYLE_FATSTRIP, NULL) ||
        vips_image_generate(image, NULL, read_pixels, NULL, (void *)drawing, GINT_TO_POINTER(recipe->depth)))
        return NULL;
    return g_steal_pointer(&image);
}

/* Encoders hide why a write failed, so the target notes it. */
typedef struct {
    FILE *file;
    int failure;
} Sink;

static gint64 note_failure(Sink *sink)
{
    sink->failure = sink->failure ? sink->failure : errno;
    return -1;
}

static gint64 write_to_sink(VipsTargetCustom *target, const void *data, gint64 length, Sink *sink)
{
    (void)target;
    return fwrite(data, 1, length, sink->file) == (size_t)length ? length : note_failure(sink);
}

static gint64 seek_in_sink(VipsTargetCustom *target, gint64 offset, int whence, Sink *sink)
{
    (void)target;
    return fseeko(sink->file, offset, whence) == 0 ? ftello(sink->file) : note_failure(sink);
}

/* C asks for a seek between reading and writing. */
static gint64 read_from_sink(VipsTargetCustom *target, void *data, gint64 length, Sink *sink)
{
    if (seek_in_sink(target, 0, SEEK_CUR, sink) < 0)
        return -1;
    size_t count = fread(data, 1, length, sink->file);
    return seek_in_sink(target, 0, SEEK_CUR, sink) < 0 ? -1 : (gint64)count;
}

static gboolean encode(VipsImage *image, const Format *format, FILE *file, GError **error)
{
    Sink sink = {file, 0};
    g_autoptr(VipsTarget) target = VIPS_TARGET(vips_target_custom_new());
    g_signal_connect(target, "write", G_CALLBACK(write_to_sink), &sink);
    g_signal_connect(target, "read", G_CALLBACK(read_from_sink), &sink);
    g_signal_connect(target, "seek", G_CALLBACK(seek_in_sink), &sink);

    vips_error_clear();
    /* Exif is the only place for a WebP's resolution. */
    VipsForeignKeep keep = format->type == TYPE_WEBP ? VIPS_FOREIGN_KEEP_EXIF : VIPS_FOREIGN_KEEP_NONE;
    int failed = vips_image_write_to_target(image, format->saver, target, "keep", keep, NULL);
    if (sink.failure)
        return fail(error, "%s", g_strerror(sink.failure));
    return !failed || fail_in_libvips(error, "The result cannot be written in this format");
}

static bool write_text(void *file, const char *text, size_t length)
{
    return fwrite(text, 1, length, file) == length;
}

static ErStatus write_svg(const ErDetector *detector, const GArray *points, ErResolution resolution,
                          const ErControl *control, FILE *file)
{
    ErVectors vectors;
    ErStatus status = er_trace_vectors(detector, (const ErPoint *)points->data, points->len, control, &vectors);
    if (status == ER_OK)
        status = er_write_vectors(&vectors, resolution, write_text, file);
    er_vectors_free(&vectors);
    return status;
}

static gboolean write_result(const ErDetector *detector, const Picture *picture, const Recipe *recipe,
                             const ErControl *control, FILE *file, GError **error)
{
    if (recipe->format->type == TYPE_SVG) {
        ErStatus status = write_svg(detector, recipe->points, picture->resolution, control, file);
        return ferror(file) ? fail_with_errno(error) : check_status(status, picture, recipe, error);
    }

    g_autoptr(ErDrawing) drawing = NULL;
    if (!check_status(
            er_drawing_new(detector, (const ErPoint *)recipe->points->data, recipe->points->len, control, &drawing),
            picture, recipe, error) ||
        !check_status(er_drawing_finish(drawing, control), picture, recipe, error))
        return FALSE;
    er_rest_threads();
    g_autoptr(VipsImage) image = stream(drawing, picture, recipe);
    return image ? encode(image, recipe->format, file, error) : fail_in_libvips(error, "The result cannot be read");
}

gboolean save_result(const ErDetector *detector, const Picture *picture, const Recipe *recipe, const ErControl *control,
                     FILE *file, GError **error)
{
    if (fseeko(file, room_for_annotation(recipe->format->type), SEEK_SET) != 0)
        return fail_with_errno(error);
    return write_result(detector, picture, recipe, control, file, error) &&
           annotate(file, recipe->format->type, picture->resolution, error);
}

void append_measures(const ErDetector *detector, GString *text)
{
    const ErMeasures *rows;
    int count = er_measures(detector, &rows);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%d,%.9g,%.9g,%.9g\n", i, rows[i].entropy, rows[i].inconsistency, rows[i].drift);
}
