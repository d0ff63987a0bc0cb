/* Functions on strings and their code points (F&O 3.1, 5.2 and 5.4). */
#include <math.h>
#include <sys/param.h>

#include "base/utf8.h"
#include "xdm/number.h"
#include "xdm/strings.h"
#include "xpath/library/tables.h"

enum {
    /* Below this, copying a string costs less than making it ready to grow. */
    SHORTEST_APPENDED = 128,
    MOST_ON_STACK = 16
};

static struct value fn_codepoints_to_string(const struct value *arguments,
                                            struct builtin_call *call UNUSED,
                                            const struct context *context UNUSED)
{
    struct buffer string = HEAP_BUFFER;

    VALUE_EACH (item, arguments[0]) {
        if (value_is_small_integer(item) && item.integer >= ' ' && item.integer <= '~') {
            buffer_add_char(&string, (char)item.integer);
            continue;
        }

        if (!value_is_small_integer(item) || item.integer != (int32_t)item.integer ||
            !char_is_xml((int32_t)item.integer))
            error_raise("FOCH0001", "%.*s is not the code point of an XML character",
                        TEXT_ARG(atomic_text(item)));
        buffer_add_code_point(&string, (int32_t)item.integer);
    }
    return value_string(buffer_text(&string));
}

static struct value fn_string_to_codepoints(const struct value *arguments,
                                            struct builtin_call *call UNUSED,
                                            const struct context *context UNUSED)
{
    struct text rest = value_text(arguments[0]);
    size_t count = utf8_length(rest);

    if (count <= 1)
        return count ? value_integer(utf8_next(&rest)) : VALUE_EMPTY;

    struct value *items = sequence_allocate(count);

    for (size_t i = 0; i < count; i++)
        items[i] = value_integer(utf8_next(&rest));
    return sequence_of(items, count);
}

static struct text text_of_atomic(struct value atomic)
{
    return type_is_textual(atomic.type) || value_is_empty(atomic) ? value_text(atomic)
                                                                  : atomic_text(atomic);
}

/* Copies nothing when only one part has content. */
static struct text join(const struct value *atomics, size_t count, struct text separator)
{
    struct text few[MOST_ON_STACK];
    struct text *parts = count <= MOST_ON_STACK ? few : HEAP_ARRAY(struct text, count);
    struct text last_filled = TEXT("");
    size_t length = count ? separator.length * (count - 1) : 0;

    for (size_t i = 0; i < count; i++) {
        parts[i] = text_of_atomic(atomics[i]);
        length += parts[i].length;
        if (parts[i].length)
            last_filled = parts[i];
    }
    if (length == last_filled.length)
        return last_filled;
    if (length > UINT32_MAX)
        value_too_long();

    char *joined = heap_bytes(length);
    char *end = text_copy(joined, parts[0]);

    for (size_t i = 1; i < count; i++)
        end = text_copy(text_copy(end, separator), parts[i]);
    return (struct text){joined, length};
}

static size_t size_if_textual(struct value atomic)
{
    return type_is_textual(atomic.type) ? atomic.size : 0;
}

/* A long first or last part grows in place, so that building a string in a loop is linear. */
static struct value join_onto_end(const struct value *atomics, size_t count, struct text separator)
{
    if (count < 2)
        return value_string(join(atomics, count, separator));

    struct value first = atomics[0];
    struct value last = atomics[count - 1];

    if (size_if_textual(last) >= MAX(SHORTEST_APPENDED, 2 * size_if_textual(first))) {
        last = separator.length ? string_prepend(separator, last) : last;
        return string_prepend(join(atomics, count - 1, separator), last);
    }
    if (size_if_textual(first) >= SHORTEST_APPENDED) {
        first = separator.length ? string_append(first, separator) : first;
        return string_append(first, join(atomics + 1, count - 1, separator));
    }
    return value_string(join(atomics, count, separator));
}

static struct value fn_concat(const struct value *arguments, struct builtin_call *call,
                              const struct context *context UNUSED)
{
    return join_onto_end(arguments, call->expr.count, TEXT(""));
}

static struct value fn_string_join(const struct value *arguments, struct builtin_call *call,
                                   const struct context *context UNUSED)
{
    struct value sequence = arguments[0];
    const struct value *items = sequence.type == TYPE_VECTOR  ? sequence.items
                                : sequence.type == TYPE_RANGE ? sequence_copy(sequence)
                                                              : arguments;

    return join_onto_end(items, value_count(sequence),
                         call->expr.count > 1 ? value_text(arguments[1]) : TEXT(""));
}

/* What is left from a position on, which counts from 1 and may lie outside the text. */
static struct text from_position(struct text text, double position)
{
    if (position > (double)text.length)
        return (struct text){text_end(text), 0};
    return position <= 1 ? text : string_skip(text, (size_t)position - 1);
}

static struct value fn_substring(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context UNUSED)
{
    struct text text = value_text(arguments[0]);
    double start = round_position(arguments[1].number);
    double end = call->expr.count > 2 ? start + round_position(arguments[2].number) : INFINITY;

    if (!(start < end))
        return value_string(TEXT(""));

    const char *first = from_position(text, start).data;

    return value_string(text_between(first, from_position(text, end).data));
}

static struct value fn_string_length(const struct value *arguments,
                                     struct builtin_call *call UNUSED,
                                     const struct context *context UNUSED)
{
    return value_integer((int64_t)string_length(value_text(arguments[0])));
}

static struct value fn_normalize_space(const struct value *arguments,
                                       struct builtin_call *call UNUSED,
                                       const struct context *context UNUSED)
{
    return value_string(string_normalize_space(value_text(arguments[0])));
}

