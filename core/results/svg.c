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
    put_text(writer, "<path d=\"");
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
    put_text(writer, stroke->closed ? "Z\"/>\n" : "\"/>\n");
}

static bool is_resolution(ErResolution resolution)
{
    return (resolution.across == 0 && resolution.down == 0) ||
           (resolution.across > 0 && resolution.down > 0 && isfinite(resolution.across + resolution.down));
}

ErStatus er_write_sized_svg(const ErDetector *detector, const ErPaths *paths, ErResolution resolution, ErWrite write,
                            void *user)
{
    if (!er_detector_ready(detector) || !paths || !write || !is_resolution(resolution))
        return ER_INVALID;
    Writer writer = {.write = write, .user = user};
    int width = detector->image.width, height = detector->image.height;
    put_text(&writer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"");
    put_side(&writer, " width=\"", width, resolution.across);
    put_side(&writer, " height=\"", height, resolution.down);
    if (resolution.across != resolution.down)
        put_text(&writer, " preserveAspectRatio=\"none\"");
    writer.length += snprintf(writer.text + writer.length, sizeof writer.text - writer.length,
                              " viewBox=\"0 0 %d %d\">\n"
                              "<g fill=\"none\" stroke=\"#%06x\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "
                              "stroke-width=\"",
                              width, height, (unsigned)detector->options.line_colour);
    put_number(&writer, detector->options.line_width);
    put_text(&writer, "\">\n");
    for (size_t i = 0; i < paths->stroke_count && !writer.stopped; i++)
        put_stroke(&writer, &paths->strokes[i], paths->anchors + paths->strokes[i].first);
    put_text(&writer, "</g>\n</svg>\n");
    flush(&writer);
    return writer.stopped ? ER_CANCELLED : ER_OK;
}

ErStatus er_write_svg(const ErDetector *detector, const ErPaths *paths, ErWrite write, void *user)
{
    return er_write_sized_svg(detector, paths, (ErResolution){0, 0}, write, user);
}
