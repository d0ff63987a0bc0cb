#include "tg/phrase.h"

#include <ctype.h>
#include <stdlib.h>

struct cursor {
    struct text rest;
    struct place place;
    bool is_c;
    bool expects_code; /* in C, `--` is then an operator */
};

static void advance_to(struct cursor *cursor, const char *position)
{
    for (const char *c = cursor->rest.data; c < position; c++)
        cursor->place.line += *c == '\n';
    cursor->rest = text_between(position, text_end(cursor->rest));
}

static void skip_past(struct cursor *cursor, struct text closer)
{
    const char *end = text_find(text_after(cursor->rest, 2), closer);

    advance_to(cursor, end ? end + closer.length : text_end(cursor->rest));
}

static void skip_filler(struct cursor *cursor)
{
    while (cursor->rest.length) {
        struct text rest = cursor->rest;

        if (char_is_space(rest.data[0]))
            advance_to(cursor, rest.data + 1);
        else if ((text_starts_with(rest, TEXT("--")) && !(cursor->is_c && cursor->expects_code)) ||
                 (text_starts_with(rest, TEXT("//")) && cursor->is_c))
            skip_past(cursor, TEXT("\n"));
        else if (text_starts_with(rest, TEXT("/*")) && cursor->is_c)
            skip_past(cursor, TEXT("*/"));
        else
            break;
    }
}

static struct cursor cursor_at(const struct tg_script *script, const struct tg_part *part)
{
    struct cursor cursor = {
        .rest = part->chunk.text,
        .place = {script->file, part->chunk.line},
        .is_c = script->language == TG_C,
        .expects_code = part->keyword == TG_TEST || part->keyword == TG_PASS,
    };

    skip_filler(&cursor);
    return cursor;
}

static bool take_symbol(struct cursor *cursor, const char *symbol)
{
    skip_filler(cursor);
    return text_take(&cursor->rest, symbol);
}

/* Words between dots. Empty when there is none. */
static struct text take_name(struct cursor *cursor)
{
    skip_filler(cursor);

    const char *start = cursor->rest.data;
    while (tg_take_word(&cursor->rest).length && text_take(&cursor->rest, "."))
        continue;
    return text_between(start, cursor->rest.data);
}

/* When it is not, the cursor moves to what follows, for the place of a message. */
static bool is_at_end(struct cursor *cursor)
{
    struct cursor ahead = *cursor;

    skip_filler(&ahead);
    if (ahead.rest.length)
        *cursor = ahead;
    return !ahead.rest.length;
}

unsigned tg_first_line_of_code(const struct tg_script *script, const struct tg_part *part)
{
    struct cursor cursor = cursor_at(script, part);

    return cursor.rest.length ? cursor.place.line : 0;
}

bool tg_parse_handling(struct tg_script *script, const struct tg_part *part, bool *stops,
                       struct diag *diag)
{
    struct cursor cursor = cursor_at(script, part);
    struct text word = take_name(&cursor);

    take_symbol(&cursor, ";");
    *stops = tg_word_is(word, "stop");
    if ((*stops || tg_word_is(word, "continue")) && is_at_end(&cursor))
        return true;

    return diag_set(diag, (struct place){script->file, part->chunk.line},
                    "%s takes one word, 'stop' or 'continue'", tg_keyword_names[part->keyword]);
}

bool tg_parse_exceptions(struct tg_script *script, const struct tg_part *part, struct diag *diag)
{
    struct cursor cursor = cursor_at(script, part);
    struct place place = {script->file, part->chunk.line};

    if (cursor.is_c)
        return diag_set(diag, place, "C has no exceptions: remove this part");

    do {
        struct text name = take_name(&cursor);

        if (!name.length)
            return diag_set(diag, place, "expected the name of an exception");
        place = cursor.place;
        LIST_ADD(script->exceptions,
                 (struct tg_exception){arena_string(&script->arena, name), place.line});
    } while (take_symbol(&cursor, ","));

    take_symbol(&cursor, ";");
    return is_at_end(&cursor) ||
           diag_set(diag, cursor.place, "expected ',' between exceptions, and ';' after the last");
}

