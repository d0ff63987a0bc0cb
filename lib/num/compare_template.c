/* Matches each line of an output against its line of a template. */
#include <stdlib.h>

#include "num/modes.h"
#include "num/template.h"
#include "num/word.h"
#include "regex/regex.h"

enum {
    MOST_ATTEMPTS = 20 * 1000 * 1000
};

struct matcher {
    struct num_tally *tally;
    struct num_template template;
    struct diag cause; /* set when matching had to stop */

    const char *start; /* of the output's line */
    const char *end;
    bool heeds_values;
    uint64_t *dead_ends; /* for each place, a bit for each pattern that cannot end there */
    size_t attempts;

    /* How far the items before the first pattern matched. */
    size_t reached_item;
    const char *reached_place;
};

static bool match_from(struct matcher *matcher, size_t index, const char *at);

static const struct num_tolerance *tolerance_of(struct num_tally *tally,
                                                const struct num_item *item)
{
    tally->expected.position.column = item->column;
    return item->tolerance ? item->tolerance : num_tally_tolerance(tally);
}

static bool match_token(struct matcher *matcher, struct num_item *item, const char *at)
{
    const struct num_token *wanted = &item->token;
    struct num_token *found = &item->found;

    if (at == matcher->end)
        return false;

    num_lex(at, matcher->tally->rules->decimal_comma, found);
    if (wanted->kind == NUM_IGNORED)
        return found->kind != NUM_MARK;
    if (item->is_any_number)
        return num_is_finite(found);
    if (num_is_number(wanted) && num_is_number(found))
        return !matcher->heeds_values ||
               num_tally_accepts(matcher->tally, tolerance_of(matcher->tally, item), wanted, found);
    if (num_text_matches(wanted, found))
        return true;

    /* Where a hole touches it, the template has only a part of a word. */
    *found = (struct num_token){{at, wanted->text.length}, .kind = NUM_WORD};
    return item->touches_hole && wanted->kind != NUM_NAN &&
           text_starts_with(text_between(at, matcher->end), wanted->text);
}

/* Tries the shortest match first. */
static bool match_pattern(struct matcher *matcher, const struct num_item *item, const char *start)
{
    size_t index = (size_t)(item - matcher->template.items.items);
    bool needs_padding = index + 1 < matcher->template.items.count && item[1].is_spaced &&
                         item[1].token.kind != NUM_MARK;
    uint64_t bit = (uint64_t)1 << item->pattern_index;

    for (const char *end = start; end <= matcher->end && !matcher->cause.message; end++) {
        uint64_t *dead_end = &matcher->dead_ends[end - matcher->start];

        if (++matcher->attempts > MOST_ATTEMPTS)
            return diag_set(&matcher->cause, NO_PLACE, "the patterns can match in too many ways");
        if ((*dead_end & bit) ||
            (needs_padding && end > start && end < matcher->end && num_skip_padding(end) == end))
            continue;

        if (!match_from(matcher, index + 1, end))
            *dead_end |= bit;
        else if (regex_test(item->pattern, text_between(start, end), &matcher->cause) ==
                 REGEX_MATCH)
            return true;
    }
    return false;
}

/* Shares a full stop as num_share_full_stop() does. */
static const char *after_token(const struct num_item *item, const struct num_item *next)
{
    const char *end = text_end(item->found.text);

    if (!num_is_number(&item->found))
        return end;
    if (end[-1] == '.')
        return end - (next && text_is(next->token.text, "."));
    return end + (text_end(item->token.text)[-1] == '.' && *end == '.' && char_is_space(end[1]));
}

static bool match_from(struct matcher *matcher, size_t index, const char *at)
{
    size_t count = matcher->template.items.count;

    for (bool is_first_run = index == 0;; index++) {
        const char *start = num_skip_padding(at);

        if (is_first_run) {
            matcher->reached_item = index;
            matcher->reached_place = start;
        }
        if (index == count)
            return start == matcher->end;

        struct num_item *item = &matcher->template.items.items[index];
        if (item->is_spaced && start > matcher->start && num_word_character(start - 1) &&
            num_word_character(start))
            return false;
        if (item->pattern)
            return match_pattern(matcher, item, start);
        if (!match_token(matcher, item, start))
            return false;
        at = after_token(item, index + 1 < count ? item + 1 : NULL);
    }
}

