#include "xpath/format/symbols.h"

#include "base/utf8.h"
#include "xdm/error.h"
#include "xpath/format/pattern.h"

#define SYMBOL(literal)                                                                            \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

const struct symbols DEFAULT_SYMBOLS = {{
    [SYMBOL_DECIMAL_SEPARATOR] = SYMBOL("."),
    [SYMBOL_GROUPING_SEPARATOR] = SYMBOL(","),
    [SYMBOL_EXPONENT_SEPARATOR] = SYMBOL("e"),
    [SYMBOL_PERCENT] = SYMBOL("%"),
    [SYMBOL_PER_MILLE] = SYMBOL("‰"),
    [SYMBOL_DIGIT] = SYMBOL("#"),
    [SYMBOL_PATTERN_SEPARATOR] = SYMBOL(";"),
    [SYMBOL_ZERO_DIGIT] = SYMBOL("0"),
    [SYMBOL_MINUS_SIGN] = SYMBOL("-"),
    [SYMBOL_INFINITY] = SYMBOL("Infinity"),
    [SYMBOL_NAN] = SYMBOL("NaN"),
}};

const char *const symbol_names[SYMBOL_COUNT] = {
    [SYMBOL_DECIMAL_SEPARATOR] = "decimal-separator",
    [SYMBOL_GROUPING_SEPARATOR] = "grouping-separator",
    [SYMBOL_EXPONENT_SEPARATOR] = "exponent-separator",
    [SYMBOL_PERCENT] = "percent",
    [SYMBOL_PER_MILLE] = "per-mille",
    [SYMBOL_DIGIT] = "digit",
    [SYMBOL_PATTERN_SEPARATOR] = "pattern-separator",
    [SYMBOL_ZERO_DIGIT] = "zero-digit",
    [SYMBOL_MINUS_SIGN] = "minus-sign",
    [SYMBOL_INFINITY] = "infinity",
    [SYMBOL_NAN] = "NaN",
};

int32_t symbols_character(const struct symbols *symbols, enum symbol symbol)
{
    struct text text = symbols->text[symbol];

    return utf8_next(&text);
}

enum symbol symbols_find(const struct symbols *symbols, int32_t character)
{
    if (digit_family(character) == symbols_character(symbols, SYMBOL_ZERO_DIGIT))
        return SYMBOL_ZERO_DIGIT;

    for (enum symbol symbol = 0; symbol < SYMBOL_ZERO_DIGIT; symbol++) {
        if (symbols_character(symbols, symbol) == character)
            return symbol;
    }
    return SYMBOL_COUNT;
}

void symbols_check(const struct symbols *symbols)
{
    for (enum symbol symbol = 0; symbol < SYMBOL_INFINITY; symbol++) {
        if (utf8_length(symbols->text[symbol]) != 1)
            error_raise("XTSE0020", "%s must be one character, not \"%.*s\"", symbol_names[symbol],
                        TEXT_ARG(symbols->text[symbol]));
    }

    int32_t zero = symbols_character(symbols, SYMBOL_ZERO_DIGIT);

    if (digit_family(zero) != zero)
        error_raise("XTSE1295", "zero-digit must be a digit with the value zero, not \"%.*s\"",
                    TEXT_ARG(symbols->text[SYMBOL_ZERO_DIGIT]));

    for (enum symbol symbol = 0; symbol < SYMBOL_ZERO_DIGIT; symbol++) {
        enum symbol found = symbols_find(symbols, symbols_character(symbols, symbol));

        if (found != symbol)
            error_raise("XTSE1300", "%s and %s both use \"%.*s\"", symbol_names[found],
                        symbol_names[symbol], TEXT_ARG(symbols->text[symbol]));
    }
}
