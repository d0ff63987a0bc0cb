#include "tg/script.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/suggestion.h"
#include "base/table.h"
#include "tg/phrase.h"

enum {
    LONGEST_QUOTE = 40
};

struct parser {
    struct tg_script *script;
    struct diag *diag;
    const struct tg_part *part;
    enum tg_keyword previous;
    bool has_setting[TG_ERROR_HANDLING + 1];
    size_t number_offset; /* of the last numbered title from its true number */
};

static struct place place_at(const struct parser *parser, unsigned line)
{
    return (struct place){parser->script->file, line};
}

static struct place here(const struct parser *parser)
{
    return place_at(parser, parser->part->chunk.line);
}

static const char *keyword_here(const struct parser *parser)
{
    return tg_keyword_names[parser->part->keyword];
}

static struct text lower_case(struct arena *arena, struct text text)
{
    char *copy = arena_string(arena, text);

    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return text_of(copy);
}

static bool refuse_unknown(struct parser *parser)
{
    struct text word = parser->part->word;
    struct suggestion suggestion = {.word = lower_case(&parser->script->arena, word)};

    for (enum tg_keyword keyword = 0; keyword < TG_UNKNOWN; keyword++)
        suggestion_offer(&suggestion, tg_keyword_names[keyword]);
    if (word.data[0] == '*')
        suggestion.best = tg_keyword_names[TG_TITLE];
    if (word.length > LONGEST_QUOTE)
        word.length = LONGEST_QUOTE;

    if (suggestion.best)
        return diag_set(parser->diag, here(parser), "unknown keyword '%.*s'; did you mean '%s'?",
                        TEXT_ARG(word), suggestion.best);
    return diag_set(parser->diag, here(parser),
                    "unknown keyword '%.*s'; indent code, and start a comment with '--'",
                    TEXT_ARG(word));
}

static bool refuse_code(struct parser *parser, const char *message)
{
    unsigned line = tg_first_line_of_code(parser->script, parser->part);

    return !line || diag_set(parser->diag, place_at(parser, line), "%s", message);
}

static struct tg_step *open_case(const struct parser *parser)
{
    const struct tg_script *script = parser->script;

    return script->steps.count && LIST_LAST(script->steps).number ? &LIST_LAST(script->steps)
                                                                  : NULL;
}

static void list_paths(struct parser *parser, struct tg_step *step)
{
    struct arena *arena = &parser->script->arena;
    struct table seen = {0};
    struct buffer paths = {0};

    LIST_EACH (clause, step->clauses) {
        struct table_entry *entry =
            table_enter(&seen, lower_case(arena, text_of(clause->spelling)));
        const struct tg_clause *first = entry->value;

        if (first) {
            diag_warn(place_at(parser, clause->line),
                      "line %u has the same path, and either clause passes the case; to require "
                      "both, join them with '%s'",
                      first->line, parser->script->language == TG_C ? "&&" : "and then");
        } else {
            entry->value = clause;
            buffer_printf(&paths, "%s%s", paths.length ? "|" : "", clause->spelling);
        }
    }

    step->expected = arena_string(arena, buffer_text(&paths));
    buffer_free(&paths);
    table_free(&seen);
}

static bool close_case(struct parser *parser)
{
    struct tg_step *step = open_case(parser);

    if (!step)
        return true;
    if (!step->clauses.count)
        return diag_set(parser->diag, place_at(parser, step->line),
                        "test case %zu lacks '%s', which starts in column 1", step->number,
                        step->body.line ? "pass" : "test");

    list_paths(parser, step);
    return true;
}

/* One inserted case shifts all later numbers: that is one warning. */
static void check_number(struct parser *parser, struct text digits, size_t number)
{
    size_t offset = strtoul(arena_string(&parser->script->arena, digits), NULL, 10) - number;

    if (offset && offset != parser->number_offset)
        diag_warn(here(parser), "test case %zu is numbered (%.*s); tg-gen --renumber corrects that",
                  number, TEXT_ARG(digits));
    parser->number_offset = offset;
}

static bool parse_title(struct parser *parser)
{
    struct tg_script *script = parser->script;
    struct tg_title title = tg_title_of(parser->part);

    if (!close_case(parser))
        return false;

    LIST_ADD(script->steps,
             (struct tg_step){++script->case_count, parser->part->chunk.line, title.text});
    if (title.digits.length)
        check_number(parser, title.digits, script->case_count);
    return refuse_code(parser, "a title has one line; a keyword in column 1 must come next");
}

