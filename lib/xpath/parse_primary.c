/* Primary expressions, and what may follow them. */
#include "base/suggestion.h"
#include "xpath/parser.h"

static struct expr *nothing(const struct parser *parser, uint32_t start)
{
    return expr_literal(parser_site(parser, start), VALUE_EMPTY);
}

static struct expr *parse_literal(struct parser *parser)
{
    uint32_t start = parser->token.start;
    struct value value = token_value(&parser->token);

    parser_advance(parser);
    return expr_literal(parser_site(parser, start), value);
}

/* ParenthesizedExpr and EnclosedExpr. */
static struct expr *parse_bracketed(struct parser *parser, const char *open, const char *close)
{
    uint32_t start = parser->token.start;

    parser_expect(parser, open);
    if (parser_accept(parser, close))
        return nothing(parser, start);

    struct expr *expr = parse_expr(parser);
    parser_expect(parser, close);
    return expr;
}

static const char *undeclared_variable(const struct parser *parser, const struct name *name)
{
    struct suggestion suggestion = {name->lexical};

    for (const struct variable *variable = parser->around.variables; variable;
         variable = variable->outer) {
        if (variable->name)
            suggestion_offer(&suggestion, variable->name->lexical.data);
    }

    const char *message = heap_printf("the variable $%s is not declared", name_display(name));
    return suggestion.best ? heap_printf("%s; did you mean $%s?", message, suggestion.best)
                           : message;
}

/* VarRef ::= "$" VarName */
static struct expr *parse_reference(struct parser *parser)
{
    const struct statics *statics = parser->around.statics;
    uint32_t start = parser->token.start;

    parser_advance(parser);
    const struct name *name = parse_name(parser, NO_NAME);
    struct site site = parser_site(parser, start);

    for (const struct variable *variable = parser->around.variables; variable;
         variable = variable->outer) {
        if (variable->name && name_equal(variable->name, name))
            return expr_reference(site, variable);
    }

    struct expr *global = NULL;
    if (statics->host && statics->host->variable)
        global = statics->host->variable(statics, site, name);
    if (global)
        return global;

    parser_unbound(parser, start, "XPST0008", undeclared_variable(parser, name));
    return nothing(parser, start);
}

/* TypeDeclaration? */
static const struct sequence_type *parse_declared_type(struct parser *parser)
{
    return parser_accept(parser, "as") ? parse_sequence_type(parser) : &ANY_SEQUENCE;
}

/* InlineFunctionExpr ::= "function" "(" ParamList? ")" ("as" SequenceType)? FunctionBody */
static struct expr *parse_inline_function(struct parser *parser)
{
    const struct variable *outer = parser->around.variables;
    uint32_t start = parser->token.start;
    LIST(struct variable *) parameters = {0};
    LIST(const struct sequence_type *) types = {0};

    parser_advance(parser);
    parser_expect(parser, "(");
    while (!parser_accept(parser, ")")) {
        if (parameters.count)
            parser_expect(parser, ",");

        struct variable *parameter = parse_variable(parser);
        LIST_EACH (earlier, parameters) {
            if (name_equal((*earlier)->name, parameter->name))
                parser_unbound(parser, start, "XQST0039", "two parameters have the same name");
        }
        parser_declare(parser, parameter);
        HEAP_ADD(parameters, parameter);
        HEAP_ADD(types, parse_declared_type(parser));
    }

    const struct sequence_type *result = parse_declared_type(parser);
    struct expr *body = parse_bracketed(parser, "{", "}");

    parser->around.variables = outer;
    return expr_inline_function(parser_site(parser, start),
                                HEAP_NEW(struct signature, types.count, types.items, result),
                                parameters.items, body, parser->around.frame);
}

