/* Decimal formats: the characters that fn:format-number reads in a picture and writes. */
#ifndef XTC_XPATH_FORMAT_SYMBOLS_H
#define XTC_XPATH_FORMAT_SYMBOLS_H

#include "base/text.h"

enum symbol {
    /* The characters of pictures. */
    SYMBOL_DECIMAL_SEPARATOR,
    SYMBOL_GROUPING_SEPARATOR,
    SYMBOL_EXPONENT_SEPARATOR,
    SYMBOL_PERCENT,
    SYMBOL_PER_MILLE,
    SYMBOL_DIGIT,
    SYMBOL_PATTERN_SEPARATOR,
    SYMBOL_ZERO_DIGIT,

    SYMBOL_MINUS_SIGN,
    /* These two are strings of any length. */
    SYMBOL_INFINITY,
    SYMBOL_NAN,
    SYMBOL_COUNT
};

/* What statics.decimal_formats points to. Start with a copy of DEFAULT_SYMBOLS. */
struct symbols {
    struct text text[SYMBOL_COUNT];
};

extern const struct symbols DEFAULT_SYMBOLS;

/* The attributes of xsl:decimal-format: "decimal-separator", ... */
extern const char *const symbol_names[SYMBOL_COUNT];

/* Raises XTSE0020, XTSE1295 or XTSE1300 unless the symbols are valid and distinct. */
void symbols_check(const struct symbols *symbols);

/* The first character of a symbol that has been checked. */
int32_t symbols_character(const struct symbols *symbols, enum symbol symbol);

/* What a character of a picture is: SYMBOL_ZERO_DIGIT for any digit, SYMBOL_COUNT for no symbol. */
enum symbol symbols_find(const struct symbols *symbols, int32_t character);

#endif
