/* The mutants of an expression, from its tokens. An operator is what follows an operand. */
#include <inttypes.h>
#include <stdlib.h>

#include "probe/mutant.h"
#include "xpath/lexer.h"

enum {
    LONGEST_NUMBER = 18
};

/* Where a token must stand. */
enum standing {
    AS_OPERATOR,
    AS_OPERAND,
    AS_FUNCTION,
    AS_AXIS,
    AS_QUANTIFIER,
    BETWEEN_STEPS
};

static const struct swap {
    enum standing standing;
    const char *token;
    const char *replacements;
} swaps[] = {
    {AS_OPERATOR, "=", "!="},
    {AS_OPERATOR, "!=", "="},
    {AS_OPERATOR, "<", "<= >="},
    {AS_OPERATOR, "<=", "< >"},
    {AS_OPERATOR, ">", ">= <="},
    {AS_OPERATOR, ">=", "> <"},
    {AS_OPERATOR, "eq", "ne"},
    {AS_OPERATOR, "ne", "eq"},
    {AS_OPERATOR, "lt", "le ge"},
    {AS_OPERATOR, "le", "lt gt"},
    {AS_OPERATOR, "gt", "ge le"},
    {AS_OPERATOR, "ge", "gt lt"},
    {AS_OPERATOR, "<<", ">>"},
    {AS_OPERATOR, ">>", "<<"},
    {AS_OPERATOR, "and", "or"},
    {AS_OPERATOR, "or", "and"},
    {AS_OPERATOR, "+", "-"},
    {AS_OPERATOR, "-", "+"},
    {AS_OPERATOR, "*", "div"},
    {AS_OPERATOR, "div", "*"},
    {AS_OPERATOR, "idiv", "div"},
    {AS_OPERATOR, "mod", "idiv"},
    {AS_OPERATOR, "|", "except"},
    {AS_OPERATOR, "union", "except"},
    {AS_OPERATOR, "except", "union"},
    {AS_OPERATOR, "intersect", "union"},
    {AS_OPERAND, "-", "+"},
    {AS_QUANTIFIER, "some", "every"},
    {AS_QUANTIFIER, "every", "some"},
    {AS_FUNCTION, "true", "false"},
    {AS_FUNCTION, "false", "true"},
    {AS_FUNCTION, "not", "boolean"},
    {AS_FUNCTION, "exists", "empty"},
    {AS_FUNCTION, "empty", "exists"},
    {AS_FUNCTION, "min", "max"},
    {AS_FUNCTION, "max", "min"},
    {AS_FUNCTION, "floor", "ceiling"},
    {AS_FUNCTION, "ceiling", "floor"},
    {AS_FUNCTION, "round", "floor"},
    {AS_FUNCTION, "upper-case", "lower-case"},
    {AS_FUNCTION, "lower-case", "upper-case"},
    {AS_FUNCTION, "starts-with", "contains"},
    {AS_FUNCTION, "ends-with", "contains"},
    {AS_FUNCTION, "substring-before", "substring-after"},
    {AS_FUNCTION, "substring-after", "substring-before"},
    {AS_FUNCTION, "normalize-space", "string"},
    {AS_AXIS, "child", "descendant"},
    {AS_AXIS, "descendant", "child"},
    {AS_AXIS, "descendant-or-self", "descendant"},
    {AS_AXIS, "parent", "ancestor"},
    {AS_AXIS, "ancestor", "parent"},
    {AS_AXIS, "ancestor-or-self", "ancestor"},
    {AS_AXIS, "following", "preceding"},
    {AS_AXIS, "preceding", "following"},
    {AS_AXIS, "following-sibling", "preceding-sibling"},
    {AS_AXIS, "preceding-sibling", "following-sibling"},
    {BETWEEN_STEPS, "//", "/"},
    {BETWEEN_STEPS, "..", "."},
};

static const char *const kinds[] = {
    [AS_OPERATOR] = "operator", [AS_OPERAND] = "operator",    [AS_FUNCTION] = "function",
    [AS_AXIS] = "axis",         [AS_QUANTIFIER] = "operator", [BETWEEN_STEPS] = "axis",
};

struct scanner {
    const struct mutant_site *site;
    struct source source;
    struct token previous;
    struct token token;
    struct token next;
    bool follows_operand;
};

static bool stands(const struct scanner *scanner, enum standing standing)
{
    bool is_free = !scanner->follows_operand && !token_is(&scanner->previous, "$");

    switch (standing) {
    case AS_OPERATOR:
        return scanner->follows_operand;
    case AS_FUNCTION:
        return is_free && token_is(&scanner->next, "(");
    case AS_AXIS:
        return is_free && token_is(&scanner->next, "::");
    case AS_QUANTIFIER:
        return is_free && token_is(&scanner->next, "$");
    case AS_OPERAND:
        return is_free;
    default:
        return true;
    }
}

/* An operator such as `-` or `div` must not run into the names beside it. */
static void swap_token(const struct scanner *scanner, const struct swap *swap, struct text word)
{
    const struct token *token = &scanner->token;
    bool needs_room = swap->standing == AS_OPERATOR && !strchr("!=<>+*", *word.data);
    const char *before = needs_room && scanner->previous.end == token->start ? " " : "";
    const char *after = needs_room && scanner->next.start == token->end ? " " : "";

    mutant_add_in_value(scanner->site, kinds[swap->standing], token->start, token->end,
                        heap_printf("%s%.*s%s", before, TEXT_ARG(word), after));
}

