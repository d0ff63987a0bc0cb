#include "render/view.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/uri.h"
#include "render/coverage.h"
#include "render/diff.h"
#include "render/explain.h"
#include "render/matrix.h"
#include "render/plot.h"
#include "report/join.h"
#include "report/writer.h"

enum {
    /* So that a browser can open any report, each class of tests gets details only this far. */
    MOST_DETAILED = 2000,
    MOST_DETAIL_BYTES = 16 * 1024 * 1024,
    BRIEF_MESSAGE_LENGTH = 200,
    MOST_PLOTS = 24,
    SLOWEST_COUNT = 10
};

enum test_class {
    CLASS_REGRESSION,
    CLASS_FAILURE,
    CLASS_OTHER,
    CLASS_COUNT
};

struct allowance {
    size_t tests;
    size_t bytes;
};

struct slow_test {
    double seconds;
    char *name;
    const char *anchor;
};

struct view {
    const struct render_settings *settings;
    struct buffer document;
    FILE *stream; /* into the document */
    struct report_writer *writer;
    struct joiner *joiner;

    struct arena arena;
    struct table anchors;
    struct allowance used[CLASS_COUNT];
    struct slow_test slowest[SLOWEST_COUNT];
    struct matrix by_tool;
    struct matrix by_engine;

    /* The test that is being written. */
    const struct report_test *test;
    const char *anchor;
    struct buffer name;
    bool is_detailed;
};

static ssize_t append(void *document, const char *bytes, size_t size)
{
    buffer_add(document, (struct text){bytes, size});
    return (ssize_t)size;
}

static void write_duration(struct xml_writer *xml, double seconds)
{
    if (seconds >= 60)
        xml_write_attribute_format(xml, "duration", "%.1f min", seconds / 60);
    else if (seconds >= 0.9995)
        xml_write_attribute_format(xml, "duration", "%.1f s", seconds);
    else if (seconds >= 0.00005)
        xml_write_attribute_format(xml, "duration", "%.*f ms", seconds < 0.01, seconds * 1000);
}

static void write_diff_line(struct xml_writer *xml, const struct diff_line *line)
{
    xml_write_start(xml, "line");
    if (line->number) {
        xml_write_attribute_format(xml, "number", "%zu", line->number);
        xml_write_attribute(xml, "before", line->before);
        xml_write_attribute(xml, "changed", *line->changed ? line->changed : NULL);
        xml_write_attribute(xml, "after", line->after);
    }
    xml_write_end(xml);
}

static void write_diff(struct xml_writer *xml, const struct report_test *test)
{
    struct diff diff = diff_values(test->expected, test->actual);

    xml_write_start(xml, "diff");
    LIST_EACH (row, diff.rows) {
        if (row->kind == ROW_GAP) {
            xml_write_element(xml, "gap", text_of(row->gap));
            continue;
        }
        xml_write_start(xml, row->kind == ROW_SAME ? "same" : "changed");
        write_diff_line(xml, &row->sides[0]);
        write_diff_line(xml, &row->sides[1]);
        xml_write_end(xml);
    }
    xml_write_end(xml);
    diff_free(&diff);
}

static bool has_failure(const struct report_series *series)
{
    for (size_t i = 0; i < series->count; i++) {
        if (series->points[i].failed)
            return true;
    }
    return false;
}

/* Those with failures come first. */
static void write_plots(struct xml_writer *xml, const struct report_test *test)
{
    size_t written = 0;

    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < test->series_count && written < MOST_PLOTS; i++) {
            if (has_failure(&test->series[i]) == (round == 0)) {
                plot_series(xml, &test->series[i]);
                written++;
            }
        }
    }
}

