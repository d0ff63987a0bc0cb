#include "tspec/checks.h"

#include "base/utf8.h"
#include "oracle/check.h"

static const char *const stream_names[STREAM_COUNT] = {"the output", "stdout", "stderr"};

void tspec_add_failure(struct report_test *result, enum report_status status, const char *message)
{
    if (result->message.length)
        message = heap_printf("%.*s\n%s", TEXT_ARG(result->message), message);

    result->message = text_of(message);
    if (status < result->status)
        result->status = status;
}

static void add_error(struct report_test *result, struct diag *diag)
{
    tspec_add_failure(result, STATUS_ERROR, tspec_take_message(diag));
}

static struct text without_line_end(struct text text)
{
    text.length -= text_ends_with(text, TEXT("\n"));
    return text;
}

bool tspec_is_exact(struct text expected, struct text output)
{
    struct text as_on_unix = template_replace(utf8_skip_bom(expected), TEXT("\r\n"), TEXT("\n"));

    return text_equal(without_line_end(expected), without_line_end(output)) ||
           text_equal(without_line_end(as_on_unix), without_line_end(output));
}

void tspec_check_exact(const struct tspec_test *test, const struct tspec_check *check,
                       struct text output, struct report_test *result)
{
    const char *path = tspec_content_path(test, check->content);
    struct buffer content = HEAP_BUFFER;
    struct diag diag = {0};

    if (path && !input_read_file(path, &content, &diag)) {
        add_error(result, &diag);
        return;
    }

    struct text expected = path ? buffer_text(&content) : check->content.text;
    if (tspec_is_exact(expected, output))
        return;

    tspec_add_failure(
        result, STATUS_FAIL,
        heap_printf("%s differs from %s", stream_names[check->stream],
                    path ? tspec_fill_name(test, check->content.file) : "the exact text"));
    if (!result->expected.text.data) {
        result->expected.text = without_line_end(expected);
        result->actual.text = without_line_end(output);
    }
}

static bool compare_numbers(const struct tspec_test *test, const struct tspec_check *check,
                            struct num_data output, struct num_result *compared, struct diag *diag)
{
    const char *path = tspec_content_path(test, check->content);
    struct num_rules rules = {0};
    struct num_comparison comparison = {
        &rules, {path, .text = check->content.text, path ? NULL : "<numeric>"}, output};

    bool is_done = num_rules_parse(&rules, check->rules, NO_PLACE, diag) &&
                   num_compare(&comparison, compared, diag);
    if (is_done && compared->differs) {
        num_result_free(compared);
        comparison.wants_series = true;
        is_done = num_compare(&comparison, compared, diag);
    }

    num_rules_free(&rules);
    return is_done;
}

static bool consult_oracle(const struct tspec_test *test, const struct tspec_check *check,
                           struct num_data output, struct num_result *compared, struct diag *diag)
{
    struct oracle_check question = {tspec_fill_name(test, check->oracle), check->variant,
                                    check->rules, test->identity.id, .wants_series = true};
    struct oracle store;

    bool is_done = oracle_open(&store, check->store, diag) &&
                   oracle_check(&store, &question, output, compared, diag);
    oracle_close(&store);
    return is_done;
}

static void keep_series(const struct report_test *from, struct report_test *result)
{
    struct report_series *series = heap_copy(from->series, from->series_count * sizeof(*series));

    for (size_t i = 0; i < from->series_count; i++) {
        series[i].name = heap_string(text_of(series[i].name));
        series[i].points = heap_copy(series[i].points, series[i].count * sizeof(*series->points));
    }
    result->series = series;
    result->series_count = from->series_count;
}

static void check_numbers(const struct tspec_test *test, const struct tspec_check *check,
                          struct text text, struct report_test *result)
{
    struct num_data output = {.text = text, .name = stream_names[check->stream]};
    struct num_result compared = {0};
    struct report_test verdict = {0};
    struct diag diag = {0};
    bool is_done = check->kind == CHECK_ORACLE
                       ? consult_oracle(test, check, output, &compared, &diag)
                       : compare_numbers(test, check, output, &compared, &diag);

    if (!is_done) {
        add_error(result, &diag);
    } else if (compared.differs) {
        num_result_fill_test(&compared, &verdict);
        tspec_add_failure(result, STATUS_FAIL, heap_string(verdict.message));
        keep_series(&verdict, result);
    }
    num_result_free(&compared);
}

static enum regex_result search(const struct tspec_check *check, struct text output,
                                struct diag *diag)
{
    if (check->pattern)
        return regex_test(check->pattern, output, diag);
    return output.length && text_find(output, check->content.text) ? REGEX_MATCH : REGEX_NO_MATCH;
}

static void add_cut_error(const struct tspec_check *check, struct report_test *result)
{
    tspec_add_failure(result, STATUS_ERROR,
                      heap_printf("%s is too long to be checked; raise output-limit in %s",
                                  stream_names[check->stream], TSPEC_CONFIG_NAME));
}

static void check_phrase(const struct tspec_check *check, const struct tspec_outcome *outcome,
                         struct report_test *result)
{
    static const char *const complaints[] = {[CHECK_CONTAINS] = "lacks",
                                             [CHECK_LACKS] = "should not contain",
                                             [CHECK_MATCHES] = "does not match"};
    struct diag diag = {0};
    enum regex_result found = search(check, outcome->streams[check->stream], &diag);

    if (found == REGEX_TROUBLE)
        add_error(result, &diag);
    else if (outcome->is_cut[check->stream] && (found == REGEX_NO_MATCH || check->pattern))
        add_cut_error(check, result);
    else if ((found == REGEX_MATCH) == (check->kind == CHECK_LACKS))
        tspec_add_failure(result, STATUS_FAIL,
                          heap_printf("%s %s '%.*s'", stream_names[check->stream],
                                      complaints[check->kind], TEXT_ARG(check->content.text)));
}

void tspec_check_output(const struct tspec_test *test, const struct tspec_check *check,
                        const struct tspec_outcome *outcome, struct report_test *result)
{
    if (check->kind == CHECK_CONTAINS || check->kind == CHECK_LACKS || check->kind == CHECK_MATCHES)
        check_phrase(check, outcome, result);
    else if (outcome->is_cut[check->stream])
        add_cut_error(check, result);
    else if (check->kind == CHECK_EXACT)
        tspec_check_exact(test, check, outcome->streams[check->stream], result);
    else
        check_numbers(test, check, outcome->streams[check->stream], result);
}
