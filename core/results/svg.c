#include "base/point.h"
#include "detector.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    ErWrite write;
    void *user;
    bool stopped;
    size_t length;
    char text[16384];
} Writer;

static void flush(Writer *writer)
{
    writer->stopped = writer->stopped || !writer->write(writer->user, writer->text, writer->length);
    writer->length = 0;
}

static void put(Writer *writer, const char *text, size_t length)
{
    if (writer->length + length > sizeof writer->text)
        flush(writer);
    memcpy(writer->text + writer->length, text, length);
    writer->length += length;
}

static void put_text(Writer *writer, const char *text)
{
    put(writer, text, strlen(text));
}

/* Not by printf(), whose decimal point follows the locale. */
ER_INLINE void put_decimal(Writer *writer, double value, int places)
{
    char text[32], *end = text + sizeof text, *start = end;
    double unit = 1;
    for (int place = 0; place < places; place++)
        unit *= 10;
    uint64_t digits = (uint64_t)(ER_MIN(fabs(value), 1e12) * unit + 0.5);
    for (int place = 0; place <= places || digits; place++, digits /= 10) {
        if (place == places && start < end)
            *--start = '.';
        if (place >= places || digits % 10 || start < end)
            *--start = (char)('0' + digits % 10);
    }
    if (value < 0)
        *--start = '-';
    put(writer, start, end - start);
}

static void put_number(Writer *writer, double value)
{
    put_decimal(writer, value, 2);
}

static void put_side(Writer *writer, const char *opening, int pixels, double resolution)
{
    put_text(writer, opening);
    put_decimal(writer, resolution > 0 ? pixels / resolution : pixels, 6);
    put_text(writer, resolution > 0 ? "mm\"" : "\"");
}

static void put_point(Writer *writer, char before, ErPoint point)
{
    put(writer, &before, 1);
    put_number(writer, point.x);
    put(writer, " ", 1);
    put_number(writer, point.y);
}

static void put_stroke(Writer *writer, const ErStroke *stroke, const ErAnchor *anchors)
{
    put_point(writer, 'M', anchors[0].at);
    for (size_t i = 1; i < stroke->count + stroke->closed; i++) {
        const ErAnchor *from = &anchors[i - 1], *to = &anchors[i % stroke->count];
        if (er_distance(from->at, from->after) + er_distance(to->at, to->before) > 0) {
            put_point(writer, 'C', from->after);
            put_point(writer, ' ', to->before);
            put_point(writer, ' ', to->at);
        } else if (i < stroke->count) {
            put_point(writer, 'L', to->at);
        }
    }
    put_text(writer, stroke->closed ? "Z" : "");
}

static void put_colour(Writer *writer, const char *opening, uint32_t colour)
{
    char text[16];
    snprintf(text, sizeof text, "%06x\"", (unsigned)colour & 0xFFFFFF);
    put_text(writer, opening);
    put_text(writer, text);
}

static void put_shape(Writer *writer, const ErPaths *paths, const ErShape *shape)
{
    for (size_t i = 0; i < shape->count && !writer->stopped; i++) {
        const ErStroke *stroke = &paths->strokes[shape->first + i];
        /* A seam keeps its width on the screen, since the hairline that it hides does. */
        if (i == 0 && shape->role == ER_SEAM)
            put_colour(writer, "<path vector-effect=\"non-scaling-stroke\" stroke=\"#", shape->colour);
        if (i == 0 || shape->role == ER_STROKED)
            put_text(writer, shape->role == ER_SEAM ? " d=\"" : "<path d=\"");
        put_stroke(writer, stroke, paths->anchors + stroke->first);
        if (i + 1 == shape->count || shape->role == ER_STROKED)
            put_text(writer, "\"/>\n");
    }
}

static void open_group(Writer *writer, const ErShape *shape, double line_width)
{
    if (shape->role == ER_SEAM) {
        put_text(writer, "<g class=\"seams\" fill=\"none\" stroke-linejoin=\"round\" stroke-width=\"1.5\"");
    } else if (shape->role == ER_FILLED) {
        put_colour(writer, "<g fill-rule=\"evenodd\" fill=\"#", shape->colour);
    } else {
        put_colour(writer, "<g fill=\"none\" stroke=\"#", shape->colour);
        put_text(writer, " stroke-linecap=\"round\" stroke-linejoin=\"round\" stroke-width=\"");
        put_number(writer, line_width);
        put_text(writer, "\"");
    }
    if (shape->opacity < 255) {
        put_text(writer, " opacity=\"");
        put_decimal(writer, shape->opacity / 255.0, 3);
        put_text(writer, "\"");
    }
    put_text(writer, ">\n");
}

static bool share_a_group(const ErShape *a, const ErShape *b)
{
    return a->role == b->role && (a->role == ER_SEAM || (a->colour == b->colour && a->opacity == b->opacity));
}

static bool is_resolution(ErResolution resolution)
{
    return (resolution.across == 0 && resolution.down == 0) ||
           (resolution.across > 0 && resolution.down > 0 && isfinite(resolution.across + resolution.down));
}

ErStatus er_write_vectors(const ErVectors *vectors, ErResolution resolution, ErWrite write, void *user)
{
    if (!vectors || !write || !is_resolution(resolution))
        return ER_INVALID;
    Writer writer = {.write = write, .user = user};
    ErRect page = vectors->page;
    put_text(&writer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"");
    put_side(&writer, " width=\"", page.width, resolution.across);
    put_side(&writer, " height=\"", page.height, resolution.down);
    if (resolution.across != resolution.down)
        put_text(&writer, " preserveAspectRatio=\"none\"");
    writer.length += snprintf(writer.text + writer.length, sizeof writer.text - writer.length,
                              " viewBox=\"%d %d %d %d\">\n", page.x, page.y, page.width, page.height);
    for (size_t i = 0; i < vectors->shape_count; i++) {
        const ErShape *shape = &vectors->shapes[i];
        if (i == 0 || !share_a_group(shape - 1, shape))
            open_group(&writer, shape, vectors->line_width);
        put_shape(&writer, &vectors->paths, shape);
        if (i + 1 == vectors->shape_count || !share_a_group(shape, shape + 1))
            put_text(&writer, "</g>\n");
    }
    put_text(&writer, "</svg>\n");
    flush(&writer);
    return writer.stopped ? ER_CANCELLED : ER_OK;
}

ErStatus er_write_sized_svg(const ErDetector *detector, const ErPaths *paths, ErResolution resolution, ErWrite write,
                            void *user)
{
    if (!er_detector_ready(detector) || !paths)
        return ER_INVALID;
    ErShape all = {0, paths->stroke_count, ER_STROKED, (uint32_t)detector->options.line_colour, 255};
    ErRect page = {0, 0, detector->image.width, detector->image.height};
    return er_write_vectors(&(ErVectors){*paths, &all, 1, page, detector->options.line_width}, resolution, write, user);
}

ErStatus er_write_svg(const ErDetector *detector, const ErPaths *paths, ErWrite write, void *user)
{
    return er_write_sized_svg(detector, paths, (ErResolution){0, 0}, write, user);
}
