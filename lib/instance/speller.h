/* Finds strings that match several regular expressions at once and have a given length. */
#ifndef XTC_INSTANCE_SPELLER_H
#define XTC_INSTANCE_SPELLER_H

#include "base/buffer.h"
#include "instance/random.h"
#include "regex/tree.h"

enum {
    SPELLER_MAX_PATTERNS = 8,
    SPELLER_MAX_LENGTH = 10000
};

/* Lives in the heap. */
struct speller;

struct spelling_wish {
    size_t shortest;
    size_t longest;
    struct text guide;    /* its characters are used, place by place, where they are allowed */
    char favourite_digit; /* stands in most places where it is allowed; 0 for none */
    unsigned spread;      /* how many characters beyond ASCII to choose from; 0 takes the first */
};

/* Takes trees of the XSD dialect, at least one; those past the limit are ignored. */
struct speller *speller_new(const struct regex_node *const *patterns, size_t count);

/* Appends a string. False when there is none, or none was found with reasonable effort. */
bool speller_find(const struct speller *speller, struct spelling_wish wish, struct random *random,
                  struct buffer *out);

#endif