static bool parse_code(struct parser *parser)
{
    struct tg_chunk chunk = parser->part->chunk;

    if (!close_case(parser))
        return false;

    LIST_ADD(parser->script->steps, (struct tg_step){.line = chunk.line, .body = chunk});
    return true;
}

static bool parse_global_part(struct parser *parser)
{
    struct tg_script *script = parser->script;
    const struct tg_part *part = parser->part;

    if (script->steps.count)
        return diag_set(parser->diag, here(parser), "'%s' must precede all test cases and code",
                        keyword_here(parser));
    if (part->keyword == TG_EXCEPTIONS)
        return tg_parse_exceptions(script, part, parser->diag);
    if (part->keyword == TG_CONTEXT) {
        LIST_ADD(script->context, part->chunk);
        return true;
    }

    if (parser->has_setting[part->keyword])
        return diag_set(parser->diag, here(parser), "a second '%s'", keyword_here(parser));
    parser->has_setting[part->keyword] = true;

    bool *stops =
        part->keyword == TG_FAIL_HANDLING ? &script->stops_on_failure : &script->stops_on_error;
    return tg_parse_handling(script, part, stops, parser->diag);
}

static bool check_order(struct parser *parser, const struct tg_step *step)
{
    enum tg_keyword keyword = parser->part->keyword;

    if (keyword < parser->previous || (keyword == TG_TEST && step->body.line))
        return diag_set(parser->diag, here(parser),
                        "'%s' cannot follow '%s'; a case is *****, define, prepare, test, pass, "
                        "cleanup",
                        keyword_here(parser), tg_keyword_names[parser->previous]);
    if (keyword > TG_TEST && !step->body.line)
        return diag_set(parser->diag, here(parser), "'test' must precede '%s'",
                        keyword_here(parser));
    return true;
}

static bool parse_case_part(struct parser *parser)
{
    const struct tg_part *part = parser->part;
    struct tg_step *step = open_case(parser);
    struct tg_clause clause;

    if (!step)
        return diag_set(parser->diag, here(parser),
                        "'%s' is outside a test case, which starts with '*****'",
                        keyword_here(parser));
    if (!check_order(parser, step))
        return false;

    if (part->keyword == TG_TEST) {
        step->body = part->chunk;
        return tg_first_line_of_code(parser->script, part) ||
               diag_set(parser->diag, here(parser), "'test' lacks its statement");
    }

    if (part->keyword == TG_PASS) {
        if (!tg_parse_clause(parser->script, part, &clause, parser->diag))
            return false;
        LIST_ADD(step->clauses, clause);
        return true;
    }

    tg_chunks *chunks = part->keyword == TG_DEFINE    ? &step->define
                        : part->keyword == TG_PREPARE ? &step->prepare
                                                      : &step->cleanup;
    LIST_ADD(*chunks, part->chunk);
    return true;
}

static bool parse_part(struct parser *parser)
{
    enum tg_keyword keyword = parser->part->keyword;

    if (keyword == TG_NO_KEYWORD)
        return refuse_code(parser, "expected a keyword, in column 1");
    if (keyword == TG_UNKNOWN)
        return refuse_unknown(parser);
    if (keyword == TG_TITLE)
        return parse_title(parser);
    if (keyword == TG_CODE)
        return parse_code(parser);
    if (keyword <= TG_EXCEPTIONS)
        return parse_global_part(parser);
    if (keyword != TG_DEFINE || parser->script->steps.count)
        return parse_case_part(parser);

    LIST_ADD(parser->script->define, parser->part->chunk);
    return true;
}

bool tg_script_parse(struct tg_script *script, struct text source, struct diag *diag)
{
    struct parser parser = {script, diag};

    script->stops_on_error = true;
    if (!tg_parts_read(&script->parts, source, script->file, diag))
        return false;

    LIST_EACH (part, script->parts.list) {
        parser.part = part;
        if (!parse_part(&parser))
            return false;
        parser.previous = part->keyword;
    }

    if (script->parts.list.count == 1)
        return diag_set(diag, FILE_PLACE(script->file), "the script is empty");
    if (!script->case_count)
        diag_warn(FILE_PLACE(script->file), "the script has no test case");
    return close_case(&parser);
}

void tg_script_free(struct tg_script *script)
{
    LIST_EACH (step, script->steps) {
        free(step->define.items);
        free(step->prepare.items);
        free(step->clauses.items);
        free(step->cleanup.items);
    }

    free(script->steps.items);
    free(script->context.items);
    free(script->exceptions.items);
    free(script->define.items);
    tg_parts_free(&script->parts);
    arena_free(&script->arena);
}
