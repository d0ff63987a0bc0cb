#include "xpath/format/pattern.h"

#include <sys/param.h>
#include <utf8proc.h>

#include "base/utf8.h"

int32_t digit_family(int32_t character)
{
    int32_t first = character;

    if (character < 0x80)
        return char_is_digit((char)character) ? '0' : 0;
    if (utf8proc_category(character) != UTF8PROC_CATEGORY_ND)
        return 0;

    /* Unicode encodes every family whole and in order, but some are next to each other. */
    while (utf8proc_category(first - 1) == UTF8PROC_CATEGORY_ND)
        first--;
    return character - (character - first) % 10;
}

bool char_is_alphanumeric(int32_t character)
{
    char major_class = utf8proc_category_string(character)[0];

    return major_class == 'L' || major_class == 'N';
}

void digit_pattern_add_separator(struct digit_pattern *pattern, struct text separator)
{
    HEAP_ADD(pattern->separators, (struct digit_separator){pattern->count, separator});
}

void digit_pattern_find_regularity(struct digit_pattern *pattern)
{
    const struct digit_separator *first = pattern->separators.items;
    size_t next = first ? first->position : 0;

    LIST_EACH (separator, pattern->separators) {
        if (separator->position != next || !text_equal(separator->text, first->text))
            return;
        next += first->position;
    }
    pattern->is_regular = first && next >= pattern->count;
}

/* Takes the first or the last character off `rest`. */
static struct text take_character(struct text *rest, bool from_start)
{
    struct text before = *rest;

    if (from_start) {
        utf8_next(rest);
        return text_between(before.data, rest->data);
    }

    do
        rest->length--;
    while (utf8_is_continuation(rest->data[rest->length]));
    return text_after(before, rest->length);
}

bool digit_pattern_parse(struct digit_pattern *pattern, struct text token, bool is_fraction)
{
    bool wants_digit = true;

    *pattern = (struct digit_pattern){0};
    while (token.length) {
        struct text text = take_character(&token, is_fraction);
        int32_t character = utf8_next(&(struct text){text.data, text.length});
        int32_t zero = digit_family(character);

        if (zero) {
            if ((pattern->zero && pattern->zero != zero) || pattern->least < pattern->count)
                return false;
            pattern->zero = zero;
            pattern->least++;
        } else if (character != '#') {
            if (wants_digit || char_is_alphanumeric(character))
                return false;
            digit_pattern_add_separator(pattern, text);
        }

        wants_digit = !zero && character != '#';
        pattern->count += !wants_digit;
    }

    digit_pattern_find_regularity(pattern);
    return pattern->least > 0 && !wants_digit;
}

/* Appends digits `start` to before `end`. Those outside the text are zeros. */
static void add_digits(int32_t zero, struct text digits, ptrdiff_t start, ptrdiff_t end,
                       struct buffer *out)
{
    char *room = buffer_reserve(out, (size_t)(end - start) * (zero == '0' ? 1 : UTF8_MAX_BYTES));
    char *next = room;

    for (ptrdiff_t i = start; i < end; i++) {
        char digit = (size_t)i < digits.length ? digits.data[i] : '0';

        if (zero == '0')
            *next++ = digit;
        else
            next += utf8_encode(zero + (digit - '0'), next);
    }
    out->length += (size_t)(next - room);
}

/* The separator with this index, counted from the point. */
static struct digit_separator separator_at(const struct digit_pattern *pattern, size_t index)
{
    struct digit_separator separator = pattern->separators.items[pattern->is_regular ? 0 : index];

    if (pattern->is_regular)
        separator.position *= index + 1;
    return separator;
}

/* How many separators have digits on both sides. */
static size_t separators_within(const struct digit_pattern *pattern, size_t length)
{
    size_t count = 0;

    while ((pattern->is_regular || count < pattern->separators.count) &&
           separator_at(pattern, count).position < length)
        count++;
    return count;
}

void digit_pattern_write(const struct digit_pattern *pattern, struct text digits,
                         struct buffer *out)
{
    size_t length = MAX(digits.length, pattern->least);
    ptrdiff_t end = (ptrdiff_t)digits.length;
    ptrdiff_t next = end - (ptrdiff_t)length;

    for (size_t left = separators_within(pattern, length); left > 0; left--) {
        struct digit_separator separator = separator_at(pattern, left - 1);

        add_digits(pattern->zero, digits, next, end - (ptrdiff_t)separator.position, out);
        buffer_add(out, separator.text);
        next = end - (ptrdiff_t)separator.position;
    }
    add_digits(pattern->zero, digits, next, end, out);
}

void digit_pattern_write_fraction(const struct digit_pattern *pattern, struct text digits,
                                  struct buffer *out)
{
    size_t length = MAX(digits.length, pattern->least);
    size_t count = separators_within(pattern, length);
    ptrdiff_t next = 0;

    for (size_t i = 0; i < count; i++) {
        struct digit_separator separator = separator_at(pattern, i);

        add_digits(pattern->zero, digits, next, (ptrdiff_t)separator.position, out);
        buffer_add(out, separator.text);
        next = (ptrdiff_t)separator.position;
    }
    add_digits(pattern->zero, digits, next, (ptrdiff_t)length, out);
}
