/* Makes the result and puts it into GIMP. */
#ifndef PLUG_IN_DELIVERY_H
#define PLUG_IN_DELIVERY_H

#include "source.h"

/* Returns the new layer or path, or the selection. The image is not touched until all that can take long or fail is
 * done, so an error, or GIMP's Cancel, which kills the plug-in, leaves it and its undo history as they were. */
GimpItem *deliver(const Call *call, const Subject *subject, const ErSettings *settings, GError **error);

/* Moves GIMP's progress bar, though not so often that it takes time. */
void show_progress(double fraction);
/* The share of the bar that reading the source takes. */
#define READING_SHARE 0.15

#endif
