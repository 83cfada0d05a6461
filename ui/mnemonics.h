/* Underlines a letter of its own in each label. The labels come from the core's table, in any language, and come and
 * go with the method, so the letters are chosen when the program runs. */
#ifndef UI_MNEMONICS_H
#define UI_MNEMONICS_H

#include <gtk/gtk.h>

/* Marks a label, or a button with one, as wanting a letter. Lower ranks choose first. */
typedef enum { RANK_FIRST = 1, RANK_MAIN, RANK_VIEW, RANK_OPTION } Rank;
void mnemonic_wanted(GtkWidget *widget, Rank rank);

/* Gives letters to the marked labels that are visible. The first rank takes N, if its text has one. */
void mnemonics_assign(GtkWidget *window);

#endif
