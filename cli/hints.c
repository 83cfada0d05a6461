#include "hints.h"

#include "report.h"

gboolean hints_open(Hints *hints, const char *path, const ErSettings *settings, GError **error)
{
    hints->path = path;
    if (!path)
        return TRUE;
    if (!input_open(&hints->input, path, error))
        return blame(error, path);
    if (hints->input.pages->len > 1)
        report("Warning: --hints takes only the first page of %s", path);
    return (picture_open(&hints->picture, &hints->input, 0, error) && picture_check(&hints->picture, settings, error) &&
            picture_decode(&hints->picture, error)) ||
           blame(error, path);
}

gboolean hints_check_size(const Hints *hints, const ErImage *image, GError **error)
{
    const ErImage *painted = hints_pixels(hints);
    return !painted || (painted->width == image->width && painted->height == image->height) ||
           fail(error, "It has %d x %d pixels, and the hints in %s have %d x %d; they must be the same size",
                image->width, image->height, hints->path, painted->width, painted->height);
}

const ErImage *hints_pixels(const Hints *hints)
{
    return hints->path ? &hints->picture.pixels : NULL;
}

void hints_close(Hints *hints)
{
    picture_close(&hints->picture);
    input_close(&hints->input);
}
