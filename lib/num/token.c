/* Where digits could be a number or text, they are text: that can fail a test but not pass one. */
#include "num/token.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "num/word.h"

#define UNICODE_INFINITY "\xE2\x88\x9E"

enum {
    MOST_EXPONENT_DIGITS = 15,
    MOST_BINARY_EXPONENT = 20000,
    LONGEST_CHAIN = 1024, /* of fields that touch without a sign */
    NARROWEST_FIELD = 6,
    FEWEST_QUAD_DECIMALS = 16,
    MOST_VERSION_DECIMALS = 2,
    SHORTEST_HASH = 7
};

const uint64_t num_powers[] = {1ULL,
                               10ULL,
                               100ULL,
                               1000ULL,
                               10000ULL,
                               100000ULL,
                               1000000ULL,
                               10000000ULL,
                               100000000ULL,
                               1000000000ULL,
                               10000000000ULL,
                               100000000000ULL,
                               1000000000000ULL,
                               10000000000000ULL,
                               100000000000000ULL,
                               1000000000000000ULL,
                               10000000000000000ULL,
                               100000000000000000ULL,
                               1000000000000000000ULL,
                               10000000000000000000ULL};

const bool num_delimiters[256] = {
    [' '] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true, [','] = true, [';'] = true,
    [')'] = true, [']'] = true,  ['}'] = true,  ['"'] = true,  ['|'] = true, ['<'] = true};

/* A spelling stands before any that is its prefix. Case does not matter. */
static const struct special {
    const char *spelling;
    enum num_kind kind;
} specials[] = {{"infinity", NUM_INFINITE}, {"inf", NUM_INFINITE},
                {".inf", NUM_INFINITE},     {"1.#inf", NUM_INFINITE},
                {"1.#ind", NUM_NAN},        {"1.#qnan", NUM_NAN},
                {"1.#snan", NUM_NAN},       {"nanq", NUM_NAN},
                {"nans", NUM_NAN},          {"nan", NUM_NAN},
                {"qnan", NUM_NAN},          {"snan", NUM_NAN},
                {".nan", NUM_NAN},          {UNICODE_INFINITY, NUM_INFINITE}};

/* What stands between a number's sign and its exponent. */
struct mantissa {
    const char *start;
    const char *end;
    size_t whole_digits;
    size_t decimals;
    bool has_point;
};

static const char *digits_end(const char *at)
{
    while (char_is_digit(*at))
        at++;
    return at;
}

static const char *sign_end(const char *at, bool *negative)
{
    bool is_unicode = *at == UNICODE_MINUS[0] && strncmp(at, UNICODE_MINUS, 3) == 0;

    *negative = *at == '-' || is_unicode;
    return is_unicode ? at + 3 : at + (*at == '-' || *at == '+');
}

/* Whether `at` has a point, or where asked a comma, before a digit. */
static bool starts_fraction(const char *at, bool decimal_comma)
{
    return (*at == '.' || (decimal_comma && *at == ',')) && char_is_digit(at[1]);
}

static bool is_imaginary_unit(const char *at)
{
    struct text unit = text_between(at, num_run_end(at));

    return text_is(unit, "i") || text_is(unit, "j") || text_is(unit, "im");
}

/* Skips what follows a special's name: nan(0x1), 1.#INF00e+000, Inf32, +inf.0. */
static const char *decoration_end(const char *at, const struct special *special, bool has_sign)
{
    if (special->spelling[0] == '1') {
        at += strspn(at, "0");
        return (*at | 0x20) == 'e' && at[1] == '+' ? digits_end(at + 2) : at;
    }
    if (special->kind == NUM_NAN && *at == '(' && *num_run_end(at + 1) == ')')
        return num_run_end(at + 1) + 1;
    if (strncmp(at, "16", 2) == 0 || strncmp(at, "32", 2) == 0 ||
        (has_sign && strncmp(at, ".0", 2) == 0))
        return at + 2;
    return at;
}

static const struct special *find_special(const char *at)
{
    char first = (char)(*at | 0x20);

    if (first != 'i' && first != 'n' && (at[1] | 0x20) != 'n' && *at != '.' && at[2] != '#' &&
        *at != UNICODE_INFINITY[0])
        return NULL;

    for (const struct special *special = specials; special < specials + COUNT_OF(specials);
         special++) {
        const char *spelling = special->spelling;

        if (first == (spelling[0] | 0x20) && (at[1] | 0x20) == (spelling[1] | 0x20) &&
            strncasecmp(at, spelling, strlen(spelling)) == 0)
            return special;
    }
    return NULL;
}

