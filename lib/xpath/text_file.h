/* From the bytes of a file to characters, as fn:unparsed-text asks. */
#ifndef XTC_XPATH_TEXT_FILE_H
#define XTC_XPATH_TEXT_FILE_H

#include "base/text.h"

struct text_hints {
    const char *name;      /* for messages */
    const char *external;  /* an encoding that overrules all else; may be NULL */
    const char *requested; /* one that yields to a byte order mark; may be NULL */
    bool is_json;
};

/*
 * UTF-8 without a byte order mark: in the heap, or a slice of `bytes`. With no other hint the
 * encoding is that of an XML declaration, else UTF-8. Raises FOUT1190 or FOUT1200.
 */
struct text text_decode(struct text bytes, const struct text_hints *hints);

/* How many bytes of valid UTF-8 come before the first character that XML does not allow. */
size_t xml_characters_length(struct text text);

#endif
