#include "num/tally.h"

#include <stdlib.h>

#include "num/explain.h"

void num_tally_start(struct num_tally *tally)
{
    const struct num_rules *rules = tally->rules;

    tally->quiet_absolute = rules->tolerance.sure_absolute;
    tally->quiet_relative = rules->tolerance.sure_relative;
    LIST_EACH (scope, rules->scopes) {
        tally->quiet_absolute = fmin(tally->quiet_absolute, scope->tolerance.sure_absolute);
        tally->quiet_relative = fmin(tally->quiet_relative, scope->tolerance.sure_relative);
    }

    if (tally->comparison->wants_series)
        tally->record_absolute = -1;
}

static const struct num_tolerance *tolerance_at(const struct num_tally *tally, uint64_t column)
{
    for (size_t i = tally->rules->scopes.count; i-- > 0;) {
        const struct num_scope *scope = &tally->rules->scopes.items[i];

        if (num_scope_holds(scope, tally->expected.reader.line, column))
            return &scope->tolerance;
    }
    return &tally->rules->tolerance;
}

const struct num_tolerance *num_tally_tolerance(const struct num_tally *tally)
{
    return tolerance_at(tally, tally->expected.position.column);
}

bool num_tally_accepts(const struct num_tally *tally, const struct num_tolerance *tolerance,
                       const struct num_token *expected, const struct num_token *actual)
{
    uint64_t column = tally->expected.position.column;

    if (num_is_finite(expected) && num_is_finite(actual))
        return num_is_within(tolerance, expected, actual,
                             column < tally->peaks.count ? &tally->peaks.items[column].token
                                                         : NULL);
    if (expected->kind != actual->kind)
        return false;
    return expected->kind == NUM_NAN ? !tally->rules->fail_nan
                                     : expected->negative == actual->negative;
}

static void note_worst(const struct num_tally *tally, struct num_worst *worst, long double error,
                       const struct num_token *expected, const struct num_token *actual)
{
    if (error <= worst->error)
        return;

    worst->error = error;
    worst->line = tally->expected.reader.line;
    worst->column = tally->expected.position.column;
    num_keep(&worst->expected, expected);
    num_keep(&worst->actual, actual);
}

/* Returns whether the numbers differ at all. */
static bool note_errors(struct num_tally *tally, const struct num_token *expected,
                        const struct num_token *actual)
{
    struct num_error error = num_measure(expected, actual);

    note_worst(tally, &tally->worst_absolute, error.absolute, expected, actual);
    if (isinf(error.relative))
        note_worst(tally, &tally->worst_at_zero, error.absolute, expected, actual);
    else
        note_worst(tally, &tally->worst_relative, error.relative, expected, actual);

    if (!tally->comparison->wants_series) {
        tally->record_absolute = (double)tally->worst_absolute.error;
        tally->record_relative = (double)tally->worst_relative.error;
    }
    return error.absolute > 0;
}

/* The columns that the parts of a doubtful number take, up to the present one. */
static uint64_t first_column_of(const struct num_tally *tally, const struct num_doubt *doubt)
{
    uint64_t column = tally->expected.position.column;

    return tally->rules->separator || column <= doubt->comma_count ? column
                                                                   : column - doubt->comma_count;
}

static bool accepts_joined(struct num_tally *tally, const struct num_tolerance *tolerance,
                           const struct num_doubt *doubt, const struct num_token *expected,
                           const struct num_token *actual, char mark)
{
    struct num_kept *joined = tally->joined;

    if (!num_join(doubt->heads[0], expected, mark, &joined[0]) ||
        !num_join(doubt->heads[1], actual, mark, &joined[1]))
        return true;
    return num_tally_accepts(tally, tolerance, &joined[0].token, &joined[1].token);
}

