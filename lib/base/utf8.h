/* Code points in UTF-8 text, and XML's classes of characters. */
#ifndef XTC_BASE_UTF8_H
#define XTC_BASE_UTF8_H

#include "base/text.h"

enum {
    UTF8_MAX_BYTES = 4,
    UTF8_REPLACEMENT = 0xFFFD
};

static inline bool utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

int32_t utf8_next_multibyte(struct text *rest);

/* Takes one code point off `rest`, which is not empty. An invalid byte gives -1. */
static inline int32_t utf8_next(struct text *rest)
{
    unsigned char first = (unsigned char)rest->data[0];

    if (first >= 0x80)
        return utf8_next_multibyte(rest);

    *rest = text_after(*rest, 1);
    return first;
}

/* The start of the character that holds the byte at `offset`, which may also be the end. */
size_t utf8_character_start(struct text text, size_t offset);

/* Returns the number of bytes written. */
size_t utf8_encode(int32_t code_point, char bytes[UTF8_MAX_BYTES]);

/* The number of code points in valid UTF-8. */
size_t utf8_length(struct text text);

bool utf8_is_ascii(struct text text);
bool utf8_is_valid(struct text text);

struct text utf8_skip_bom(struct text text);

/* From `first` to `last`, inclusive. */
struct char_range {
    int32_t first;
    int32_t last;
};

/* What may start an NCName, and what else may follow. Both ascend. */
extern const struct char_range char_name_start_ranges[15];
extern const struct char_range char_name_rest_ranges[5];

/* The productions Char, NameStartChar and NameChar of XML 1.0, fifth edition, less the colon. */
bool char_is_xml(int32_t code_point);
bool char_is_name_start(int32_t code_point);
bool char_is_name(int32_t code_point);

/* The length in bytes of the NCName that `text` starts with, or 0. */
size_t utf8_ncname_length(struct text text);
bool utf8_is_ncname(struct text text);

#endif
