/* An XML document as lines of text that are equal when the documents are. */
#ifndef XTC_NUM_OUTLINE_H
#define XTC_NUM_OUTLINE_H

#include "base/list.h"
#include "num/source.h"

struct num_outline {
    struct buffer text;
    LIST(unsigned) lines; /* in the document, for each of the text */
    char *name;           /* NULL when it could not even be opened */
};

/* With `is_tolerant`, no number is found in a namespace. Free the outline either way. */
bool num_outline_read(struct num_outline *outline, struct num_data data, bool is_tolerant,
                      struct diag *diag);
void num_outline_free(struct num_outline *outline);

#endif
