#include "num/template.h"

#include <stdlib.h>

#include "regex/regex.h"

enum {
    MOST_KEPT_PATTERNS = 256
};

struct parser {
    struct num_template *template;
    struct num_scanner *scanner;
    const char *at;
    const char *end;
    bool is_spaced;
    struct diag cause;
};

/* A copy that ends as the lexer needs. */
static const char *padded(struct parser *parser, struct text text)
{
    char *copy = arena_alloc(&parser->template->line_arena, text.length + NUM_PADDING);

    text_copy(copy, text);
    return copy;
}

static void add_item(struct parser *parser, struct num_item item)
{
    num_scanner_count(parser->scanner, &item.token);
    item.column = parser->scanner->position.column;
    item.is_spaced = parser->is_spaced;
    parser->is_spaced = false;
    LIST_ADD(parser->template->items, item);
}

static void parse_literal(struct parser *parser, const char *end)
{
    struct text literal = text_between(parser->at, end);
    const char *copy = padded(parser, literal);

    for (const char *at = copy;;) {
        const char *start = num_skip_padding(at);
        struct num_item item = {.place = literal.data + (start - copy)};

        parser->is_spaced |= start > at;
        if (start >= copy + literal.length)
            break;

        num_lex(start, parser->scanner->reader.rules->decimal_comma, &item.token);
        add_item(parser, item);
        at = text_end(item.token.text);
    }
    parser->at = end;
}

static struct regex *compile(struct parser *parser, struct text source)
{
    struct num_template *template = parser->template;
    struct regex *pattern = table_get(&template->patterns, source);

    if (pattern)
        return pattern;

    /* First by itself, so that a mistake is quoted as it was written. */
    pattern = regex_compile(source, REGEX_PCRE, 0, &parser->cause);
    if (!pattern)
        return NULL;
    regex_free(pattern);

    char *whole = xasprintf("\\A(?:%.*s)\\z", TEXT_ARG(source));
    pattern = regex_compile(text_of(whole), REGEX_PCRE, 0, &parser->cause);
    free(whole);

    if (pattern)
        table_put(&template->patterns, text_of(arena_string(&template->arena, source)), pattern);
    return pattern;
}

/* value: NUMBER (NAME '=' VALUE)* */
static bool parse_value(struct parser *parser, struct text content, struct num_item *item)
{
    struct arena *arena = &parser->template->line_arena;
    struct num_tolerance *tolerance = NULL;
    struct text word = content;
    struct text name;
    struct text value;

    text_next_word(&content, &word);
    num_lex(padded(parser, word), parser->scanner->reader.rules->decimal_comma, &item->token);
    if (!num_is_number(&item->token) || item->token.text.length != word.length)
        return diag_set(
            &parser->cause, NO_PLACE,
            "expected {{/REGEX/}}, {{number}} or a value such as {{1.5 relative=1e-3}}");

    while (text_next_word(&content, &word)) {
        if (!tolerance)
            item->tolerance = tolerance = arena_alloc(arena, sizeof(*tolerance));
        if (!num_split_setting(word, &name, &value, &parser->cause) ||
            !num_tolerance_set(tolerance, name, value, arena, &parser->cause))
            return false;
    }
    return true;
}

/* The last item is a hole. */
static void mark_touching_items(struct num_template *template)
{
    struct num_item *item = &LIST_LAST(template->items);

    for (; item > template->items.items && !item->is_spaced && !item[-1].touches_hole; item--)
        item[-1].touches_hole = true;
}

/* hole: '{{/' REGEX '/}}' | '{{number}}' | '{{' value '}}' */
static bool parse_hole(struct parser *parser)
{
    bool is_pattern = parser->at[2] == '/';
    const char *start = parser->at + 2 + is_pattern;
    struct text closer = is_pattern ? TEXT("/}}") : TEXT("}}");
    const char *end = text_find(text_between(start, parser->end), closer);

    if (!end)
        return diag_set(&parser->cause, NO_PLACE, "no %.*s closes this", TEXT_ARG(closer));

    struct text content = text_between(start, end);
    struct num_item item = {{text_between(parser->at, end + closer.length), .kind = NUM_WORD},
                            parser->at};

    if (is_pattern) {
        item.pattern_index = parser->template->pattern_count++;
        if (item.pattern_index == NUM_MOST_PATTERNS)
            return diag_set(&parser->cause, NO_PLACE, "a line takes at most %d patterns",
                            NUM_MOST_PATTERNS);
        item.pattern = compile(parser, content);
        if (!item.pattern)
            return false;
    } else if (text_is(text_trim(content), "number")) {
        item.is_any_number = true;
    } else if (!parse_value(parser, content, &item)) {
        return false;
    }

    add_item(parser, item);
    mark_touching_items(parser->template);
    parser->at = end + closer.length;
    return true;
}

static void forget_patterns(struct num_template *template)
{
    TABLE_EACH (entry, template->patterns)
        regex_free(entry->value);
    table_free(&template->patterns);
    arena_free(&template->arena);
}

bool num_template_parse(struct num_template *template, struct num_scanner *scanner,
                        struct diag *diag)
{
    const struct num_reader *reader = &scanner->reader;
    struct parser parser = {template, scanner, reader->at, reader->end - 1};

    if (template->patterns.count > MOST_KEPT_PATTERNS)
        forget_patterns(template);
    arena_free(&template->line_arena);
    template->items.count = 0;
    template->pattern_count = 0;
    scanner->position = (struct num_position){0};

    for (const char *hole; (hole = text_find(text_between(parser.at, parser.end), TEXT("{{")));) {
        parse_literal(&parser, hole + strspn(hole, "{") - 2);
        if (!parse_hole(&parser)) {
            diag_set(diag, (struct place){reader->name, reader->line, parser.at - reader->at + 1},
                     "%s", parser.cause.message);
            diag_free(&parser.cause);
            return false;
        }
    }
    parse_literal(&parser, parser.end);
    return true;
}

void num_template_free(struct num_template *template)
{
    forget_patterns(template);
    free(template->items.items);
    arena_free(&template->line_arena);
}
