/* A picture with copies of half, a quarter... of its size, so that drawing it at any zoom takes the same short time. */
#ifndef UI_SHEET_H
#define UI_SHEET_H

#include "patch.h"

typedef struct {
    uint8_t *pixels;
    int width, height;
} Level;

typedef struct {
    Level levels[16];
    int count, channels;
    uint8_t *block; /* the memory that it owns */
} Sheet;

/* Borrows the image's pixels if they are bytes. Clear the sheet even if this fails. */
ErStatus sheet_make(Sheet *sheet, const ErImage *image);
void sheet_clear(Sheet *sheet);

/* Fills a patch from the copy that suits the viewport. */
void sheet_fetch(const Sheet *sheet, gboolean is_mask, const Viewport *viewport, Patch *patch);

#endif
