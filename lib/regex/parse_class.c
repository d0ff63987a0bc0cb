/* Character classes and escapes. Hyphens follow XSD 1.1, which settles what 1.0 left unclear. */
#include <stdlib.h>

#include "regex/parser.h"
#include "regex/unicode.h"

struct class_parts {
    LIST(struct char_range) ranges;
    const struct regex_set *escapes; /* NULL while there are none */
};

static const struct regex_set *set_of_ranges(const struct regex_parser *parser,
                                             const struct char_range *ranges, size_t count)
{
    const struct regex_set *set = regex_set_of_ranges(parser->arena, ranges, count);

    return parser->flags & REGEX_IGNORE_CASE ? regex_set_with_case_variants(parser->arena, set)
                                             : set;
}

const struct regex_set *regex_parser_literal(const struct regex_parser *parser, int32_t code_point)
{
    return set_of_ranges(parser, &(struct char_range){code_point, code_point}, 1);
}

/* SingleCharEsc, after the backslash. Gives -1, and takes nothing, for any other escape. */
static int32_t take_single_escape(struct regex_parser *parser)
{
    int32_t letter = parser->rest.length ? (unsigned char)*parser->rest.data : 0;

    if (!letter || !strchr("nrt\\|.?*+(){}-[]^$", letter) ||
        (letter == '$' && parser->dialect == REGEX_XSD))
        return -1;

    parser->rest = text_after(parser->rest, 1);
    return letter == 'n' ? '\n' : letter == 'r' ? '\r' : letter == 't' ? '\t' : letter;
}

/* '{' charProp '}' */
static const struct regex_set *parse_property(struct regex_parser *parser)
{
    const char *end = text_find(parser->rest, TEXT("}"));

    if (!end || !regex_parser_take(parser, "{"))
        return regex_parser_fail(parser, "\\p needs a name in braces");

    struct text name = text_between(parser->rest.data, end);

    parser->rest = text_after(parser->rest, name.length + 1);
    if (text_starts_with(name, TEXT("Is"))) {
        struct diag trouble = {0};
        const struct regex_set *block =
            regex_set_of_block(parser->arena, text_after(name, 2), &trouble);

        if (!block)
            regex_parser_fail(parser, trouble.message ? trouble.message : "unknown Unicode block");
        diag_free(&trouble);
        return block;
    }

    uint32_t categories = regex_categories_named(name);

    if (!categories || text_is(name, "Cs"))
        return regex_parser_fail(parser, "unknown Unicode category");
    return regex_set_of_categories(parser->arena, categories);
}

static const struct regex_set *name_characters(struct arena *arena, bool only_start)
{
    const struct regex_set *start = regex_set_union(
        arena, regex_set_of_ranges(arena, &(struct char_range){':', ':'}, 1),
        regex_set_of_ranges(arena, char_name_start_ranges, COUNT_OF(char_name_start_ranges)));

    if (only_start)
        return start;
    return regex_set_union(
        arena, start,
        regex_set_of_ranges(arena, char_name_rest_ranges, COUNT_OF(char_name_rest_ranges)));
}

static const struct regex_set *parse_lower_case_escape(struct regex_parser *parser, int letter)
{
    static const struct char_range spaces[] = {{'\t', '\n'}, {'\r', '\r'}, {' ', ' '}};

    switch (letter) {
    case 'p':
        return parse_property(parser);
    case 's':
        return regex_set_of_ranges(parser->arena, spaces, COUNT_OF(spaces));
    case 'i':
    case 'c':
        return name_characters(parser->arena, letter == 'i');
    case 'd':
        return regex_set_of_categories(parser->arena, regex_categories_named(TEXT("Nd")));
    case 'w':
        return regex_set_of_categories(parser->arena, regex_categories_named(TEXT("L")) |
                                                          regex_categories_named(TEXT("M")) |
                                                          regex_categories_named(TEXT("N")) |
                                                          regex_categories_named(TEXT("S")));
    default:
        return regex_parser_fail(parser, "unknown escape");
    }
}

