/* Paths and their steps. */
#include "xpath/parser.h"

static const char *const axis_names[] = {
    [AXIS_CHILD] = "child",
    [AXIS_DESCENDANT] = "descendant",
    [AXIS_DESCENDANT_OR_SELF] = "descendant-or-self",
    [AXIS_ATTRIBUTE] = "attribute",
    [AXIS_NAMESPACE] = "namespace",
    [AXIS_SELF] = "self",
    [AXIS_FOLLOWING_SIBLING] = "following-sibling",
    [AXIS_FOLLOWING] = "following",
    [AXIS_PARENT] = "parent",
    [AXIS_ANCESTOR] = "ancestor",
    [AXIS_ANCESTOR_OR_SELF] = "ancestor-or-self",
    [AXIS_PRECEDING_SIBLING] = "preceding-sibling",
    [AXIS_PRECEDING] = "preceding",
};

static const struct item_type any_node = {KINDS_NODE};

static enum axis parse_axis(struct parser *parser)
{
    for (size_t axis = 0; axis < COUNT_OF(axis_names); axis++) {
        if (parser_accept(parser, axis_names[axis])) {
            parser_advance(parser);
            return axis;
        }
    }
    parser_expected(parser, "the name of an axis");
}

/* NameTest ::= EQName | Wildcard */
static struct item_type parse_name_test(struct parser *parser, enum axis axis)
{
    enum node_kind kind = axis == AXIS_ATTRIBUTE   ? NODE_ATTRIBUTE
                          : axis == AXIS_NAMESPACE ? NODE_NAMESPACE
                                                   : NODE_ELEMENT;
    struct item_type test = {NODE_KIND(kind)};

    if (parser_accept(parser, "*"))
        return test;
    if (parser->token.kind != TOKEN_NAME)
        parser_expected(parser, "a name or a kind of node");

    test.is_narrowed = true;
    if (!token_is_wildcard(&parser->token)) {
        const char *uri = kind == NODE_ELEMENT ? parser->around.statics->element_uri : NO_NAME;

        test.name = parse_name(parser, uri)->expanded;
        return test;
    }

    if (text_is(parser->token.prefix, "*"))
        test.local = intern(parser->token.local);
    else
        test.uri = parser_namespace(parser, NO_NAME);
    parser_advance(parser);
    return test;
}

/* NodeTest ::= KindTest | NameTest */
static struct expr *parse_node_test(struct parser *parser, enum axis axis, uint32_t start)
{
    struct item_type test;

    if (!parse_kind_test(parser, &test))
        test = parse_name_test(parser, axis);
    return expr_step(parser_site(parser, start), axis, &test);
}

static struct expr *abbreviated(struct expr *step)
{
    ((struct step *)step)->is_abbreviated = true;
    return step;
}

static struct expr *parse_default_axis(struct parser *parser, uint32_t start)
{
    struct step *step = (struct step *)parse_node_test(parser, AXIS_CHILD, start);

    if (step->test.kinds == NODE_KIND(NODE_ATTRIBUTE))
        step->axis = AXIS_ATTRIBUTE;
    if (step->test.kinds == NODE_KIND(NODE_NAMESPACE))
        step->axis = AXIS_NAMESPACE;
    return abbreviated(&step->expr);
}

/* ForwardStep | ReverseStep; NULL, with nothing read, when a postfix expression comes instead. */
static struct expr *parse_axis_step(struct parser *parser)
{
    uint32_t start = parser->token.start;

    if (parser_accept(parser, ".."))
        return abbreviated(expr_step(parser_site(parser, start), AXIS_PARENT, &any_node));
    if (parser_accept(parser, "@"))
        return abbreviated(parse_node_test(parser, AXIS_ATTRIBUTE, start));
    if (parser_sees(parser, "*"))
        return parse_default_axis(parser, start);
    if (parser->token.kind != TOKEN_NAME)
        return NULL;

    struct token next = parser_peek(parser);
    if (token_is(&next, "::"))
        return parse_node_test(parser, parse_axis(parser), start);
    if (token_is(&next, "#") || (token_is(&next, "(") && !parser_sees_kind_test(parser)))
        return NULL;
    if (token_is(&next, "{") && (parser_sees(parser, "map") || parser_sees(parser, "array")))
        return NULL;
    return parse_default_axis(parser, start);
}

/* PredicateList ::= ("[" Expr "]")* */
struct expr *parse_predicates(struct parser *parser, struct expr *base, uint32_t start)
{
    while (parser_accept(parser, "[")) {
        struct expr *predicate = parse_expr(parser);

        parser_expect(parser, "]");
        base = EXPR_WITH(&filter_class, parser_site(parser, start), base, predicate);
    }
    return base;
}

/* StepExpr ::= PostfixExpr | AxisStep */
static struct expr *parse_step(struct parser *parser)
{
    uint32_t start = parser->token.start;
    struct expr *step = parse_axis_step(parser);

    if (!step)
        return parse_postfix(parser);

    struct expr *filtered = parse_predicates(parser, step, start);
    if (axis_is_forward(((const struct step *)step)->axis))
        return filtered;
    return EXPR_WITH(&order_class, filtered->site, filtered);
}

static struct expr *join(struct parser *parser, struct expr *left, struct expr *right,
                         uint32_t start)
{
    struct site site = parser_site(parser, start);

    return EXPR_WITH(&order_class, site, EXPR_WITH(&path_class, site, left, right));
}

/* Whether a lone `/` is the start of a longer path. */
static bool sees_step(const struct parser *parser)
{
    const struct token *token = &parser->token;

    if (token->kind != TOKEN_SYMBOL)
        return token->kind != TOKEN_END;
    return strchr("*@.$([?", token->text.data[0]);
}

/* PathExpr ::= "/" RelativePathExpr? | "//" RelativePathExpr | RelativePathExpr */
struct expr *parse_path(struct parser *parser)
{
    uint32_t start = parser->token.start;
    bool is_rooted = parser_sees(parser, "/") || parser_sees(parser, "//");
    struct expr *path;

    if (is_rooted)
        path = expr_with(&root_class, (struct site){parser->source, start, start + 1}, 0, NULL);
    else
        path = parse_step(parser);

    for (;;) {
        uint32_t slash = parser->token.start;

        if (parser_accept(parser, "//")) {
            struct site site = parser_site(parser, slash);
            struct expr *all = expr_step(site, AXIS_DESCENDANT_OR_SELF, &any_node);

            path = join(parser, path, abbreviated(all), start);
        } else if (!parser_accept(parser, "/") || (slash == start && !sees_step(parser))) {
            return path;
        }

        struct expr *step = parse_step(parser);
        path = join(parser, path, step, start);
    }
}
