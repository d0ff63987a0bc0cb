/* Skipping runs of ordinary bytes, sixteen at a time. */
#ifndef XTC_BASE_SCAN_H
#define XTC_BASE_SCAN_H

#include "base/text.h"

typedef unsigned char byte_block __attribute__((vector_size(16)));
typedef signed char byte_flags __attribute__((vector_size(16)));
typedef uint64_t word_block __attribute__((vector_size(16)));

/* Compares the bytes, and flags those that are to stop a scan. */
typedef byte_flags byte_test(byte_block bytes);

/* The index of the first flagged byte, or 16. */
static inline size_t byte_flags_first(byte_flags flags)
{
    word_block words = (word_block)flags;
    uint64_t word = words[0] ? words[0] : words[1];

    if (!word)
        return sizeof(flags);

    int bit =
        __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_ctzll(word) : __builtin_clzll(word);
    return (words[0] ? 0 : 8) + (size_t)bit / 8;
}

/* Tests a text of 1 to 15 bytes as one block: its two ends, which overlap or meet. */
__attribute__((always_inline)) static inline size_t text_scan_short(struct text text,
                                                                    byte_test *test)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t half = text.length >= 8 ? 8 : 4;
    uint64_t words[2];

    if (text.length < 4) {
        byte_block block = {bytes[0], bytes[text.length > 1], bytes[text.length - 1]};
        size_t first = byte_flags_first(test(block));

        return first < text.length ? first : text.length;
    }

    if (half == 8) {
        memcpy(&words[0], bytes, 8);
        memcpy(&words[1], bytes + text.length - 8, 8);
    } else {
        memcpy(&words[0], bytes, 4);
        memcpy((char *)&words[0] + 4, bytes + text.length - 4, 4);
        words[1] = words[0];
    }

    size_t first = byte_flags_first(test((byte_block)(word_block){words[0], words[1]}));
    if (first >= 2 * half)
        return text.length;
    return first < half ? first : text.length - 2 * half + first;
}

/* The number of bytes before the first that the test flags. It reads nothing outside the text. */
__attribute__((always_inline)) static inline size_t text_scan(struct text text, byte_test *test)
{
    byte_block block;
    size_t done = 0;

    for (; text.length - done >= sizeof(block); done += sizeof(block)) {
        memcpy(&block, text.data + done, sizeof(block));

        size_t first = byte_flags_first(test(block));
        if (first < sizeof(block))
            return done + first;
    }
    return done == text.length ? done : done + text_scan_short(text_after(text, done), test);
}

#endif
