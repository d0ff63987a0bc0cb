#include "xdm/note.h"

void *note_on(const struct value *start, const void *subject, size_t size)
{
    const void *addresses[] = {start, subject};
    struct text key = {(const char *)addresses, sizeof(addresses)};

    if (!heap_scratch)
        heap_scratch = HEAP_NEW(struct table, .allocate = heap_alloc);

    struct table *notes = heap_scratch;
    void *note = table_get(notes, key);

    if (!note) {
        note = heap_alloc(size);
        table_put(notes, heap_text(key), note);
    }
    return note;
}