static void mutate_by_table(const struct scanner *scanner)
{
    for (const struct swap *swap = swaps; swap < swaps + COUNT_OF(swaps); swap++) {
        struct text rest = text_of(swap->replacements);
        struct text word;

        if (!token_is(&scanner->token, swap->token) || !stands(scanner, swap->standing))
            continue;
        while (text_next_word(&rest, &word))
            swap_token(scanner, swap, word);
    }
}

/* Its whole part grows by one. */
static void mutate_number(const struct scanner *scanner)
{
    const struct token *token = &scanner->token;
    const char *number = heap_string(token->text);
    size_t digits = strspn(number, "0123456789");
    uint64_t whole = strtoull(number, NULL, 10);

    if (digits <= LONGEST_NUMBER && !token_is(&scanner->previous, "#"))
        mutant_add_in_value(scanner->site, "literal", token->start, token->end,
                            heap_printf("%" PRIu64 "%s", whole + 1, number + digits));
}

/* The bracket that closes the one that was just read. */
static struct token closing(const struct source *source, struct token token, const char *close)
{
    struct text open = token.text;

    for (size_t depth = 1; depth && token.kind != TOKEN_END;) {
        token_read(source, token.end, &token);
        depth += text_equal(token.text, open);
        depth -= token_is(&token, close);
    }
    return token;
}

void mutants_force_condition(const struct mutant_site *site, size_t start, size_t end)
{
    mutant_add_in_value(site, "condition", start, end, "true()");
    mutant_add_in_value(site, "condition", start, end, "false()");
}

static void mutate_token(const struct scanner *scanner)
{
    const struct token *token = &scanner->token;

    if (token->kind == TOKEN_NUMBER)
        mutate_number(scanner);
    else if (token->kind == TOKEN_STRING)
        mutant_add_in_value(scanner->site, "literal", token->start + 1, token->end - 1,
                            token->text.length > 2 ? "" : "x");
    else if (token_is(token, "[") && scanner->follows_operand)
        mutant_add_in_value(scanner->site, "predicate", token->start,
                            closing(&scanner->source, *token, "]").end, "");
    else if (token_is(token, "if") && stands(scanner, AS_FUNCTION))
        mutants_force_condition(scanner->site, scanner->next.end,
                                closing(&scanner->source, scanner->next, ")").start);
    else
        mutate_by_table(scanner);
}

/* The first word of `cast as` and its like ends one, so that the second is taken as an operator. */
static bool ends_operand(const struct scanner *scanner)
{
    const struct token *token = &scanner->token;

    if (token->kind == TOKEN_NAME)
        return !scanner->follows_operand || token_is(&scanner->next, "as") ||
               token_is(&scanner->next, "of");
    if (token_is(token, "*"))
        return !scanner->follows_operand;
    return token->kind != TOKEN_SYMBOL || strchr(")]}.", token->text.data[0]);
}

/* Steps to the last token of the type after `as` or `of`, in which a `*` or `+` is no operator. */
static void skip_type(struct scanner *scanner)
{
    bool is_cast = token_is(&scanner->previous, "cast") || token_is(&scanner->previous, "castable");
    struct token *next = &scanner->next;

    scanner->token = *next;
    if (scanner->token.kind == TOKEN_NAME)
        token_read(&scanner->source, scanner->token.end, next);
    if (token_is(next, "(")) {
        scanner->token = closing(&scanner->source, *next, ")");
        token_read(&scanner->source, scanner->token.end, next);
    }
    if (token_is(next, "?") || (!is_cast && (token_is(next, "*") || token_is(next, "+")))) {
        scanner->token = *next;
        token_read(&scanner->source, scanner->token.end, next);
    }
}

static void step(struct scanner *scanner)
{
    const struct token *token = &scanner->token;

    token_read(&scanner->source, token->end, &scanner->next);
    if (scanner->follows_operand && (token_is(token, "as") || token_is(token, "of"))) {
        skip_type(scanner);
    } else {
        mutate_token(scanner);
        scanner->follows_operand = ends_operand(scanner);
    }

    scanner->previous = scanner->token;
    scanner->token = scanner->next;
}

/* Scans from an offset through an unmatched `}`, and returns where it stopped. */
static size_t scan(const struct mutant_site *site, size_t offset)
{
    struct scanner scanner = {site, {.text = node_string(site->node)}};
    size_t depth = 1;

    token_read(&scanner.source, offset, &scanner.token);
    while (scanner.token.kind != TOKEN_END) {
        depth += token_is(&scanner.token, "{");
        depth -= token_is(&scanner.token, "}");
        if (!depth)
            break;
        step(&scanner);
    }
    return scanner.token.end;
}

static void scan_whole(void *site)
{
    scan(site, 0);
}

static void scan_template(void *argument)
{
    const struct mutant_site *site = argument;
    struct text text = node_string(site->node);

    for (size_t offset = 0; offset + 1 < text.length;) {
        if (text.data[offset] != '{')
            offset++;
        else if (text.data[offset + 1] == '{')
            offset += 2;
        else
            offset = scan(site, offset + 1);
    }
}

/* What the compiler has passed over may be no XPath at all, and then ends the search. */
void mutants_find_in_xpath(const struct mutant_site *site)
{
    error_catch(scan_whole, (void *)site);
}

void mutants_find_in_template(const struct mutant_site *site)
{
    error_catch(scan_template, (void *)site);
}