/* With all but slashes escaped and a path in front, it can name no scheme and no host. */
static void write_link(const struct view *view, struct xml_writer *xml, struct report_item file)
{
    const struct render_settings *settings = view->settings;
    char *path = xstrndup(file.text.data, file.text.length);
    char *way = settings->locate ? settings->locate(settings->locate_context, path) : NULL;
    struct buffer reference = {0};

    xml_write_start(xml, "link");
    xml_write_attribute(xml, "name", file.name);
    if (way) {
        buffer_add_string(&reference, "./");
        uri_escape(&reference, text_of(way), "/-._~");
        xml_write_attribute_text(xml, "href", buffer_text(&reference));
    }
    xml_write_text(xml, file.text);
    xml_write_end(xml);

    buffer_free(&reference);
    free(way);
    free(path);
}

static void extend_test(void *context, struct xml_writer *xml)
{
    const struct view *view = context;
    const struct report_test *test = view->test;
    bool is_bad = report_status_is_bad(test->status);

    xml_write_start(xml, "view");
    xml_write_attribute(xml, "anchor", view->anchor);
    write_duration(xml, test->seconds);

    if (view->is_detailed) {
        xml_write_attribute_text(xml, "name", buffer_text(&view->name));
        xml_write_attribute(xml, "file", explain_file(test));
        if (is_bad)
            xml_write_attribute(xml, "section", test->regression ? "regressions" : "failures");
        if (test->status != STATUS_PASS && test->expected.text.data && test->actual.text.data)
            write_diff(xml, test);
        write_plots(xml, test);
        for (size_t i = 0; i < test->attachments.count; i++)
            write_link(view, xml, test->attachments.items[i]);
    }
    xml_write_end(xml);
}

/* From what names the test in every run, so that links to it last. */
static const char *make_anchor(struct view *view, const struct report_run *run, const char *id)
{
    struct buffer anchor = {0};

    buffer_printf(&anchor, "%s\n%s", run->tool ? run->tool : "", id);
    uint64_t hash = text_hash(buffer_text(&anchor));
    anchor.length = 0;
    buffer_printf(&anchor, "t-%012" PRIx64, hash >> 16);

    size_t *uses = table_get(&view->anchors, buffer_text(&anchor));
    if (uses)
        buffer_printf(&anchor, "-%zu", ++*uses + 1);

    const char *kept = arena_string(&view->arena, buffer_text(&anchor));
    if (!uses)
        table_put(&view->anchors, text_of(kept), arena_alloc(&view->arena, sizeof(*uses)));
    buffer_free(&anchor);
    return kept;
}

static void note_time(struct view *view, const struct report_run *run)
{
    struct slow_test *slowest = view->slowest;
    double seconds = view->test->seconds;
    size_t place = SLOWEST_COUNT - 1;
    struct buffer name = {0};

    if (seconds <= slowest[place].seconds)
        return;

    free(slowest[place].name);
    for (; place && slowest[place - 1].seconds < seconds; place--)
        slowest[place] = slowest[place - 1];

    explain_name(&name, run, view->test);
    slowest[place] = (struct slow_test){seconds, buffer_detach(&name), view->anchor};
}

static struct report_test in_brief(const struct report_test *test)
{
    struct text why = explain_briefly(test);

    return (struct report_test){
        .group = test->group,
        .title = test->title,
        .tags = test->tags,
        .status = test->status,
        .regression = test->regression,
        .message = why.length && why.length <= BRIEF_MESSAGE_LENGTH ? why : (struct text){0},
    };
}

static enum test_class class_of(const struct report_test *test)
{
    if (!report_status_is_bad(test->status))
        return CLASS_OTHER;
    return test->regression ? CLASS_REGRESSION : CLASS_FAILURE;
}

static void add_test(struct view *view, const struct report_run *run,
                     const struct report_test *test)
{
    struct allowance *used = &view->used[class_of(test)];
    bool gets_all = view->settings->stylesheet != NULL;
    size_t length_before = view->document.length;

    view->test = test;
    view->anchor = make_anchor(view, run, test->id);
    view->is_detailed =
        gets_all || (used->tests++ < MOST_DETAILED && used->bytes < MOST_DETAIL_BYTES);
    view->name.length = 0;
    report_add_full_title(&view->name, test);

    note_time(view, run);
    matrix_add(&view->by_tool, run->tool, test, buffer_string(&view->name), view->anchor);
    matrix_add(&view->by_engine, run->engine, test, buffer_string(&view->name), view->anchor);

    struct report_test shown = view->is_detailed ? *test : in_brief(test);
    if (!gets_all)
        shown.series_count = 0;
    report_writer_add(view->writer, &(struct report_event){REPORT_TEST, run, &shown});
    used->bytes += view->document.length - length_before;
}

