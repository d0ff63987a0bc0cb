/* The syntax of JSON (RFC 7159): reading it piece by piece, and its escapes. */
#ifndef XTC_XDM_JSON_H
#define XTC_XDM_JSON_H

#include "base/scan.h"
#include "xdm/value.h"

enum json_token {
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_STRING,
    JSON_NUMBER,
    JSON_TRUE,
    JSON_FALSE,
    JSON_NULL
};

/* Set `text` and, for messages, perhaps `name`. Mistakes raise FOJS0001, with their place. */
struct json_reader {
    struct text text;
    const char *name;
    bool is_liberal; /* allows last commas, bare keys, leading zeros, raw tabs and newlines */
    size_t offset;

    struct text content; /* of the last number, or string between its quotes, as written */
    bool has_escapes;
};

/* Reads a value, or only the bracket that opens one. */
enum json_token json_read_value(struct json_reader *reader);

/* These say whether an open array or object has more. The second then has read a key. */
bool json_read_member(struct json_reader *reader, bool is_first);
bool json_read_key(struct json_reader *reader, bool is_first);

/* Checks that nothing follows the outermost value. */
void json_read_end(struct json_reader *reader);

/* Takes an escape or a surrogate pair off `rest`, which starts with `\`. -1 for a bad one. */
int32_t json_next_escape(struct text *rest);

/* What the JSON output method escapes, and the first bytes of those characters. */
static inline bool json_needs_escape(int32_t character)
{
    return character < ' ' || character == '"' || character == '\\' || character == '/' ||
           (character >= 0x7F && character <= 0x9F);
}

static inline byte_flags json_may_need_escape(byte_block bytes)
{
    return (bytes < ' ') | (bytes == '"') | (bytes == '\\') | (bytes == '/') | (bytes == 0x7F) |
           (bytes == 0xC2);
}

/* Appends the two-character escape where there is one, else \uXXXX, or two of them. */
void json_add_escape(struct buffer *out, int32_t character);

#endif