static bool match_line(struct matcher *matcher, bool heeds_values)
{
    size_t places = matcher->template.pattern_count ? (size_t)(matcher->end - matcher->start) : 0;

    matcher->heeds_values = heeds_values;
    matcher->attempts = 0;
    matcher->dead_ends = xcalloc(places + 1, sizeof(*matcher->dead_ends));

    bool matches = match_from(matcher, 0, matcher->start);
    free(matcher->dead_ends);
    return matches;
}

static void count_values(struct matcher *matcher)
{
    struct num_tally *tally = matcher->tally;

    LIST_EACH (item, matcher->template.items) {
        if (num_is_number(&item->token) && num_is_number(&item->found))
            num_tally_add(tally, tolerance_of(tally, item), &item->token, &item->found,
                          item->place);
    }
}

/* Shows where the part before the first pattern stops matching. */
static void count_mismatch(struct matcher *matcher, bool has_expected, bool has_actual)
{
    struct num_tally *tally = matcher->tally;
    struct num_token expected = {{tally->expected.reader.end - 1}, .kind = NUM_END};
    struct num_token actual = {{matcher->reached_place}, .kind = NUM_END};

    tally->expected.position.column = 0;
    if (matcher->reached_item < matcher->template.items.count) {
        const struct num_item *item = &matcher->template.items.items[matcher->reached_item];

        expected = (struct num_token){{item->place, item->token.text.length}, .kind = NUM_WORD};
        tally->expected.position.column = item->column;
    } else if (has_expected) {
        expected.kind = NUM_NEWLINE;
    }

    if (matcher->reached_place < matcher->end)
        num_lex(matcher->reached_place, tally->rules->decimal_comma, &actual);
    else if (has_actual)
        actual.kind = NUM_NEWLINE;

    /* A line end counts as passed. The next line sets these anew. */
    tally->expected.reader.line += expected.kind == NUM_NEWLINE;
    tally->actual.reader.line += actual.kind == NUM_NEWLINE;
    num_tally_add_mismatch(tally, &expected, &actual);
}

static void compare_line(struct matcher *matcher, bool has_expected, bool has_actual)
{
    static const char nothing[NUM_PADDING] = "\n";
    struct num_tally *tally = matcher->tally;

    matcher->start = has_actual ? tally->actual.reader.at : nothing;
    matcher->end = has_actual ? tally->actual.reader.end - 1 : nothing;
    matcher->reached_item = 0;
    matcher->reached_place = matcher->start;

    LIST_EACH (item, matcher->template.items)
        tally->expected.usage->saw_content |= num_is_content(tally->rules, &item->token);

    /* A missing line matches no pattern. Values first choose among the ways to match. */
    if ((has_actual || !matcher->template.items.count) &&
        ((matcher->template.pattern_count && match_line(matcher, true)) ||
         match_line(matcher, false))) {
        count_values(matcher);
    } else {
        tally->expected.usage->saw_content = true;
        count_mismatch(matcher, has_expected, has_actual);
    }
}

void num_compare_template(struct num_tally *tally, struct diag *diag)
{
    struct num_reader *expected = &tally->expected.reader;
    struct num_reader *actual = &tally->actual.reader;
    struct matcher matcher = {tally};

    while (!matcher.cause.message) {
        bool has_expected = num_reader_fill(expected);
        bool has_actual = num_reader_fill(actual);

        matcher.template.items.count = 0;
        if (has_expected && !num_template_parse(&matcher.template, &tally->expected, diag))
            expected->failed = true;
        if (expected->failed || actual->failed || (!has_expected && !has_actual))
            break;

        compare_line(&matcher, has_expected, has_actual);
        expected->at = expected->end;
        actual->at = actual->end;
    }

    if (matcher.cause.message) {
        diag_set(diag, (struct place){expected->name, expected->line}, "%s", matcher.cause.message);
        expected->failed = true;
    }
    diag_free(&matcher.cause);
    num_template_free(&matcher.template);
}