static const char *special_end(const char *at, bool has_sign, struct num_token *token)
{
    const struct special *special = find_special(at);

    if (!special || at[3] == 's') /* NaNS is a value, but NaNs a plural */
        return NULL;

    const char *end = decoration_end(at + strlen(special->spelling), special, has_sign);
    if (num_word_character(end) && !is_imaginary_unit(end) && !find_special(end))
        return NULL;

    token->kind = special->kind;
    return end;
}

/* Without its exponent, 0x1F is taken for an address or a checksum. */
static const char *hex_end(const char *at, struct num_token *token)
{
    static const char hex_digits[] = "0123456789abcdefABCDEF";

    if (at[0] != '0' || (at[1] | 0x20) != 'x' || !isxdigit((unsigned char)at[2 + (at[2] == '.')]))
        return NULL;

    at += 2 + strspn(at + 2, hex_digits);
    if (*at == '.')
        at += 1 + strspn(at + 1, hex_digits);
    if ((*at | 0x20) != 'p')
        return NULL;

    const char *power = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!char_is_digit(*power) || strtoul(power, NULL, 10) > MOST_BINARY_EXPONENT)
        return NULL;

    token->kind = NUM_HEX;
    return digits_end(power);
}

/*
 * In 1234.5671234.567 the last field shows how many decimals each has, provided that the second
 * fills a width that the first fits. Returns 0 when the digits are no such chain.
 */
static size_t chain_decimals(const struct mantissa *first)
{
    const char *last = first->end;
    const char *end = digits_end(last + 1);

    while (starts_fraction(end, false)) {
        if ((size_t)(end - last - 1) != first->decimals || end - first->start > LONGEST_CHAIN)
            return 0;
        last = end;
        end = digits_end(last + 1);
    }

    size_t decimals = (size_t)(end - last - 1);
    if (first->decimals + 1 < NARROWEST_FIELD || first->decimals < decimals + first->whole_digits ||
        first->decimals == decimals || num_word_character(end))
        return 0;

    size_t whole_digits = first->decimals - decimals;
    return whole_digits > 1 && *(first->end - whole_digits) == '0' ? 0 : decimals;
}

static struct mantissa read_mantissa(const char *start, bool decimal_comma)
{
    const char *at = digits_end(start);
    struct mantissa mantissa = {start, at, (size_t)(at - start)};
    bool has_comma = decimal_comma && *at == ',' && at > start && char_is_digit(at[1]);

    if (!has_comma && (*at != '.' || at[1] == '.'))
        return mantissa;

    mantissa.has_point = true;
    mantissa.end = digits_end(at + 1);
    mantissa.decimals = (size_t)(mantissa.end - at - 1);

    size_t decimals = starts_fraction(mantissa.end, false) ? chain_decimals(&mantissa) : 0;
    if (decimals) {
        mantissa.decimals = decimals;
        mantissa.end = at + 1 + decimals;
    }
    return mantissa;
}

/* Whether fields like this one follow without a blank, up to an exponent: 1.25-1401.25-140. */
static bool starts_exponent_chain(const struct mantissa *mantissa, const char *point)
{
    while (point - mantissa->start < LONGEST_CHAIN) {
        const char *sign = digits_end(point + 1);

        if ((size_t)(sign - point - 1) != mantissa->decimals)
            return false;
        if (*sign != '+' && *sign != '-')
            return (*sign == 'E' || *sign == 'D') && (sign[1] == '+' || sign[1] == '-');

        point = digits_end(sign + 1);
        if (point != sign + 5 || *point != '.')
            return point == sign + 4 && *point != '.';
    }
    return false;
}

/* Fortran drops the letter before an exponent of three digits. Its EN format writes 12.345-102. */
static bool is_letterless_exponent(const struct mantissa *mantissa, struct text power)
{
    const char *end = text_end(power);

    if (!mantissa->has_point || *power.data == '0')
        return false;
    if (*end == '.')
        return power.length == 4 && mantissa->whole_digits == 1 &&
               starts_exponent_chain(mantissa, end);
    if (num_word_character(end) ||
        (power.length != 3 && (power.length != 4 || mantissa->decimals < FEWEST_QUAD_DECIMALS)))
        return false;
    return mantissa->whole_digits <= 1 || (mantissa->whole_digits <= 3 && mantissa->decimals >= 3 &&
                                           strtol(power.data, NULL, 10) % 3 == 0);
}

