#include "num/compare.h"

#include <stdio.h>
#include <unistd.h>

#include "num/explain.h"
#include "num/modes.h"
#include "num/outline.h"

enum {
    MOST_PEAK_COLUMNS = 65536
};

static bool note_peak(struct num_tally *tally, uint64_t column, const struct num_token *number)
{
    if (column > MOST_PEAK_COLUMNS)
        return false;

    while (tally->peaks.count <= column)
        LIST_ADD(tally->peaks, (struct num_kept){0});
    if (num_compare_magnitudes(number, &tally->peaks.items[column].token) > 0)
        num_keep(&tally->peaks.items[column], number);
    return true;
}

static bool find_peaks(struct num_tally *tally, struct num_data data, struct diag *diag)
{
    struct num_scanner scanner = {0};
    struct num_token token = {0};
    bool found = num_reader_open(&scanner.reader, data, true, diag);

    if (found && !scanner.reader.is_binary) {
        num_scanner_start(&scanner, tally->rules, false);
        while (found && token.kind != NUM_END) {
            num_scan(&scanner, &token);
            if (num_is_finite(&token) && !note_peak(tally, scanner.position.column, &token))
                found = diag_set(diag, (struct place){scanner.reader.name, scanner.reader.line},
                                 "peak takes at most %d columns", MOST_PEAK_COLUMNS);
        }
    }

    found = found && !scanner.reader.failed;
    num_reader_close(&scanner.reader);
    return found;
}

/* Peaks take a pass of their own. Leaves `data` ready for the next, in `held` if need be. */
static bool read_peaks(struct num_tally *tally, struct num_data *data, struct input *held,
                       struct diag *diag)
{
    if (data->path) {
        if (!input_open(held, data->path, diag))
            return false;
        *data = (struct num_data){.input = held, .name = data->name};
    }
    if (!data->input)
        return find_peaks(tally, *data, diag);

    off_t start = lseek(data->input->descriptor, 0, SEEK_CUR);
    if (start < 0) {
        struct input copy;

        if (!num_data_spool(*data, &copy, diag))
            return false;
        if (held->name)
            input_close(held);
        *held = copy;
        data->input = held;
        start = 0;
    }
    return find_peaks(tally, *data, diag) &&
           (lseek(data->input->descriptor, start, SEEK_SET) == start ||
            diag_set_errno(diag, data->input->name, "read"));
}

static bool compare_open(struct num_tally *tally, bool is_exact, struct diag *diag)
{
    static const struct num_rules no_rules;
    bool are_binary = tally->expected.reader.is_binary && tally->actual.reader.is_binary;
    bool is_template = tally->rules->mode == NUM_TEMPLATE && !are_binary;

    num_scanner_start(&tally->expected, are_binary ? &no_rules : tally->rules, is_template);
    num_scanner_start(&tally->actual, are_binary ? &no_rules : tally->rules, is_template);
    num_tally_start(tally);

    if (is_exact || are_binary) {
        num_compare_bytes(tally);
    } else {
        if (is_template)
            num_compare_template(tally, diag);
        else
            num_compare_tokens(tally);
        num_explain_outcome(tally);
    }

    return !tally->expected.reader.failed && !tally->actual.reader.failed &&
           (tally->comparison->usage ||
            num_usage_check(tally->expected.usage, tally->expected.reader.name, diag));
}

static bool compares_bytes(const struct num_rules *rules)
{
    return rules->mode == NUM_TEXT ||
           (rules->mode == NUM_XML && !rules->has_tolerance && !rules->fail_nan);
}

static bool compare_texts(const struct num_comparison *comparison, struct num_result *result,
                          struct diag *diag)
{
    const struct num_rules *rules = comparison->rules;
    bool is_exact = compares_bytes(rules);
    struct num_tally tally = {.comparison = comparison, .rules = rules, .result = result};
    struct num_data expected = comparison->expected;
    struct input held = {0};
    struct num_usage usage;

    num_usage_start(&usage, rules);
    tally.expected.usage = comparison->usage ? comparison->usage : &usage;

    bool compared = (!num_rules_use_peak(rules) || read_peaks(&tally, &expected, &held, diag)) &&
                    num_reader_open(&tally.expected.reader, expected, !is_exact, diag) &&
                    num_reader_open(&tally.actual.reader, comparison->actual, !is_exact, diag) &&
                    compare_open(&tally, is_exact, diag);

    num_tally_free(&tally);
    num_usage_free(&usage);
    if (held.name)
        input_close(&held);
    return compared;
}

static struct num_data data_of(const struct num_outline *outline)
{
    return (struct num_data){
        .text = buffer_text(&outline->text), .name = outline->name, .lines = outline->lines.items};
}

/* An output that is not XML differs, whereas such a reference is trouble. */
static bool compare_xml(struct num_comparison comparison, struct num_result *result,
                        struct diag *diag)
{
    bool is_tolerant = !compares_bytes(comparison.rules);
    struct num_outline expected;
    struct num_outline actual = {0};
    bool compared = num_outline_read(&expected, comparison.expected, is_tolerant, diag);

    if (compared && num_outline_read(&actual, comparison.actual, is_tolerant, diag)) {
        comparison.expected = data_of(&expected);
        comparison.actual = data_of(&actual);
        compared = compare_texts(&comparison, result, diag);
    } else if (compared && actual.name) {
        result->differs = true;
        result->difference_count = 1;
        buffer_add_string(&result->summary, "the output is not well-formed XML\n");
        diag_format(diag, &result->details);
        buffer_add_char(&result->details, '\n');
        diag_free(diag);
    } else {
        compared = false;
    }

    num_outline_free(&expected);
    num_outline_free(&actual);
    return compared;
}

bool num_compare(const struct num_comparison *comparison, struct num_result *result,
                 struct diag *diag)
{
    *result = (struct num_result){0};
    if (!num_rules_check(comparison->rules, diag))
        return false;
    if (comparison->rules->mode == NUM_XML)
        return compare_xml(*comparison, result, diag);
    return compare_texts(comparison, result, diag);
}

void num_result_fill_test(struct num_result *result, struct report_test *test)
{
    test->status = result->differs ? STATUS_FAIL : STATUS_PASS;
    if (result->differs) {
        size_t length = result->summary.length + result->details.length;
        char *message = arena_alloc(&result->arena, length + 1);

        text_copy(text_copy(message, buffer_text(&result->summary)), buffer_text(&result->details));
        test->message = text_trim((struct text){message, length});
    }

    test->series = result->series;
    test->series_count = 0;
    for (size_t i = 0; i < NUM_MOST_SERIES; i++) {
        char name[32];

        if (result->columns[i].total < 2)
            continue;
        snprintf(name, sizeof(name), "column %zu", i + 1);
        result->series[test->series_count++] =
            series_result(&result->columns[i], arena_string(&result->arena, text_of(name)));
    }
}

void num_result_free(struct num_result *result)
{
    for (size_t i = 0; i < NUM_MOST_SERIES; i++)
        series_free(&result->columns[i]);
    buffer_free(&result->summary);
    buffer_free(&result->details);
    arena_free(&result->arena);
}
