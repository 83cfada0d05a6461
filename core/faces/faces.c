#include "faces.h"

#include "finder.h"
#include "landmarks.h"
#include "network/colours.h"

/* A face is read with up to this many pixels to its unit, in a square that holds its crop at any slant. */
enum { FINEST_UNIT = 40, SIDE = 224 };

/* A face that is drawn where there is none is worse than one that keeps only its edges. */
static const float LEAST_ODDS = 6, MOST_DOUBT = 0.135f;

typedef struct {
    const ErPicture *picture;
    ErFaces *faces;
} Search;

static ErFrame scaled(ErFrame frame, ErPoint zoom)
{
    return (ErFrame){{frame.middle.x * zoom.x, frame.middle.y * zoom.y},
                     {frame.unit.x * zoom.x, frame.unit.y * zoom.y}};
}

static size_t work_bytes(void)
{
    return ER_MAX(er_landmarks_scratch(), er_colours_scratch(SIDE, SIDE));
}

static ErStatus examine(void *data, int index, void *scratch)
{
    const Search *search = data;
    const ErPicture *picture = search->picture;
    ErFace *face = &search->faces->items[index];
    ErJob alone = er_job_within_task(picture->cpu);
    ErView view = er_reduced_view(picture, ER_MAX(er_length(face->frame.unit) / FINEST_UNIT, 1));
    ErPoint zoom = {(float)view.width / (float)picture->width, (float)view.height / (float)picture->height};
    face->frame = scaled(face->frame, zoom);
    ErRect square = {(int)face->frame.middle.x - SIDE / 2, (int)face->frame.middle.y - SIDE / 2, SIDE, SIDE};
    ErRect area = er_overlap(square, (ErRect){0, 0, view.width, view.height});
    ErPoint corner = {(float)area.x, (float)area.y};
    ErBytes patch = {area.width, area.height, (uint8_t *)scratch + work_bytes()};
    ErColours colours;
    ErStatus status = er_read_colours(&view, area, &alone, 0, scratch, &colours);
    for (int y = 0; y < area.height && status == ER_OK; y++)
        er_grey_row(er_colour_row(&colours, 0, y), area.width, patch.levels + y * area.width);

    /* The second look is from the frame that the first has found. */
    face->frame.middle = er_minus(face->frame.middle, corner);
    if (status == ER_OK)
        status = er_place_landmarks(&patch, &alone, scratch, face);
    if (status == ER_OK && er_has(face, ER_IS_FACE))
        status = er_place_landmarks(&patch, &alone, scratch, face);
    face->frame.middle = er_plus(face->frame.middle, corner);
    face->frame = scaled(face->frame, (ErPoint){1 / zoom.x, 1 / zoom.y});
    return status;
}

static void keep_believed(ErFaces *faces)
{
    int kept = 0;
    for (const ErFace *face = faces->items; face < faces->items + faces->count; face++) {
        bool keep = face->odds[ER_IS_FACE] > LEAST_ODDS && face->doubt < MOST_DOUBT;
        for (int other = 0; other < kept && keep; other++)
            keep = !er_frames_overlap(faces->items[other].frame, face->frame);
        if (keep)
            faces->items[kept++] = *face;
    }
    faces->count = kept;
}

ErStatus er_find_faces(const ErPicture *picture, const ErBytes *overview, ErJob *job, ErFaces *faces)
{
    ErStatus status = er_suggest_faces(overview, job, faces);
    ErPoint zoom = {(float)picture->width / (float)overview->width, (float)picture->height / (float)overview->height};
    for (int i = 0; i < faces->count; i++)
        faces->items[i].frame = scaled(faces->items[i].frame, zoom);
    if (status == ER_OK)
        status =
            er_parallel(job, 0, faces->count, work_bytes() + (size_t)SIDE * SIDE, examine, &(Search){picture, faces});
    if (status == ER_OK)
        keep_believed(faces);
    return status;
}
