#include "xdm/json.h"

#include <ctype.h>

#include "base/utf8.h"
#include "xdm/error.h"

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_SPAN = 0x400,
    FIRST_SUPPLEMENTARY = 0x10000,
    ESCAPE_COUNT = 8
};

static const char ESCAPE_LETTERS[] = "\"\\/bfnrt";
static const char ESCAPED_CHARACTERS[] = "\"\\/\b\f\n\r\t";

static noreturn void fail(const struct json_reader *reader, const char *expected)
{
    struct text rest = text_after(reader->text, reader->offset);
    const char *line = reader->text.data;
    struct place place = {reader->name, 1};

    for (size_t i = 0; i < reader->offset; i++) {
        if (reader->text.data[i] == '\n') {
            line = reader->text.data + i + 1;
            place.line++;
        }
    }
    place.column = (unsigned)utf8_length(text_between(line, rest.data)) + 1;

    const char *found = "the end";
    if (rest.length) {
        const char *start = rest.data;
        int32_t character = utf8_next(&rest);

        found = character < ' ' ? heap_printf("U+%04X", (unsigned)character)
                                : heap_printf("'%.*s'", TEXT_ARG(text_between(start, rest.data)));
    }

    error_raise("FOJS0001", "%s has %s at line %u, column %u, where %s should be",
                place.file ? place.file : "the JSON text", found, place.line, place.column,
                expected);
}

/* NUL at the end. */
static inline char peek(const struct json_reader *reader)
{
    return reader->offset < reader->text.length ? reader->text.data[reader->offset] : '\0';
}

static inline char peek_token(struct json_reader *reader)
{
    char next;

    while ((next = peek(reader)) <= ' ' && char_is_space(next))
        reader->offset++;
    return next;
}

static inline bool take(struct json_reader *reader, char wanted)
{
    bool found = peek(reader) == wanted;

    reader->offset += found;
    return found;
}

static inline byte_flags ends_plain_string(byte_block bytes)
{
    return (bytes < ' ') | (bytes == '"') | (bytes == '\\');
}

static void read_string(struct json_reader *reader)
{
    const char *start = reader->text.data + ++reader->offset;

    reader->has_escapes = false;
    for (;;) {
        reader->offset += text_scan(text_after(reader->text, reader->offset), ends_plain_string);
        if (reader->is_liberal && char_is_space(peek(reader))) {
            reader->offset++;
            continue;
        }
        if (peek(reader) != '\\')
            break;

        struct text rest = text_after(reader->text, reader->offset);
        if (json_next_escape(&rest) < 0)
            fail(reader, "a valid escape");
        reader->offset = reader->text.length - rest.length;
        reader->has_escapes = true;
    }

    reader->content = text_between(start, reader->text.data + reader->offset);
    if (!take(reader, '"'))
        fail(reader, "an escape or the closing quote");
}

static inline void read_digits(struct json_reader *reader)
{
    if (!char_is_digit(peek(reader)))
        fail(reader, "a digit");
    while (char_is_digit(peek(reader)))
        reader->offset++;
}

static void read_number(struct json_reader *reader)
{
    const char *start = reader->text.data + reader->offset;

    take(reader, '-');
    if (reader->is_liberal || !take(reader, '0'))
        read_digits(reader);
    if (take(reader, '.'))
        read_digits(reader);
    if (take(reader, 'e') || take(reader, 'E')) {
        if (!take(reader, '+'))
            take(reader, '-');
        read_digits(reader);
    }
    reader->content = text_between(start, reader->text.data + reader->offset);
}

static enum json_token read_word(struct json_reader *reader, struct text word,
                                 enum json_token token)
{
    if (!text_starts_with(text_after(reader->text, reader->offset), word))
        fail(reader, "a value");
    reader->offset += word.length;
    return token;
}

enum json_token json_read_value(struct json_reader *reader)
{
    char first = peek_token(reader);

