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

/* Passes plain numbers that need no attention, with the blanks or commas between them. */
NUM_INLINE uint64_t pass_plain_row(struct num_tally *tally)
{
    const char *left = tally->expected.reader.at;
    const char *right = tally->actual.reader.at;
    uint64_t count = 0;

    for (;; count++) {
        struct num_token expected;
        struct num_token actual;

        left = num_skip_blanks(left);
        right = num_skip_blanks(right);
        if (left >= tally->expected.reader.limit || right >= tally->actual.reader.limit ||
            !num_lex_plain(left, &expected) || !num_lex_plain(right, &actual) ||
            !num_tally_add_quietly(tally, &expected, &actual))
            return count;

        left = tally->expected.reader.at = text_end(expected.text);
        right = tally->actual.reader.at = text_end(actual.text);
        if (*left == *right && (*left == ' ' || *left == ',')) {
            left++;
            right++;
        }
    }
}

/* In most files this passes nearly everything. It stops after a line that skipping might pass. */
static __attribute__((noinline)) void pass_plain_numbers(struct num_tally *tally)
{
    struct num_scanner *expected = &tally->expected;
    struct num_scanner *actual = &tally->actual;

    for (;;) {
        uint64_t close_values = tally->close_values;
        uint64_t count = pass_plain_row(tally);

        expected->position.column += count;
        actual->position.column += count;
        if (tally->close_values == close_values || *expected->reader.at != '\n' ||
            *actual->reader.at != '\n')
            return;

        num_scanner_pass_line_end(expected);
        num_scanner_pass_line_end(actual);
    }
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
