#include "report/writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/process.h"
#include "report/cut.h"
#include "report/nesting.h"

/* So that the next command in a pipeline can show results as they come. */
static const double flush_interval = 0.02;

struct report_writer {
    FILE *stream;
    struct xml_writer *xml;
    struct nesting nesting;
    struct buffer rooms[2];
    double flushed_time;
    report_extension *extend_test;
    void *extension_context;
};

static void write_count(struct xml_writer *xml, const char *name, uint64_t count)
{
    if (count)
        xml_write_attribute_format(xml, name, "%" PRIu64, count);
}

static void write_flag(struct xml_writer *xml, const char *name, bool flag)
{
    xml_write_attribute(xml, name, flag ? "true" : NULL);
}

static void write_time(struct xml_writer *xml, double seconds)
{
    if (seconds > 0 && isfinite(seconds))
        xml_write_attribute_format(xml, "time", "%.6f", seconds);
}

static void enter_group(void *context, const struct report_group *group, size_t depth)
{
    struct xml_writer *xml = context;

    xml_write_start(xml, depth ? "group" : "suite");
    xml_write_attribute(xml, "id", group->id);
    xml_write_attribute(xml, "title", group->title);
    xml_write_attribute(xml, "file", group->file);
    write_count(xml, "line", group->line);
}

static void leave_group(void *context, size_t depth UNUSED)
{
    xml_write_end(context);
}

static void write_part(struct report_writer *writer, const char *element, const char *name,
                       struct text text, size_t limit)
{
    if (!text.data)
        return;

    xml_write_start(writer->xml, element);
    xml_write_attribute(writer->xml, "name", name);
    xml_write_text(writer->xml, cut_middle(text, limit, &writer->rooms[0]));
    xml_write_end(writer->xml);
}

static void write_items(struct report_writer *writer, const char *element,
                        struct report_items items, size_t limit)
{
    for (size_t i = 0; i < items.count; i++)
        write_part(writer, element, items.items[i].name, items.items[i].text, limit);
}

static void write_value(struct xml_writer *xml, const char *element,
                        const struct report_value *value)
{
    if (!value->text.data)
        return;

    xml_write_start(xml, element);
    xml_write_attribute(xml, "format", value->is_xml ? "xml" : NULL);
    xml_write_attribute(xml, "type", value->type);
    write_count(xml, "cut-before", value->cut_before);
    write_count(xml, "cut-after", value->cut_after);
    xml_write_text(xml, value->text);
    xml_write_end(xml);
}

/* Short where that reads back the same. */
static void add_number(struct buffer *out, double number)
{
    size_t start = out->length;

    buffer_printf(out, "%.15g", number);
    if (isfinite(number) && strtod(buffer_string(out) + start, NULL) != number) {
        out->length = start;
        buffer_printf(out, "%.17g", number);
    }
}

static void write_series(struct report_writer *writer, const struct report_series *series)
{
    struct buffer *lines = &writer->rooms[0];

    lines->length = 0;
    buffer_add_char(lines, '\n');
    for (size_t i = 0; i < series->count; i++) {
        add_number(lines, series->points[i].x);
        buffer_add_char(lines, ' ');
        add_number(lines, series->points[i].expected);
        buffer_add_char(lines, ' ');
        add_number(lines, series->points[i].actual);
        buffer_add_string(lines, series->points[i].failed ? " !\n" : "\n");
    }

    xml_write_start(writer->xml, "series");
    xml_write_attribute(writer->xml, "name", series->name);
    write_count(writer->xml, "total", series->total);
    xml_write_text(writer->xml, buffer_text(lines));
    xml_write_end(writer->xml);
}

static void write_details(struct report_writer *writer, const struct report_test *test)
{
    size_t limit = test->status == STATUS_PASS ? CUT_LIMIT_PASSED : CUT_LIMIT;
    struct report_value expected = test->expected;
    struct report_value actual = test->actual;

    write_part(writer, "message", NULL, test->message, limit);
    write_part(writer, "reason", NULL, test->reason, limit);
    write_part(writer, "source", NULL, test->source, limit);

    cut_values(&expected, &actual, limit, writer->rooms);
    write_value(writer->xml, "expected", &expected);
    write_value(writer->xml, "actual", &actual);

    write_items(writer, "output", test->outputs, limit);
    write_items(writer, "property", test->properties, CUT_LIMIT);
    write_items(writer, "attachment", test->attachments, CUT_LIMIT);
    for (size_t i = 0; i < test->series_count; i++)
        write_series(writer, &test->series[i]);
    if (test->rerun)
        xml_write_element(writer->xml, "rerun", text_of(test->rerun));
}