    switch (first) {
    case '{':
    case '[':
        reader->offset++;
        return first == '{' ? JSON_OBJECT : JSON_ARRAY;
    case '"':
        read_string(reader);
        return JSON_STRING;
    case 't':
        return read_word(reader, TEXT("true"), JSON_TRUE);
    case 'f':
        return read_word(reader, TEXT("false"), JSON_FALSE);
    default:
        if (first != '-' && !char_is_digit(first))
            return read_word(reader, TEXT("null"), JSON_NULL);
        read_number(reader);
        return JSON_NUMBER;
    }
}

static inline bool has_more(struct json_reader *reader, bool is_first, char closer)
{
    peek_token(reader);
    if (take(reader, closer))
        return false;
    if (!is_first && !take(reader, ','))
        fail(reader, closer == ']' ? "',' or ']'" : "',' or '}'");
    return !(reader->is_liberal && peek_token(reader) == closer && take(reader, closer));
}

bool json_read_member(struct json_reader *reader, bool is_first)
{
    return has_more(reader, is_first, ']');
}

static void read_bare_key(struct json_reader *reader)
{
    struct text rest = text_after(reader->text, reader->offset);

    rest.length = reader->is_liberal ? utf8_ncname_length(rest) : 0;
    if (!rest.length)
        fail(reader, "a key in double quotes");

    reader->content = rest;
    reader->has_escapes = false;
    reader->offset += rest.length;
}

bool json_read_key(struct json_reader *reader, bool is_first)
{
    if (!has_more(reader, is_first, '}'))
        return false;

    if (peek_token(reader) == '"')
        read_string(reader);
    else
        read_bare_key(reader);

    peek_token(reader);
    if (!take(reader, ':'))
        fail(reader, "':'");
    return true;
}

void json_read_end(struct json_reader *reader)
{
    peek_token(reader);
    if (reader->offset < reader->text.length)
        fail(reader, "the end");
}

/* The value of \uXXXX at the start of the text, or -1. */
static int32_t code_unit(struct text text)
{
    int32_t unit = 0;

    if (text.length < 6 || text.data[0] != '\\' || text.data[1] != 'u')
        return -1;

    for (size_t i = 2; i < 6; i++) {
        char digit = text.data[i];

        if (!isxdigit((unsigned char)digit))
            return -1;
        unit = 16 * unit + (char_is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10);
    }
    return unit;
}

static bool is_in_span(int32_t unit, int32_t first)
{
    return unit >= first && unit < first + SURROGATE_SPAN;
}

int32_t json_next_escape(struct text *rest)
{
    const char *letter =
        rest->length > 1 ? memchr(ESCAPE_LETTERS, rest->data[1], ESCAPE_COUNT) : NULL;

    if (letter) {
        *rest = text_after(*rest, 2);
        return ESCAPED_CHARACTERS[letter - ESCAPE_LETTERS];
    }

    int32_t unit = code_unit(*rest);
    if (unit < 0)
        return -1;
    *rest = text_after(*rest, 6);

    int32_t low = is_in_span(unit, HIGH_SURROGATES) ? code_unit(*rest) : -1;
    if (!is_in_span(low, LOW_SURROGATES))
        return unit;
    *rest = text_after(*rest, 6);
    return FIRST_SUPPLEMENTARY + (unit - HIGH_SURROGATES) * SURROGATE_SPAN + low - LOW_SURROGATES;
}

void json_add_escape(struct buffer *out, int32_t character)
{
    const char *escaped =
        character < 0x80 ? memchr(ESCAPED_CHARACTERS, character, ESCAPE_COUNT) : NULL;

    if (character >= FIRST_SUPPLEMENTARY) {
        json_add_escape(out, HIGH_SURROGATES + (character - FIRST_SUPPLEMENTARY) / SURROGATE_SPAN);
        json_add_escape(out, LOW_SURROGATES + character % SURROGATE_SPAN);
    } else if (escaped) {
        buffer_add_char(out, '\\');
        buffer_add_char(out, ESCAPE_LETTERS[escaped - ESCAPED_CHARACTERS]);
    } else {
        buffer_printf(out, "\\u%04X", (unsigned)character);
    }
}
