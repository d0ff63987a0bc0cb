#include "render/bundle.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "base/spool.h"
#include "base/uri.h"
#include "bundle/read.h"
#include "bundle/write.h"
#include "render/explain.h"
#include "render/render.h"
#include "report/destination.h"
#include "report/reader.h"
#include "report/writer.h"
#include "xml/parse.h"
#include "xml/resolve.h"

static const struct {
    const char *name;
    const struct renderer *renderer;
} renderings[] = {
    {"index.html", &html_renderer},
    {"junit.xml", &junit_renderer},
};

#define RENDERING_COUNT COUNT_OF(renderings)

struct bundling {
    struct bundle_plan plan;
    struct verdict verdict;
    struct render_settings settings;
    FILE *spools[RENDERING_COUNT];
    void *states[RENDERING_COUNT];
    struct table referred; /* from a path to its member's name, or to NULL when it is left out */
    struct arena arena;

    /* Of the report that is being read. */
    char *uri;
    struct report_writer *copy;
};

/* A report is data, so it must not get any file on this machine into the bundle. */
static void bring_file(struct bundling *bundling, struct text wanted, bool is_attachment)
{
    size_t known = bundling->referred.count;
    struct table_entry *entry = table_enter(&bundling->referred, wanted);
    struct stat status;

    if (bundling->referred.count == known)
        return;

    const char *path = entry->key.data = arena_string(&bundling->arena, wanted);
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, R_OK) != 0) {
        if (is_attachment)
            diag_warn(FILE_PLACE(path),
                      "left out: it is attached, but is no file that can be read");
    } else if (!xml_may_read(path, bundling->uri)) {
        if (is_attachment)
            diag_warn(FILE_PLACE(path), "left out: it lies outside the working directory and the "
                                        "report's folder (--allow-read DIR lets it in)");
    } else {
        entry->value = (void *)bundle_plan_file(&bundling->plan, path, false);
    }
}

static void bring_files(struct bundling *bundling, const struct report_run *run,
                        const struct report_test *test)
{
    const char *sources[] = {explain_file(test), run->subject};

    for (size_t i = 0; i < test->attachments.count; i++)
        bring_file(bundling, test->attachments.items[i].text, true);
    for (size_t i = 0; report_status_is_bad(test->status) && i < COUNT_OF(sources); i++) {
        if (sources[i])
            bring_file(bundling, text_of(sources[i]), false);
    }
}

static char *locate_member(const void *context, const char *path)
{
    const char *name = table_get(&((const struct bundling *)context)->referred, text_of(path));

    return name ? xstrdup(name) : NULL;
}

static void add_event(void *context, const struct report_event *event)
{
    struct bundling *bundling = context;

    if (event->kind == REPORT_TEST)
        bring_files(bundling, event->run, event->test);
    if (bundling->copy)
        report_writer_add(bundling->copy, event);

    verdict_add(&bundling->verdict, event);
    for (size_t i = 0; i < RENDERING_COUNT; i++)
        renderings[i].renderer->add(bundling->states[i], event);
}

static bool is_stream(const char *operand)
{
    struct stat status;

    return strcmp(operand, "-") == 0 || (stat(operand, &status) == 0 && S_ISFIFO(status.st_mode));
}

static bool on_root(void *is_report, const struct xml_element *element)
{
    *(bool *)is_report = strcmp(element->name.local, "xtc-report") == 0;
    return false;
}

/* Nothing, or the start of a report's first lines, is what a runner that died leaves. */
static bool is_remnant(const char *path, struct text content)
{
    return text_ends_with(text_of(path), TEXT(".xml")) &&
           text_starts_with(TEXT("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                 "<xtc-report version=\"" REPORT_VERSION "\">"),
                            content);
}

static bool is_report_file(const char *path)
{
    struct buffer head = {0};
    struct diag diag = {0};
    struct input input;
    struct stat status;
    bool is_report = false;

    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && input_open(&input, path, &diag)) {
        is_report = bundle_read_head(&input, &head, &diag) && is_remnant(path, buffer_text(&head));
        if (!is_report && lseek(input.descriptor, 0, SEEK_SET) == 0)
            xml_parse(&(struct xml_source){.input = &input, .skips_dtd = true},
                      &(struct xml_handler){on_root}, &is_report, &diag);
        input_close(&input);
    }

    diag_free(&diag);
    buffer_free(&head);
    return is_report;
}

