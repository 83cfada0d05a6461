/* Named settings: the ready ones, and the files that the dialog saves and the command loads.
 * Loading sets every parameter, to its default if the preset is silent, and on failure changes nothing. */
#ifndef COMMON_PRESETS_H
#define COMMON_PRESETS_H

#include "edge-relax.h"

#include <glib.h>

typedef struct {
    ErChoice choice; /* the label and description are gettext message ids */
    const char *values;
} ReadyPreset;

/* NULL past the last. */
const ReadyPreset *ready_preset(int index);
gboolean preset_load_ready(const ReadyPreset *preset, ErSettings *settings, GError **error);

/* The names of the user's own presets, sorted. */
GStrv preset_list(void);
/* The file of the user's preset of this name, which may be any text. Remove the file to delete the preset. */
char *preset_path(const char *name);
char *preset_to_text(const ErSettings *settings);
/* Makes the folder if need be, and replaces an older file only once the new one is whole. */
gboolean preset_save(const char *path, const ErSettings *settings, GError **error);
gboolean preset_load_file(const char *path, ErSettings *settings, GError **error);
gboolean preset_load_text(const char *text, size_t length, ErSettings *settings, GError **error);
/* Tries the user's own presets, then the ready ones, then a file. */
gboolean preset_load(const char *name_or_path, ErSettings *settings, GError **error);

#endif
