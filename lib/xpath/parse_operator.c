/* The productions from Expr down to SimpleMapExpr. */
#include "xpath/parser.h"

enum precedence {
    PRECEDENCE_OR = 1,
    PRECEDENCE_AND,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_CONCATENATION,
    PRECEDENCE_RANGE,
    PRECEDENCE_ADDITIVE,
    PRECEDENCE_MULTIPLICATIVE,
    PRECEDENCE_UNION,
    PRECEDENCE_INTERSECTION
};

struct binary {
    const char *token;
    enum precedence precedence;
    const struct expr_class *class; /* NULL where the precedence tells what to build */
    int variant;
};

static const struct binary binaries[] = {
    {"or", PRECEDENCE_OR, &or_class},
    {"and", PRECEDENCE_AND, &and_class},
    {"=", PRECEDENCE_COMPARISON, &general_comparison_class, RELATION_EQUAL},
    {"!=", PRECEDENCE_COMPARISON, &general_comparison_class, RELATION_NOT_EQUAL},
    {"<", PRECEDENCE_COMPARISON, &general_comparison_class, RELATION_LESS},
    {"<=", PRECEDENCE_COMPARISON, &general_comparison_class, RELATION_LESS_OR_EQUAL},
    {">", PRECEDENCE_COMPARISON, &general_comparison_class, RELATION_GREATER},
    {">=", PRECEDENCE_COMPARISON, &general_comparison_class, RELATION_GREATER_OR_EQUAL},
    {"eq", PRECEDENCE_COMPARISON, &value_comparison_class, RELATION_EQUAL},
    {"ne", PRECEDENCE_COMPARISON, &value_comparison_class, RELATION_NOT_EQUAL},
    {"lt", PRECEDENCE_COMPARISON, &value_comparison_class, RELATION_LESS},
    {"le", PRECEDENCE_COMPARISON, &value_comparison_class, RELATION_LESS_OR_EQUAL},
    {"gt", PRECEDENCE_COMPARISON, &value_comparison_class, RELATION_GREATER},
    {"ge", PRECEDENCE_COMPARISON, &value_comparison_class, RELATION_GREATER_OR_EQUAL},
    {"is", PRECEDENCE_COMPARISON, &node_comparison_class, RELATION_EQUAL},
    {"<<", PRECEDENCE_COMPARISON, &node_comparison_class, RELATION_LESS},
    {">>", PRECEDENCE_COMPARISON, &node_comparison_class, RELATION_GREATER},
    {"||", PRECEDENCE_CONCATENATION},
    {"to", PRECEDENCE_RANGE},
    {"+", PRECEDENCE_ADDITIVE, NULL, ARITHMETIC_ADD},
    {"-", PRECEDENCE_ADDITIVE, NULL, ARITHMETIC_SUBTRACT},
    {"*", PRECEDENCE_MULTIPLICATIVE, NULL, ARITHMETIC_MULTIPLY},
    {"div", PRECEDENCE_MULTIPLICATIVE, NULL, ARITHMETIC_DIVIDE},
    {"idiv", PRECEDENCE_MULTIPLICATIVE, NULL, ARITHMETIC_INTEGER_DIVIDE},
    {"mod", PRECEDENCE_MULTIPLICATIVE, NULL, ARITHMETIC_MODULO},
    {"|", PRECEDENCE_UNION, &union_class},
    {"union", PRECEDENCE_UNION, &union_class},
    {"intersect", PRECEDENCE_INTERSECTION, &intersect_class},
    {"except", PRECEDENCE_INTERSECTION, &except_class},
};

static struct expr *parse_binary(struct parser *parser, enum precedence lowest);

/* SimpleMapExpr ::= PathExpr ("!" PathExpr)* */
static struct expr *parse_simple_map(struct parser *parser)
{
    uint32_t start = parser->token.start;
    struct expr *left = parse_path(parser);

    while (parser_accept(parser, "!")) {
        struct expr *right = parse_path(parser);

        left = EXPR_WITH(&simple_map_class, parser_site(parser, start), left, right);
    }
    return left;
}

/* UnaryExpr ::= ("-" | "+")* SimpleMapExpr */
static struct expr *parse_unary(struct parser *parser)
{
    uint32_t start = parser->token.start;
    bool is_signed = false;
    bool negates = false;

