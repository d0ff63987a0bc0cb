/* Sequence types and kind tests. */
#include "base/utf8.h"
#include "xpath/parser.h"

static struct item_type parse_item_type(struct parser *parser);

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

/* The type annotation in element(a, T) or attribute(a, T). */
static void parse_annotation(struct parser *parser, struct item_type *test)
{
    static const char *const of_elements[] = {"anyType", "untyped", NULL};
    static const char *const of_attributes[] = {"anyType", "anySimpleType", "anyAtomicType",
                                                "untypedAtomic", NULL};
    uint32_t start = parser->token.start;
    const struct name *name = parse_name(parser, parser->around.statics->element_uri);
    bool is_element = test->kinds == NODE_KIND(NODE_ELEMENT);
    struct cast_target target;

    if (!cast_target_named(name, &target) &&
        (name->uri != URI_XS ||
         (!is_one_of(name->local, of_elements) && !is_one_of(name->local, of_attributes))))
        parser_unbound(parser, start, "XPST0008",
                       heap_printf("there is no type %s", name_display(name)));

    test->is_narrowed = true;
    test->annotation = name->local;
    test->needs_schema = !is_one_of(name->local, is_element ? of_elements : of_attributes);
    test->is_not_nilled = is_element && !parser_accept(parser, "?");
}

/* The inside of ElementTest and AttributeTest. */
static void parse_named_test(struct parser *parser, struct item_type *test)
{
    bool is_element = test->kinds == NODE_KIND(NODE_ELEMENT);

    if (!parser_accept(parser, "*")) {
        test->is_narrowed = true;
        test->name = parse_name(parser, is_element ? parser->around.statics->element_uri : NO_NAME)
                         ->expanded;
    }
    if (parser_accept(parser, ","))
        parse_annotation(parser, test);
}

static void parse_schema_test(struct parser *parser, struct item_type *test UNUSED)
{
    uint32_t start = parser->token.start;
    const struct name *name = parse_name(parser, NO_NAME);

    parser_unbound(
        parser, start, "XPST0008",
        heap_printf("no schema declares %s: schemas are not supported", name_display(name)));
}

static void parse_document_test(struct parser *parser, struct item_type *test)
{
    struct item_type element;

    if ((!parser_sees(parser, "element") && !parser_sees(parser, "schema-element")) ||
        !parse_kind_test(parser, &element))
        parser_expected(parser, "element()");

    test->is_narrowed = true;
    test->element = heap_copy(&element, sizeof(element));
}

static void parse_instruction_test(struct parser *parser, struct item_type *test)
{
    const struct token *token = &parser->token;
    struct text target = token->text;

    if (token->kind == TOKEN_STRING)
        target = text_trim(value_text(token_value(token)));
    if (!utf8_is_ncname(target) && token->kind != TOKEN_STRING)
        parser_expected(parser, "a name without a prefix");
    if (!utf8_is_ncname(target))
        parser_unbound(parser, token->start, "XPTY0004", "no processing instruction has this name");

    test->is_narrowed = true;
    test->name = name_intern(TEXT(""), TEXT(""), target);
    parser_advance(parser);
}

static const struct kind_test {
    const char *name;
    uint64_t kinds;
    void (*parse_inside)(struct parser *parser, struct item_type *test);
    bool needs_inside;
} kind_tests[] = {
    {"node", KINDS_NODE},
    {"text", NODE_KIND(NODE_TEXT)},
    {"comment", NODE_KIND(NODE_COMMENT)},
    {"namespace-node", NODE_KIND(NODE_NAMESPACE)},
    {"element", NODE_KIND(NODE_ELEMENT), parse_named_test},
    {"attribute", NODE_KIND(NODE_ATTRIBUTE), parse_named_test},
    {"document-node", NODE_KIND(NODE_DOCUMENT), parse_document_test},
    {"processing-instruction", NODE_KIND(NODE_INSTRUCTION), parse_instruction_test},
    {"schema-element", NODE_KIND(NODE_ELEMENT), parse_schema_test, true},
    {"schema-attribute", NODE_KIND(NODE_ATTRIBUTE), parse_schema_test, true},
};

static const struct kind_test *next_kind_test(const struct parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(kind_tests); i++) {
        if (parser_sees(parser, kind_tests[i].name))
            return &kind_tests[i];
    }
    return NULL;
}

bool parser_sees_kind_test(const struct parser *parser)
{
    return next_kind_test(parser) != NULL;
}

/* Reads a name and the parenthesis after it, if both come next. */
static bool accept_opening(struct parser *parser, const char *name)
{
    return parser_sees_pair(parser, name, "(") && parser_accept(parser, name) &&
           parser_accept(parser, "(");
}

