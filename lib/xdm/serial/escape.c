/* Character expansion. A quick scan finds the characters that may need care. */
#include "xdm/serial/writer.h"

#include "base/scan.h"
#include "base/utf8.h"
#include "xdm/error.h"
#include "xdm/json.h"
#include "xdm/map.h"

enum {
    NO_BREAK_SPACE = 0xA0,
    LINE_SEPARATOR = 0x2028
};

/* 0xC2 starts the C1 controls and the no-break space, and 0xE2 the line separator. */
static inline byte_flags is_special_anywhere(byte_block bytes)
{
    return (bytes == '&') | ((bytes | 2) == '>') | (bytes == 0x7F) | ((bytes | 0x20) == 0xE2);
}

static inline byte_flags is_special_in_text(byte_block bytes)
{
    return is_special_anywhere(bytes) | ((bytes < ' ') & (bytes != '\n') & (bytes != '\t'));
}

static inline byte_flags is_special_in_attribute(byte_block bytes)
{
    return is_special_anywhere(bytes) | (bytes < ' ') | (bytes == '"');
}

static inline byte_flags may_be_special(byte_block bytes)
{
    return is_special_in_attribute(bytes) | json_may_need_escape(bytes) | (bytes >= 0x80);
}

static inline size_t plain_length(const struct writer *writer, struct text text,
                                  enum escaping escaping)
{
    if (escaping == ESCAPE_NOTHING)
        return text.length;
    if (writer->is_limited)
        return text_scan(text, may_be_special);
    if (escaping == ESCAPE_XML_ATTRIBUTE || escaping == ESCAPE_HTML_ATTRIBUTE)
        return text_scan(text, is_special_in_attribute);
    if (escaping == ESCAPE_JSON)
        return text_scan(text, json_may_need_escape);
    return text_scan(text, is_special_in_text);
}

static bool is_control(int32_t character)
{
    return (character < ' ' && !char_is_space((char)character)) ||
           (character >= 0x7F && character < NO_BREAK_SPACE);
}

static void check_control(const struct writer *writer, int32_t character)
{
    if (writer->refuses_controls)
        error_raise("SERE0014", "HTML 4 does not allow the character U+%04X", (unsigned)character);
    if (character < ' ' && !writer->allows_controls)
        error_raise("SERE0006", "XML 1.0 does not allow the character U+%04X", (unsigned)character);
}