static void write_test(struct report_writer *writer, const struct report_test *test)
{
    static const struct report_group no_suite;
    struct xml_writer *xml = writer->xml;

    nesting_move(&writer->nesting, test->group ? test->group : &no_suite);

    xml_write_start(xml, "test");
    xml_write_attribute(xml, "id", test->id);
    xml_write_attribute(xml, "title", test->title);
    xml_write_attribute(xml, "status", report_status_names[test->status]);
    write_flag(xml, "regression", test->regression);
    xml_write_attribute(xml, "file", test->file);
    write_count(xml, "line", test->line);
    xml_write_attribute(xml, "tags", test->tags && *test->tags ? test->tags : NULL);
    write_time(xml, test->seconds);
    write_count(xml, "position", test->position);
    write_details(writer, test);
    if (writer->extend_test)
        writer->extend_test(writer->extension_context, xml);
    xml_write_end(xml);
}

static void write_coverage(struct xml_writer *xml, const struct report_coverage *coverage)
{
    xml_write_start(xml, "coverage");
    xml_write_attribute(xml, "file", coverage->file);
    if (coverage->source.data)
        xml_write_element(xml, "source", coverage->source);

    for (size_t i = 0; i < coverage->count; i++) {
        const struct report_probe *probe = &coverage->probes[i];

        xml_write_start(xml, "probe");
        xml_write_attribute(xml, "kind", probe_kind_names[probe->kind]);
        write_count(xml, "line", probe->line);
        write_count(xml, "column", probe->column);
        write_count(xml, "index", probe->index);
        xml_write_attribute(xml, "name", probe->name);
        xml_write_attribute_format(xml, "count", "%" PRIu64, probe->count);
        xml_write_end(xml);
    }
    xml_write_end(xml);
}

static void begin_run(struct xml_writer *xml, const struct report_run *run)
{
    xml_write_start(xml, "run");
    xml_write_attribute(xml, "runner", run->runner);
    xml_write_attribute(xml, "tool", run->tool);
    xml_write_attribute(xml, "engine", run->engine);
    xml_write_attribute(xml, "subject", run->subject);
    xml_write_attribute(xml, "started", run->started);
    if (run->shard_count)
        xml_write_attribute_format(xml, "shard", "%u/%u", run->shard, run->shard_count);
}

static void end_run(struct xml_writer *xml, const struct report_run *run)
{
    xml_write_start(xml, "end");
    write_time(xml, run->seconds);
    xml_write_attribute(xml, "selection", run->selection);
    write_flag(xml, "filtered", run->filtered);
    write_flag(xml, "focused", run->focused);
    write_flag(xml, "allow-focus", run->allow_focus);
    write_flag(xml, "allow-empty", run->allow_empty);
    if (run->fail_under > 0)
        xml_write_attribute_format(xml, "fail-under", "%.15g", run->fail_under);
    xml_write_end(xml);
    xml_write_end(xml);
}

struct report_writer *report_writer_start(FILE *stream)
{
    struct report_writer *writer = xcalloc(1, sizeof(*writer));

    writer->stream = stream;
    writer->xml = xml_writer_to_stream(stream, XML_WRITE_DECLARATION | XML_WRITE_INDENT);
    writer->nesting = (struct nesting){enter_group, leave_group, writer->xml};
    writer->flushed_time = process_clock();

    xml_write_start(writer->xml, "xtc-report");
    xml_write_attribute(writer->xml, "version", REPORT_VERSION);
    return writer;
}

void report_writer_extend(struct report_writer *writer, report_extension *extend_test,
                          void *context)
{
    writer->extend_test = extend_test;
    writer->extension_context = context;
}

struct xml_writer *report_writer_xml(const struct report_writer *writer)
{
    return writer->xml;
}

static void flush_if_due(struct report_writer *writer)
{
    double now = process_clock();

    if (now - writer->flushed_time >= flush_interval) {
        xml_writer_flush(writer->xml);
        fflush(writer->stream);
        writer->flushed_time = now;
    }
}

void report_writer_add(void *context, const struct report_event *event)
{
    struct report_writer *writer = context;

    if (event->kind != REPORT_TEST)
        nesting_move(&writer->nesting, NULL);

    switch (event->kind) {
    case REPORT_RUN:
        begin_run(writer->xml, event->run);
        break;
    case REPORT_RUN_END:
        end_run(writer->xml, event->run);
        break;
    case REPORT_TEST:
        write_test(writer, event->test);
        break;
    case REPORT_COVERAGE:
        write_coverage(writer->xml, event->coverage);
        break;
    case REPORT_NOTE:
        xml_write_element(writer->xml, "note", text_of(event->text));
        break;
    case REPORT_TROUBLE:
        xml_write_element(writer->xml, "trouble", text_of(event->text));
        break;
    }
    flush_if_due(writer);
}

void report_writer_finish(struct report_writer *writer)
{
    nesting_move(&writer->nesting, NULL);
    xml_writer_finish(writer->xml);
    buffer_free(&writer->rooms[0]);
    buffer_free(&writer->rooms[1]);
    free(writer);
}
