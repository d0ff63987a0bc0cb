/* Function calls and references. */
#include "base/suggestion.h"
#include "xpath/parser.h"

/* ArgumentList ::= "(" (Argument ("," Argument)*)? ")". Returns whether any is a placeholder. */
static bool parse_arguments(struct parser *parser, struct expr_list *arguments)
{
    bool is_partial = false;

    parser_expect(parser, "(");
    if (parser_accept(parser, ")"))
        return false;

    do {
        if (parser_sees_pair(parser, "?", ",") || parser_sees_pair(parser, "?", ")")) {
            parser_advance(parser);
            is_partial = true;
            HEAP_ADD(*arguments, NULL);
        } else {
            HEAP_ADD(*arguments, parse_expr_single(parser));
        }
    } while (parser_accept(parser, ","));

    if (!parser_accept(parser, ")"))
        parser_expected(parser, "',' or ')'");
    return is_partial;
}

struct expr *parse_dynamic_call(struct parser *parser, struct expr_list operands, uint32_t start)
{
    bool is_partial = parse_arguments(parser, &operands);

    return expr_with(is_partial ? &partial_call_class : &dynamic_call_class,
                     parser_site(parser, start), operands.count, operands.items);
}

static const struct name *parse_function_name(struct parser *parser)
{
    static const char *const reserved[] = {"array", "empty-sequence", "function",  "if", "item",
                                           "map",   "switch",         "typeswitch"};
    bool is_reserved = parser_sees_kind_test(parser);

    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        is_reserved |= parser_sees(parser, reserved[i]);
    if (is_reserved)
        parser_expected(parser, "a name that a function may have");
    return parse_name(parser, URI_FN);
}

static const char *unknown_function(const struct statics *statics, const struct name *name,
                                    size_t arity)
{
    const char *shown = name->uri == URI_FN ? name->lexical.data : name_display(name);
    struct suggestion suggestion = {text_of(name->local)};

    builtin_suggest(&standard_functions, name->uri, &suggestion);
    if (statics->host && statics->host->suggest_function)
        statics->host->suggest_function(statics, name->uri, &suggestion);

    if (!suggestion.best)
        return heap_printf("there is no function %s()", shown);
    if (strcmp(suggestion.best, name->local) == 0)
        return heap_printf("%s() does not take %zu argument%s", shown, arity,
                           arity == 1 ? "" : "s");
    return heap_printf("there is no function %s(); did you mean %s%s%s()?", shown, name->prefix,
                       name->prefix == NO_NAME ? "" : ":", suggestion.best);
}

static struct expr *stand_in(struct parser *parser, const struct name *name, size_t arity,
                             uint32_t start)
{
    const struct statics *statics = parser->around.statics;
    struct site site = parser_site(parser, start);
    struct expr *expr = NULL;

    if (statics->host && statics->host->unknown_function)
        expr = statics->host->unknown_function(statics, site, name, arity);
    if (expr)
        return expr;

    parser_unbound(parser, start, "XPST0017", unknown_function(statics, name, arity));
    return expr_literal(site, VALUE_EMPTY);
}

static struct expr *current_reference(struct parser *parser, struct site site)
{
    struct variable **current = parser->around.current;

    if (!*current)
        *current = variable_new(parser->around.frame, NULL, NULL);
    return expr_reference(site, *current);
}

/* FunctionCall ::= EQName ArgumentList */
struct expr *parse_static_call(struct parser *parser, struct expr_list arguments, uint32_t start)
{
    const struct statics *statics = parser->around.statics;
    const struct name *name = parse_function_name(parser);
    bool is_partial = parse_arguments(parser, &arguments);
    struct site site = parser_site(parser, start);

    if (parser->around.current && !arguments.count && name_is(name, URI_FN, "current"))
        return current_reference(parser, site);

    const struct callee *callee = callee_find(statics, name, arguments.count);
    if (!callee)
        return stand_in(parser, name, arguments.count, start);
    if (!is_partial)
        return callee_call(callee, statics, site, arguments.items);

    struct expr *call = EXPR_NEW(struct expr, &partial_call_class, site, arguments.count + 1);
    call->operands[0] = expr_function_reference(site, callee, statics);
    memcpy(call->operands + 1, arguments.items, arguments.count * sizeof(*arguments.items));
    return call;
}

/* NamedFunctionRef ::= EQName "#" IntegerLiteral */
struct expr *parse_function_reference(struct parser *parser)
{
    const struct statics *statics = parser->around.statics;
    uint32_t start = parser->token.start;
    const struct name *name = parse_function_name(parser);

    parser_expect(parser, "#");
    if (parser->token.kind != TOKEN_NUMBER || parser->token.number_type != TYPE_INTEGER)
        parser_expected(parser, "the number of arguments");

    struct value arity = token_value(&parser->token);
    if (!value_is_small_integer(arity))
        error_raise_at(&(struct site){parser->source, start}, "FOAR0002", "the arity is too large");
    parser_advance(parser);

    const struct callee *callee = callee_find(statics, name, (size_t)arity.integer);
    if (!callee)
        return stand_in(parser, name, (size_t)arity.integer, start);
    return expr_function_reference(parser_site(parser, start), callee, statics);
}
