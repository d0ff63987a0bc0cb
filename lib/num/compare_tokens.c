/* The numeric comparison: both sides token by token, in step again at each line end. */
#include "num/modes.h"

static void finish_line(struct num_scanner *scanner, struct num_token *token)
{
    while (!num_ends_line(token))
        num_scan(scanner, token);
}

/* By value, so that the caller's tokens can stay in registers. */
static __attribute__((noinline)) bool is_in_doubt(const struct num_tally *tally,
                                                  struct text expected, struct text actual)
{
    struct num_doubt doubt;

    return num_tally_doubts(tally, &(struct num_token){expected}, &(struct num_token){actual},
                            expected.data, &doubt);
}

NUM_INLINE void compare_numbers(struct num_tally *tally, const struct num_token *expected,
                                const struct num_token *actual)
{
    if (expected->kind == NUM_SHORT && actual->kind == NUM_SHORT &&
        !(num_may_be_in_doubt(&tally->expected, expected, actual) &&
          is_in_doubt(tally, expected->text, actual->text)) &&
        num_tally_add_quietly(tally, expected, actual))
        return;

    /* Copies, so that the caller's tokens can stay in registers. */
    struct num_token pair[] = {*expected, *actual};
    num_tally_add(tally, num_tally_tolerance(tally), &pair[0], &pair[1], expected->text.data);
}

/* Compares plain numbers for as long as only blanks or commas lie between them. */
NUM_INLINE void compare_plain_row(struct num_tally *tally)
{
    const char *left = tally->expected.reader.at;
    const char *right = tally->actual.reader.at;

    for (;;) {
        struct num_token expected;
        struct num_token actual;

        left = num_skip_blanks(left);
        right = num_skip_blanks(right);
        if (left >= tally->expected.reader.limit || right >= tally->actual.reader.limit ||
            !num_lex_plain(left, &expected) || !num_lex_plain(right, &actual))
            return;

        left = tally->expected.reader.at = text_end(expected.text);
        right = tally->actual.reader.at = text_end(actual.text);
        tally->expected.position.column++;
        tally->actual.position.column++;
        compare_numbers(tally, &expected, &actual);

        if (*left == *right && (*left == ' ' || *left == ',')) {
            left++;
            right++;
        }
    }
}

/* Does nearly all the work. It stops after a line without differences: the next may be skipped. */
static __attribute__((noinline)) void compare_plain_lines(struct num_tally *tally)
{
    for (;;) {
        uint64_t differences = tally->close_values + tally->failed_values;

        compare_plain_row(tally);
        if (tally->close_values + tally->failed_values == differences ||
            *tally->expected.reader.at != '\n' || *tally->actual.reader.at != '\n')
            return;

        num_scanner_pass_line_end(&tally->expected);
        num_scanner_pass_line_end(&tally->actual);
    }
}

static void skip_same_lines(struct num_tally *tally)
{
    const struct num_usage *usage = tally->expected.usage;
    uint64_t line = tally->expected.reader.line;

    if (!usage->saw_content || usage->missing_count || tally->rules->fail_nan ||
        tally->comparison->wants_series || tally->expected.is_inside_word ||
        tally->expected.position.is_quoted || tally->actual.position.is_quoted)
        return;

    num_readers_skip_same(&tally->expected.reader, &tally->actual.reader);
    if (tally->expected.reader.line != line)
        tally->expected.position = tally->actual.position = (struct num_position){0};
}

/* Returns false after the last line. */
static bool compare_line(struct num_tally *tally)
{
    struct num_usage *usage = tally->expected.usage;
    struct num_token expected;
    struct num_token actual;

    do {
        if (tally->expected.is_plain && tally->actual.is_plain && usage->saw_content)
            compare_plain_lines(tally);

        num_scan(&tally->expected, &expected);
        num_scan(&tally->actual, &actual);

        if (num_is_number(&expected) && num_is_number(&actual)) {
            compare_numbers(tally, &expected, &actual);
            num_share_full_stop(&expected, &tally->actual.reader);
            num_share_full_stop(&actual, &tally->expected.reader);
        } else if (!num_text_matches(&expected, &actual)) {
            usage->saw_content = true;
            num_tally_add_mismatch(tally, &expected, &actual);
            finish_line(&tally->expected, &expected);
            finish_line(&tally->actual, &actual);
        }

        if (!usage->saw_content && num_is_content(tally->rules, &expected)) {
            usage->saw_content = true;

            /* A number that differs may go on after a comma, in a part that is the same. */
            if (text_equal(expected.text, actual.text))
                skip_same_lines(tally);
        }
    } while (!num_ends_line(&expected));

    /* A last line without its line end is over too. */
    num_scanner_end_row(&tally->expected);
    num_scanner_end_row(&tally->actual);
    return expected.kind != NUM_END || actual.kind != NUM_END;
}

void num_compare_tokens(struct num_tally *tally)
{
    while (compare_line(tally) && !tally->expected.reader.failed && !tally->actual.reader.failed)
        skip_same_lines(tally);
}
