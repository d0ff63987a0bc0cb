#include "base/text.h"

#include <sys/param.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bool text_starts_with(struct text text, struct text prefix)
{
    return text.length >= prefix.length &&
           text_equal((struct text){text.data, prefix.length}, prefix);
}

bool text_ends_with(struct text text, struct text suffix)
{
    return text.length >= suffix.length &&
           text_equal(text_after(text, text.length - suffix.length), suffix);
}

int text_compare(struct text left, struct text right)
{
    size_t common = MIN(left.length, right.length);
    int order = common ? memcmp(left.data, right.data, common) : 0;

    return order ? order : (left.length > right.length) - (left.length < right.length);
}

const char *text_find(struct text text, struct text part)
{
    if (!part.length)
        return text.data ? text.data : "";
    if (text.length < part.length)
        return NULL;

    /* Setting memmem up costs more than a few false starts. */
    for (int tries = 0; tries < 8; tries++) {
        const char *start = memchr(text.data, *part.data, text.length - part.length + 1);

        if (!start || part.length == 1 || memcmp(start, part.data, part.length) == 0)
            return start;
        text = text_between(start + 1, text_end(text));
    }
    return memmem(text.data, text.length, part.data, part.length);
}

static struct text skip_spaces(struct text text)
{
    while (text.length && char_is_space(text.data[0]))
        text = text_after(text, 1);
    return text;
}

struct text text_trim(struct text text)
{
    text = skip_spaces(text);
    while (text.length && char_is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

bool text_is_blank(struct text text)
{
    return !skip_spaces(text).length;
}

bool text_next_word(struct text *rest, struct text *word)
{
    struct text start = skip_spaces(*rest);
    size_t length = 0;

    while (length < start.length && !char_is_space(start.data[length]))
        length++;

    *word = (struct text){start.data, length};
    *rest = text_after(start, length);
    return length > 0;
}

bool text_next_line(struct text *rest, struct text *line)
{
    if (!rest->length)
        return false;

    const char *newline = memchr(rest->data, '\n', rest->length);
    *line = newline ? text_between(rest->data, newline) : *rest;
    *rest = text_after(*rest, line->length + (newline != NULL));

    if (line->length && line->data[line->length - 1] == '\r')
        line->length--;
    return true;
}

bool text_take(struct text *rest, const char *prefix)
{
    struct text wanted = text_of(prefix);

    if (!text_starts_with(*rest, wanted))
        return false;

    *rest = text_after(*rest, wanted.length);
    return true;
}

struct text text_take_until(struct text *rest, const char *delimiters)
{
    struct text part = {rest->data ? rest->data : "", 0};

    while (part.length < rest->length && !strchr(delimiters, part.data[part.length]))
        part.length++;

    *rest = text_after(*rest, part.length);
    return part;
}

struct text text_take_digits(struct text *rest)
{
    struct text digits = {rest->data, 0};

    while (digits.length < rest->length && char_is_digit(rest->data[digits.length]))
        digits.length++;

    *rest = text_after(*rest, digits.length);
    return digits;
}

bool text_take_number(struct text *rest, uint64_t *number)
{
    struct text digits = text_take_digits(rest);

    *number = 0;
    for (size_t i = 0; i < digits.length; i++) {
        uint64_t digit = (uint64_t)(digits.data[i] - '0');

        *number = *number > (UINT64_MAX - digit) / 10 ? UINT64_MAX : *number * 10 + digit;
    }
    return digits.length > 0;
}

int text_compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

uint64_t text_hash(struct text text)
{
    return XXH3_64bits(text.data, text.length);
}
