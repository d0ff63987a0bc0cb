#include "num/explain.h"

#include <float.h>
#include <inttypes.h>

#include "base/utf8.h"

enum {
    LONGEST_SHOWN_TOKEN = 60,
    CONTEXT = NUM_HISTORY / 2 /* bytes shown on each side of a difference */
};

/* Shortened, and with control characters escaped. */
static void add_visible(struct buffer *out, struct text text, size_t most_bytes)
{
    const char *start = text.data;

    while (text.length && (size_t)(text.data - start) < most_bytes) {
        const char *character = text.data;
        int32_t code_point = utf8_next(&text);

        if (code_point == '\r')
            buffer_add_string(out, "\\r");
        else if (code_point == 0xFEFF)
            buffer_add_string(out, "<BOM>");
        else if ((code_point < ' ' && code_point != '\t') ||
                 (code_point >= 0x7F && code_point < 0xA0))
            buffer_printf(out, "\\x%02X", code_point < 0 ? (unsigned char)*character : code_point);
        else
            buffer_add(out, text_between(character, text.data));
    }
    if (text.length)
        buffer_add_string(out, "...");
}

/* The line around a place in the view. */
static void add_line_around(const struct num_reader *reader, const char *place, struct buffer *out)
{
    const char *start = place;
    const char *end = place;

    while (start > reader->start && !num_is_line_end(start - 1) && place - start < CONTEXT)
        start--;
    while (end < reader->end && !num_is_line_end(end) && end - place < NUM_HISTORY)
        end++;

    if (start > reader->start && !num_is_line_end(start - 1))
        buffer_add_string(out, "...");
    while (start < place && utf8_is_continuation(*start))
        start++;
    if (reader->rules->mode != NUM_TEXT && end > start && end[-1] == '\r')
        end--;
    add_visible(out, text_between(start, end), (size_t)(place - start) + CONTEXT);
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
    add_visible(out, token->text, LONGEST_SHOWN_TOKEN);
    buffer_add_string(out, quote);
}

static void add_excerpt(struct buffer *out, const char *sign, const struct num_scanner *scanner,
                        const struct num_token *token, const char *place)
{
    if (token->kind == NUM_END)
        return;

    buffer_add_string(out, sign);
    add_line_around(&scanner->reader, place, out);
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

void num_explain_difference(struct num_tally *tally, const struct num_token *expected,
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

void num_explain_doubt(struct num_tally *tally, const struct num_doubt *doubt,
                       const struct num_token *expected, const struct num_token *actual)
{
    struct buffer text = {0};
    struct num_token whole = {.kind = NUM_WORD};

    buffer_printf(&text, "%.*s%.*s", TEXT_ARG(doubt->heads[0]), TEXT_ARG(expected->text));
    whole.text = buffer_text(&text);
    num_explain_difference(
        tally, &whole,
        &(struct num_token){text_between(doubt->heads[1].data, text_end(actual->text)),
                            .kind = NUM_WORD},
        doubt->heads[0].data);
    buffer_free(&text);
}

static void add_side(struct buffer *out, const char *sign, const struct num_reader *reader)
{
    buffer_add_string(out, sign);
    if (reader->at < reader->end)
        add_line_around(reader, reader->at, out);
    else
        buffer_add_string(out, "(the end of the file)");
    buffer_add_char(out, '\n');
}

void num_explain_bytes(const struct num_tally *tally, uint64_t offset)
{
    const struct num_reader *expected = &tally->expected.reader;
    const struct num_reader *actual = &tally->actual.reader;
    struct num_result *result = tally->result;

    if (expected->is_binary && actual->is_binary) {
        buffer_printf(&result->summary, "binary files differ at byte %" PRIu64 "\n", offset + 1);
        return;
    }

    uint64_t line = shown_line(&tally->comparison->expected, expected->line);
    uint64_t actual_line = shown_line(&tally->comparison->actual, actual->line);

    buffer_printf(&result->summary, "the %s differs from line %" PRIu64 "\n",
                  tally->rules->mode == NUM_XML ? "XML" : "text", line);
    buffer_printf(&result->details, "line %" PRIu64, line);
    if (actual_line != line)
        buffer_printf(&result->details, " (%" PRIu64 " of the output)", actual_line);
    buffer_add_string(&result->details, ":\n");
    add_side(&result->details, "  - ", expected);
    add_side(&result->details, "  + ", actual);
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
    buffer_printf(out, " at line %" PRIu64, shown_line(&tally->comparison->expected, worst->line));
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

void num_explain_outcome(struct num_tally *tally)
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
