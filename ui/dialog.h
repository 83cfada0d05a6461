/* The dialog. It edits the config and the painting, and previews what they make of a subject. */
#ifndef UI_DIALOG_H
#define UI_DIALOG_H

#include "subject.h"

#include <gtk/gtk.h>
#include <libgimp/gimp.h>

typedef struct Dialog Dialog;

Dialog *dialog_new(GimpProcedure *procedure, GimpProcedureConfig *config, Painting *painting);
/* Returns whether the user chose OK. */
gboolean dialog_run(Dialog *dialog);
void dialog_free(Dialog *dialog);

/* The dialog uses the subject and its detector until it is given another, or NULL, or is freed. */
void dialog_set_subject(Dialog *dialog, const Subject *subject);
/* Says something above the preview. With an alternative, it returns a check box of that name. */
GtkWidget *dialog_add_notice(Dialog *dialog, const char *text, const char *alternative);
/* While there is no subject, these two say why. */
void dialog_show_reading(Dialog *dialog, double fraction);
void dialog_show_error(Dialog *dialog, const GError *error);

#endif
