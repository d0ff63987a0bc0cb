#include "num/word.h"

#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/utf8.h"

enum {
    FIRST_IDEOGRAPH = 0x2E80, /* scripts from here on put no space before a number */
    MOST_BLANKS = 16
};

/*
 * In a shape, d is a digit, D a digit or nothing, + any digits, x a hexadecimal digit, _ blanks,
 * M the name of a month and Z that of a time zone. The first that fits counts.
 */
static const char *const digit_shapes[] = {
    "dddd-dD-dD",    "dD-dD-dddd", "dd-dd-dd",   "dddd-dd",      "dDDD/dD/dDDD",
    "dDDD:dd:dd.d+", "dDDD:dd:dd", "dD:0d.d+",   "dD:dd.dDD",    "0d:dd.d+",
    "dD:dd",         "dD_M_dddd",  "dD_M,_dddd", "dDDD-dd:dd:dd"};
static const char *const month_shapes[] = {"M_dD_dD:dd:dd_Z_dddd", "M_dD_dD:dd:dd_dddd",
                                           "M_dD_dD:dd:dd", "M_dD,_dddd", "M_dD_dddd"};
static const char *const uuid_shapes[] = {"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"};

static const char *const months[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

static int32_t decode(const char *at, size_t *length)
{
    struct text rest = {at, UTF8_MAX_BYTES};
    int32_t code_point = utf8_next(&rest);

    *length = code_point < 0 ? 1 : (size_t)(rest.data - at);
    return code_point;
}

size_t num_character_length(const char *at)
{
    size_t length;

    decode(at, &length);
    return length;
}

size_t num_word_character(const char *at)
{
    if ((unsigned char)*at < 0x80)
        return num_is_letter(*at) || char_is_digit(*at) || *at == '_';

    size_t length;
    int32_t code_point = decode(at, &length);

    if (code_point < 0 || code_point >= FIRST_IDEOGRAPH)
        return 0;

    utf8proc_category_t category = utf8proc_category(code_point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND ? length : 0;
}

const char *num_run_end(const char *at)
{
    for (size_t length; (length = num_word_character(at));)
        at += length;
    return at;
}

const char *num_skip_padding(const char *at)
{
    for (;;) {
        if (num_is_blank(*at) || (*at == '\r' && (at[1] == '\n' || at[1] == '\r'))) {
            at++;
            continue;
        }
        if ((unsigned char)*at < 0x80)
            return at;

        size_t length;
        int32_t code_point = decode(at, &length);

        if (code_point < 0 || utf8proc_category(code_point) != UTF8PROC_CATEGORY_ZS)
            return at;
        at += length;
    }
}

static const char *month_end(const char *at)
{
    size_t length = 0;

    if (*at < 'A' || *at > 'S')
        return NULL;
    while (num_is_letter(at[length]))
        length++;

    for (size_t i = 0; i < COUNT_OF(months); i++) {
        if (*at == months[i][0] && strncasecmp(at, months[i], length) == 0 &&
            (length == 3 || length == strlen(months[i])))
            return at + length;
    }
    return NULL;
}

/* The end of a short run of these characters, or NULL when there is none. */
static const char *span_end(const char *at, const char *characters)
{
    size_t length = strspn(at, characters);

    return length && length <= MOST_BLANKS ? at + length : NULL;
}

static const char *part_end(const char *at, char part)
{
    switch (part) {
    case 'd':
        return char_is_digit(*at) ? at + 1 : NULL;
    case 'D':
        return at + char_is_digit(*at);
    case '+':
        return at + strspn(at, "0123456789");
    case 'x':
        return isxdigit((unsigned char)*at) ? at + 1 : NULL;
    case '_':
        return *at == ' ' ? span_end(at, " ") : NULL;
    case 'M':
        return month_end(at);
    case 'Z':
        return span_end(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    default:
        return *at == part ? at + 1 : NULL;
    }
}

static const char *shape_end(const char *start, const char *const *shapes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *at = start;

        for (const char *part = shapes[i]; at && *part; part++)
            at = part_end(at, *part);
        if (at && !char_is_digit(at[*at == '.']))
            return at;
    }
    return NULL;
}

const char *num_stamp_end(const char *at)
{
    const char *end = at[8] == '-' ? shape_end(at, uuid_shapes, COUNT_OF(uuid_shapes)) : NULL;
    const char *after_digits = at;

    if (end)
        return end;
    if (!char_is_digit(*at))
        return month_end(at) ? shape_end(at, month_shapes, COUNT_OF(month_shapes)) : NULL;

    while (char_is_digit(*after_digits))
        after_digits++;
    if (!*after_digits || !strchr("-/: ", *after_digits))
        return NULL;
    return shape_end(at, digit_shapes, COUNT_OF(digit_shapes));
}

/* Takes version, app_version and appVersion, but not inversion. */
static bool is_version_label(struct text word)
{
    struct text label = TEXT("version");

    if (word.length < label.length)
        return false;

    const char *start = text_end(word) - label.length;
    return (*start | 0x20) == 'v' && strncasecmp(start, label.data, label.length) == 0 &&
           (start == word.data || !num_is_letter(start[-1]) ||
            (*start == 'V' && islower((unsigned char)start[-1])));
}

const char *num_version_start(struct text word)
{
    if (!is_version_label(word))
        return NULL;

    const char *at = span_end(text_end(word), " \t:=\"'");
    return at && char_is_digit(*at) ? at : NULL;
}

static struct text without_leading_blanks(struct text text)
{
    while (text.length && num_is_blank(*text.data))
        text = text_after(text, 1);
    return text;
}

bool num_text_matches(const struct num_token *left, const struct num_token *right)
{
    if (left->kind != right->kind)
        return num_ends_line(left) && num_ends_line(right);
    if (left->kind == NUM_IGNORED || num_ends_line(left) || text_equal(left->text, right->text))
        return true;

    /* The few tokens that hold blanks may be padded differently. */
    struct text one = left->text;
    struct text other = right->text;

    while (one.length && other.length && *one.data == *other.data) {
        one = without_leading_blanks(text_after(one, 1));
        other = without_leading_blanks(text_after(other, 1));
    }
    return !one.length && !other.length;
}