/* The fixed replacement for a character in markup, or NULL. `rest` is what follows it. */
static const char *replacement(int32_t character, struct text rest, enum escaping escaping)
{
    bool in_html_attribute = escaping == ESCAPE_HTML_ATTRIBUTE;
    bool in_attribute = in_html_attribute || escaping == ESCAPE_XML_ATTRIBUTE;

    switch (character) {
    case '<':
        return in_html_attribute ? NULL : "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return in_html_attribute && text_starts_with(rest, TEXT("{")) ? NULL : "&amp;";
    case '"':
        return in_attribute ? "&#34;" : NULL;
    case '\t':
        return in_attribute ? "&#x9;" : NULL;
    case '\n':
        return in_attribute ? "&#xA;" : NULL;
    case '\r':
        return "&#xD;";
    case NO_BREAK_SPACE:
        return in_html_attribute || escaping == ESCAPE_HTML_TEXT ? "&nbsp;" : NULL;
    default:
        return NULL;
    }
}

static bool needs_reference(const struct writer *writer, int32_t character, enum escaping escaping)
{
    bool is_html = escaping == ESCAPE_HTML_TEXT || escaping == ESCAPE_HTML_ATTRIBUTE;

    if (escaping != ESCAPE_UNENCODABLE && is_control(character)) {
        check_control(writer, character);
        return !is_html || character != 0x7F;
    }
    if (character == LINE_SEPARATOR && escaping != ESCAPE_UNENCODABLE && !is_html)
        return true;
    return !writer_can_encode(writer, character);
}

static void add_reference(struct writer *writer, int32_t character)
{
    int digits = (35 - __builtin_clz((unsigned)character | 1)) / 4;

    writer_add(writer, TEXT("&#x"));
    while (digits--)
        writer_add_char(writer, "0123456789abcdef"[(character >> 4 * digits) & 15]);
    writer_add_char(writer, ';');
}

static void set_cdata(struct writer *writer, bool in_cdata)
{
    if (writer->in_cdata != in_cdata)
        writer_add(writer, in_cdata ? TEXT("<![CDATA[") : TEXT("]]>"));
    writer->in_cdata = in_cdata;
}

static void add_cdata(struct writer *writer, struct text text)
{
    const char *start = text.data;

    while (text.length) {
        struct text plain = {text.data, plain_length(writer, text, ESCAPE_CDATA)};

        text = text_after(text, plain.length);
        if (!plain.length) {
            int32_t character = utf8_next(&text);

            if (character == '\r' || needs_reference(writer, character, ESCAPE_CDATA)) {
                set_cdata(writer, false);
                add_reference(writer, character);
                continue;
            }

            plain = text_between(plain.data, text.data);
            if (text_ends_with(text_between(start, text.data), TEXT("]]>")))
                set_cdata(writer, false);
        }
        set_cdata(writer, true);
        writer_add(writer, plain);
    }
    set_cdata(writer, false);
}

/* Writes the first character, and returns the rest. */
static struct text add_special(struct writer *writer, struct text text, enum escaping escaping)
{
    struct text rest = text;
    int32_t character = utf8_next(&rest);
    const char *fixed = NULL;

    if (escaping == ESCAPE_JSON) {
        if (json_needs_escape(character) || !writer_can_encode(writer, character))
            json_add_escape(&writer->pending, character);
        else
            writer_add(writer, text_between(text.data, rest.data));
        return rest;
    }

    if (escaping != ESCAPE_UNENCODABLE)
        fixed = replacement(character, rest, escaping);

    if (fixed)
        writer_add(writer, text_of(fixed));
    else if (needs_reference(writer, character, escaping))
        add_reference(writer, character);
    else
        writer_add(writer, text_between(text.data, rest.data));
    return rest;
}

void writer_escape(struct writer *writer, struct text text, enum escaping escaping)
{
    if (escaping == ESCAPE_CDATA) {
        add_cdata(writer, text);
        return;
    }

    for (;;) {
        size_t length = plain_length(writer, text, escaping);

        writer_add(writer, (struct text){text.data, length});
        writer_relieve(writer);
        if (length == text.length)
            return;
        text = add_special(writer, text_after(text, length), escaping);
    }
}

void writer_normalize(struct writer *writer, struct text text, enum escaping escaping)
{
    struct text normal = writer->form ? string_normalize_unicode(text, writer->form) : text;

    /* Full normalization puts a space before a composing character at the start. */
    if (writer->form == NORMAL_FORM_FULL &&
        normal.length > string_normalize_unicode(text, NORMAL_FORM_NFC).length)
        error_raise("SERE0012", "fully normalized text cannot start with a composing character");
    writer_escape(writer, normal, escaping);
}

void writer_expand_slowly(struct writer *writer, struct text text, enum escaping escaping)
{
    size_t done = 0;

    for (size_t i = 0; writer->starts_mapped && i < text.length; i++) {
        if (!writer->starts_mapped[(unsigned char)text.data[i]])
            continue;

        struct text rest = text_after(text, i);
        utf8_next(&rest);
        struct text character = text_between(text.data + i, rest.data);
        const struct value *mapped = map_get(writer->character_map, value_string(character));
        if (!mapped)
            continue;

        writer_normalize(writer, (struct text){text.data + done, i - done}, escaping);
        writer_add(writer, value_text(*mapped));
        done = i + character.length;
    }
    writer_normalize(writer, text_after(text, done), escaping);
}