bool parse_kind_test(struct parser *parser, struct item_type *test)
{
    const struct kind_test *kind = next_kind_test(parser);

    if (!kind || !accept_opening(parser, kind->name))
        return false;

    *test = (struct item_type){kind->kinds};
    if (kind->needs_inside || (kind->parse_inside && !parser_sees(parser, ")")))
        kind->parse_inside(parser, test);
    parser_expect(parser, ")");
    return true;
}

/* AtomicOrUnionType ::= EQName */
static struct item_type parse_atomic_type(struct parser *parser)
{
    uint32_t start = parser->token.start;
    const struct name *name = parse_name(parser, parser->around.statics->element_uri);
    enum type type = name->uri == URI_XS ? type_named(name->local) : TYPE_EMPTY;

    if (type == TYPE_EMPTY) {
        parser_unbound(parser, start, "XPST0051",
                       heap_printf("there is no atomic type %s", name_display(name)));
    }
    return item_type_atomic(type == TYPE_EMPTY ? TYPE_ERROR : type);
}

/* FunctionTest, after its opening parenthesis. */
static struct item_type parse_function_test(struct parser *parser)
{
    LIST(const struct sequence_type *) parameters = {0};

    if (parser_accept(parser, "*")) {
        parser_expect(parser, ")");
        return (struct item_type){KINDS_CALLABLE};
    }

    while (!parser_accept(parser, ")")) {
        if (parameters.count)
            parser_expect(parser, ",");
        HEAP_ADD(parameters, parse_sequence_type(parser));
    }

    parser_expect(parser, "as");
    const struct sequence_type *result = parse_sequence_type(parser);
    return (struct item_type){
        KINDS_CALLABLE, true,
        .signature = HEAP_NEW(struct signature, parameters.count, parameters.items, result)};
}

/* MapTest and ArrayTest, after their opening parenthesis. */
static struct item_type parse_container_test(struct parser *parser, enum type container)
{
    struct item_type test = {KIND(container), !parser_accept(parser, "*")};

    if (test.is_narrowed && container == TYPE_MAP) {
        struct item_type key = parse_atomic_type(parser);

        test.key = heap_copy(&key, sizeof(key));
        parser_expect(parser, ",");
    }
    if (test.is_narrowed)
        test.member = parse_sequence_type(parser);

    parser_expect(parser, ")");
    return test;
}

static struct item_type parse_plain_item_type(struct parser *parser)
{
    struct item_type type = {KINDS_ANY};

    if (parse_kind_test(parser, &type))
        return type;
    if (accept_opening(parser, "function"))
        return parse_function_test(parser);
    if (accept_opening(parser, "map"))
        return parse_container_test(parser, TYPE_MAP);
    if (accept_opening(parser, "array"))
        return parse_container_test(parser, TYPE_ARRAY);

    if (parser_accept(parser, "("))
        type = parse_item_type(parser);
    else if (!accept_opening(parser, "item"))
        return parse_atomic_type(parser);
    parser_expect(parser, ")");
    return type;
}

static struct item_type parse_item_type(struct parser *parser)
{
    parser_enter(parser);
    struct item_type type = parse_plain_item_type(parser);
    parser_leave(parser);
    return type;
}

/* SequenceType ::= "empty-sequence" "(" ")" | ItemType OccurrenceIndicator? */
const struct sequence_type *parse_sequence_type(struct parser *parser)
{
    struct sequence_type *type = HEAP_NEW(struct sequence_type, .occurrence = MAY_BE_EMPTY);
    uint32_t start = parser->token.start;

    if (accept_opening(parser, "empty-sequence")) {
        parser_expect(parser, ")");
    } else {
        type->item = parse_item_type(parser);
        type->occurrence = parser_accept(parser, "?")   ? MAY_BE_EMPTY
                           : parser_accept(parser, "+") ? MAY_BE_MANY
                           : parser_accept(parser, "*") ? ANY_NUMBER
                                                        : EXACTLY_ONE;
    }

    type->text = (struct text){parser->source->text.data + start, parser->last_end - start};
    return type;
}

/* SingleType ::= SimpleTypeName "?"? */
struct cast_target parse_single_type(struct parser *parser)
{
    static const char *const abstract[] = {"NOTATION", "anySimpleType", "anyAtomicType", NULL};
    uint32_t start = parser->token.start;
    const struct name *name = parse_name(parser, parser->around.statics->element_uri);
    struct cast_target target = {TYPE_STRING};

    if (name->uri == URI_XS && is_one_of(name->local, abstract)) {
        parser_unbound(parser, start, "XPST0080",
                       heap_printf("nothing can be cast to %s", name_display(name)));
    } else if (!cast_target_named(name, &target)) {
        parser_unbound(parser, start, "XQST0052",
                       heap_printf("there is no simple type %s", name_display(name)));
    }

    target.allows_empty = parser_accept(parser, "?");
    return target;
}
