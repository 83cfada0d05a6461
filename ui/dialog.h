/* The dialog. It edits the config, and previews what that makes of a subject. */
#ifndef UI_DIALOG_H
#define UI_DIALOG_H

#include "subject.h"

#include <libgimp/gimp.h>

typedef struct Dialog Dialog;

Dialog *dialog_new(GimpProcedure *procedure, GimpProcedureConfig *config);
/* Returns whether the user chose OK. */
gboolean dialog_run(Dialog *dialog);
void dialog_free(Dialog *dialog);

/* The dialog uses the subject and its detector until it is given another, or NULL, or is freed. */
void dialog_set_subject(Dialog *dialog, const Subject *subject);
/* While there is no subject, these two say why. */
void dialog_show_reading(Dialog *dialog, double fraction);
void dialog_show_error(Dialog *dialog, const GError *error);

#endif
