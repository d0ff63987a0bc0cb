/* Reading a date picture. */
#include <sys/param.h>

#include "xdm/date.h"
#include "xdm/digits.h"
#include "xdm/error.h"
#include "xpath/format/marker.h"

enum {
    WIDEST = 100000
};

static const struct component {
    char letter;
    unsigned needs; /* an enum date_field */
    const char *usual;
    bool has_name;
} components[] = {
    {'Y', DATE_YEAR, "1"},        {'M', DATE_MONTH, "1", true}, {'D', DATE_DAY, "1"},
    {'d', DATE_DAY, "1"},         {'F', DATE_DAY, "n", true},   {'W', DATE_DAY, "1"},
    {'w', DATE_DAY, "1"},         {'H', DATE_CLOCK, "1"},       {'h', DATE_CLOCK, "1"},
    {'P', DATE_CLOCK, "n", true}, {'m', DATE_CLOCK, "01"},      {'s', DATE_CLOCK, "01"},
    {'f', DATE_CLOCK, "1"},       {'Z', 0, "01:01", true},      {'z', 0, "01:01", true},
    {'C', 0, "Nn", true},         {'E', DATE_YEAR, "N", true},
};

static noreturn void reject(const struct date_picture *picture, const char *reason)
{
    error_raise("FOFD1340", "the picture \"%.*s\" has %s", TEXT_ARG(picture->text), reason);
}

static const struct component *find_component(const struct date_picture *picture, struct text text)
{
    enum type type = picture->conventions.type;

    for (const struct component *component = components;
         text.length && component < components + COUNT_OF(components); component++) {
        if (component->letter != text.data[0])
            continue;
        if (component->needs & ~date_fields(type))
            error_raise("FOFD1350", "an xs:%s has nothing for the [%c] in the picture \"%.*s\"",
                        type_local_name(type), component->letter, TEXT_ARG(picture->text));
        return component;
    }
    reject(picture, "a marker that starts with none of YMDdFWwHhPmsfZzCE");
}

/* A number above zero, or `*`, which leaves `width` as it is. */
static bool take_width(struct text *rest, size_t *width)
{
    if (digits_take_mark(rest, '*'))
        return true;

    *width = (size_t)digits_value(text_take_digits(rest));
    return *width > 0;
}

static void read_widths(const struct date_picture *picture, struct marker *marker, struct text rest)
{
    if (!take_width(&rest, &marker->least_width) ||
        (digits_take_mark(&rest, '-') && !take_width(&rest, &marker->most_width)) || rest.length ||
        marker->least_width > marker->most_width || marker->least_width > WIDEST)
        reject(picture, "a width that is not valid");
}

static bool read_name_token(struct marker *marker, struct text token)
{
    static const char *const tokens[] = {
        [CASE_LOWER] = "n", [CASE_UPPER] = "N", [CASE_TITLE] = "Nn"};

    for (size_t i = 0; i < COUNT_OF(tokens); i++) {
        if (text_is(token, tokens[i])) {
            marker->letter_case = i;
            return true;
        }
    }
    return false;
}

/* False for a token that does not suit the component. */
static bool read_token(const struct date_picture *picture, const struct component *component,
                       struct marker *marker, struct text token)
{
    bool is_zone = strchr("Zz", component->letter);
    bool has_digit = integer_token_has_digit(token);

    if (has_digit &&
        !(component->letter == 'f' ? digit_pattern_parse(&marker->number.digits, token, true)
                                   : integer_format_init(&marker->number, token)))
        reject(picture, "a pattern of digits that is not valid");

    if (read_name_token(marker, token))
        marker->presentation = AS_NAME;
    else if (is_zone && text_is(token, "Z"))
        marker->presentation = AS_MILITARY_ZONE;
    else
        marker->presentation = AS_NUMBER;

    if (marker->presentation != AS_NUMBER)
        return component->has_name;
    if (strchr("PCE", component->letter))
        return false;
    return has_digit || (!is_zone && component->letter != 'f' &&
                         integer_format_init(&marker->number, token) && marker->number.numbering);
}

