#include "xdm/binary.h"

#include "xdm/heap.h"

static const char hex_digits[] = "0123456789ABCDEF";
static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static int hex_value(char c)
{
    if (char_is_digit(c))
        return c - '0';

    c |= 'a' - 'A';
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

static int base64_value(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (char_is_digit(c))
        return c - '0' + 52;
    if (c == '+')
        return 62;
    return c == '/' ? 63 : -1;
}

/* Moves bits between digits and bytes. */
struct bits {
    unsigned pending;
    unsigned count;
};

static void bits_put(struct bits *bits, unsigned value, unsigned width)
{
    bits->pending = bits->pending << width | value;
    bits->count += width;
}

static unsigned bits_take(struct bits *bits, unsigned width)
{
    bits->count -= width;
    unsigned value = bits->pending >> bits->count;

    bits->pending &= (1U << bits->count) - 1;
    return value;
}

bool binary_parse_hex(struct text text, struct text *bytes)
{
    char *decoded = heap_bytes(text.length / 2);

    for (size_t i = 0; i < text.length / 2; i++) {
        int high = hex_value(text.data[2 * i]);
        int low = hex_value(text.data[2 * i + 1]);

        if (high < 0 || low < 0)
            return false;
        decoded[i] = (char)(high << 4 | low);
    }

    *bytes = (struct text){decoded, text.length / 2};
    return text.length % 2 == 0;
}

bool binary_parse_base64(struct text text, struct text *bytes)
{
    char *decoded = heap_bytes(text.length * 3 / 4);
    size_t length = 0;
    size_t padding = 0;
    struct bits bits = {0};

    for (size_t i = 0; i < text.length; i++) {
        int value = base64_value(text.data[i]);

        if (value >= 0 && !padding)
            bits_put(&bits, (unsigned)value, 6);
        else if (text.data[i] == '=')
            padding++;
        else if (!char_is_space(text.data[i]))
            return false;

        if (bits.count >= 8)
            decoded[length++] = (char)bits_take(&bits, 8);
    }

    /* Each `=` stands for two spare bits, which are zero. */
    *bytes = (struct text){decoded, length};
    return padding <= 2 && bits.count == 2 * padding && bits.pending == 0;
}

static void encode(struct text bytes, const char *digits, unsigned width, struct buffer *out)
{
    struct bits bits = {0};

    for (size_t i = 0; i < bytes.length; i++) {
        bits_put(&bits, (unsigned char)bytes.data[i], 8);
        while (bits.count >= width)
            buffer_add_char(out, digits[bits_take(&bits, width)]);
    }

    if (bits.count)
        buffer_add_char(out, digits[bits.pending << (width - bits.count)]);
}

void binary_format_hex(struct text bytes, struct buffer *out)
{
    encode(bytes, hex_digits, 4, out);
}

void binary_format_base64(struct text bytes, struct buffer *out)
{
    encode(bytes, base64_digits, 6, out);
    buffer_add_repeated(out, '=', (3 - bytes.length % 3) % 3);
}