    for (; parser_sees(parser, "-") || parser_sees(parser, "+"); parser_advance(parser)) {
        is_signed = true;
        negates ^= parser_sees(parser, "-");
    }

    struct expr *operand = parse_simple_map(parser);
    if (!is_signed)
        return operand;
    return expr_sign(parser_site(parser, start), negates, operand, parser->around.statics);
}

/* ArrowExpr ::= UnaryExpr ("=>" (EQName | VarRef | ParenthesizedExpr) ArgumentList)* */
static struct expr *parse_arrow(struct parser *parser)
{
    uint32_t start = parser->token.start;
    struct expr *left = parse_unary(parser);

    while (parser_accept(parser, "=>")) {
        struct expr_list operands = {0};
        bool is_dynamic = parser_sees(parser, "$") || parser_sees(parser, "(");

        if (is_dynamic)
            HEAP_ADD(operands, parse_primary(parser));
        HEAP_ADD(operands, left);
        left = is_dynamic ? parse_dynamic_call(parser, operands, start)
                          : parse_static_call(parser, operands, start);
    }
    return left;
}

static bool accept_pair(struct parser *parser, const char *first, const char *second)
{
    if (!parser_accept(parser, first))
        return false;

    parser_expect(parser, second);
    return true;
}

/* CastExpr, CastableExpr, TreatExpr and InstanceofExpr, each of which may hold the one before. */
static struct expr *parse_type_operators(struct parser *parser)
{
    uint32_t start = parser->token.start;
    struct expr *expr = parse_arrow(parser);

    if (parser->token.kind != TOKEN_NAME)
        return expr;

    if (accept_pair(parser, "cast", "as")) {
        struct cast_target target = parse_single_type(parser);

        expr = expr_cast(parser_site(parser, start), expr, target, parser->around.statics);
    }
    if (accept_pair(parser, "castable", "as")) {
        struct cast_target target = parse_single_type(parser);

        expr = expr_castable(parser_site(parser, start), expr, target, parser->around.statics);
    }
    if (accept_pair(parser, "treat", "as")) {
        const struct sequence_type *type = parse_sequence_type(parser);

        expr = expr_treat_as(parser_site(parser, start), expr, type);
    }
    if (accept_pair(parser, "instance", "of")) {
        const struct sequence_type *type = parse_sequence_type(parser);

        expr = expr_instance_of(parser_site(parser, start), expr, type);
    }
    return expr;
}

static const struct binary *next_binary(const struct parser *parser)
{
    if (parser->token.kind == TOKEN_END)
        return NULL;

    for (size_t i = 0; i < COUNT_OF(binaries); i++) {
        if (parser_sees(parser, binaries[i].token))
            return &binaries[i];
    }
    return NULL;
}

/* StringConcatExpr ::= RangeExpr ("||" RangeExpr)*, after its first operand. */
static struct expr *parse_concatenation(struct parser *parser, struct expr *first, uint32_t start)
{
    struct expr_list parts = {0};

    HEAP_ADD(parts, first);
    while (parser_accept(parser, "||"))
        HEAP_ADD(parts, parse_binary(parser, PRECEDENCE_RANGE));
    return expr_standard_call("concat", parser->around.statics, parser_site(parser, start),
                              parts.count, parts.items);
}

static struct expr *range_end(struct expr *operand, const struct statics *statics)
{
    struct purpose purpose = {"XPTY0004", "an operand of 'to'", .compatible = statics->compatible};

    return expr_convert(operand, SEQUENCE_TYPE("xs:integer?"), purpose);
}

static struct expr *parse_operation(struct parser *parser, const struct binary *binary,
                                    struct expr *left, uint32_t start)
{
    if (binary->precedence == PRECEDENCE_CONCATENATION)
        return parse_concatenation(parser, left, start);

    parser_advance(parser);
    struct expr *right = parse_binary(parser, binary->precedence + 1);
    struct site site = parser_site(parser, start);
    const struct statics *statics = parser->around.statics;

