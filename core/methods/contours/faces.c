#include "faces.h"

#include <stdlib.h>

static int32_t find_root(int32_t *parents, int32_t pixel)
{
    while (parents[pixel] != pixel)
        pixel = parents[pixel] = parents[parents[pixel]];
    return pixel;
}

static void unite(int32_t *parents, int32_t a, int32_t b)
{
    a = find_root(parents, a), b = find_root(parents, b);
    parents[ER_MAX(a, b)] = ER_MIN(a, b);
}

/* The pixels on the two sides of a crack, counted through the graph's area. */
static void pixels_beside(const ErContourGraph *graph, int corner, int32_t pixels[2])
{
    ErCorner a = graph->corners[corner], b = graph->corners[corner + 1];
    pixels[1] = (ER_MIN(a.y, b.y) - graph->area.y) * graph->area.width + ER_MIN(a.x, b.x) - graph->area.x;
    pixels[0] = pixels[1] - (a.x == b.x ? 1 : graph->area.width);
}

/* Numbers the faces, into a label for each pixel. A label first says which of its left and upper cracks are walls. */
static ErStatus label_pixels(const ErContourGraph *graph, ErJob *job, int32_t *labels, int *count)
{
    enum { LEFT = 1, ABOVE = 2 };
    int width = graph->area.width, pixel_count = width * graph->area.height;
    for (const ErContourArc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
        for (int i = arc->first; i < arc->first + arc->cracks; i++) {
            int32_t pixels[2];
            pixels_beside(graph, i, pixels);
            labels[pixels[1]] |= graph->corners[i].x == graph->corners[i + 1].x ? LEFT : ABOVE;
        }
    for (int32_t pixel = 0, x = 0; pixel < pixel_count; pixel++, x = x + 1 < width ? x + 1 : 0) {
        int32_t walls = labels[pixel];
        labels[pixel] = x > 0 && !(walls & LEFT) ? labels[pixel - 1] : pixel;
        if (pixel >= width && !(walls & ABOVE) && labels[pixel] != labels[pixel - width])
            unite(labels, pixel, pixel - width);
        if (pixel % (1 << 20) == 0 && er_job_advance(job, 0) != ER_OK)
            return ER_CANCELLED;
    }
    /* A parent always comes before its pixel, and so has its number already. */
    for (int32_t pixel = 0; pixel < pixel_count; pixel++)
        labels[pixel] = labels[pixel] == pixel ? (*count)++ : labels[labels[pixel]];
    return ER_OK;
}

/* A reduced pixel takes the colour at its centre. */
static void measure_row(const ErContourGraph *graph, const ErPicture *picture, int y, const int32_t *labels,
                        ErFace *faces)
{
    enum { STRETCH = 256 };
    float colours[3][STRETCH];
    double step = (double)picture->width / graph->width;
    int source_y = (int)((graph->area.y + y + 0.5) * picture->height / graph->height);
    for (int x = 0, start = -STRETCH; x < graph->area.width; x++) {
        int source = (int)((graph->area.x + x + 0.5) * step);
        if (source >= start + STRETCH)
            er_picture_colour(picture, start = source, source_y, STRETCH, colours[0], colours[1], colours[2]);
        faces[labels[x]].area++;
        for (int c = 0; c < 3; c++)
            faces[labels[x]].colour[c] += colours[c][source - start];
    }
}

ErStatus er_find_faces(const ErContourGraph *graph, const ErPicture *picture, ErJob *job, ErFaces *faces)
{
    *faces = (ErFaces){.sides = er_allocate(graph->arc_count, sizeof *faces->sides)};
    int32_t *labels = er_allocate_zeroed((size_t)graph->area.width * graph->area.height, sizeof *labels);
    ErStatus status = labels && faces->sides ? label_pixels(graph, job, labels, &faces->count) : ER_NO_MEMORY;
    if (status == ER_OK) {
        faces->faces = er_allocate_zeroed(faces->count, sizeof(ErFace));
        status = faces->faces ? ER_OK : ER_NO_MEMORY;
    }
    for (int y = 0; status == ER_OK && y < graph->area.height; y++) {
        measure_row(graph, picture, y, labels + (size_t)y * graph->area.width, faces->faces);
        status = y % 256 ? ER_OK : er_job_advance(job, 0);
    }
    for (int i = 0; status == ER_OK && i < graph->arc_count; i++) {
        int32_t *sides = faces->sides[i];
        pixels_beside(graph, graph->arcs[i].first, sides);
        sides[0] = labels[sides[0]], sides[1] = labels[sides[1]];
    }
    free(labels);
    return status;
}