/* Sections 9.8.4.3 to 9.8.4.6. */
static void apply_widths(struct marker *marker, bool has_widths)
{
    struct digit_pattern *digits = &marker->number.digits;

    if (marker->component == 'Z' || marker->component == 'z')
        return;

    if (marker->component == 'Y' && !has_widths && digits->count > 1)
        marker->most_width = digits->count;

    digits->least = MAX(digits->least, marker->least_width);
    if (marker->component == 'f' && (marker->most_width != NO_WIDTH_LIMIT || digits->count == 1))
        digits->count = MAX(digits->count, marker->most_width);
    digits->count = MAX(digits->count, digits->least);
}

static void read_marker(const struct date_picture *picture, struct marker *marker, struct text text)
{
    const struct component *component = find_component(picture, text);
    const char *comma = memrchr(text.data, ',', text.length);
    struct text token = text_between(text.data + 1, comma ? comma : text_end(text));
    char modifier = 0;

    marker->component = component->letter;
    marker->most_width = NO_WIDTH_LIMIT;
    if (comma)
        read_widths(picture, marker, text_between(comma + 1, text_end(text)));
    if (token.length > 1 && strchr("atco", token.data[token.length - 1]))
        modifier = token.data[--token.length];

    /* A timezone that has no room for minutes shows them only when it must. */
    bool is_narrow_zone = strchr("Zz", component->letter) && marker->most_width < strlen("01:01");

    if (!read_token(picture, component, marker, token))
        read_token(picture, component, marker, text_of(is_narrow_zone ? "01" : component->usual));

    marker->number.is_ordinal = modifier == 'o';
    marker->number.is_traditional = modifier == 't';
    marker->number.language = picture->conventions.language;
    apply_widths(marker, comma);
}

/* Takes literal text up to a marker's `[`, or to the end. */
static struct text take_literal(const struct date_picture *picture, struct text *rest,
                                struct buffer *literal)
{
    while (rest->length) {
        char c = rest->data[0];
        bool is_bracket = c == '[' || c == ']';
        bool is_doubled = is_bracket && rest->length > 1 && rest->data[1] == c;

        if (c == '[' && !is_doubled)
            break;
        if (is_bracket && !is_doubled)
            reject(picture, "a ']' that is not doubled");

        buffer_add_char(literal, c);
        *rest = text_after(*rest, is_doubled ? 2 : 1);
    }
    return buffer_text(literal);
}

/* Takes a marker, and returns what is between its brackets without white space. */
static struct text take_marker(const struct date_picture *picture, struct text *rest)
{
    const char *end = text_find(*rest, TEXT("]"));
    struct buffer content = HEAP_BUFFER;

    if (!end)
        reject(picture, "a '[' without a ']'");

    for (const char *c = rest->data + 1; c < end; c++) {
        if (!char_is_space(*c))
            buffer_add_char(&content, *c);
    }

    *rest = text_between(end + 1, text_end(*rest));
    return buffer_text(&content);
}

/* A result must say so when it is not in the calendar or language that was asked for. */
static void add_fallback_notes(const struct date_picture *picture, struct buffer *out)
{
    struct text calendar = picture->conventions.calendar;

    if (calendar.length && !text_is(calendar, "AD") && !text_is(calendar, "CE") &&
        !text_is(calendar, "ISO"))
        buffer_add_string(out, "[Calendar: AD]");
    if (!picture->locale && !language_is_english(picture->conventions.language))
        buffer_add_string(out, "[Language: en]");
}

const struct date_picture *date_picture_parse(struct text text, struct date_conventions conventions)
{
    struct date_picture *picture =
        HEAP_NEW(struct date_picture, text, conventions, locale_find(conventions.language));
    struct buffer literal = HEAP_BUFFER;

    add_fallback_notes(picture, &literal);
    do {
        struct marker marker = {take_literal(picture, &text, &literal)};

        if (text.length)
            read_marker(picture, &marker, take_marker(picture, &text));
        HEAP_ADD(picture->markers, marker);
        literal = HEAP_BUFFER;
    } while (text.length);

    return picture;
}