static struct value fn_normalize_unicode(const struct value *arguments, struct builtin_call *call,
                                         const struct context *context UNUSED)
{
    struct text name = call->expr.count > 1 ? text_trim(value_text(arguments[1])) : TEXT("NFC");
    enum normal_form form = normal_form_named(string_upper_case(name));

    if (form == NORMAL_FORM_NONE && name.length)
        error_raise("FOCH0003",
                    "\"%.*s\" is none of the forms NFC, NFD, NFKC, NFKD and FULLY-NORMALIZED",
                    TEXT_ARG(name));
    return value_string(string_normalize_unicode(value_text(arguments[0]), form));
}

static struct value fn_upper_case(const struct value *arguments, struct builtin_call *call UNUSED,
                                  const struct context *context UNUSED)
{
    return value_string(string_upper_case(value_text(arguments[0])));
}

static struct value fn_lower_case(const struct value *arguments, struct builtin_call *call UNUSED,
                                  const struct context *context UNUSED)
{
    return value_string(string_lower_case(value_text(arguments[0])));
}

/* What becomes of a byte, unless it becomes another byte. */
enum {
    BYTE_DROPPED = -1,
    BYTE_LOOKED_UP = -2 /* it starts a character that may be in `others` */
};

struct translation {
    struct text from;
    struct text to;
    struct table others; /* from a character to its `struct text` */
    int16_t bytes[256];
};

static struct text take_character(struct text *rest)
{
    const char *start = rest->data;

    if (rest->length)
        utf8_next(rest);
    return text_between(start, rest->data);
}

static void translation_fill(struct translation *translation, struct text from, struct text to)
{
    bool is_seen[128] = {0};

    *translation = (struct translation){from, to, HEAP_TABLE};
    for (size_t i = 0; i < COUNT_OF(translation->bytes); i++)
        translation->bytes[i] = (int16_t)i;

    while (from.length) {
        struct text old = take_character(&from);
        struct text new = take_character(&to);
        unsigned char first = (unsigned char)old.data[0];

        if (old.length == 1 ? is_seen[first] : table_get(&translation->others, old) != NULL)
            continue;
        if (old.length == 1)
            is_seen[first] = true;

        if (old.length == 1 && new.length <= 1) {
            translation->bytes[first] = (int16_t)(new.length ? new.data[0] : BYTE_DROPPED);
        } else {
            translation->bytes[first] = BYTE_LOOKED_UP;
            table_put(&translation->others, old, heap_copy(&new, sizeof(new)));
        }
    }
}

/* Takes bytes off `rest` up to one that must be looked up. The buffer has room for all of them. */
static void translate_bytes(const int16_t *bytes, struct text *rest, struct buffer *out)
{
    const char *next = rest->data;
    const char *end = text_end(*rest);
    char *target = out->data + out->length;

    for (int byte; next < end && (byte = bytes[(unsigned char)*next]) != BYTE_LOOKED_UP; next++) {
        *target = (char)byte;
        target += byte != BYTE_DROPPED;
    }
    out->length = (size_t)(target - out->data);
    *rest = text_between(next, end);
}

static struct text translate(const struct translation *translation, struct text text)
{
    const int16_t *bytes = translation->bytes;
    size_t same = 0;

    while (same < text.length &&
           bytes[(unsigned char)text.data[same]] == (unsigned char)text.data[same])
        same++;
    if (same == text.length)
        return text;

    struct buffer out = {heap_bytes(text.length + 1), same, text.length + 1, heap_bytes};
    struct text rest = text_after(text, same);

    memcpy(out.data, text.data, same);
    for (;;) {
        translate_bytes(bytes, &rest, &out);
        if (!rest.length)
            return buffer_text(&out);

        struct text old = take_character(&rest);
        const struct text *new = table_get(&translation->others, old);

        buffer_add(&out, new ? *new : old);
        buffer_reserve(&out, rest.length);
    }
}

static struct value fn_translate(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context UNUSED)
{
    struct translation *translation = call->cache;
    struct text from = value_text(arguments[1]);
    struct text to = value_text(arguments[2]);

    if (!translation || !text_equal(translation->from, from) || !text_equal(translation->to, to)) {
        if (!translation)
            call->cache = translation = heap_alloc(sizeof(*translation));
        translation_fill(translation, from, to);
    }
    return value_string(translate(translation, value_text(arguments[0])));
}

const struct builtin string_functions[] = {
    {"fn:codepoints-to-string(xs:integer*) as xs:string", fn_codepoints_to_string},
    {"fn:string-to-codepoints(xs:string?) as xs:integer*", fn_string_to_codepoints},
    {"fn:concat(xs:anyAtomicType?, xs:anyAtomicType?...) as xs:string", fn_concat},
    {"fn:string-join(xs:anyAtomicType*[, xs:string]) as xs:string", fn_string_join},
    {"fn:substring(xs:string?, xs:double[, xs:double]) as xs:string", fn_substring},
    {"fn:string-length([xs:string?]) as xs:integer", fn_string_length, DEFAULTS_TO_STRING},
    {"fn:normalize-space([xs:string?]) as xs:string", fn_normalize_space, DEFAULTS_TO_STRING},
    {"fn:normalize-unicode(xs:string?[, xs:string]) as xs:string", fn_normalize_unicode},
    {"fn:upper-case(xs:string?) as xs:string", fn_upper_case},
    {"fn:lower-case(xs:string?) as xs:string", fn_lower_case},
    {"fn:translate(xs:string?, xs:string, xs:string) as xs:string", fn_translate},
    {0},
};
