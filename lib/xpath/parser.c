/* The parser's entry points, and its handling of tokens and names. */
#include "xpath/parser.h"

#include "xdm/stack.h"
#include "xdm/strings.h"

enum {
    DEEPEST_NESTING = 2000
};

void parser_advance(struct parser *parser)
{
    parser->last_end = parser->token.end;
    token_read(parser->source, parser->token.end, &parser->token);
}

void parser_expect(struct parser *parser, const char *text)
{
    if (!parser_accept(parser, text))
        parser_expected(parser, heap_printf("'%s'", text));
}

struct token parser_peek(const struct parser *parser)
{
    struct token token;

    token_read(parser->source, parser->token.end, &token);
    return token;
}

bool parser_sees_pair(const struct parser *parser, const char *first, const char *second)
{
    if (!parser_sees(parser, first))
        return false;

    struct token next = parser_peek(parser);
    return token_is(&next, second);
}

struct site parser_site(const struct parser *parser, uint32_t start)
{
    return (struct site){parser->source, start, parser->last_end};
}

noreturn void parser_expected(const struct parser *parser, const char *what)
{
    const struct token *token = &parser->token;
    struct site site = {parser->source, token->start, token->end};

    if (token->kind == TOKEN_END)
        error_raise_at(&site, "XPST0003", "expected %s, but the expression ends", what);
    error_raise_at(&site, "XPST0003", "expected %s, but found '%.*s'", what, TEXT_ARG(token->text));
}

void parser_unbound(struct parser *parser, uint32_t start, const char *code, const char *message)
{
    if (parser->unbound)
        return;

    struct error *error = error_new(name_of("err", URI_ERR, code), message);
    error->site = parser_site(parser, start);
    parser->unbound = error;
}

void parser_enter(struct parser *parser)
{
    stack_check();
    if (++parser->depth > DEEPEST_NESTING) {
        error_raise_at(&(struct site){parser->source, parser->token.start, parser->token.end},
                       "XPDY0130", "the expression is nested more than %d deep", DEEPEST_NESTING);
    }
}

void parser_leave(struct parser *parser)
{
    parser->depth--;
}

const char *parser_namespace(struct parser *parser, const char *default_uri)
{
    const struct token *token = &parser->token;

    if (token->uri.data) {
        const char *uri = intern(string_normalize_space(token->uri));

        if (uri == URI_XMLNS)
            parser_unbound(parser, token->start, "XQST0070", "no name is in the xmlns namespace");
        return uri;
    }
    if (!token->prefix.data)
        return default_uri;

    const char *uri = scope_lookup(parser->around.statics->scope, intern(token->prefix));
    if (!uri) {
        parser_unbound(parser, token->start, "XPST0081",
                       heap_printf("the prefix %.*s is not declared", TEXT_ARG(token->prefix)));
    }
    return uri ? uri : URI_XMLNS;
}

const struct name *parse_name(struct parser *parser, const char *default_uri)
{
    const struct token *token = &parser->token;

    if (token->kind != TOKEN_NAME || token_is_wildcard(token))
        parser_expected(parser, "a name");

    const struct name *name =
        name_intern(token->prefix, text_of(parser_namespace(parser, default_uri)), token->local);
    parser_advance(parser);
    return name;
}

struct variable *parse_variable(struct parser *parser)
{
    parser_expect(parser, "$");
    return variable_new(parser->around.frame, parse_name(parser, NO_NAME), NULL);
}

void parser_declare(struct parser *parser, struct variable *variable)
{
    variable->outer = parser->around.variables;
    parser->around.variables = variable;
}

static void start(struct parser *parser, const struct source *source, size_t offset,
                  const struct surroundings *surroundings)
{
    *parser = (struct parser){source, *surroundings, {.end = offset}};
    parser_advance(parser);
}

static void finish(const struct parser *parser, bool at_end, const char *expected)
{
    if (!at_end)
        parser_expected(parser, expected);
    if (parser->unbound)
        error_throw(parser->unbound);
}

struct expr *xpath_parse(const struct source *source, const struct surroundings *surroundings)
{
    struct parser parser;

    start(&parser, source, 0, surroundings);
    struct expr *expr = parse_expr(&parser);
    finish(&parser, parser.token.kind == TOKEN_END, "an operator or the end");
    return expr;
}

struct expr *xpath_parse_enclosed(const struct source *source, size_t *offset,
                                  const struct surroundings *surroundings)
{
    struct parser parser;

    start(&parser, source, *offset, surroundings);
    bool is_absent = parser.token.kind == TOKEN_END || parser_sees(&parser, "}");
    struct expr *expr =
        is_absent ? expr_literal(parser_site(&parser, *offset), VALUE_EMPTY) : parse_expr(&parser);

    if (parser.token.kind == TOKEN_END)
        return NULL;
    finish(&parser, parser_sees(&parser, "}"), "an operator or '}'");
    *offset = parser.token.end;
    return expr;
}

const struct sequence_type *xpath_parse_sequence_type(const struct source *source,
                                                      const struct statics *statics)
{
    struct parser parser;

    start(&parser, source, 0, &(struct surroundings){statics});
    const struct sequence_type *type = parse_sequence_type(&parser);
    finish(&parser, parser.token.kind == TOKEN_END, "the end of the type");
    return type;
}
