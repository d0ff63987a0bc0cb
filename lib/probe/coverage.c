#include "probe/coverage.h"

#include "base/path.h"

enum {
    INDEXES_PER_NODE = 4096
};

struct reporting {
    const struct probed_file *file;
    struct runner *runner;
};

bool coverage_is_asked(bool is_wanted, const struct report_options *report,
                       const struct engine_options *engine)
{
    bool is_asked = is_wanted || report->fail_under > 0;

    if (is_asked && engine->uses_libxslt)
        command_usage_error("coverage needs the default engine, not libxslt");
    return is_asked;
}

static const char *name_of_probe(const struct probe *probe, struct value node)
{
    if (probe->slot == SLOT_BODY)
        return declaration_title(node);
    if (probe->kind != PROBE_BRANCH)
        return NULL;
    if (probe->slot >= SLOT_THEN)
        return probe->slot % 2 ? "else" : "then";
    return node_is_element(node, URI_XSLT, "param") ? "default" : node_name(node)->local;
}

static struct report_probe describe(const struct listing *listing, const struct probe *probe)
{
    struct value node = tree_node(listing->document.tree, probe->node);
    size_t offset = 0;

    if (probe->slot < SLOT_EXPRESSION ||
        !listing_find(listing, node, (probe->slot - SLOT_EXPRESSION) / 2, &offset))
        offset = listing_start(listing, node);

    unsigned index = probe->slot > SLOT_INSTRUCTION ? probe->slot - SLOT_INSTRUCTION : 0;

    /* The nodes of an entity all stand at one place. */
    if (!listing->spans[probe->node].end)
        index += probe->node * INDEXES_PER_NODE;
    return (struct report_probe){
        .kind = probe->kind,
        .line = listing_line(listing, offset),
        .column = listing_column(listing, offset),
        .index = index,
        .name = name_of_probe(probe, node),
        .count = probe->total,
    };
}

static void report_file(void *argument)
{
    const struct reporting *reporting = argument;
    const struct probed_file *file = reporting->file;
    const struct listing *listing = listing_read(file->path, file->document);
    struct report_probe *probes = HEAP_ARRAY(struct report_probe, file->probes.count);
    size_t count = 0;

    for (uint32_t node = 0; node < file->document.tree->count; node++) {
        for (const struct probe *probe = file->by_node[node]; probe; probe = probe->next)
            probes[count++] = describe(listing, probe);
    }

    runner_add_coverage(reporting->runner,
                        &(struct report_coverage){heap_adopt(path_relative(file->path, ".")),
                                                  listing->text, probes, count});
}

void coverage_report(const struct probes *probes, struct runner *runner)
{
    TABLE_EACH (entry, probes->files) {
        struct reporting reporting = {entry->value, runner};
        const struct error *error =
            reporting.file->by_node ? error_catch(report_file, &reporting) : NULL;
        struct diag diag = {0};

        if (error) {
            error_to_diag(error, &diag);
            runner_trouble(runner, &diag);
        }
    }
}

static void take_news(void *probes, struct text news)
{
    probes_take_news(probes, &news, NULL, NULL);
}

void coverage_run_suite(struct suite_run run)
{
    struct probes *probes = probes_start();
    struct xslt_options hooks = probes_hooks(probes);
    const char *module = run.program.module_uri ? run.program.module_uri : run.suite->module_uri;

    if (module)
        probes_watch(probes, module);
    run.program.hooks = &hooks;
    run.user = probes;
    run.give_news = probes_give_news;
    run.take_news = take_news;

    suite_run(&run);
    coverage_report(probes, run.runner);
    probes_stop();
}
