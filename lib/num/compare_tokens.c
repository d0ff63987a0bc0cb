/* The numeric comparison: both sides token by token, in step again at each line end. */
#include "num/modes.h"

/* Whether lines with the same bytes can pass unread. */
static bool may_skip(const struct num_tally *tally)
{
    const struct num_usage *usage = tally->expected.usage;

    return usage->saw_content && !usage->missing_count && !tally->rules->fail_nan &&
           !tally->comparison->wants_series;
}

static void finish_line(struct num_scanner *scanner, struct num_token *token)
{
    while (!num_ends_line(token))
        num_scan(scanner, token);
}

/* Passes the plain numbers that need no attention, which in most files is nearly all of them. */
static void pass_plain_numbers(struct num_tally *tally)
{
    const char *expected_at = tally->expected.reader.at;
    const char *actual_at = tally->actual.reader.at;
    const char *expected_limit = tally->expected.reader.limit;
    const char *actual_limit = tally->actual.reader.limit;
    uint64_t count = 0;

    for (;; count++) {
        const char *left = num_skip_blanks(expected_at);
        const char *right = num_skip_blanks(actual_at);
        struct num_token expected;
        struct num_token actual;
        bool has_comma = *left == ',' && *right == ',' && count;

        if (has_comma) {
            left = num_skip_blanks(left + 1);
            right = num_skip_blanks(right + 1);
        }
        if (left >= expected_limit || right >= actual_limit || !num_lex_plain(left, &expected) ||
            !num_lex_plain(right, &actual) || !num_tally_add_quietly(tally, &expected, &actual))
            break;

        expected_at = text_end(expected.text);
        actual_at = text_end(actual.text);
    }

    tally->expected.reader.at = expected_at;
    tally->actual.reader.at = actual_at;
    tally->expected.position.column += count;
    tally->actual.position.column += count;
}

/* Returns false after the last line. */
static bool compare_line(struct num_tally *tally)
{
    struct num_usage *usage = tally->expected.usage;
    struct num_token expected;
    struct num_token actual;

    do {
        if (tally->expected.is_plain && tally->actual.is_plain && usage->saw_content)
            pass_plain_numbers(tally);

        num_scan(&tally->expected, &expected);
        num_scan(&tally->actual, &actual);
        usage->saw_content = usage->saw_content || num_is_content(tally->rules, &expected);

        if (num_is_number(&expected) && num_is_number(&actual)) {
            if (expected.kind != NUM_SHORT || actual.kind != NUM_SHORT ||
                !num_tally_add_quietly(tally, &expected, &actual))
                num_tally_add(tally, num_tally_tolerance(tally), &expected, &actual,
                              expected.text.data);
            num_share_full_stop(&expected, &tally->actual.reader);
            num_share_full_stop(&actual, &tally->expected.reader);
        } else if (!num_text_matches(&expected, &actual)) {
            usage->saw_content = true;
            num_tally_add_mismatch(tally, &expected, &actual);
            finish_line(&tally->expected, &expected);
            finish_line(&tally->actual, &actual);
        }
    } while (!num_ends_line(&expected));

    /* A last line without its line end is over too. */
    tally->expected.position = tally->actual.position = (struct num_position){0};
    return expected.kind != NUM_END || actual.kind != NUM_END;
}

void num_compare_tokens(struct num_tally *tally)
{
    struct num_reader *expected = &tally->expected.reader;
    struct num_reader *actual = &tally->actual.reader;

    while (compare_line(tally) && !expected->failed && !actual->failed) {
        if (may_skip(tally))
            num_readers_skip_same(expected, actual);
    }
}
