/* Texts that look right to a reader, chosen by a built-in type and by what a node is called. */
#ifndef XTC_INSTANCE_WORDS_H
#define XTC_INSTANCE_WORDS_H

#include "xdm/value.h"

/* Texts that suit the name of a node or of its type, parted by `|`; NULL when none is known. */
const char *words_for_name(const char *name, const char *type_name, enum type type);

/* The numbered one of such texts, begun at `turn`. Past their end it is a changed one. */
struct text words_at(const char *words, size_t turn, size_t number);

/* The numbered one of an endless series for a type, in the heap. */
struct text words_for_type(enum type type, const char *name, size_t number);

/* Values at the edges of a type without facets, parted by `|`; NULL when it has none. */
const char *words_at_edges(enum type type);

/* Takes the next of the texts that `|` parts off `rest`, which becomes NULL after the last. */
struct text words_next(const char **rest);

/* A value of a textual or binary type with just that length, in the heap. */
struct text words_of_length(enum type type, struct text model, size_t length);

/* An XSD pattern for the usual forms of a type's values; NULL when nearly any text is one. */
const char *words_pattern(enum type type);

#endif
