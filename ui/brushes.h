/* The expander that holds the hint brushes, their size, and undo and redo. */
#ifndef UI_BRUSHES_H
#define UI_BRUSHES_H

#include "history.h"
#include "preview.h"

/* With Z it undoes, and with Y or Shift+Z it redoes. */
#define UNDO_MODIFIER \
    gdk_keymap_get_modifier_mask(gdk_keymap_get_for_display(gdk_display_get_default()), \
                                 GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR)

/* The tools are the hints, with ER_NO_HINT for the eraser, and then the pointer. */
enum { TOOL_POINTER = ER_HINT_LESS + 1, TOOL_COUNT };

typedef struct {
    Preview *preview;
    History *history;
    GtkWidget *expander, *panel, *tools[TOOL_COUNT], *size, *undo, *redo, *erase_all, *note, *warning;
    int tool;
    double sizes[TOOL_COUNT]; /* each brush keeps its own */
    gboolean cutting;         /* the result is one for which Keep is the brush to start with */
} Brushes;

/* The caller connects the last three buttons. */
void brushes_init(Brushes *brushes, Preview *preview, History *history);
/* Suits the controls and the preview's brush to the settings and the history. The subject may be NULL. */
void brushes_update(Brushes *brushes, const ErSettings *settings, const Subject *subject);
/* Opens the expander with no brush in hand, to show hints that were there before. */
void brushes_reveal(Brushes *brushes);
/* Whether the preview shows the hints. */
gboolean brushes_are_out(const Brushes *brushes);

#endif