    if (binary->precedence == PRECEDENCE_COMPARISON)
        return expr_comparison(binary->class, site, binary->variant, left, right, statics);
    if (binary->precedence == PRECEDENCE_RANGE)
        return EXPR_WITH(&range_class, site, range_end(left, statics), range_end(right, statics));
    if (binary->class)
        return EXPR_WITH(binary->class, site, left, right);
    return expr_arithmetic(site, binary->variant, left, right, statics);
}

/* OrExpr down to IntersectExceptExpr. Comparisons and ranges do not associate. */
static struct expr *parse_binary(struct parser *parser, enum precedence lowest)
{
    uint32_t start = parser->token.start;
    struct expr *left = parse_type_operators(parser);
    unsigned highest = PRECEDENCE_INTERSECTION;

    for (const struct binary *binary; (binary = next_binary(parser));) {
        enum precedence precedence = binary->precedence;

        if (precedence < lowest || precedence > highest)
            break;
        left = parse_operation(parser, binary, left, start);
        highest =
            precedence - (precedence == PRECEDENCE_COMPARISON || precedence == PRECEDENCE_RANGE);
    }
    return left;
}

struct binder {
    const char *keyword;
    const char *before_value;
    const char *before_body;
    const struct expr_class *class;
};

/* ForExpr, LetExpr and QuantifiedExpr, from one of their bindings on. */
static struct expr *parse_bindings(struct parser *parser, const struct binder *binder,
                                   uint32_t start)
{
    struct variable *variable = parse_variable(parser);
    struct expr *body;

    parser_expect(parser, binder->before_value);
    struct expr *value = parse_expr_single(parser);

    parser_enter(parser);
    parser_declare(parser, variable);
    if (parser_accept(parser, ",")) {
        body = parse_bindings(parser, binder, parser->token.start);
    } else {
        parser_expect(parser, binder->before_body);
        body = parse_expr_single(parser);
    }
    parser->around.variables = variable->outer;
    parser_leave(parser);

    return expr_binding(binder->class, parser_site(parser, start), variable, value, body);
}

/* IfExpr ::= "if" "(" Expr ")" "then" ExprSingle "else" ExprSingle */
static struct expr *parse_if(struct parser *parser)
{
    uint32_t start = parser->token.start;

    accept_pair(parser, "if", "(");
    struct expr *condition = parse_expr(parser);
    parser_expect(parser, ")");
    parser_expect(parser, "then");
    struct expr *then = parse_expr_single(parser);
    parser_expect(parser, "else");
    struct expr *otherwise = parse_expr_single(parser);

    return EXPR_WITH(&if_class, parser_site(parser, start), condition, then, otherwise);
}

static struct expr *parse_by_keyword(struct parser *parser)
{
    static const struct binder binders[] = {
        {"for", "in", "return", &for_class},
        {"let", ":=", "return", &let_class},
        {"some", "in", "satisfies", &some_class},
        {"every", "in", "satisfies", &every_class},
    };
    uint32_t start = parser->token.start;

    for (size_t i = 0; i < COUNT_OF(binders); i++) {
        if (parser_sees_pair(parser, binders[i].keyword, "$")) {
            parser_advance(parser);
            return parse_bindings(parser, &binders[i], start);
        }
    }
    return parser_sees_pair(parser, "if", "(") ? parse_if(parser) : NULL;
}

/* ExprSingle ::= ForExpr | LetExpr | QuantifiedExpr | IfExpr | OrExpr */
struct expr *parse_expr_single(struct parser *parser)
{
    parser_enter(parser);
    struct expr *expr = parser->token.kind == TOKEN_NAME ? parse_by_keyword(parser) : NULL;
    if (!expr)
        expr = parse_binary(parser, PRECEDENCE_OR);
    parser_leave(parser);
    return expr;
}

/* Expr ::= ExprSingle ("," ExprSingle)* */
struct expr *parse_expr(struct parser *parser)
{
    uint32_t start = parser->token.start;
    struct expr *first = parse_expr_single(parser);
    struct expr_list operands = {0};

    if (!parser_sees(parser, ","))
        return first;

    HEAP_ADD(operands, first);
    while (parser_accept(parser, ","))
        HEAP_ADD(operands, parse_expr_single(parser));
    return expr_sequence(parser_site(parser, start), operands.count, operands.items);
}