/* Old Fortran writes 0.1234E 05. */
static bool is_blank_signed_exponent(const struct mantissa *mantissa)
{
    const char *at = mantissa->end;

    return (*at == 'E' || *at == 'D') && at[1] == ' ' && mantissa->whole_digits <= 1 &&
           mantissa->decimals >= 3 && digits_end(at + 2) == at + 4 && at[4] != '.';
}

/* The digits of the exponent; none when there is no exponent. */
static struct text find_exponent(const struct mantissa *mantissa, bool *negative)
{
    bool has_letter = num_is_exponent_letter(*mantissa->end);
    const char *sign = mantissa->end + has_letter;
    const char *start = sign_end(sign, negative) + is_blank_signed_exponent(mantissa);
    struct text power = text_between(start, digits_end(start));

    if (!has_letter && (start == sign || !is_letterless_exponent(mantissa, power)))
        power.length = 0;

    /* In 1.5E+012.5E+01 the third digit starts the next field. */
    if (start > sign && power.length > 2 && starts_fraction(text_end(power), false))
        power.length--;
    return power;
}

static void evaluate(const struct mantissa *mantissa, int64_t power, struct num_token *token)
{
    const char *significant = mantissa->start;

    while (significant < mantissa->end && (*significant == '0' || !char_is_digit(*significant)))
        significant++;

    size_t count = 0;
    for (const char *at = significant; at < mantissa->end; at++) {
        if (char_is_digit(*at)) {
            token->digits = token->digits * 10 + (uint64_t)(*at - '0');
            count++;
        }
    }

    token->exponent = power - (int64_t)mantissa->decimals;
    if (count > NUM_SHORT_DIGITS)
        token->kind = NUM_LONG;
    else
        token->kind = llabs(token->exponent) > NUM_SHORT_EXPONENT ? NUM_WIDE : NUM_SHORT;
}

/* Whether the letters that touch a number are a unit (12ms, 2.5m2) and not a name (3f2a, 1rc1). */
static bool is_unit(const struct mantissa *mantissa, const char *start)
{
    const char *end = num_run_end(start);
    size_t length = (size_t)(end - start);

    if (!mantissa->decimals && mantissa->has_point && start == mantissa->end)
        return length == 1; /* 2.j, but not 2.txt */
    if (!mantissa->has_point && *start == '_')
        return false;
    if (!mantissa->has_point && end - mantissa->start >= SHORTEST_HASH &&
        strspn(start, "0123456789abcdef") == length)
        return false;

    if (mantissa->decimals && (end[-1] == '2' || end[-1] == '3') && length > 1 && end[-2] == 'm')
        end--;
    while (start < end && !char_is_digit(*start))
        start++;
    return start == end;
}

/* Whether a number that ends at `end` is only the start of a version, a file's name or the like. */
static bool starts_name(const struct mantissa *mantissa, const char *end, bool decimal_comma)
{
    bool has_exponent = end > mantissa->end;
    struct num_token special;

    if (char_is_digit(*end))
        return false; /* the next field */
    if (starts_fraction(end, decimal_comma))
        return !has_exponent;
    if (*end == '.')
        return num_word_character(end + 1);
    if (*end == '-' && !mantissa->has_point && !has_exponent && num_is_letter(end[1]))
        return !special_end(end + 1, true, &special);
    return num_word_character(end) && !is_unit(mantissa, end);
}

static const char *decimal_end(const char *at, bool decimal_comma, struct num_token *token)
{
    struct mantissa mantissa = read_mantissa(at, decimal_comma);
    bool negative;

    if (!mantissa.whole_digits && !mantissa.decimals)
        return NULL;

    struct text power_digits = find_exponent(&mantissa, &negative);
    const char *end = power_digits.length ? text_end(power_digits) : mantissa.end;
    int64_t power = 0;

    if (power_digits.length > MOST_EXPONENT_DIGITS || starts_name(&mantissa, end, decimal_comma))
        return NULL;

    for (size_t i = 0; i < power_digits.length; i++)
        power = power * 10 + (power_digits.data[i] - '0');
    evaluate(&mantissa, negative ? -power : power, token);
    return end;
}

