/* To libvips, a JPEG that lacks only its end marker is the same as one that lacks pixels. libjpeg can tell. */
#include "reader.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
} Errors;

static gboolean recognises(Bytes start)
{
    return STARTS_WITH(start, "\xFF\xD8");
}

static gboolean lacks_end_marker(Bytes file)
{
    enum { START_OF_SCAN = 0xDA };
    for (size_t at = file.length - 1; at > 0; at--)
        if (file.data[at - 1] == 0xFF && (file.data[at] == JPEG_EOI || file.data[at] == START_OF_SCAN))
            return file.data[at] == START_OF_SCAN;
    return FALSE;
}

static void give_up(j_common_ptr decoder)
{
    longjmp(((Errors *)decoder->err)->escape, 1);
}

static void watch_for_missing_pixels(j_common_ptr decoder, int level)
{
    (void)level;
    if (decoder->err->msg_code == JWRN_HIT_MARKER || decoder->err->msg_code == JWRN_MUST_RESYNC)
        give_up(decoder);
}

static gboolean has_every_scan(const struct jpeg_decompress_struct *decoder)
{
    for (int i = 0; decoder->coef_bits && i < decoder->num_components * DCTSIZE2; i++)
        if (decoder->coef_bits[i / DCTSIZE2][i % DCTSIZE2] != 0)
            return FALSE;
    return TRUE;
}

static gboolean decodes_to_the_end(struct jpeg_decompress_struct *decoder, Errors *errors, Bytes file)
{
    if (setjmp(errors->escape))
        return FALSE;
    jpeg_create_decompress(decoder);
    jpeg_mem_src(decoder, file.data, file.length);
    jpeg_read_header(decoder, TRUE);
    decoder->scale_denom = DCTSIZE;
    jpeg_start_decompress(decoder);
    JSAMPARRAY row = decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE,
                                                decoder->output_width * decoder->output_components, 1);
    while (decoder->output_scanline < decoder->output_height)
        jpeg_read_scanlines(decoder, row, 1);
    return has_every_scan(decoder);
}

static gboolean has_every_pixel(Bytes file)
{
    Errors errors;
    struct jpeg_decompress_struct decoder = {.err = jpeg_std_error(&errors.manager)};
    errors.manager.error_exit = give_up;
    errors.manager.emit_message = watch_for_missing_pixels;
    gboolean whole = decodes_to_the_end(&decoder, &errors, file);
    jpeg_destroy_decompress(&decoder);
    return whole;
}

static gboolean prepare(Picture *picture, GError **error)
{
    Bytes file = picture->input->bytes;
    return !lacks_end_marker(file) || !has_every_pixel(file) || open_with(picture, "fail_on=none", error);
}

const Reader jpeg_reader = {recognises, .open = open_plainly, .prepare = prepare};
