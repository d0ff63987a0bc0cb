#include "num/tally.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    LONGEST_SHOWN_TOKEN = 60
};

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

static uint64_t shown_line(const struct num_data *data, uint64_t line)
{
    return data->lines ? data->lines[line - 1] : line;
}

static void add_token(struct buffer *out, const struct num_token *token)
{
    if (num_ends_line(token)) {
        buffer_add_string(out, token->kind == NUM_END ? "the end of the file" : "a line end");
        return;
    }

    const char *quote = num_is_number(token) ? "" : "'";
    buffer_add_string(out, quote);
    num_add_visible(out, token->text, LONGEST_SHOWN_TOKEN);
    buffer_add_string(out, quote);
}

static void add_excerpt(struct buffer *out, const char *sign, const struct num_scanner *scanner,
                        const struct num_token *token, const char *place)
{
    if (token->kind == NUM_END)
        return;

    buffer_add_string(out, sign);
    num_reader_excerpt(&scanner->reader, place, out);
    buffer_add_char(out, '\n');
}

static void add_heading(const struct num_tally *tally, const struct num_token *expected,
                        const struct num_token *actual, struct buffer *out)
{
    uint64_t line =
        shown_line(&tally->comparison->expected, num_scanner_line(&tally->expected, expected));
    uint64_t actual_line =
        shown_line(&tally->comparison->actual, num_scanner_line(&tally->actual, actual));
    const struct num_scanner *counted = num_ends_line(expected) ? &tally->actual : &tally->expected;
    const struct num_token *token = num_ends_line(expected) ? actual : expected;

    buffer_printf(out, "line %" PRIu64, expected->kind == NUM_END ? actual_line : line);
    if (actual_line != line && expected->kind != NUM_END && actual->kind != NUM_END)
        buffer_printf(out, " (%" PRIu64 " of the output)", actual_line);
    if (counted->position.column && token->kind != NUM_MARK && tally->rules->mode != NUM_XML)
        buffer_printf(out, ", column %" PRIu64, counted->position.column);
}

static void add_error(struct buffer *out, long double error)
{
    if (isinf(error))
        buffer_add_string(out, "huge");
    else if (error > 0 && error <= LDBL_MIN)
        buffer_add_string(out, "tiny");
    else
        buffer_printf(out, "%.3Lg", error);
}

static void add_errors(struct buffer *out, const struct num_token *expected,
                       const struct num_token *actual)
{
    struct num_error error = num_measure(expected, actual);

    buffer_add_string(out, " (error ");
    add_error(out, error.absolute);
    if (isfinite(error.relative)) {
        buffer_add_string(out, ", relative ");
        add_error(out, error.relative);
    }
    buffer_add_char(out, ')');
}

static uint64_t most_shown(const struct num_tally *tally)
{
    return tally->comparison->most_shown ? tally->comparison->most_shown : NUM_DEFAULT_SHOWN;
}

static void show(struct num_tally *tally, const struct num_token *expected,
                 const struct num_token *actual, const char *place)
{
    struct buffer *out = &tally->result->details;

    if (tally->shown++ >= most_shown(tally))
        return;

    add_heading(tally, expected, actual, out);
    buffer_add_string(out, ": expected ");
    add_token(out, expected);
    buffer_add_string(out, ", got ");
    add_token(out, actual);

    if (num_is_finite(expected) && num_is_finite(actual))
        add_errors(out, expected, actual);
    else if (expected->kind == NUM_NAN && actual->kind == NUM_NAN)
        buffer_add_string(out, " (fail-nan fails every NaN)");
    buffer_add_char(out, '\n');

    add_excerpt(out, "  - ", &tally->expected, expected, place);
    add_excerpt(out, "  + ", &tally->actual, actual, actual->text.data);
}

