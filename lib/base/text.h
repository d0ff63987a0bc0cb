/* Slices of bytes, usually UTF-8. A text owns nothing and need not end in NUL. */
#ifndef XTC_BASE_TEXT_H
#define XTC_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct text {
    const char *data;
    size_t length;
};

#define TEXT(literal) ((struct text){"" literal, sizeof(literal) - 1})

/* The two arguments of printf's "%.*s". */
#define TEXT_ARG(text) (int)(text).length, (text).data

static inline struct text text_of(const char *string)
{
    return (struct text){string, strlen(string)};
}

static inline struct text text_between(const char *start, const char *end)
{
    return (struct text){start, (size_t)(end - start)};
}

static inline const char *text_end(struct text text)
{
    return text.length ? text.data + text.length : text.data;
}

/* What follows the first `count` bytes. */
static inline struct text text_after(struct text text, size_t count)
{
    return count ? (struct text){text.data + count, text.length - count} : text;
}

static inline bool text_equal(struct text left, struct text right)
{
    return left.length == right.length &&
           (!left.length || memcmp(left.data, right.data, left.length) == 0);
}

static inline bool text_is(struct text text, const char *string)
{
    return text_equal(text, text_of(string));
}

/* Copies the bytes, with no NUL, and returns the place after them. */
static inline char *text_copy(char *target, struct text text)
{
    if (text.length)
        memcpy(target, text.data, text.length);
    return target + text.length;
}

/* White space as XML has it. */
static inline bool char_is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static inline bool char_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool text_starts_with(struct text text, struct text prefix);
bool text_ends_with(struct text text, struct text suffix);

/* By bytes, which for UTF-8 is by code points. */
int text_compare(struct text left, struct text right);

/* The first occurrence, or NULL. */
const char *text_find(struct text text, struct text part);

struct text text_trim(struct text text);
bool text_is_blank(struct text text);

/* Take the next word, or the next line without its LF or CRLF, off `rest`; false at the end. */
bool text_next_word(struct text *rest, struct text *word);
bool text_next_line(struct text *rest, struct text *line);

/* Takes `prefix` off `rest`, if it starts with that. */
bool text_take(struct text *rest, const char *prefix);

/* Take off `rest`, and return: what precedes the first delimiter or NUL; the leading digits. */
struct text text_take_until(struct text *rest, const char *delimiters);
struct text text_take_digits(struct text *rest);

/* Takes the leading digits, and is false when there is none. A huge number gives UINT64_MAX. */
bool text_take_number(struct text *rest, uint64_t *number);

/* For qsort() and bsearch() on an array of C strings: by bytes. */
int text_compare_strings(const void *left, const void *right);

uint64_t text_hash(struct text text);

#endif