static bool read_number(const char *start, bool decimal_comma, struct num_token *token)
{
    *token = (struct num_token){0};

    const char *at = sign_end(start, &token->negative);
    bool has_sign = at > start;
    bool is_spaced = has_sign && *at == ' '; /* as in 1.5 - 2.5i */

    at += is_spaced;

    const char *end = special_end(at, has_sign, token);
    if (!end)
        end = hex_end(at, token);
    if (!end)
        end = decimal_end(at, decimal_comma, token);
    if (!end || (is_spaced && !is_imaginary_unit(end + (*end == '*'))))
        return false;

    token->text = text_between(start, end);
    return true;
}

/* A hyphen joins U-235, N-S and gcc-12.2, but is the sign in ENERGY-1.234 and E-1.5e3. */
static bool hyphen_joins(const char *hyphen, bool decimal_comma)
{
    const char *end = digits_end(hyphen + 1);
    struct num_token token;

    if (!num_word_character(hyphen + 1))
        return false;
    if (end == hyphen + 1)
        return !special_end(end, true, &token);
    if (!read_number(hyphen, decimal_comma, &token) || text_end(token.text) == end)
        return true;
    return text_end(token.text) <= end + 1 + MOST_VERSION_DECIMALS && !num_is_exponent_letter(*end);
}

static const char *word_end(const char *at, bool decimal_comma, bool is_stamp)
{
    for (;; at++) {
        at = num_run_end(at);

        bool joins = (*at == '.' && num_word_character(at + 1)) ||
                     (*at == '-' && hyphen_joins(at, decimal_comma)) ||
                     (decimal_comma && starts_fraction(at, true) && char_is_digit(at[-1])) ||
                     (is_stamp && (*at == ':' || *at == '+') && char_is_digit(at[1]));
        if (!joins)
            return at;
    }
}

/* The power in 10^-5 or m^2 is text, so that no tolerance applies to it. */
static const char *power_end(const char *at)
{
    bool negative;
    const char *digits = sign_end(at + 1, &negative);
    const char *end = digits_end(digits);

    return *at == '^' && end > digits && !starts_fraction(end, false) ? end : NULL;
}

static const char *text_token_end(const char *at, bool decimal_comma, enum num_kind *kind)
{
    *kind = NUM_WORD;
    if (num_word_character(at) || starts_fraction(at, false)) {
        const char *end = word_end(at, decimal_comma, false);
        const char *version = num_version_start(text_between(at, end));

        return version ? word_end(version, decimal_comma, false) : end;
    }
    if (*at == '*' && at[1] == '*')
        return at + strspn(at, "*"); /* a Fortran field that overflowed */

    *kind = NUM_MARK;
    if (*at == '.')
        return at + strspn(at, ".");
    if (*at == '\033' && at[1] == '[') {
        const char *last = at + 2 + strspn(at + 2, "0123456789;");

        return last + num_is_letter(*last); /* a terminal's colour */
    }

    const char *end = power_end(at);
    return end ? end : at + num_character_length(at);
}

/* The end of a word that only its letters make up, and that starts nothing else; or NULL. */
static const char *simple_word_end(const char *start)
{
    const char *end = start;

    while (num_is_letter(*end))
        end++;

    if (end == start || !(num_delimiters[(unsigned char)*end] || *end == '=' || *end == ':'))
        return NULL;
    if (find_special(start) || num_version_start(text_between(start, end)) ||
        (*start <= 'S' && num_stamp_end(start)))
        return NULL;
    return end;
}

void num_lex(const char *at, bool decimal_comma, struct num_token *token)
{
    const char *simple_end = simple_word_end(at);

    if (simple_end) {
        *token = (struct num_token){.text = text_between(at, simple_end), .kind = NUM_WORD};
        return;
    }

    const char *end = num_word_character(at) ? num_stamp_end(at) : NULL;
    enum num_kind kind = NUM_STAMP;

    if (end)
        end = word_end(end, decimal_comma, true);
    else if (read_number(at, decimal_comma, token))
        return;
    else
        end = text_token_end(at, decimal_comma, &kind);

    *token = (struct num_token){.text = text_between(at, end), .kind = kind};
}
