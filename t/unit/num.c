/* Seeded property tests: the shortcuts in lib/num against plain rational arithmetic. */
#include <stdlib.h>

#include "../tap.h"
#include "num/compare.h"

enum {
    ROUNDS = 300,
    PAIRS = 200,
    RANDOM_TEXTS = 400000
};

static gmp_randstate_t generator;

static long below(long limit)
{
    return (long)gmp_urandomm_ui(generator, (unsigned long)limit);
}

/* whole * 10^exponent */
struct sample {
    mpz_t whole;
    long exponent;
};

static void draw(struct sample *sample, long most_digits, long exponent)
{
    mpz_init(sample->whole);
    mpz_ui_pow_ui(sample->whole, 10, (unsigned long)(1 + below(most_digits)));
    mpz_urandomm(sample->whole, generator, sample->whole);
    sample->exponent = exponent;
}

static void set_power(mpq_t power, long exponent)
{
    mpq_set_ui(power, 1, 1);
    mpz_ui_pow_ui(exponent < 0 ? mpq_denref(power) : mpq_numref(power), 10,
                  (unsigned long)labs(exponent));
}

static void set_value(mpq_t value, const struct sample *sample)
{
    set_power(value, sample->exponent);
    mpz_mul(mpq_numref(value), mpq_numref(value), sample->whole);
    mpq_canonicalize(value);
}

/* Writes the value with its point anywhere, and any of the exponent letters. */
static void spell(const struct sample *sample, struct buffer *out)
{
    char *text = mpz_get_str(NULL, 10, sample->whole);
    int length = (int)strlen(text);
    int digits = length - (mpz_sgn(sample->whole) < 0);
    int decimals = below(2) ? digits - 1 : (int)below(digits + 1);
    long power = sample->exponent + decimals;

    buffer_printf(out, "%.*s", length - decimals, text);
    if (decimals)
        buffer_printf(out, ".%s", text + length - decimals);
    if (power)
        buffer_printf(out, below(4) ? "%c%+03ld" : "%c%ld", "eeeEDQ"[below(6)], power);
    free(text);
}

struct limits {
    mpq_t absolute;
    mpq_t relative;
};

/* Appends a pair that is on, just off, or far from the boundary. Returns whether it fails. */
static bool add_pair(const struct limits *limits, long exponent, struct buffer *expected_text,
                     struct buffer *actual_text)
{
    struct sample expected;
    struct sample actual;
    mpq_t value, bound, other, unit;

    mpq_inits(value, bound, other, unit, NULL);
    draw(&expected, below(8) ? 12 : 24, exponent + below(5));
    if (below(2))
        mpz_neg(expected.whole, expected.whole);
    set_value(value, &expected);

    mpq_abs(bound, value);
    mpq_mul(bound, bound, limits->relative);
    if (mpq_cmp(bound, limits->absolute) < 0)
        mpq_set(bound, limits->absolute);

    draw(&actual, 20, expected.exponent - (below(2) ? 0 : below(14)));
    if (below(8)) {
        (below(2) ? mpq_add : mpq_sub)(other, value, bound);
        set_power(unit, actual.exponent);
        mpq_div(other, other, unit);
        mpz_set_q(actual.whole, other);
        (below(2) ? mpz_add_ui : mpz_sub_ui)(actual.whole, actual.whole, (unsigned long)below(2));
    }

    set_value(other, &actual);
    mpq_sub(other, other, value);
    mpq_abs(other, other);
    bool fails = mpq_cmp(other, bound) > 0;

    spell(&expected, expected_text);
    spell(&actual, actual_text);
    mpq_clears(value, bound, other, unit, NULL);
    mpz_clears(expected.whole, actual.whole, NULL);
    return fails;
}

static void add_limit(struct num_rules *rules, const char *name, mpq_t limit, long exponent)
{
    struct buffer text = {0};
    struct diag diag = {0};
    struct sample sample;

    draw(&sample, below(6) ? 2 : 22, exponent);
    if (!below(4))
        mpz_set_ui(sample.whole, 0);
    set_value(limit, &sample);
    spell(&sample, &text);
    if (!num_rules_add(rules, name, buffer_string(&text), &diag))
        tap_check(false, "%s", diag.message);

    buffer_free(&text);
    mpz_clear(sample.whole);
}