/*
 * In C, `exit` and `signal` name functions, so as predicates they would always be true. But
 * `exception` may be a variable there.
 */
static enum tg_path path_named(struct text word, struct text operand, bool is_c)
{
    if (tg_word_is(word, "exception") && (operand.length || !is_c))
        return TG_EXCEPTION;
    if (tg_word_is(word, "signal") && is_c)
        return TG_SIGNAL;
    if (tg_word_is(word, "exit") && (operand.length || is_c))
        return TG_EXIT;
    return TG_NORMAL;
}

static bool set_path(struct tg_script *script, struct tg_clause *clause, struct text operand,
                     struct diag *diag)
{
    static const char *const operands[] = {
        [TG_EXCEPTION] = "the name of an exception",
        [TG_SIGNAL] = "the name of a signal; a predicate that starts so needs '=>,' before it",
        [TG_EXIT] = "an exit status from 0 to 255",
    };
    struct place place = {script->file, clause->line};
    char *name = arena_string(&script->arena, operand);

    if (clause->path == TG_EXCEPTION && script->language == TG_C)
        return diag_set(diag, place, "a path in C is '=>', 'signal NAME' or 'exit STATUS'");
    if (clause->path == TG_EXIT && script->language == TG_ADA)
        return diag_set(diag, place, "the path 'exit' needs --lang=c");
    if (!operand.length || (clause->path == TG_EXIT && strtoul(name, NULL, 0) > UINT8_MAX))
        return diag_set(diag, place, "expected %s", operands[clause->path]);

    for (char *c = name; *c && clause->path == TG_SIGNAL; c++)
        *c = (char)toupper((unsigned char)*c);
    clause->operand = clause->spelling = name;

    if (clause->path != TG_EXCEPTION) {
        char *spelling = xasprintf("%s %s", clause->path == TG_EXIT ? "exit" : "signal", name);

        clause->spelling = arena_string(&script->arena, text_of(spelling));
        free(spelling);
    }
    return true;
}

/* The predicate keeps its line and column. */
static void set_predicate(struct tg_clause *clause, const struct tg_part *part,
                          struct cursor cursor)
{
    char *start = (char *)cursor.rest.data;

    while (start > part->chunk.text.data && start[-1] != '\n') {
        if (*--start != '\t')
            *start = ' ';
    }
    clause->predicate =
        (struct tg_chunk){text_between(start, text_end(cursor.rest)), cursor.place.line};
}

/* pass [path] [,] [predicate], with the comma where there are both. */
bool tg_parse_clause(struct tg_script *script, const struct tg_part *part, struct tg_clause *clause,
                     struct diag *diag)
{
    struct cursor cursor = cursor_at(script, part);
    struct cursor ahead = cursor;
    struct text word = take_name(&ahead);
    struct text operand = take_name(&ahead);

    *clause = (struct tg_clause){part->chunk.line, path_named(word, operand, cursor.is_c),
                                 .spelling = "=>"};
    if (clause->path != TG_NORMAL) {
        if (!set_path(script, clause, operand, diag))
            return false;
        cursor = ahead;
    }

    bool has_path = clause->path != TG_NORMAL || take_symbol(&cursor, "=>");
    cursor.expects_code = !has_path;
    bool has_comma = take_symbol(&cursor, ",");
    cursor.expects_code |= has_comma;

    struct place place = {script->file, clause->line};
    if (is_at_end(&cursor)) {
        if (!has_path && !has_comma)
            diag_warn(place, "this clause is empty, and is taken as 'pass =>'");
        return !has_comma || diag_set(diag, place, "expected a predicate after the comma");
    }
    if (has_path && !has_comma)
        return diag_set(diag, cursor.place, "only a comma and a predicate may follow the path");

    set_predicate(clause, part, cursor);
    return true;
}