/* For two numbers that pass by themselves. */
static bool fails_in_doubt(struct num_tally *tally, const struct num_tolerance *tolerance,
                           const struct num_doubt *doubt, const struct num_token *expected,
                           const struct num_token *actual)
{
    uint64_t first = first_column_of(tally, doubt);
    uint64_t line = tally->expected.reader.line;

    if (doubt->padding_differs)
        return true;
    if (tally->last_failed_line == line && tally->last_failed_column >= first)
        return false; /* it has been counted */

    /* Rules that tell the parts apart say that they are columns. */
    for (uint64_t column = first; column < tally->expected.position.column; column++) {
        if (num_ranges_hold(&tally->rules->ignored_columns, column) ||
            tolerance_at(tally, column) != num_tally_tolerance(tally))
            return false;
    }

    return (doubt->may_be_decimal &&
            !accepts_joined(tally, tolerance, doubt, expected, actual, ',')) ||
           (doubt->may_be_grouped && !accepts_joined(tally, tolerance, doubt, expected, actual, 0));
}

bool num_tally_doubts(const struct num_tally *tally, const struct num_token *expected,
                      const struct num_token *actual, const char *place, struct num_doubt *doubt)
{
    return num_find_doubt((struct num_sighting){&tally->expected, expected, place},
                          (struct num_sighting){&tally->actual, actual, actual->text.data}, doubt);
}

void num_tally_add(struct num_tally *tally, const struct num_tolerance *tolerance,
                   const struct num_token *expected, const struct num_token *actual,
                   const char *place)
{
    bool are_finite = num_is_finite(expected) && num_is_finite(actual);
    bool differ = !are_finite || note_errors(tally, expected, actual);
    bool failed = differ && !num_tally_accepts(tally, tolerance, expected, actual);
    uint64_t column = tally->expected.position.column;
    struct num_doubt doubt;
    bool is_in_doubt = are_finite && num_tally_doubts(tally, expected, actual, place, &doubt);

    if (failed) {
        tally->doubtful_values += is_in_doubt && (doubt.may_be_decimal || doubt.padding_differs);
        num_explain_difference(tally, expected, actual, place);
    } else if (is_in_doubt && fails_in_doubt(tally, tolerance, &doubt, expected, actual)) {
        failed = true;
        tally->doubtful_values++;
        num_explain_doubt(tally, &doubt, expected, actual);
    }

    tally->close_values += are_finite && differ && !failed;
    if (failed) {
        tally->failed_values++;
        tally->failed_specials += !are_finite;
        tally->last_failed_line = tally->expected.reader.line;
        tally->last_failed_column = column;
    }

    if (tally->comparison->wants_series && column <= NUM_MOST_SERIES &&
        tally->rules->mode != NUM_XML)
        series_add(&tally->result->columns[column - 1],
                   (struct report_point){(double)tally->expected.reader.line,
                                         num_approximate(expected), num_approximate(actual),
                                         failed});
}

void num_tally_add_mismatch(struct num_tally *tally, const struct num_token *expected,
                            const struct num_token *actual)
{
    bool starts_tail = !tally->missing_lines && !tally->extra_lines;

    if (actual->kind == NUM_END && !tally->actual.position.column)
        tally->missing_lines++;
    else if (expected->kind == NUM_END && !tally->expected.position.column)
        tally->extra_lines++;
    else
        tally->failed_lines++;

    if (starts_tail)
        num_explain_difference(tally, expected, actual, expected->text.data);
}

static void free_worst(struct num_worst *worst)
{
    buffer_free(&worst->expected.text);
    buffer_free(&worst->actual.text);
}

void num_tally_free(struct num_tally *tally)
{
    num_reader_close(&tally->expected.reader);
    num_reader_close(&tally->actual.reader);
    LIST_EACH (peak, tally->peaks)
        buffer_free(&peak->text);
    free(tally->peaks.items);
    buffer_free(&tally->joined[0].text);
    buffer_free(&tally->joined[1].text);
    free_worst(&tally->worst_absolute);
    free_worst(&tally->worst_relative);
    free_worst(&tally->worst_at_zero);
}