static uint64_t count_failures(const struct num_rules *rules, const struct buffer *expected,
                               const struct buffer *actual)
{
    struct num_comparison comparison = {
        rules, {.text = buffer_text(expected)}, {.text = buffer_text(actual)}};
    struct num_result result;
    struct diag diag = {0};
    uint64_t count =
        num_compare(&comparison, &result, &diag) ? result.difference_count : UINT64_MAX;

    num_result_free(&result);
    diag_free(&diag);
    return count;
}

/* Passing and failing pairs go into separate texts, so that two mistakes cannot cancel. */
static bool round_agrees(uint64_t totals[2])
{
    /* A bare comma between digits could be a decimal one, and has rules of its own. */
    static const char *const joints[] = {" ", "\n", ", ", "\t"};
    static const long exponents[] = {-6, -6, -12, 0, 8, -290, 262, -700};
    long exponent = exponents[below(COUNT_OF(exponents))];
    struct buffer expected[2] = {0};
    struct buffer actual[2] = {0};
    uint64_t counts[2] = {0};
    struct num_rules rules = {.allow_empty = true};
    struct limits limits;

    mpq_inits(limits.absolute, limits.relative, NULL);
    add_limit(&rules, "absolute", limits.absolute, exponent + below(4));
    add_limit(&rules, "relative", limits.relative, -2 - below(12));

    for (int i = 0; i < PAIRS; i++) {
        struct buffer one = {0};
        struct buffer other = {0};
        bool fails = add_pair(&limits, exponent, &one, &other);
        const char *joint = joints[below(COUNT_OF(joints))];

        buffer_printf(&expected[fails], "%s%s", buffer_string(&one), joint);
        buffer_printf(&actual[fails], "%s%s", buffer_string(&other), joint);
        counts[fails]++;
        buffer_free(&one);
        buffer_free(&other);
    }

    bool agrees = count_failures(&rules, &expected[0], &actual[0]) == 0 &&
                  count_failures(&rules, &expected[1], &actual[1]) == counts[1];

    for (int i = 0; i < 2; i++) {
        totals[i] += counts[i];
        buffer_free(&expected[i]);
        buffer_free(&actual[i]);
    }
    mpq_clears(limits.absolute, limits.relative, NULL);
    num_rules_free(&rules);
    return agrees;
}

static void test_tolerances(void)
{
    uint64_t totals[2] = {0};
    int round = 0;

    while (round < ROUNDS && round_agrees(totals))
        round++;

    tap_check(round == ROUNDS, "verdicts agree with rational arithmetic (%d rounds)", round);
    tap_check(totals[0] > ROUNDS * PAIRS / 5 && totals[1] > ROUNDS * PAIRS / 5,
              "both verdicts are common");
}

static void test_plain_lexing(void)
{
    static const char *const pieces[] = {"0", "1",  "7", "12", "305", "2024", "123456789", ".",
                                         ".", "-",  "-", "+",  "e",   "E+",   "e-",        "D",
                                         " ", "  ", ",", ":",  "/",   "\n",   "Jan 2024",  "x"};
    struct buffer text = {0};
    size_t accepted = 0;
    bool agrees = true;

    for (int i = 0; agrees && i < RANDOM_TEXTS; i++) {
        struct num_token quick;
        struct num_token full;

        text.length = 0;
        for (long count = 2 + below(8); count; count--)
            buffer_add_string(&text, pieces[below(COUNT_OF(pieces))]);
        buffer_add_repeated(&text, '\0', NUM_PADDING);
        if (!num_lex_plain(text.data, &quick))
            continue;

        num_lex(text.data, false, &full);
        accepted++;
        agrees = quick.kind == full.kind && quick.text.length == full.text.length &&
                 quick.digits == full.digits && quick.exponent == full.exponent &&
                 quick.negative == full.negative;
    }

    tap_check(agrees && accepted > RANDOM_TEXTS / 50,
              "the quick lexer agrees with the full one%s%s", agrees ? "" : ": ",
              agrees ? "" : text.data);
    buffer_free(&text);
}

int main(void)
{
    gmp_randinit_default(generator);
    gmp_randseed_ui(generator, 20111205);

    test_tolerances();
    test_plain_lexing();

    gmp_randclear(generator);
    return tap_finish();
}
