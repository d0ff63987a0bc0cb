#include "probe/jury.h"

#include "suite/generate.h"

/* What the hook for modules works with. */
struct supply {
    struct jury *jury;
    const struct mutant *mutant;
    struct value mutated; /* empty until it is needed */
};

struct parsed_module {
    const char *path;
    struct value document;
};

struct sitting {
    struct hearing *hearing;
    const struct compiled_unit *unit;
    double step_start;
};

const struct compiled_suite *jury_add_suite(struct jury *jury, const char *operand,
                                            struct diag *diag)
{
    struct text stylesheet;
    const struct compiled_suite *suite = suite_generate(operand, NULL, &stylesheet, diag)
                                             ? compiled_suite_of(stylesheet, diag)
                                             : NULL;

    for (size_t i = 0; suite && i < suite->units.count; i++) {
        struct juror juror = {suite, &suite->units.items[i]};

        for (size_t test = 0; test < juror.unit->tests.count; test++) {
            if (juror.unit->tests.items[test].status != STATUS_SKIP)
                sequence_add(&juror.wanted, value_integer((int64_t)test + 1));
        }
        if (!value_is_empty(juror.wanted)) {
            HEAP_ADD(jury->everyone, jury->jurors.count);
            HEAP_ADD(jury->jurors, juror);
        }
    }
    return suite;
}

static struct value parse(struct xml_source source)
{
    struct diag diag = {0};

    source.trusted = source.places = true;

    struct value document = document_parse(&source, &diag);

    if (value_is_empty(document))
        error_raise_diag("XTSE0165", &diag);
    return document;
}

static struct value supply_module(void *user, const char *uri)
{
    struct supply *supply = user;
    const struct mutant *mutant = supply->mutant;
    const struct parsed_module *module = table_get(&supply->jury->modules, text_of(uri));

    if (!module) {
        module = HEAP_NEW(struct parsed_module, module_path(uri),
                          parse((struct xml_source){.uri = uri}));
        table_put(&supply->jury->modules, text_of(uri), (void *)module);
    }

    if (!mutant || !module->path || strcmp(module->path, mutant->listing->path) != 0)
        return module->document;
    if (value_is_empty(supply->mutated))
        supply->mutated =
            parse((struct xml_source){.text = mutant_apply(mutant), .uri = uri, .decoded = true});
    return supply->mutated;
}

/* With only the units of a panel, whose jurors all belong to the suite. */
static struct suite_program *compile(const struct jury *jury, const struct compiled_suite *suite,
                                     struct panel panel, const struct xslt_options *hooks,
                                     struct diag *diag)
{
    struct compiled_units *units = heap_alloc(sizeof(*units));

    LIST_EACH (number, panel)
        HEAP_ADD(*units, jury->jurors.items[*number].unit);
    return program_compile(
        suite, &(struct program_options){jury->engine, jury->module_uri, hooks, units}, diag);
}

bool jury_convene(struct jury *jury, struct probes *probes, struct diag *diag)
{
    struct xslt_options hooks = probes_hooks(probes);

    if (!jury->jurors.count)
        return diag_set(diag, NO_PLACE, "the suites have no test to run");

    probes_watch(probes, jury->module_uri);

    const struct suite_program *program =
        compile(jury, jury->jurors.items[0].suite, (struct panel){0}, &hooks, diag);

    jury->needs_parameters = program && program_lacks_module(program);
    return program;
}

static void judged(void *user, size_t test, const struct judgement *judgement)
{
    const struct sitting *sitting = user;
    struct hearing *hearing = sitting->hearing;

    if (hearing->finding != FINDING_PASSED)
        return;

    hearing->tests_run++;
    if (report_status_is_bad(judgement->status)) {
        hearing->finding = judgement->is_trouble ? FINDING_BROKEN : FINDING_FAILED;
        hearing->failed_test = &sitting->unit->tests.items[test];
        hearing->message = judgement->message ? judgement->message : "it failed";
    }
}

static void time_step(struct sitting *sitting)
{
    double now = process_clock();

    if (now - sitting->step_start > sitting->hearing->longest_seconds)
        sitting->hearing->longest_seconds = now - sitting->step_start;
    sitting->step_start = now;
}

static void hear_suite(const struct jury *jury, const struct compiled_suite *suite,
                       struct panel panel, const struct xslt_options *hooks,
                       struct hearing *hearing)
{
    struct sitting sitting = {hearing, .step_start = process_clock()};
    struct diag diag = {0};
    struct suite_program *program = compile(jury, suite, panel, hooks, &diag);

    /* With a panel, the tests tell of a module that is called externally. */
    if (!program || (!panel.count && program_lacks_module(program) && !jury->needs_parameters)) {
        struct buffer message = HEAP_BUFFER;

        if (!program)
            diag_format(&diag, &message);
        diag_free(&diag);
        hearing->finding = FINDING_BROKEN;
        hearing->message = buffer_string(&message);
    }
    time_step(&sitting);

    for (size_t i = 0; i < panel.count && hearing->finding == FINDING_PASSED; i++) {
        const struct juror *juror = &jury->jurors.items[panel.items[i]];

        pool_end_step(hearing->job);
        sitting.unit = juror->unit;
        program_run_unit(program, juror->unit, juror->wanted,
                         &(struct unit_observer){&sitting, NULL, judged});
        time_step(&sitting);
    }
}

void jury_hear(struct jury *jury, struct hearing *hearing)
{
    const struct juror *jurors = jury->jurors.items;
    struct panel rest = hearing->panel;
    struct xslt_options hooks = {
        .user = HEAP_NEW(struct supply, jury, hearing->mutant),
        .supply_module = supply_module,
    };

    if (hearing->probes)
        hooks = probes_hooks(hearing->probes);
    if (!rest.count)
        hear_suite(jury, jurors[0].suite, rest, &hooks, hearing);

    while (rest.count && hearing->finding == FINDING_PASSED) {
        const struct compiled_suite *suite = jurors[rest.items[0]].suite;
        struct panel part = {rest.items};

        while (part.count < rest.count && jurors[rest.items[part.count]].suite == suite)
            part.count++;
        hear_suite(jury, suite, part, &hooks, hearing);
        rest = (struct panel){rest.items + part.count, rest.count - part.count};
    }
}
