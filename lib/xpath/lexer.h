/* The tokens of XPath. Keywords are names: only the parser knows where they are keywords. */
#ifndef XTC_XPATH_LEXER_H
#define XTC_XPATH_LEXER_H

#include "xdm/error.h"

enum token_kind {
    TOKEN_END,
    TOKEN_SYMBOL,
    TOKEN_NAME, /* an EQName, or a wildcard other than a lone `*` */
    TOKEN_STRING,
    TOKEN_NUMBER
};

struct token {
    enum token_kind kind;
    uint32_t start;
    uint32_t end;
    struct text text;

    /* The parts of a name. An absent one has NULL data; a wildcard has `*` for one of them. */
    struct text prefix;
    struct text uri;
    struct text local;

    enum type number_type;
};

/* The token at or after `offset`, past white space and comments. */
void token_read(const struct source *source, size_t offset, struct token *token);

/* Whether it is this symbol, or this name without a prefix. */
static inline bool token_is(const struct token *token, const char *text)
{
    return token->text.length && token->text.data[0] == text[0] && text_is(token->text, text);
}

bool token_is_wildcard(const struct token *token);

/* The value of a string or a number. */
struct value token_value(const struct token *token);

#endif
