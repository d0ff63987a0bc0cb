/* How integers and decimals are stored, read and written. */
#include "xdm/exact.h"

#include <stdlib.h>

#include "xdm/digits.h"
#include "xdm/floating.h"

enum {
    WIDE_SCALE = 100,
    SMALL_DIGITS = 18 /* any number of as many fits */
};

_Static_assert(GMP_NUMB_BITS == 64, "two limbs make a wide coefficient");

struct big {
    int64_t scale;
    mp_size_t signed_size;
    mp_limb_t limbs[];
};

static struct value big_value(enum type type, bool negative, const mp_limb_t *limbs, size_t size,
                              int64_t scale)
{
    struct big *big = heap_bytes(sizeof(*big) + size * sizeof(*limbs));

    big->scale = scale;
    big->signed_size = negative ? -(mp_size_t)size : (mp_size_t)size;
    memcpy(big->limbs, limbs, size * sizeof(*limbs));
    return (struct value){.type = type, .flags = VALUE_BIG, .object = big};
}

const struct decimal *exact_view(struct exact_view *view, struct value number)
{
    if (exact_is_big(number)) {
        const struct big *big = number.object;

        mpz_roinit_n(view->decimal.coefficient, big->limbs, big->signed_size);
        view->decimal.exponent = -big->scale;
    } else {
        view->limb = digits_magnitude(number.integer);
        mpz_roinit_n(view->decimal.coefficient, &view->limb, number.integer < 0 ? -1 : 1);
        view->decimal.exponent = -number.extra;
    }
    return &view->decimal;
}

struct value exact_adopt(enum type type, struct decimal *decimal)
{
    mpz_ptr coefficient = decimal->coefficient;
    struct value result;

    if (decimal->exponent != 0)
        decimal_normalize(decimal);
    if (decimal->exponent > 0) {
        struct exact_view one;

        decimal_divide(decimal, decimal, exact_view(&one, value_integer(1)), 0, ROUND_TRUNCATE);
    }

    if (mpz_fits_slong_p(coefficient) && -decimal->exponent <= EXACT_SMALL_SCALE)
        result = exact_from_small(type, mpz_get_si(coefficient), (int)-decimal->exponent);
    else
        result = big_value(type, mpz_sgn(coefficient) < 0, mpz_limbs_read(coefficient),
                           mpz_size(coefficient), -decimal->exponent);

    decimal_free(decimal);
    return result;
}

bool exact_big_to_wide(struct value number, struct wide *wide)
{
    const struct big *big = number.object;
    mp_size_t size = labs(big->signed_size);
    mp_limb_t high = size > 1 ? big->limbs[1] : 0;

    if (size > 2 || high >> 62 || big->scale > WIDE_SCALE)
        return false;

    int128 magnitude = (int128)high << 64 | big->limbs[0];

    *wide = (struct wide){big->signed_size < 0 ? -magnitude : magnitude, (int)big->scale};
    return true;
}

struct value exact_from_tiny(int64_t coefficient, int scale)
{
    mp_limb_t limb = digits_magnitude(coefficient);

    return big_value(TYPE_DECIMAL, coefficient < 0, &limb, 1, scale);
}

struct value exact_from_wide(enum type type, int128 coefficient, int scale)
{
    const int64_t million = 1000000;

    while (coefficient != (int64_t)coefficient) {
        int64_t last_digits = scale ? (int64_t)(coefficient % million) : 1;

        if (last_digits % 10 != 0) {
            int128 magnitude = coefficient < 0 ? -coefficient : coefficient;
            mp_limb_t limbs[] = {(mp_limb_t)magnitude, (mp_limb_t)(magnitude >> 64)};

            return big_value(type, coefficient < 0, limbs, limbs[1] ? 2 : 1, scale);
        }

        int zeros = last_digits == 0 && scale >= 6 ? 6 : 1;

        coefficient /= powers_of_ten[zeros];
        scale -= zeros;
    }
    return exact_from_small(type, (int64_t)coefficient, scale);
}

struct value number_decimal(int64_t coefficient, int scale)
{
    if (scale >= 0)
        return exact_from_small(TYPE_DECIMAL, coefficient, scale);

    struct decimal decimal;

    decimal_init(&decimal);
    decimal_set(&decimal, coefficient, -scale);
    return exact_adopt(TYPE_DECIMAL, &decimal);
}