static bool start_renderings(struct bundling *bundling, struct diag *diag)
{
    bundling->settings =
        (struct render_settings){.locate = locate_member, .locate_context = bundling};

    for (size_t i = 0; i < RENDERING_COUNT; i++) {
        FILE *spool = bundling->spools[i] = spool_open(diag);

        if (!spool)
            return false;
        bundle_plan_spool(&bundling->plan, renderings[i].name, spool, false);
        bundling->states[i] = renderings[i].renderer->start(spool, &bundling->settings, diag);
        if (!bundling->states[i])
            return false;
    }
    return true;
}

static bool finish_renderings(struct bundling *bundling, struct diag *diag)
{
    bool well = true;

    for (size_t i = 0; i < RENDERING_COUNT && bundling->states[i]; i++) {
        bool finished =
            renderings[i].renderer->finish(bundling->states[i], &bundling->verdict, diag);

        well = well && finished && spool_rewind(bundling->spools[i], diag);
    }
    return well;
}

/* A file goes in as it is. A stream is written again, with any trouble in reading it. */
static bool add_report(struct bundling *bundling, char *operand, struct diag *diag)
{
    FILE *spool = NULL;

    if (!is_stream(operand)) {
        bundle_plan_file(&bundling->plan, operand, true);
    } else if ((spool = spool_open(diag))) {
        bundle_plan_spool(&bundling->plan, "report.xml", spool, true);
        bundling->copy = report_writer_start(spool);
    } else {
        return false;
    }

    bundling->uri = uri_from_path(spool ? "report.xml" : operand);
    report_read(&operand, 1, add_event, bundling);
    free(bundling->uri);
    if (!spool)
        return true;

    report_writer_finish(bundling->copy);
    bundling->copy = NULL;
    return spool_rewind(spool, diag);
}

static bool add_reports(struct bundling *bundling, char *const *reports, size_t count,
                        const struct report_options *options, struct diag *diag)
{
    bool well = start_renderings(bundling, diag);

    for (size_t i = 0; well && i < count; i++)
        well = add_report(bundling, reports[i], diag);

    verdict_close(&bundling->verdict, options);
    return finish_renderings(bundling, diag) && well;
}

struct sorted_operands {
    LIST(char *) reports;
    LIST(char *) others;
};

static struct sorted_operands sort_operands(struct operands operands)
{
    static char standard_input[] = "-";
    struct sorted_operands sorted = {0};

    if (!operands.count)
        LIST_ADD(sorted.reports, standard_input);
    for (size_t i = 0; i < operands.count; i++) {
        if (is_stream(operands.items[i]) || is_report_file(operands.items[i]))
            LIST_ADD(sorted.reports, operands.items[i]);
        else
            LIST_ADD(sorted.others, operands.items[i]);
    }

    if (sorted.others.count)
        qsort(sorted.others.items, sorted.others.count, sizeof(char *), text_compare_strings);
    return sorted;
}

static void exclude_output(struct bundle_plan *plan, const struct destination *destination)
{
    struct stat status;

    if (fstat(fileno(destination->file.stream), &status) == 0)
        bundle_plan_exclude(plan, &status);
    if (destination->replaced && stat(destination->replaced, &status) == 0)
        bundle_plan_exclude(plan, &status);
}

int render_bundle(struct operands operands, const struct archive_format *format,
                  const struct report_options *options)
{
    struct bundling bundling = {0};
    struct destination destination;
    struct diag diag = {0};

    if (!destination_open(&destination, options->output, &diag))
        return command_trouble(&diag);
    exclude_output(&bundling.plan, &destination);

    struct sorted_operands sorted = sort_operands(operands);
    size_t report_count = sorted.reports.count;
    destination.keeps_old |= !report_count && !bundle_holds_report(options->output);

    bool well =
        !report_count || add_reports(&bundling, sorted.reports.items, report_count, options, &diag);

    for (size_t i = 0; well && i < sorted.others.count; i++)
        well = bundle_plan_path(&bundling.plan, sorted.others.items[i], &diag);
    well = well && bundle_write(&bundling.plan, destination.file.stream, format, &diag);

    if (!well)
        destination_abandon(&destination);
    int status = well && destination_commit(&destination, &diag)
                     ? verdict_announce(&bundling.verdict, options)
                     : command_trouble(&diag);

    free(sorted.reports.items);
    free(sorted.others.items);
    bundle_plan_free(&bundling.plan);
    verdict_free(&bundling.verdict);
    table_free(&bundling.referred);
    arena_free(&bundling.arena);
    return status;
}
