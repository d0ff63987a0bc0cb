#include "render/explain.h"

#include "render/diff.h"
#include "report/cut.h"
#include "report/style.h"

enum {
    BLOCK_LIMIT = 4096
};

struct explainer {
    struct buffer *out;
    bool uses_colour;
};

static void add_style(struct explainer explainer, const char *style)
{
    if (explainer.uses_colour)
        buffer_add_string(explainer.out, style);
}

void explain_block(struct buffer *out, struct text text)
{
    struct buffer room = {0};
    struct text rest = cut_middle(text, BLOCK_LIMIT, &room);
    struct text line;

    while (text_next_line(&rest, &line)) {
        buffer_add_string(out, line.length ? "  | " : "  |");
        report_add_line(out, line);
        buffer_add_char(out, '\n');
    }
    buffer_free(&room);
}

/* On the label's own line when it is a single one. */
static void add_labelled(struct buffer *out, const char *label, const char *detail,
                         struct text text)
{
    struct text rest = text;
    struct text line = TEXT("");

    if (!text.data)
        return;

    text_next_line(&rest, &line);
    buffer_printf(out, "  %s", label);
    if (detail) {
        buffer_add_string(out, " (");
        report_add_line(out, text_of(detail));
        buffer_add_char(out, ')');
    }

    if (rest.length || line.length > BLOCK_LIMIT) {
        buffer_add_string(out, ":\n");
        explain_block(out, text);
    } else {
        buffer_add_string(out, ": ");
        report_add_line(out, line);
        buffer_add_char(out, '\n');
    }
}

static void add_items(struct buffer *out, const char *label, struct report_items items)
{
    for (size_t i = 0; i < items.count; i++) {
        if (items.items[i].text.length)
            add_labelled(out, label, items.items[i].name, items.items[i].text);
    }
}

static void add_diff_line(struct explainer explainer, const char *margin, const char *colour,
                          const struct diff_line *line)
{
    if (!line->number)
        return;

    add_style(explainer, colour);
    buffer_add_string(explainer.out, margin);
    report_add_line(explainer.out, text_of(line->before));
    if (*line->changed) {
        add_style(explainer, STYLE_INVERSE);
        report_add_line(explainer.out, text_of(line->changed));
        add_style(explainer, STYLE_NOT_INVERSE);
    }
    report_add_line(explainer.out, text_of(line->after));
    add_style(explainer, STYLE_PLAIN);
    buffer_add_char(explainer.out, '\n');
}

/* Adds the changed rows that start at `row`, first as expected and then as they are. */
static size_t add_changes(struct explainer explainer, const struct diff_row *row, size_t left)
{
    size_t count = 0;

    while (count < left && row[count].kind == ROW_CHANGED)
        count++;
    for (size_t i = 0; i < count; i++)
        add_diff_line(explainer, "  - ", STYLE_RED, &row[i].sides[0]);
    for (size_t i = 0; i < count; i++)
        add_diff_line(explainer, "  + ", STYLE_GREEN, &row[i].sides[1]);
    return count;
}

static void add_legend(struct buffer *out, const char *side, const struct report_value *value)
{
    buffer_add_string(out, side);
    if (value->type || !value->text.length) {
        buffer_add_string(out, " (");
        report_add_line(out, text_of(value->type ? value->type : "empty"));
        buffer_add_char(out, ')');
    }
}

static void add_diff(struct explainer explainer, const struct report_test *test)
{
    struct diff diff = diff_values(test->expected, test->actual);

    add_legend(explainer.out, "  diff: - expected", &test->expected);
    add_legend(explainer.out, ", + actual", &test->actual);
    buffer_add_char(explainer.out, '\n');

    for (size_t i = 0; i < diff.rows.count;) {
        const struct diff_row *row = &diff.rows.items[i];

        if (row->kind == ROW_GAP)
            buffer_printf(explainer.out, "  ... %s\n", row->gap);
        else if (row->kind == ROW_SAME)
            add_diff_line(explainer, "  | ", STYLE_FAINT, &row->sides[0]);
        i += row->kind == ROW_CHANGED ? add_changes(explainer, row, diff.rows.count - i) : 1;
    }
    diff_free(&diff);
}

static void add_place(struct buffer *out, const struct report_test *test)
{
    const char *file = explain_file(test);

    if (!file)
        return;

    buffer_add_string(out, "  at ");
    report_add_line(out, text_of(file));
    if (test->line)
        buffer_printf(out, ":%u", test->line);
    buffer_add_char(out, '\n');
}

void explain_test(struct buffer *out, const struct report_test *test, bool uses_colour)
{
    bool has_both = test->expected.text.data && test->actual.text.data;

    add_place(out, test);
    explain_block(out, test->message.length ? test->message : explain_briefly(test));
    add_labelled(out, "known because", NULL, test->reason);

    if (has_both) {
        add_diff((struct explainer){out, uses_colour}, test);
    } else {
        add_labelled(out, "source", NULL, test->source);
        add_labelled(out, "expected", test->expected.type, test->expected.text);
        add_labelled(out, "actual", test->actual.type, test->actual.text);
    }

    add_items(out, "output", test->outputs);
    add_items(out, "property", test->properties);
    add_items(out, "file", test->attachments);
    if (test->rerun)
        add_labelled(out, "rerun", NULL, text_of(test->rerun));
}

struct text explain_briefly(const struct report_test *test)
{
    bool by_baseline = test->status == STATUS_XFAIL && test->reason.length;
    struct text rest = text_trim(by_baseline ? test->reason : test->message);
    struct text line = TEXT("");

    if (!text_next_line(&rest, &line) && test->status == STATUS_XPASS)
        return TEXT("it is a known failure, but it passes");
    return line;
}

void explain_name(struct buffer *out, const struct report_run *run, const struct report_test *test)
{
    if (run->tool)
        buffer_printf(out, "[%s] ", run->tool);
    report_add_full_title(out, test);
}

const char *explain_file(const struct report_test *test)
{
    const char *file = test->file;

    for (const struct report_group *group = test->group; !file && group; group = group->parent)
        file = group->file;
    return file;
}
