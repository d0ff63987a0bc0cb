/* The structure of a pattern: XSD 1.0, appendix F, with the additions of F&O 3.1, 5.6.1. */
#include "regex/parser.h"

enum {
    EXCERPT_BYTES = 200
};

static struct regex_node *parse_choice(struct regex_parser *parser);

struct text regex_excerpt(struct text pattern)
{
    size_t length = EXCERPT_BYTES;

    if (pattern.length <= length)
        return pattern;
    while (length && utf8_is_continuation(pattern.data[length]))
        length--;
    return (struct text){pattern.data, length};
}

void regex_report_mistake(struct diag *diag, struct text pattern, size_t offset, const char *reason)
{
    struct text excerpt = regex_excerpt(pattern);

    diag_set(diag, NO_PLACE, "invalid regular expression \"%.*s%s\": %s, at character %zu",
             TEXT_ARG(excerpt), excerpt.length < pattern.length ? "..." : "", reason,
             offset ? utf8_length((struct text){pattern.data, offset}) : 1);
}

void *regex_parser_fail(const struct regex_parser *parser, const char *reason)
{
    regex_report_mistake(parser->diag, parser->pattern,
                         parser->pattern.length - parser->rest.length, reason);
    return NULL;
}

static size_t saturated_sum(size_t left, size_t right)
{
    return left > SIZE_MAX - right ? SIZE_MAX : left + right;
}

static size_t saturated_product(size_t left, size_t right)
{
    return right && left > SIZE_MAX / right ? SIZE_MAX : left * right;
}

static struct regex_node *node_new(const struct regex_parser *parser, enum regex_kind kind)
{
    struct regex_node *node = arena_alloc(parser->arena, sizeof(*node));

    node->kind = kind;
    return node;
}

static struct regex_node *node_around(const struct regex_parser *parser, enum regex_kind kind,
                                      const struct regex_node *child)
{
    struct regex_node *node = node_new(parser, kind);

    node->child = child;
    node->shortest = child->shortest;
    node->longest = child->longest;
    return node;
}

static struct regex_node *node_of_set(const struct regex_parser *parser,
                                      const struct regex_set *set)
{
    if (!set)
        return NULL;

    struct regex_node *node = node_new(parser, REGEX_SET);

    node->set = set;
    node->shortest = 1;
    node->longest = 1;
    return node;
}

static bool sees_digit(const struct regex_parser *parser)
{
    return parser->rest.length && char_is_digit(*parser->rest.data);
}

/* backReference ::= '\' [1-9][0-9]*, as far as there are such groups */
static struct regex_node *parse_back_reference(struct regex_parser *parser)
{
    size_t group = (size_t)utf8_next(&parser->rest) - '0';

    while (sees_digit(parser) && group * 10 + *parser->rest.data - '0' <= parser->groups.count)
        group = group * 10 + utf8_next(&parser->rest) - '0';
    if (group > parser->groups.count || !parser->groups.items[group - 1].is_closed)
        return regex_parser_fail(parser, "no such group ends before the back-reference");

    struct regex_node *node = node_new(parser, REGEX_BACK_REFERENCE);

    node->group = (unsigned)group;
    node->longest = REGEX_UNBOUNDED;
    node->ignores_case = parser->flags & REGEX_IGNORE_CASE;
    parser->has_back_reference = true;
    return node;
}

/* '(' '?:'? regExp ')' */
static struct regex_node *parse_group(struct regex_parser *parser)
{
    bool captures = parser->dialect == REGEX_XPATH && !regex_parser_take(parser, "?:");
    unsigned parent = parser->open_group;

    if (++parser->depth > REGEX_MAX_NESTING)
        return regex_parser_fail(parser, "groups are nested too deeply");
    if (captures) {
        LIST_ADD(parser->groups, (struct regex_group){.parent = parent});
        parser->open_group = (unsigned)parser->groups.count;
    }

    struct regex_node *node = parse_choice(parser);

    if (!node)
        return NULL;
    if (!regex_parser_take(parser, ")"))
        return regex_parser_fail(parser, "a ) is missing");

    if (captures) {
        node = node_around(parser, REGEX_GROUP, node);
        node->group = parser->open_group;
        parser->groups.items[node->group - 1].is_closed = true;
    }
    parser->open_group = parent;
    parser->depth--;
    return node;
}

static const struct regex_set *wildcard(const struct regex_parser *parser)
{
    static const struct char_range line_ends[] = {{'\n', '\n'}, {'\r', '\r'}};
    size_t count = parser->flags & REGEX_DOT_ALL ? 0 : COUNT_OF(line_ends);

    return regex_set_complement(parser->arena,
                                regex_set_of_ranges(parser->arena, line_ends, count));
}

/* atom ::= Char | charClass | group | backReference */
static struct regex_node *parse_atom(struct regex_parser *parser)
{
    int32_t first = utf8_next(&parser->rest);
    bool is_xpath = parser->dialect == REGEX_XPATH;
    bool is_multiline = parser->flags & REGEX_MULTILINE;

    if (is_xpath && first == '^')
        return node_new(parser, is_multiline ? REGEX_LINE_START : REGEX_START);
    if (is_xpath && first == '$')
        return node_new(parser, is_multiline ? REGEX_LINE_END : REGEX_END);

