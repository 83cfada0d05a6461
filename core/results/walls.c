/* Edges on pixels, as cracks. A marked pixel is walled in on every side but one, its door, so it joins
 * one region and never links two. */
#include "regions.h"

#include <math.h>

typedef struct {
    const ErPicture *picture;
    ErMarks *marks;
    ErBitmap doors[4]; /* east, south, west, north */
} Walls;

/* The free neighbour nearest in colour. With none, west or north, which cannot lead round in a circle. */
static int choose_door(const Walls *walls, int place)
{
    const ErGrid *grid = &walls->marks->grid;
    int x = er_place_x(grid, place), y = er_place_y(grid, place), door = x > 0 ? ER_WEST : ER_NORTH;
    float colours[3][9], least = INFINITY;
    for (int row = 0; row < 3; row++)
        er_picture_colour(walls->picture, x - 1, y + row - 1, 3, colours[0] + 3 * row, colours[1] + 3 * row,
                          colours[2] + 3 * row);
    for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
        int beside_x = x + er_step_x(direction), beside_y = y + er_step_y(direction);
        if (beside_x < 0 || beside_y < 0 || beside_x == grid->width || beside_y == grid->height)
            continue;
        float distance = 0;
        for (int c = 0; c < 3; c++)
            distance += fabsf(colours[c][4 + 3 * er_step_y(direction) + er_step_x(direction)] - colours[c][4]);
        if (distance < least && !er_bit_at(&walls->marks->pixels, place + er_step(grid, direction))) {
            least = distance;
            door = direction;
        }
    }
    return door;
}

static ErStatus choose_doors(void *data, int first, int end)
{
    Walls *walls = data;
    ER_FOR_EACH_BIT (place, &walls->marks->pixels, first, end)
        er_set_bit(&walls->doors[choose_door(walls, place) / 2], place);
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
