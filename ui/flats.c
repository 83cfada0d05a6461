#include "flats.h"

#include "procedure-config.h"

enum { SAMPLES_ALONG = 96 };

static gboolean is_clear(const ErImage *image, int x, int y)
{
    const char *row = (const char *)image->pixels + y * image->stride;
    size_t alpha = (size_t)(x + 1) * image->channels - 1;
    if (image->depth == ER_FLOAT)
        return ((const float *)row)[alpha] < 0.5f;
    return image->depth == ER_U16 ? ((const uint16_t *)row)[alpha] < 32768 : ((const uint8_t *)row)[alpha] < 128;
}

/* An alpha channel is not enough: a scan may have one, and a figure may be filled with white. Bold ink may cover much
 * of the flats, so a fifth of them showing will do. */
static gboolean shows_through(const Outcome *outcome)
{
    const ErImage *image = &outcome->subject->image;
    int coloured = 0, showing = 0, clear = 0;
    for (int i = 0; image->channels % 2 == 0 && i < SAMPLES_ALONG * SAMPLES_ALONG; i++) {
        int x = (int)((i % SAMPLES_ALONG + 0.5) / SAMPLES_ALONG * image->width);
        int y = (int)((i + 0.5) / (SAMPLES_ALONG * SAMPLES_ALONG) * image->height);
        uint8_t flat[4] = {0};
        er_read_drawing(outcome->drawing, (ErRect){x, y, 1, 1}, 4, ER_U8, flat, sizeof flat);
        coloured += flat[3] > 0;
        clear += is_clear(image, x, y);
        showing += flat[3] > 0 && is_clear(image, x, y);
    }
    return coloured ? 5 * showing > coloured : 2 * clear > SAMPLES_ALONG * SAMPLES_ALONG;
}

Placement placement_of(const Outcome *outcome, const ErSettings *settings)
{
    if (!er_makes_flats(settings) || outcome->subject->indexed)
        return (Placement){FALSE, GIMP_LAYER_MODE_NORMAL};
    if (shows_through(outcome))
        return (Placement){TRUE, GIMP_LAYER_MODE_NORMAL};
    gboolean light = er_chosen(outcome->subject->detector, "ink") == er_find_choice(parameter_named("ink"), "light");
    return (Placement){FALSE, light ? GIMP_LAYER_MODE_SCREEN : GIMP_LAYER_MODE_MULTIPLY};
}