    switch (first) {
    case '(':
        return parse_group(parser);
    case '[':
        return node_of_set(parser, regex_parse_class(parser));
    case '.':
        return node_of_set(parser, wildcard(parser));
    case '\\':
        if (is_xpath && sees_digit(parser) && *parser->rest.data != '0')
            return parse_back_reference(parser);
        return node_of_set(parser, regex_parse_escape(parser));
    case '?':
    case '*':
    case '+':
    case '{':
        return regex_parser_fail(parser, "there is nothing to repeat");
    case '}':
    case ']':
        return regex_parser_fail(parser, "this bracket needs a backslash");
    default:
        return node_of_set(parser, regex_parser_literal(parser, first));
    }
}

static bool take_count(struct regex_parser *parser, size_t *count)
{
    uint64_t number;

    if (!text_take_number(&parser->rest, &number))
        return false;

    *count = number;
    return true;
}

/* quantity '}' */
static bool parse_quantity(struct regex_parser *parser, size_t *least, size_t *most)
{
    if (!take_count(parser, least))
        return regex_parser_fail(parser, "a count must follow {");

    if (!regex_parser_take(parser, ","))
        *most = *least;
    else
        take_count(parser, most);

    if (!regex_parser_take(parser, "}"))
        return regex_parser_fail(parser, "a } is missing");
    return *least <= *most || regex_parser_fail(parser, "the counts run backwards");
}

/* piece ::= atom (([?*+] | '{' quantity '}') '?'?)? */
static struct regex_node *parse_piece(struct regex_parser *parser)
{
    struct regex_node *atom = parse_atom(parser);
    size_t least = 0;
    size_t most = REGEX_UNBOUNDED;

    if (!atom)
        return NULL;

    if (regex_parser_take(parser, "{")) {
        if (!parse_quantity(parser, &least, &most))
            return NULL;
    } else if (regex_parser_take(parser, "?")) {
        most = 1;
    } else if (regex_parser_take(parser, "+")) {
        least = 1;
    } else if (!regex_parser_take(parser, "*")) {
        return atom;
    }

    struct regex_node *node = node_around(parser, REGEX_REPEAT, atom);

    node->least = least;
    node->most = most;
    node->shortest = saturated_product(atom->shortest, least);
    node->longest = saturated_product(atom->longest, most);
    node->is_reluctant = parser->dialect == REGEX_XPATH && regex_parser_take(parser, "?");
    return node;
}

/* branch ::= piece* */
static struct regex_node *parse_branch(struct regex_parser *parser)
{
    struct regex_node *branch = node_new(parser, REGEX_SEQUENCE);
    struct regex_node *piece = NULL;
    bool is_literal = parser->flags & REGEX_LITERAL;

    for (const struct regex_node **link = &branch->child; parser->rest.length;
         link = &piece->next) {
        if (is_literal)
            piece = node_of_set(parser, regex_parser_literal(parser, utf8_next(&parser->rest)));
        else if (regex_parser_sees(parser, "|") || regex_parser_sees(parser, ")"))
            break;
        else
            piece = parse_piece(parser);
        if (!piece)
            return NULL;

        *link = piece;
        branch->shortest = saturated_sum(branch->shortest, piece->shortest);
        branch->longest = saturated_sum(branch->longest, piece->longest);
    }
    return piece && piece == branch->child ? piece : branch;
}

/* regExp ::= branch ('|' branch)* */
static struct regex_node *parse_choice(struct regex_parser *parser)
{
    struct regex_node *last = parse_branch(parser);

    if (!last || !regex_parser_sees(parser, "|"))
        return last;

    struct regex_node *choice = node_around(parser, REGEX_CHOICE, last);

    while (regex_parser_take(parser, "|")) {
        struct regex_node *branch = parse_branch(parser);

        if (!branch)
            return NULL;
        if (branch->shortest < choice->shortest)
            choice->shortest = branch->shortest;
        if (branch->longest > choice->longest)
            choice->longest = branch->longest;
        last->next = branch;
        last = branch;
    }
    return choice;
}

/* The x flag removes white space, except in classes, before anything else is read. */
static struct text without_spaces(struct arena *arena, struct text pattern)
{
    char *kept = arena_alloc(arena, pattern.length + 1);
    size_t length = 0;
    size_t depth = 0;
    bool is_escaped = false;

    for (size_t i = 0; i < pattern.length; i++) {
        char c = pattern.data[i];

        if (!depth && char_is_space(c))
            continue;
        if (!is_escaped && c == '[')
            depth++;
        if (!is_escaped && c == ']' && depth)
            depth--;
        is_escaped = !is_escaped && c == '\\';
        kept[length++] = c;
    }
    return (struct text){kept, length};
}

const struct regex_node *regex_parse(struct regex_parser *parser)
{
    if ((parser->flags & REGEX_IGNORE_SPACE) && !(parser->flags & REGEX_LITERAL))
        parser->pattern = without_spaces(parser->arena, parser->pattern);
    parser->rest = parser->pattern;
    if (!utf8_is_valid(parser->pattern))
        return regex_parser_fail(parser, "it is not UTF-8");

    const struct regex_node *tree = parse_choice(parser);

    if (tree && regex_parser_take(parser, ")"))
        return regex_parser_fail(parser, "this ) closes nothing");
    return tree;
}
