#include "xslt/instruction/number_format.h"

#include "base/utf8.h"
#include "xdm/number.h"
#include "xpath/format/integer.h"
#include "xslt/syntax/element.h"

struct format_token {
    struct text separator; /* before it; for the first, the prefix */
    struct integer_format format;
};

struct list_format {
    struct text attributes[FORMAT_ATTRIBUTE_COUNT];
    LIST(struct format_token) tokens;
    struct text suffix;
    const char *error_code;
    LIST(struct value) offsets; /* one less than each of start-at */
};

static struct text take_run(struct text *rest, bool is_alphanumeric)
{
    const char *start = rest->data;

    for (struct text after = *rest;
         after.length && char_is_alphanumeric(utf8_next(&after)) == is_alphanumeric;)
        *rest = after;
    return text_between(start, rest->data);
}

static struct value integer_in(const struct list_format *list, struct text text,
                               const char *attribute)
{
    struct value integer;

    if (atomic_parse(text, TYPE_INTEGER, NULL, &integer))
        error_raise(list->error_code, "'%.*s' in %s is not an integer", TEXT_ARG(text), attribute);
    return integer;
}

static void add_token(struct list_format *list, struct text separator, struct text text)
{
    const struct text *attributes = list->attributes;
    struct text ordinal = text_trim(attributes[FORMAT_ORDINAL]);
    struct format_token token = {separator};

    integer_format_init(&token.format, text);
    token.format.language = text_trim(attributes[FORMAT_LANGUAGE]);
    token.format.is_traditional = choice_index(attributes[FORMAT_LETTER_VALUE], "traditional") == 0;
    if (text_is_flag(ordinal)) {
        token.format.is_ordinal = text_says_yes(ordinal);
    } else if (ordinal.length) {
        token.format.is_ordinal = !text_starts_with(ordinal, TEXT("%spellout-cardinal"));
        token.format.variation = ordinal;
    }

    if (attributes[FORMAT_GROUPING_SIZE].data) {
        int64_t size =
            number_to_int64(integer_in(list, attributes[FORMAT_GROUPING_SIZE], "grouping-size"));

        if (size > 0 && attributes[FORMAT_GROUPING_SEPARATOR].data)
            integer_format_group(&token.format, attributes[FORMAT_GROUPING_SEPARATOR],
                                 (size_t)size);
    }
    HEAP_ADD(list->tokens, token);
}

static void read_tokens(struct list_format *list)
{
    struct text rest =
        list->attributes[FORMAT_TOKENS].data ? list->attributes[FORMAT_TOKENS] : TEXT("");

    for (;;) {
        struct text separator = take_run(&rest, false);
        struct text token = take_run(&rest, true);

        if (token.length || !list->tokens.count)
            add_token(list, separator, token.length ? token : TEXT("1"));
        if (!token.length) {
            list->suffix = separator;
            return;
        }
    }
}

static void read_offsets(struct list_format *list)
{
    struct text rest = list->attributes[FORMAT_START_AT];
    struct text word;

    if (rest.data && (text_is_blank(rest) || text_find(rest, TEXT("+"))))
        error_raise(list->error_code, "start-at must be a list of integers, but is '%.*s'",
                    TEXT_ARG(rest));
    while (text_next_word(&rest, &word))
        HEAP_ADD(list->offsets,
                 number_arithmetic(ARITHMETIC_SUBTRACT, integer_in(list, word, "start-at"),
                                   value_integer(1)));
}

static void check_attributes(const struct list_format *list)
{
    const struct text *attributes = list->attributes;
    struct text language = text_trim(attributes[FORMAT_LANGUAGE]);
    struct text letters = attributes[FORMAT_LETTER_VALUE];

    if (language.length && atomic_parse(language, TYPE_LANGUAGE, NULL, &(struct value){0}))
        error_raise(list->error_code, "'%.*s' is no language code", TEXT_ARG(language));
    if (letters.data && choice_index(letters, "alphabetic|traditional") < 0)
        error_raise(list->error_code,
                    "letter-value must be alphabetic or traditional, but is '%.*s'",
                    TEXT_ARG(letters));
}

const struct list_format *list_format_read(const struct text attributes[FORMAT_ATTRIBUTE_COUNT],
                                           const struct list_format *last, const char *code)
{
    for (size_t i = 0; last && i < FORMAT_ATTRIBUTE_COUNT; i++) {
        if (!text_equal(attributes[i], last->attributes[i]))
            last = NULL;
    }
    if (last)
        return last;

    struct list_format *list = heap_alloc(sizeof(*list));
    memcpy(list->attributes, attributes, sizeof(list->attributes));
    list->error_code = code;
    check_attributes(list);
    read_tokens(list);
    read_offsets(list);
    return list;
}

static size_t at_most_last(size_t index, size_t count)
{
    return index < count ? index : count - 1;
}

/* Letters and numerals have no negative numbers. */
static void write_integer(struct integer_format format, struct value integer, struct buffer *out)
{
    if (number_sign(integer) < 0)
        format.numbering = NULL;
    integer_format_write(&format, integer, out);
}

struct text list_format_write(const struct list_format *format, struct value numbers)
{
    struct buffer out = HEAP_BUFFER;

    buffer_add(&out, format->tokens.items[0].separator);
    for (size_t i = 0; i < value_count(numbers); i++) {
        size_t index = at_most_last(i, format->tokens.count);
        struct value number = value_at(numbers, i);

        if (i)
            buffer_add(&out, index ? format->tokens.items[index].separator : TEXT("."));
        if (!type_is_integer(number.type)) {
            buffer_add(&out, atomic_text(number));
            continue;
        }

        if (format->offsets.count)
            number =
                number_arithmetic(ARITHMETIC_ADD, number,
                                  format->offsets.items[at_most_last(i, format->offsets.count)]);
        write_integer(format->tokens.items[index].format, number, &out);
    }

    buffer_add(&out, format->suffix);
    return buffer_text(&out);
}