static void note_worst(const struct num_tally *tally, struct num_worst *worst, long double error,
                       const struct num_token *expected, const struct num_token *actual)
{
    if (error <= worst->error)
        return;

    worst->error = error;
    worst->line = shown_line(&tally->comparison->expected, tally->expected.reader.line);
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

/* Shows each number with what precedes it, as the user reads it. */
static void show_in_doubt(struct num_tally *tally, const struct num_doubt *doubt,
                          const struct num_token *expected, const struct num_token *actual)
{
    struct buffer text = {0};
    struct num_token whole = {.kind = NUM_WORD};

    buffer_printf(&text, "%.*s%.*s", TEXT_ARG(doubt->heads[0]), TEXT_ARG(expected->text));
    whole.text = buffer_text(&text);
    show(tally, &whole,
         &(struct num_token){text_between(doubt->heads[1].data, text_end(actual->text)),
                             .kind = NUM_WORD},
         doubt->heads[0].data);
    buffer_free(&text);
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
        show(tally, expected, actual, place);
    } else if (is_in_doubt && fails_in_doubt(tally, tolerance, &doubt, expected, actual)) {
        failed = true;
        tally->doubtful_values++;
        show_in_doubt(tally, &doubt, expected, actual);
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
        show(tally, expected, actual, expected->text.data);
}

static void add_count(struct buffer *out, uint64_t count, const char *one, const char *several)
{
    if (count)
        buffer_printf(out, "%s%" PRIu64 " %s", out->length ? ", " : "", count,
                      count == 1 ? one : several);
}

static void add_counts(const struct num_tally *tally, struct buffer *out)
{
    add_count(out, tally->failed_values, "value fails", "values fail");
    add_count(out, tally->failed_lines, "line differs in text or structure",
              "lines differ in text or structure");
    add_count(out, tally->missing_lines, "line is missing", "lines are missing");
    add_count(out, tally->extra_lines, "line is extra", "lines are extra");
    add_count(out, tally->close_values, "value differs within the tolerance",
              "values differ within the tolerance");
    buffer_add_string(out, out->length ? "\n" : "no differences\n");
}

static void add_worst(const struct num_tally *tally, struct buffer *out, const char *kind,
                      const struct num_worst *worst)
{
    if (worst->error == 0)
        return;

    buffer_printf(out, "largest %s error ", kind);
    add_error(out, worst->error);
    buffer_printf(out, " at line %" PRIu64, worst->line);
    if (tally->rules->mode != NUM_XML)
        buffer_printf(out, ", column %" PRIu64, worst->column);
    buffer_add_char(out, '\n');
}

/* Appends the option that passes the pair, if there is such a pair. False when no option does. */
static bool add_option(struct buffer *out, const struct num_worst *worst, bool is_relative)
{
    char bound[NUM_BOUND_SIZE];

    if (worst->error == 0)
        return true;

    num_least_bound(&worst->expected.token, &worst->actual.token, is_relative, bound);
    buffer_printf(out, " -%c %s", is_relative ? 'r' : 'a', bound);
    return bound[0];
}

static void add_advice(const struct num_tally *tally, struct buffer *out)
{
    struct buffer absolute = {0};
    struct buffer relative = {0};
    bool has_absolute = add_option(&absolute, &tally->worst_absolute, false);
    bool has_relative = tally->worst_relative.error > 0 &&
                        add_option(&relative, &tally->worst_relative, true) &&
                        add_option(&relative, &tally->worst_at_zero, false);
    bool passes_all = !tally->failed_specials && !tally->failed_lines && !tally->missing_lines &&
                      !tally->extra_lines && !tally->rules->scopes.count &&
                      tally->rules->mode != NUM_TEMPLATE;

    if (has_absolute || has_relative)
        buffer_printf(out, "%s%s%s%s\n",
                      passes_all ? "would pass with" : "the finite values are within",
                      has_absolute ? buffer_string(&absolute) : "",
                      has_absolute && has_relative ? ", or" : "",
                      has_relative ? buffer_string(&relative) : "");
    buffer_free(&absolute);
    buffer_free(&relative);
}

void num_tally_finish(struct num_tally *tally)
{
    struct num_result *result = tally->result;

    result->difference_count =
        tally->failed_values + tally->failed_lines + tally->missing_lines + tally->extra_lines;
    result->differs = result->difference_count > 0;
    if (tally->shown > most_shown(tally))
        buffer_printf(&result->details, "... and %" PRIu64 " more\n",
                      tally->shown - most_shown(tally));

    add_counts(tally, &result->summary);
    add_worst(tally, &result->summary, "absolute", &tally->worst_absolute);
    add_worst(tally, &result->summary, "relative", &tally->worst_relative);
    if (tally->doubtful_values)
        buffer_add_string(&result->summary,
                          "a comma between digits is ambiguous: use --decimal-comma if it is a "
                          "decimal point, or --separator , if it parts columns\n");
    else if (tally->failed_values > tally->failed_specials)
        add_advice(tally, &result->summary);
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
