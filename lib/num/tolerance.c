#include "num/tolerance.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_SIGNIFICANT_DIGITS = 100000
};

static const struct num_token one = {.digits = 1};

static bool read_limit(struct text value, struct num_token *limit, struct arena *arena)
{
    char *copy = arena_alloc(arena, value.length + NUM_PADDING);

    text_copy(copy, value);
    num_lex(copy, false, limit);
    return num_is_finite(limit) && !limit->negative && limit->text.length == value.length;
}

static bool read_count(struct text value, uint64_t *count)
{
    return text_take_number(&value, count) && !value.length && *count != UINT64_MAX;
}

static double sure_part(const struct num_token *limit)
{
    return limit->kind == NUM_SHORT ? num_magnitude(limit) * (1 - NUM_SLACK) : 0;
}

bool num_tolerance_set(struct num_tolerance *tolerance, struct text name, struct text value,
                       struct arena *arena, struct diag *diag)
{
    const struct part {
        const char *name;
        void *target;
        bool is_count;
    } parts[] = {{"absolute", &tolerance->absolute}, {"abs", &tolerance->absolute},
                 {"relative", &tolerance->relative}, {"rel", &tolerance->relative},
                 {"peak", &tolerance->peak},         {"digits", &tolerance->digits, true},
                 {"ulps", &tolerance->ulps, true},   {"float-ulps", &tolerance->float_ulps, true}};
    const struct part *part = parts;

    while (part < parts + COUNT_OF(parts) && !text_is(name, part->name))
        part++;

    if (part == parts + COUNT_OF(parts))
        return diag_set(diag, NO_PLACE,
                        "'%.*s' is no tolerance: use absolute, relative, peak, digits, ulps or "
                        "float-ulps",
                        TEXT_ARG(name));
    if (part->is_count ? !read_count(value, part->target) : !read_limit(value, part->target, arena))
        return diag_set(diag, NO_PLACE, "%s needs a %snumber, 0 or more, not '%.*s'", part->name,
                        part->is_count ? "whole " : "", TEXT_ARG(value));
    if (tolerance->digits > MOST_SIGNIFICANT_DIGITS)
        return diag_set(diag, NO_PLACE, "digits can be %d at most", MOST_SIGNIFICANT_DIGITS);

    num_values_prepare();
    tolerance->sure_absolute = sure_part(&tolerance->absolute);
    tolerance->sure_relative = sure_part(&tolerance->relative);
    return true;
}

bool num_split_setting(struct text setting, struct text *name, struct text *value,
                       struct diag *diag)
{
    const char *equals = memchr(setting.data, '=', setting.length);

    if (!equals) {
        diag_set(diag, NO_PLACE, "expected NAME=VALUE, such as relative=1e-6, not '%.*s'",
                 TEXT_ARG(setting));
        return false;
    }

    *name = text_between(setting.data, equals);
    *value = text_between(equals + 1, text_end(setting));
    return true;
}

/* The question |actual - expected| <= limit * |scale|. */
struct question {
    const struct num_token *expected;
    const struct num_token *actual;
    const struct num_token *limit;
    const struct num_token *scale;
};

static bool answer_exactly(struct question question)
{
    const struct num_token *tokens[] = {question.expected, question.actual, question.limit,
                                        question.scale};
    struct decimal values[COUNT_OF(tokens)];

    for (size_t i = 0; i < COUNT_OF(tokens); i++) {
        decimal_init(&values[i]);
        num_to_decimal(tokens[i], &values[i]);
    }

    /* bound - larger + smaller >= 0 */
    struct decimal *larger = &values[decimal_compare(&values[0], &values[1]) < 0];
    decimal_negate(larger, larger);
    decimal_multiply(&values[2], &values[2], &values[3]);
    decimal_absolute(&values[2], &values[2]);

    const struct decimal *terms[] = {&values[0], &values[1], &values[2]};
    bool is_within = decimal_sign_of_sum(terms, COUNT_OF(terms)) >= 0;

    for (size_t i = 0; i < COUNT_OF(tokens); i++)
        decimal_free(&values[i]);
    return is_within;
}

