/* The libvips that is run under wine has no gettext, and the command speaks only English. */
#define gettext(text) ((char *)(text))
