/* Edges on pixels, as cracks. A marked pixel is walled in on every side but one, its door, so it joins
 * one region and never links two. */
#include "base/arithmetic.h"
#include "regions.h"

typedef struct {
    const ErPicture *picture;
    ErMarks *marks;
    ErBitmap doors[4]; /* east, south, west, north */
} Walls;

enum { STRETCH = 126 };

/* Three colours of three rows: a stretch, and one more pixel all round. */
typedef struct {
    float colours[3][3][STRETCH + 2];
} Surroundings;

/* The free neighbour nearest in colour. With none, west or north, which cannot lead round in a circle. */
static int choose_door(const Walls *walls, const Surroundings *around, const ErSpan *stretch, int offset)
{
    const ErGrid *grid = &walls->marks->grid;
    int x = stretch->x + offset, y = stretch->y, door = x > 0 ? ER_WEST : ER_NORTH;
    const bool inside[] = {x + 1 < grid->width, y + 1 < grid->height, x > 0, y > 0};
    float least = INFINITY;
    for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
        float distance = 0;
        for (int c = 0; c < 3; c++)
            distance += fabsf(around->colours[c][1 + er_step_y(direction)][offset + 1 + er_step_x(direction)] -
                              around->colours[c][1][offset + 1]);
        int is_free = inside[direction / 2] &
                      !er_bit_at(&walls->marks->pixels, stretch->place + offset + er_step(grid, direction));
        /* If it is free and nearer, the door and the least distance become this neighbour's. */
        int nearer = -(is_free & (distance < least));
        door ^= (door ^ direction) & nearer;
        least = er_either(nearer, distance, least);
    }
    return door;
}

static ErStatus choose_doors(void *data, int first, int end)
{
    Walls *walls = data;
    const ErBitmap *pixels = &walls->marks->pixels;
    for (ErSpan span = {.place = first}; er_next_span(&walls->marks->grid, end, &span);) {
        int stop = span.place + span.count;
        for (int start = er_next_bit(pixels, span.place, stop); start < stop;
             start = er_next_bit(pixels, start + STRETCH, stop)) {
            ErSpan stretch = {start, span.x + start - span.place, span.y, ER_MIN(STRETCH, stop - start)};
            Surroundings around;
            for (int row = 0; row < 3; row++)
                er_picture_colour(walls->picture, stretch.x - 1, stretch.y + row - 1, STRETCH + 2,
                                  around.colours[0][row], around.colours[1][row], around.colours[2][row]);
            ER_FOR_EACH_BIT (place, pixels, start, start + stretch.count)
                er_set_bit(&walls->doors[choose_door(walls, &around, &stretch, place - start) / 2], place);
        }
    }
    return ER_OK;
}

static uint64_t walls_towards(const Walls *walls, int place, int direction)
{
    int beside = place + er_step(&walls->marks->grid, direction);
    return (er_bits_at(&walls->marks->pixels, place) | er_bits_at(&walls->marks->pixels, beside)) &
           ~er_bits_at(&walls->doors[direction / 2], place) &
           ~er_bits_at(&walls->doors[er_opposite(direction) / 2], beside);
}

static ErStatus build_walls(void *data, int first, int end)
{
    const Walls *walls = data;
    for (int place = first; place < end; place += 64) {
        walls->marks->right.words[place / 64] = walls_towards(walls, place, ER_EAST);
        walls->marks->below.words[place / 64] = walls_towards(walls, place, ER_SOUTH);
    }
    return ER_OK;
}

ErStatus er_marks_to_cracks(const ErPicture *picture, ErJob *job, ErMarks *marks)
{
    Walls walls = {.picture = picture, .marks = marks};
    ErStatus status = er_bitmap_new(&marks->grid, &marks->right);
    if (status == ER_OK)
        status = er_bitmap_new(&marks->grid, &marks->below);
    for (int i = 0; i < ER_COUNT(walls.doors) && status == ER_OK; i++)
        status = er_bitmap_new(&marks->grid, &walls.doors[i]);
    if (status == ER_OK)
        status = er_sweep(job, 0, &marks->grid, choose_doors, &walls);
    if (status == ER_OK)
        status = er_sweep(job, 0, &marks->grid, build_walls, &walls);
    for (int i = 0; i < ER_COUNT(walls.doors); i++)
        er_bitmap_free(&walls.doors[i]);
    return status;
}