/* Tries doubles, then whole numbers of 64 bits, then those of any size. */
static bool answer(struct question question)
{
    const struct num_token *limit = question.limit;
    const struct num_token *scale = question.scale;

    if (question.expected->kind != NUM_SHORT || question.actual->kind != NUM_SHORT ||
        limit->kind != NUM_SHORT || scale->kind != NUM_SHORT)
        return answer_exactly(question);

    struct num_gap gap = num_gap(question.expected, question.actual);
    double bound = num_magnitude(limit) * num_magnitude(scale);
    uint64_t digits;

    if (gap.size <= bound * (1 - NUM_SLACK))
        return true;
    if (gap.size > bound * (1 + NUM_SLACK))
        return false;
    if (gap.is_exact && !__builtin_mul_overflow(limit->digits, scale->digits, &digits) &&
        num_align(&gap.digits, &gap.exponent, &digits, limit->exponent + scale->exponent))
        return gap.digits <= digits;
    return answer_exactly(question);
}

/* The power of ten of the first significant digit. False for zero. */
static bool find_leading_power(const struct num_token *number, int64_t *power)
{
    if (number->kind <= NUM_WIDE) {
        int count = 1;

        while (count < NUM_SHORT_DIGITS && number->digits >= num_powers[count])
            count++;
        *power = number->exponent + count - 1;
        return number->digits != 0;
    }

    struct decimal value;
    decimal_init(&value);
    num_to_decimal(number, &value);
    *power = value.exponent + (int64_t)decimal_digits(&value) - 1;

    bool is_zero = !decimal_sign(&value);
    decimal_free(&value);
    return !is_zero;
}

/* Whether the error is at most half a unit in the expected value's last wanted digit. */
static bool agrees_in_digits(const struct num_token *expected, const struct num_token *actual,
                             uint64_t digits)
{
    struct num_token half = {.digits = 5};

    if (!find_leading_power(expected, &half.exponent))
        return false;

    half.exponent -= (int64_t)digits;
    half.kind = llabs(half.exponent) > NUM_SHORT_EXPONENT ? NUM_WIDE : NUM_SHORT;
    return answer((struct question){expected, actual, &half, &one});
}

/* The place of the nearest double or float among all of them. False when out of their range. */
static bool find_rank(const struct num_token *number, bool is_float, int64_t *rank)
{
    struct buffer spelling = {0};
    int64_t power;
    double value;

    num_spell(number, &spelling);
    if (is_float) {
        float narrow = fabsf(strtof(buffer_string(&spelling), NULL));
        int32_t bits;

        memcpy(&bits, &narrow, sizeof(bits));
        *rank = bits;
        value = narrow;
    } else {
        value = fabs(strtod(buffer_string(&spelling), NULL));
        memcpy(rank, &value, sizeof(*rank));
    }
    buffer_free(&spelling);

    if (number->negative)
        *rank = -*rank;
    return isfinite(value) && (value != 0 || !find_leading_power(number, &power));
}

static bool is_within_ulps(const struct num_token *expected, const struct num_token *actual,
                           uint64_t ulps, bool is_float)
{
    int64_t left;
    int64_t right;

    if (!ulps || !find_rank(expected, is_float, &left) || !find_rank(actual, is_float, &right))
        return false;
    return (left > right ? (uint64_t)left - (uint64_t)right : (uint64_t)right - (uint64_t)left) <=
           ulps;
}

bool num_is_within(const struct num_tolerance *tolerance, const struct num_token *expected,
                   const struct num_token *actual, const struct num_token *peak)
{
    return (tolerance->relative.text.length &&
            answer((struct question){expected, actual, &tolerance->relative, expected})) ||
           answer((struct question){expected, actual, &tolerance->absolute, &one}) ||
           (peak && answer((struct question){expected, actual, &tolerance->peak, peak})) ||
           (tolerance->digits && agrees_in_digits(expected, actual, tolerance->digits)) ||
           is_within_ulps(expected, actual, tolerance->ulps, false) ||
           is_within_ulps(expected, actual, tolerance->float_ulps, true);
}

void num_least_bound(const struct num_token *expected, const struct num_token *actual,
                     bool is_relative, char bound[NUM_BOUND_SIZE])
{
    struct num_error error = num_measure(expected, actual);
    long double size = is_relative ? error.relative : error.absolute;
    char padded[NUM_BOUND_SIZE + NUM_PADDING] = "";
    struct num_token limit;

    bound[0] = '\0';
    if (!isfinite(size) || size <= LDBL_MIN)
        return;

    snprintf(padded, NUM_BOUND_SIZE, "%.1Le", size);
    num_lex(padded, false, &limit);
    if (!answer((struct question){expected, actual, &limit, is_relative ? expected : &one}))
        limit.digits++;
    snprintf(bound, NUM_BOUND_SIZE, "%.2Lg", limit.digits * powl(10, (long double)limit.exponent));
}
