/* libvips 8.16 reads one picture of a PNM file, takes a cut one to go on in zeros, misreads a plain bitmap that has no
 * spaces, as Netpbm writes it, and leaves a PFM upside down. */
#include "pnm-text.h"
#include "reader.h"

static gboolean recognises(Bytes start)
{
    return start.length > 2 && start.data[0] == 'P' && start.data[1] && strchr("123456Ff", start.data[1]) &&
           (g_ascii_isspace(start.data[2]) || start.data[2] == '#');
}

static PnmText text_at(const Input *input, size_t offset)
{
    const char *file = (const char *)input->bytes.data;
    return (PnmText){file + offset, file + input->bytes.length};
}

static gboolean list_pages(Input *input, GError **error)
{
    (void)error;
    for (size_t offset = 0; recognises(bytes_from(input->bytes, offset));) {
        g_array_append_vals(input->pages, &(Page){.offset = offset}, 1);
        PnmText text = text_at(input, offset);
        if (!pnm_skip_picture(&text))
            break;
        offset = text.at - (const char *)input->bytes.data;
    }
    return TRUE;
}

static gboolean open_page(Picture *picture, GError **error)
{
    /* libvips would put 1 in place of a size that it cannot hold. */
    PnmText text = text_at(picture->input, picture->page.offset);
    PnmHeader header = pnm_read_header(&text);
    if (MAX(header.width, header.height) > ER_MAX_SIDE)
        return fail(error, "%s", er_status_message(ER_TOO_LARGE));
    return MIN(header.width, header.height) > 0 ? open_plainly(picture, error) : fail(error, DAMAGED);
}

static gboolean read_plain_bitmap(PnmText *text, VipsImage **image)
{
    VipsImage *next = vips_image_new_memory();
    vips_image_init_fields(next, (*image)->Xsize, (*image)->Ysize, 1, VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                           VIPS_INTERPRETATION_B_W, 1, 1);
    if (!STEP(image, 0) || vips_image_write_prepare(*image))
        return FALSE;
    pnm_read_bits(text, VIPS_IMAGE_N_PELS(*image), VIPS_IMAGE_ADDR(*image, 0, 0));
    return TRUE;
}

static gboolean prepare(Picture *picture, GError **error)
{
    VipsImage **image = &picture->image, *next;
    PnmText text = text_at(picture->input, picture->page.offset), rest = text;
    PnmHeader header = pnm_read_header(&text);
    if (!pnm_skip_picture(&rest))
        return fail(error, DAMAGED);
    gboolean done = TRUE;
    if (header.kind == '1')
        done = read_plain_bitmap(&text, image);
    else if (g_ascii_tolower(header.kind) == 'f')
        done = STEP(image, vips_flip(*image, &next, VIPS_DIRECTION_VERTICAL, NULL));
    else if (header.kind >= '5' && header.white == 255) {
        /* Used where they lie: a copy adds a quarter to the time of a quick method. */
        next = vips_image_new_from_memory(text.at, text.end - text.at, header.width, header.height, (*image)->Bands,
                                          VIPS_FORMAT_UCHAR);
        done = STEP(image, !next);
    }
    return done || fail_in_libvips(error, DAMAGED);
}

const Reader pnm_reader = {recognises, list_pages, open_page, prepare};