bool exact_parse(struct text text, enum type type, struct value *result)
{
    const char *next = text.data;
    const char *end = text_end(text);
    const char *point = NULL;
    uint64_t coefficient = 0;
    bool negative = next < end && *next == '-';

    if (negative || (next < end && *next == '+'))
        next++;

    size_t length = (size_t)(end - next);

    for (; next < end; next++) {
        if (char_is_digit(*next))
            coefficient = coefficient * 10 + (uint64_t)(*next - '0');
        else if (*next == '.' && !point && type == TYPE_DECIMAL)
            point = next;
        else
            return false;
    }

    size_t count = length - (point != NULL);

    if (count <= SMALL_DIGITS) {
        *result = exact_from_small(type, negative ? -(int64_t)coefficient : (int64_t)coefficient,
                                   point ? (int)(end - point - 1) : 0);
        return count > 0;
    }

    struct decimal decimal;

    decimal_init(&decimal);
    decimal_parse(&decimal, text);
    *result = exact_adopt(type, &decimal);
    return true;
}

void exact_format(struct value number, struct buffer *out)
{
    if (exact_is_big(number)) {
        struct exact_view view;

        decimal_format(exact_view(&view, number), out);
        return;
    }

    uint64_t magnitude = digits_magnitude(number.integer);

    if (number.integer < 0)
        buffer_add_char(out, '-');
    if (number.extra)
        digits_add_with_point(out, magnitude, (unsigned)number.extra);
    else
        digits_add(out, magnitude, 1);
}

int64_t number_append_coefficient(struct buffer *out, struct value number)
{
    if (!exact_is_big(number)) {
        digits_add(out, digits_magnitude(number.integer), 1);
        return number.extra;
    }

    const struct big *big = number.object;

    decimal_format_digits(exact_view(&(struct exact_view){0}, number), out);
    return big->scale;
}

static double big_to_double(struct value number)
{
    struct exact_view view;
    struct wide wide;

    /* The first digits decide, unless they and their successor round apart. */
    if (exact_to_wide(number, &wide)) {
        int128 magnitude = wide.coefficient < 0 ? -wide.coefficient : wide.coefficient;
        unsigned cut = digits_count((uint64_t)(magnitude >> 63));
        struct scaled low = {(uint64_t)(magnitude / powers_of_ten[cut]), (int)cut - wide.scale};
        double nearest = floating_from_scaled(low);

        if (nearest == floating_from_scaled((struct scaled){low.coefficient + 1, low.exponent}))
            return wide.coefficient < 0 ? -nearest : nearest;
    }
    return decimal_to_double(exact_view(&view, number));
}

double exact_to_double(struct value number)
{
    if (exact_is_big(number))
        return big_to_double(number);
    if (!number.extra)
        return (double)number.integer;

    double magnitude =
        floating_from_scaled((struct scaled){digits_magnitude(number.integer), -number.extra});

    return number.integer < 0 ? -magnitude : magnitude;
}

bool exact_is_in_range(struct value integer, enum type type)
{
#define UNBOUNDED ((int128)1 << 126)
    static const struct {
        int128 least;
        int128 most;
    } ranges[] = {
        [TYPE_NON_POSITIVE_INTEGER] = {-UNBOUNDED, 0}, [TYPE_NEGATIVE_INTEGER] = {-UNBOUNDED, -1},
        [TYPE_LONG] = {INT64_MIN, INT64_MAX},          [TYPE_INT] = {INT32_MIN, INT32_MAX},
        [TYPE_SHORT] = {INT16_MIN, INT16_MAX},         [TYPE_BYTE] = {INT8_MIN, INT8_MAX},
        [TYPE_NON_NEGATIVE_INTEGER] = {0, UNBOUNDED},  [TYPE_POSITIVE_INTEGER] = {1, UNBOUNDED},
        [TYPE_UNSIGNED_LONG] = {0, UINT64_MAX},        [TYPE_UNSIGNED_INT] = {0, UINT32_MAX},
        [TYPE_UNSIGNED_SHORT] = {0, UINT16_MAX},       [TYPE_UNSIGNED_BYTE] = {0, UINT8_MAX},
    };
    struct wide wide;

    if (!exact_to_wide(integer, &wide))
        wide.coefficient = number_sign(integer) * UNBOUNDED;
    return wide.coefficient >= ranges[type].least && wide.coefficient <= ranges[type].most;
}