/* MapConstructor and SquareArrayConstructor, from their opening bracket. */
static struct expr *parse_members(struct parser *parser, const struct expr_class *class,
                                  uint32_t start)
{
    struct expr_list operands = {0};

    parser_advance(parser);
    while (!parser_accept(parser, class == &map_class ? "}" : "]")) {
        if (operands.count)
            parser_expect(parser, ",");
        HEAP_ADD(operands, parse_expr_single(parser));

        if (class == &map_class) {
            parser_expect(parser, ":");
            HEAP_ADD(operands, parse_expr_single(parser));
        }
    }
    return expr_with(class, parser_site(parser, start), operands.count, operands.items);
}

/* KeySpecifier ::= NCName | IntegerLiteral | ParenthesizedExpr | "*", which gives NULL */
static struct expr *parse_key(struct parser *parser)
{
    struct token *token = &parser->token;
    uint32_t start = token->start;

    if (token->kind == TOKEN_NUMBER && token->number_type == TYPE_INTEGER)
        return parse_literal(parser);
    if (parser_sees(parser, "("))
        return parse_bracketed(parser, "(", ")");
    if (!parser_sees(parser, "*") && (token->kind != TOKEN_NAME || token->uri.data))
        parser_expected(parser, "a key");

    /* In `map{$m?a:b}` the colon is not part of the key. */
    struct text key = token->prefix.data ? token->prefix : token->text;
    token->end = start + key.length;
    parser_advance(parser);
    return text_is(key, "*") ? NULL : expr_literal(parser_site(parser, start), value_string(key));
}

static struct expr *parse_lookup(struct parser *parser, struct expr *base, uint32_t start)
{
    struct expr *key = parse_key(parser);

    return EXPR_WITH(&lookup_class, parser_site(parser, start), base, key);
}

/* What starts with a name that is not a step. */
static struct expr *parse_named(struct parser *parser)
{
    uint32_t start = parser->token.start;
    struct token next = parser_peek(parser);

    if (token_is(&next, "#"))
        return parse_function_reference(parser);
    if (parser_sees(parser, "function"))
        return parse_inline_function(parser);
    if (!token_is(&next, "{"))
        return parse_static_call(parser, (struct expr_list){0}, start);
    if (parser_accept(parser, "map"))
        return parse_members(parser, &map_class, start);

    parser_advance(parser);
    struct expr *items = parse_bracketed(parser, "{", "}");
    return EXPR_WITH(&curly_array_class, parser_site(parser, start), items);
}

struct expr *parse_primary(struct parser *parser)
{
    uint32_t start = parser->token.start;

    if (parser->token.kind == TOKEN_STRING || parser->token.kind == TOKEN_NUMBER)
        return parse_literal(parser);
    if (parser->token.kind == TOKEN_NAME)
        return parse_named(parser);
    if (parser_sees(parser, "$"))
        return parse_reference(parser);
    if (parser_sees(parser, "["))
        return parse_members(parser, &square_array_class, start);

    if (parser_sees(parser, "(")) {
        struct expr *expr = parse_bracketed(parser, "(", ")");

        expr->parenthesized = true;
        return expr;
    }

    bool is_lookup = parser_accept(parser, "?");
    if (!is_lookup && !parser_accept(parser, "."))
        parser_expected(parser, "an expression");

    struct expr *item = expr_with(&context_item_class, parser_site(parser, start), 0, NULL);
    return is_lookup ? parse_lookup(parser, item, start) : item;
}

/* PostfixExpr ::= PrimaryExpr (Predicate | ArgumentList | Lookup)* */
struct expr *parse_postfix(struct parser *parser)
{
    uint32_t start = parser->token.start;
    struct expr *expr = parse_primary(parser);

    for (;;) {
        if (parser_sees(parser, "[")) {
            expr = parse_predicates(parser, expr, start);
        } else if (parser_accept(parser, "?")) {
            expr = parse_lookup(parser, expr, start);
        } else if (parser_sees(parser, "(")) {
            struct expr_list operands = {0};

            HEAP_ADD(operands, expr);
            expr = parse_dynamic_call(parser, operands, start);
        } else {
            return expr;
        }
    }
}
