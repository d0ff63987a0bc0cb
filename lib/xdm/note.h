/*
 * Notes on vectors. Loops pass on the same vector again and again, or ever longer stretches of it;
 * a note says how far some work on it has come, so that only the new items cost time.
 */
#ifndef XTC_XDM_NOTE_H
#define XTC_XDM_NOTE_H

#include "xdm/value.h"

enum {
    /* On fewer items, the work costs less than the note. */
    NOTE_FEWEST_ITEMS = 32
};

/*
 * The note of `subject` on the items from `start` on: `size` bytes, at first zeroed. A collection
 * discards all notes, so they keep nothing alive.
 */
void *note_on(const struct value *start, const void *subject, size_t size) RETURNS_NONNULL;

#endif
