#include "base/utf8.h"

#include <utf8proc.h>

#include "base/memory.h"
#include "base/scan.h"

int32_t utf8_next_multibyte(struct text *rest)
{
    utf8proc_int32_t code_point;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)rest->data,
                                               (utf8proc_ssize_t)rest->length, &code_point);

    *rest = text_after(*rest, length > 0 ? (size_t)length : 1);
    return length > 0 ? code_point : -1;
}

size_t utf8_character_start(struct text text, size_t offset)
{
    for (int i = 1; i < UTF8_MAX_BYTES && offset && offset < text.length; i++)
        offset -= utf8_is_continuation(text.data[offset]);
    return offset;
}

size_t utf8_encode(int32_t code_point, char bytes[UTF8_MAX_BYTES])
{
    return (size_t)utf8proc_encode_char(code_point, (utf8proc_uint8_t *)bytes);
}

size_t utf8_length(struct text text)
{
    const uint64_t ones = 0x0101010101010101U;
    size_t count = text.length;
    size_t i = 0;

    /* Continuation bytes are taken off eight at a time: the product sums their marks. */
    for (uint64_t bytes; text.length - i >= sizeof(bytes); i += sizeof(bytes)) {
        memcpy(&bytes, text.data + i, sizeof(bytes));
        count -= (bytes >> 7 & ~bytes >> 6 & ones) * ones >> 56;
    }
    for (; i < text.length; i++)
        count -= utf8_is_continuation(text.data[i]);
    return count;
}

bool utf8_is_ascii(struct text text)
{
    uint64_t bits = 0;
    size_t i = 0;

    for (; text.length - i >= sizeof(bits); i += sizeof(bits)) {
        memcpy(&bits, text.data + i, sizeof(bits));
        if (bits & 0x8080808080808080U)
            return false;
    }
    for (bits = 0; i < text.length; i++)
        bits |= (unsigned char)text.data[i];
    return bits < 0x80;
}

static inline byte_flags is_beyond_ascii(byte_block bytes)
{
    return bytes >= 0x80;
}

bool utf8_is_valid(struct text text)
{
    while (text.length) {
        if ((unsigned char)text.data[0] < 0x80)
            text = text_after(text, text_scan(text, is_beyond_ascii));
        else if (utf8_next_multibyte(&text) < 0)
            return false;
    }
    return true;
}

struct text utf8_skip_bom(struct text text)
{
    return text_starts_with(text, TEXT("\xEF\xBB\xBF")) ? text_after(text, 3) : text;
}

bool char_is_xml(int32_t code_point)
{
    if (code_point < 0x20)
        return code_point == '\t' || code_point == '\n' || code_point == '\r';
    return code_point <= 0xD7FF || (code_point >= 0xE000 && code_point <= 0xFFFD) ||
           (code_point >= 0x10000 && code_point <= 0x10FFFF);
}

const struct char_range char_name_start_ranges[] = {
    {'A', 'Z'},       {'_', '_'},       {'a', 'z'},       {0xC0, 0xD6},     {0xD8, 0xF6},
    {0xF8, 0x2FF},    {0x370, 0x37D},   {0x37F, 0x1FFF},  {0x200C, 0x200D}, {0x2070, 0x218F},
    {0x2C00, 0x2FEF}, {0x3001, 0xD7FF}, {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF},
};

const struct char_range char_name_rest_ranges[] = {
    {'-', '.'}, {'0', '9'}, {0xB7, 0xB7}, {0x300, 0x36F}, {0x203F, 0x2040},
};

static bool is_in_ranges(int32_t code_point, const struct char_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && code_point >= ranges[i].first; i++) {
        if (code_point <= ranges[i].last)
            return true;
    }
    return false;
}

bool char_is_name_start(int32_t code_point)
{
    return is_in_ranges(code_point, char_name_start_ranges, COUNT_OF(char_name_start_ranges));
}

bool char_is_name(int32_t code_point)
{
    return char_is_name_start(code_point) ||
           is_in_ranges(code_point, char_name_rest_ranges, COUNT_OF(char_name_rest_ranges));
}

static inline bool is_ascii_letter(int32_t code_point)
{
    return (unsigned)(code_point | 0x20) - 'a' < 26;
}

size_t utf8_ncname_length(struct text text)
{
    struct text rest = text;

    for (struct text next = rest; next.length; rest = next) {
        int32_t c = utf8_next(&next);

        if (!is_ascii_letter(c) &&
            !(rest.data == text.data ? char_is_name_start(c) : char_is_name(c)))
            break;
    }
    return text.length - rest.length;
}

bool utf8_is_ncname(struct text text)
{
    return text.length && utf8_ncname_length(text) == text.length;
}