/* MultiCharEsc | catEsc | complEsc, after the backslash. */
static const struct regex_set *parse_class_escape(struct regex_parser *parser)
{
    if (!parser->rest.length)
        return regex_parser_fail(parser, "nothing follows the backslash");

    int32_t letter = utf8_next(&parser->rest);
    bool is_complement = letter >= 'A' && letter <= 'Z';
    const struct regex_set *set =
        parse_lower_case_escape(parser, is_complement ? letter - 'A' + 'a' : letter);

    return set && is_complement ? regex_set_complement(parser->arena, set) : set;
}

const struct regex_set *regex_parse_escape(struct regex_parser *parser)
{
    int32_t code_point = take_single_escape(parser);

    return code_point >= 0 ? regex_parser_literal(parser, code_point) : parse_class_escape(parser);
}

/* The singleChar that ends a range, or -1. */
static int32_t take_range_end(struct regex_parser *parser)
{
    if (regex_parser_take(parser, "\\"))
        return take_single_escape(parser);
    if (!parser->rest.length || regex_parser_take(parser, "-"))
        return -1;
    return utf8_next(&parser->rest);
}

static bool sees_range_hyphen(const struct regex_parser *parser)
{
    return regex_parser_sees(parser, "-") && !regex_parser_sees(parser, "-]") &&
           !regex_parser_sees(parser, "-[") && !regex_parser_sees(parser, "--[");
}

/* charGroupPart ::= singleChar | charRange | charClassEsc */
static bool parse_part(struct regex_parser *parser, struct class_parts *parts)
{
    if (!parser->rest.length)
        return regex_parser_fail(parser, "a ] is missing");
    if (regex_parser_take(parser, "[") || regex_parser_take(parser, "]"))
        return regex_parser_fail(parser, "a bracket in a class needs a backslash");

    bool is_escape = regex_parser_take(parser, "\\");
    int32_t first = is_escape ? take_single_escape(parser) : utf8_next(&parser->rest);
    int32_t last = first;

    if (first < 0) {
        const struct regex_set *set = parse_class_escape(parser);

        parts->escapes =
            set && parts->escapes ? regex_set_union(parser->arena, parts->escapes, set) : set;
        return set;
    }

    if (sees_range_hyphen(parser)) {
        regex_parser_take(parser, "-");
        last = take_range_end(parser);
        if (last < 0 || (first == '-' && !is_escape))
            return regex_parser_fail(parser, "a range needs a single character at each end");
        if (last < first)
            return regex_parser_fail(parser, "the range runs backwards");
    }
    LIST_ADD(parts->ranges, (struct char_range){first, last});
    return true;
}

/* posCharGroup ::= charGroupPart+ */
static const struct regex_set *parse_parts(struct regex_parser *parser)
{
    struct class_parts parts = {0};
    const struct regex_set *set = NULL;
    bool is_valid = parse_part(parser, &parts);

    while (is_valid && !regex_parser_sees(parser, "]") && !regex_parser_sees(parser, "-[")) {
        if (parser->flags & REGEX_STRICT_HYPHENS && sees_range_hyphen(parser))
            is_valid = regex_parser_fail(parser, "a hyphen within a class needs a backslash");
        else
            is_valid = parse_part(parser, &parts);
    }

    if (is_valid)
        set = set_of_ranges(parser, parts.ranges.items, parts.ranges.count);
    free(parts.ranges.items);
    return set && parts.escapes ? regex_set_union(parser->arena, set, parts.escapes) : set;
}

/* charClassExpr ::= '[' '^'? posCharGroup ('-' charClassExpr)? ']' */
const struct regex_set *regex_parse_class(struct regex_parser *parser)
{
    if (++parser->depth > REGEX_MAX_NESTING)
        return regex_parser_fail(parser, "classes are nested too deeply");

    bool is_negated = regex_parser_take(parser, "^");
    const struct regex_set *set = parse_parts(parser);

    if (!set)
        return NULL;
    if (is_negated)
        set = regex_set_complement(parser->arena, set);

    if (regex_parser_take(parser, "-[")) {
        const struct regex_set *subtracted = regex_parse_class(parser);

        if (!subtracted)
            return NULL;
        set = regex_set_subtract(parser->arena, set, subtracted);
    }

    parser->depth--;
    return regex_parser_take(parser, "]") ? set : regex_parser_fail(parser, "a ] is missing");
}
