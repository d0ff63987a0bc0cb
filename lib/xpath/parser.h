/* What the parts of the parser share. Each production of the grammar is one function. */
#ifndef XTC_XPATH_PARSER_H
#define XTC_XPATH_PARSER_H

#include "xpath/function.h"
#include "xpath/lexer.h"
#include "xpath/parse.h"

struct parser {
    const struct source *source;
    struct surroundings around;
    struct token token; /* the next one */
    uint32_t last_end;  /* of the one before */
    unsigned depth;

    /* The first name that could not be bound. A mistake of syntax further on goes before it. */
    const struct error *unbound;
};

struct expr_list {
    struct expr **items;
    size_t count;
    size_t capacity;
};

void parser_advance(struct parser *parser);

static inline bool parser_sees(const struct parser *parser, const char *text)
{
    return token_is(&parser->token, text);
}

static inline bool parser_accept(struct parser *parser, const char *text)
{
    if (!parser_sees(parser, text))
        return false;

    parser_advance(parser);
    return true;
}

void parser_expect(struct parser *parser, const char *text);

/* The token after the next. */
struct token parser_peek(const struct parser *parser);
bool parser_sees_pair(const struct parser *parser, const char *first, const char *second);

/* From `start` to the end of what has been read. */
struct site parser_site(const struct parser *parser, uint32_t start);

noreturn void parser_expected(const struct parser *parser, const char *what);
void parser_unbound(struct parser *parser, uint32_t start, const char *code, const char *message);

/* Brackets each production that can hold itself. */
void parser_enter(struct parser *parser);
void parser_leave(struct parser *parser);

/* The namespace of the next token, a name or wildcard. */
const char *parser_namespace(struct parser *parser, const char *default_uri);

const struct name *parse_name(struct parser *parser, const char *default_uri);

/* Reads `$name`, and makes a variable that parser_declare() then brings into scope. */
struct variable *parse_variable(struct parser *parser);
void parser_declare(struct parser *parser, struct variable *variable);

struct expr *parse_expr(struct parser *parser);
struct expr *parse_expr_single(struct parser *parser);
struct expr *parse_path(struct parser *parser);
struct expr *parse_predicates(struct parser *parser, struct expr *base, uint32_t start);
struct expr *parse_postfix(struct parser *parser);
struct expr *parse_primary(struct parser *parser);

/* The arguments of a call, after any that `arguments` has already, and the call itself. */
struct expr *parse_static_call(struct parser *parser, struct expr_list arguments, uint32_t start);
struct expr *parse_dynamic_call(struct parser *parser, struct expr_list operands, uint32_t start);
struct expr *parse_function_reference(struct parser *parser);

const struct sequence_type *parse_sequence_type(struct parser *parser);
struct cast_target parse_single_type(struct parser *parser);

/* Whether the next token is the name of a kind test, such as `text`. */
bool parser_sees_kind_test(const struct parser *parser);

/* False, with nothing read, when no kind test comes next. */
bool parse_kind_test(struct parser *parser, struct item_type *test);

#endif
