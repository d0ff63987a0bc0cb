#include "xdm/digits.h"

#include <sys/param.h>

const uint64_t powers_of_ten[DIGITS_MAX] = {
    1U,
    10U,
    100U,
    1000U,
    10000U,
    100000U,
    1000000U,
    10000000U,
    100000000U,
    1000000000U,
    10000000000U,
    100000000000U,
    1000000000000U,
    10000000000000U,
    100000000000000U,
    1000000000000000U,
    10000000000000000U,
    100000000000000000U,
    1000000000000000000U,
    10000000000000000000U,
};

#define PAIRS(tens)                                                                                \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

char *digits_write(char *target, uint64_t number, unsigned count)
{
    static const char pairs[] = PAIRS("0") PAIRS("1") PAIRS("2") PAIRS("3") PAIRS("4") PAIRS("5")
        PAIRS("6") PAIRS("7") PAIRS("8") PAIRS("9");
    unsigned left = count;

    for (; left >= 2; left -= 2, number /= 100)
        memcpy(target + left - 2, pairs + 2 * (number % 100), 2);
    if (left)
        target[0] = (char)('0' + number % 10);

    return target + count;
}

void digits_add(struct buffer *out, uint64_t number, unsigned width)
{
    unsigned count = MAX(digits_count(number), width);

    digits_write(buffer_reserve(out, count), number, count);
    out->length += count;
}

void digits_add_with_point(struct buffer *out, uint64_t number, unsigned places)
{
    uint64_t whole = places < DIGITS_MAX ? number / powers_of_ten[places] : 0;

    digits_add(out, whole, 1);
    buffer_add_char(out, '.');
    digits_add(out, whole ? number % powers_of_ten[places] : number, places);
}

int64_t digits_value(struct text digits)
{
    uint64_t value;

    text_take_number(&digits, &value);
    return (int64_t)MIN(value, INT64_MAX);
}

int64_t digits_fraction(struct text digits, unsigned places)
{
    digits.length = MIN(digits.length, places);
    return digits_value(digits) * (int64_t)powers_of_ten[places - digits.length];
}

void digits_add_fraction(struct buffer *out, uint64_t fraction, unsigned places)
{
    if (!fraction)
        return;

    for (; fraction % 10 == 0; fraction /= 10)
        places--;

    buffer_add_char(out, '.');
    digits_add(out, fraction, places);
}