static void add_joined(void *context, const struct report_event *event)
{
    struct view *view = context;

    if (event->kind == REPORT_TEST)
        add_test(view, event->run, event->test);
    else if (event->kind != REPORT_COVERAGE || view->settings->stylesheet)
        report_writer_add(view->writer, event);
}

struct view *view_start(const struct render_settings *settings)
{
    struct view *view = xcalloc(1, sizeof(*view));

    view->settings = settings;
    view->stream = fopencookie(&view->document, "w", (cookie_io_functions_t){.write = append});
    if (!view->stream)
        memory_exhausted();

    view->writer = report_writer_start(view->stream);
    xml_writer_indent(report_writer_xml(view->writer), false);
    report_writer_extend(view->writer, extend_test, view);
    view->joiner = joiner_start(add_joined, view);
    return view;
}

void view_add(void *view, const struct report_event *event)
{
    joiner_add(((struct view *)view)->joiner, event);
}

static void write_slowest(const struct view *view, struct xml_writer *xml)
{
    for (size_t i = 0; i < SLOWEST_COUNT && view->slowest[i].name; i++) {
        const struct slow_test *slow = &view->slowest[i];

        xml_write_start(xml, "slow");
        xml_write_attribute(xml, "anchor", slow->anchor);
        xml_write_attribute_format(xml, "share", "%.3f", slow->seconds / view->slowest[0].seconds);
        write_duration(xml, slow->seconds);
        xml_write_text(xml, text_of(slow->name));
        xml_write_end(xml);
    }
}

static void write_overview(const struct view *view, const struct verdict *verdict)
{
    static const char *const words[] = {
        [EXIT_WELL] = "passed", [EXIT_FAILED] = "failed", [EXIT_TROUBLE] = "trouble"};
    struct xml_writer *xml = report_writer_xml(view->writer);
    struct buffer counts = {0};

    verdict_add_counts(verdict, &counts);
    xml_write_start(xml, "overview");
    xml_write_attribute(xml, "title", view->settings->title);
    xml_write_attribute(xml, "verdict", words[verdict->status]);
    xml_write_attribute_text(xml, "counts", buffer_text(&counts));
    xml_write_attribute(xml, "partial", verdict->partial);
    xml_write_attribute(xml, "refusal", verdict->refusal);
    xml_write_attribute_format(xml, "total", "%zu", verdict_test_count(verdict));
    xml_write_attribute_format(xml, "regressions", "%zu", verdict->regressions);
    for (size_t status = 0; status < STATUS_COUNT; status++)
        xml_write_attribute_format(xml, report_status_names[status], "%zu",
                                   verdict->counts[status]);
    write_duration(xml, verdict->seconds);

    LIST_EACH (problem, verdict->problems)
        xml_write_element(xml, "trouble", text_of(*problem));
    write_slowest(view, xml);
    render_coverage_view(xml, &verdict->covered);
    if (!matrix_write(&view->by_tool, xml))
        matrix_write(&view->by_engine, xml);

    xml_write_end(xml);
    buffer_free(&counts);
}

struct buffer view_finish(struct view *view, const struct verdict *verdict)
{
    joiner_finish(view->joiner);
    write_overview(view, verdict);
    report_writer_finish(view->writer);
    fclose(view->stream);

    struct buffer document = view->document;

    for (size_t i = 0; i < SLOWEST_COUNT; i++)
        free(view->slowest[i].name);
    matrix_free(&view->by_tool);
    matrix_free(&view->by_engine);
    table_free(&view->anchors);
    arena_free(&view->arena);
    buffer_free(&view->name);
    free(view);
    return document;
}
