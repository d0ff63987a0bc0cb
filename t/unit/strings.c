/* Positions in long strings, against a plain count. */
#include <stdlib.h>

#include "../tap.h"
#include "base/utf8.h"
#include "xdm/heap.h"
#include "xdm/strings.h"

enum {
    LENGTH = 3000
};

/* The offsets of its characters, and of its end. */
static size_t offsets[LENGTH + 1];

/* ASCII at both ends. */
static const char *mixed_string(unsigned *seed)
{
    static const int32_t characters[] = {'a', 0xE9, 0x4E2D, 0x1F600};
    struct buffer string = HEAP_BUFFER;

    for (size_t i = 0; i < LENGTH; i++) {
        buffer_add_code_point(&string, characters[i / (LENGTH / 3) == 1 ? rand_r(seed) % 4 : 0]);
        offsets[i + 1] = string.length;
    }
    return string.data;
}

static bool slice_is_right(const char *string, size_t first, size_t end, unsigned *seed)
{
    struct text slice = text_between(string + offsets[first], string + offsets[end]);

    for (int i = 0; i < 5; i++) {
        size_t count = (size_t)rand_r(seed) % (end - first + 10);
        struct text rest = string_skip(slice, count);

        if (rest.data != string + offsets[first + count < end ? first + count : end] ||
            text_end(rest) != text_end(slice))
            return false;
    }
    return string_length(slice) == end - first && utf8_length(slice) == end - first;
}

int main(void)
{
    unsigned seed = 1;
    const char *string = mixed_string(&seed);
    bool is_right = true;

    for (int i = 0; i < 5000; i++) {
        size_t first = (size_t)rand_r(&seed) % LENGTH;

        is_right &= slice_is_right(string, first, first + rand_r(&seed) % (LENGTH - first), &seed);
    }
    tap_check(is_right, "random slices");

    is_right = true;
    for (size_t i = 0; i <= LENGTH; i++)
        is_right &= slice_is_right(string, i, LENGTH, &seed) && slice_is_right(string, 0, i, &seed);
    tap_check(is_right, "a shrinking suffix beside a growing prefix");
    return tap_finish();
}
