#include "presets.h"
#include "values.h"

#include <vips/vips.h>

static gboolean set_parameter(const char *option, const char *text, void *settings, GError **error)
{
    return set_from_text(settings, option + 2, text, error);
}

int main(int argc, char **argv)
{
    ErSettings settings = er_default_settings();
    ErControl control = {0};
    char *output = NULL;
    GError *error = NULL;
    GOptionContext *context = g_option_context_new("INPUT -o OUTPUT");
    GOptionGroup *group = g_option_group_new("main", "", "", &settings, NULL);
    g_option_group_add_entries(group, (GOptionEntry[]){{"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "", "FILE"},
                                                       {"threads", 0, 0, G_OPTION_ARG_INT, &control.threads, "", "N"},
                                                       {0}});
    for (const ErParameter *p = er_parameter(0); p; p = er_parameter(er_find_parameter(p->name) + 1))
        g_option_group_add_entries(
            group, (GOptionEntry[]){{p->name, 0, 0, G_OPTION_ARG_CALLBACK, set_parameter, p->description, "X"}, {0}});
    g_option_context_set_main_group(context, group);
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc != 2 || !output) {
        g_printerr("edge-relax: %s\n", error ? error->message : "give one input and -o OUTPUT");
        return 2;
    }

    VipsImage *in, *rgb;
    if (VIPS_INIT(argv[0]) || !(in = vips_image_new_from_file(argv[1], NULL)))
        vips_error_exit(NULL);
    if (vips_copy(in, &rgb, NULL) || !vips_image_get_data(rgb))
        vips_error_exit(NULL);
    ErDepth depth = rgb->BandFmt == VIPS_FORMAT_UCHAR ? ER_U8 : rgb->BandFmt == VIPS_FORMAT_USHORT ? ER_U16 : ER_FLOAT;
    ErImage image = {vips_image_get_data(rgb), rgb->Xsize, rgb->Ysize, rgb->Bands, depth, VIPS_IMAGE_SIZEOF_LINE(rgb)};
    ErDetector *detector;
    ErStatus status = er_detector_new(&image, &detector);
    if (status == ER_OK)
        status = er_detect(detector, &settings, &control);
    if (status != ER_OK)
        vips_error_exit("%s", er_status_message(status));
    size_t size = (size_t)image.width * image.height;
    uint8_t *grey = g_malloc(size);
    er_read_probability(detector, (ErRect){0, 0, image.width, image.height}, ER_U8, grey, image.width);
    VipsImage *out = vips_image_new_from_memory(grey, size, image.width, image.height, 1, VIPS_FORMAT_UCHAR);
    out->Type = VIPS_INTERPRETATION_B_W;
    if (vips_image_write_to_file(out, output, NULL))
        vips_error_exit(NULL);
    return 0;
}
