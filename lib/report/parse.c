/* Strict about elements and statuses, so that no test can hide; unknown attributes are ignored. */
#include "report/parse.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/list.h"
#include "report/ids.h"

enum {
    DEEPEST_NESTING = 1000
};

/* Where an element may stand. */
enum scope {
    IN_NOTHING = 0,
    IN_DOCUMENT = 1,
    IN_REPORT = 2,
    IN_RUN = 4,
    IN_GROUP = 8,
    IN_TEST = 16,
    IN_COVERAGE = 32
};

typedef LIST(struct report_item) item_list;

struct open_group {
    struct report_group group;
    struct open_group *outer;
    struct arena arena;
};

struct parser {
    report_handler *handler;
    void *context;
    struct diag *diag;
    struct place place;
    bool saw_root;
    bool invalid;

    LIST(const struct rule *) rules;   /* of the open elements */
    const struct xml_element *element; /* while it is being opened */
    struct buffer text;

    bool in_run;
    struct report_run run;
    struct report_ids ids; /* its arena also holds the run's strings */
    struct open_group *group;

    struct arena arena; /* of the current test or coverage */
    struct report_test test;
    const char *item_name;
    item_list outputs;
    item_list properties;
    item_list attachments;
    LIST(struct report_series) series;
    LIST(struct report_point) points;
    struct report_coverage coverage;
    LIST(struct report_probe) probes;
};

struct rule {
    const char *name;
    unsigned parents;
    enum scope opens;
    void (*open)(struct parser *parser);
    void (*close)(struct parser *parser);
};

PRINTF_LIKE(2) static void refuse(struct parser *parser, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!parser->invalid)
        diag_vset(parser->diag, parser->place, NULL, format, arguments);
    va_end(arguments);
    parser->invalid = true;
}

static void emit(struct parser *parser, struct report_event event)
{
    event.run = parser->in_run ? &parser->run : NULL;
    parser->handler(parser->context, &event);
}

static const char *string_in(const struct parser *parser, struct arena *arena, const char *name)
{
    struct text value = xml_attribute_value(parser->element, name);

    return value.length ? arena_string(arena, value) : NULL;
}

static const char *string(struct parser *parser, const char *name)
{
    return string_in(parser, &parser->arena, name);
}

static bool flag(struct parser *parser, const char *name)
{
    struct text value = xml_attribute_value(parser->element, name);

    if (value.data && !text_is(value, "true") && !text_is(value, "false"))
        refuse(parser, "%s must be true or false", name);
    return text_is(value, "true");
}

static uint64_t count(struct parser *parser, const char *name)
{
    const char *digits = string(parser, name);

    if (digits && digits[strspn(digits, "0123456789")])
        refuse(parser, "%s must be a whole number", name);
    return digits ? strtoull(digits, NULL, 10) : 0;
}

static unsigned small_count(struct parser *parser, const char *name)
{
    uint64_t number = count(parser, name);

    return number < UINT_MAX ? (unsigned)number : UINT_MAX;
}

static double amount(struct parser *parser, const char *name)
{
    const char *digits = string(parser, name);
    char *end = NULL;
    double number = digits ? strtod(digits, &end) : 0;

    if ((end && *end) || !isfinite(number) || number < 0)
        refuse(parser, "%s must be a number, 0 or more", name);
    return number;
}

static unsigned choice(struct parser *parser, const char *name, const char *const *names,
                       unsigned name_count)
{
    struct text value = xml_attribute_value(parser->element, name);

    for (unsigned i = 0; i < name_count; i++) {
        if (text_is(value, names[i]))
            return i;
    }
    refuse(parser, "the %s '%.*s' is unknown", name, TEXT_ARG(value.data ? value : TEXT("")));
    return 0;
}

static struct text content(struct parser *parser)
{
    struct text text = buffer_text(&parser->text);

    return (struct text){arena_string(&parser->arena, text), text.length};
}

static void open_report(struct parser *parser)
{
    if (!text_is(xml_attribute_value(parser->element, "version"), REPORT_VERSION))
        refuse(parser, "the report's version is not " REPORT_VERSION ": use a newer xtc");
}

static void open_run(struct parser *parser)
{
    struct arena *arena = &parser->ids.arena;
    struct text shard = xml_attribute_value(parser->element, "shard");

    parser->run = (struct report_run){
        .runner = string_in(parser, arena, "runner"),
        .tool = string_in(parser, arena, "tool"),
        .engine = string_in(parser, arena, "engine"),
        .subject = string_in(parser, arena, "subject"),
        .started = string_in(parser, arena, "started"),
    };
    if (shard.data && !report_parse_shard(shard, &parser->run.shard, &parser->run.shard_count)) {
        refuse(parser, "shard must be K/N, with K from 1 to N");
        return;
    }

    parser->in_run = true;
    emit(parser, (struct report_event){REPORT_RUN});
}

static void open_end(struct parser *parser)
{
    parser->run.seconds = amount(parser, "time");
    parser->run.selection = string_in(parser, &parser->ids.arena, "selection");
    parser->run.filtered |= flag(parser, "filtered");
    parser->run.focused |= flag(parser, "focused");
    parser->run.allow_focus = flag(parser, "allow-focus");
    parser->run.allow_empty = flag(parser, "allow-empty");
    parser->run.fail_under = amount(parser, "fail-under");
}

static void close_run(struct parser *parser)
{
    emit(parser, (struct report_event){REPORT_RUN_END});
    parser->in_run = false;
    report_ids_free(&parser->ids);
    parser->ids = (struct report_ids){0};
}

static void open_group(struct parser *parser)
{
    struct open_group *opened = xcalloc(1, sizeof(*opened));
    struct report_group *group = &opened->group;

    opened->outer = parser->group;
    parser->group = opened;
    *group = (struct report_group){
        .parent = opened->outer ? &opened->outer->group : NULL,
        .id = string_in(parser, &opened->arena, "id"),
        .title = string_in(parser, &opened->arena, "title"),
        .file = string_in(parser, &opened->arena, "file"),
        .line = small_count(parser, "line"),
    };

    if (!group->id && group->parent)
        group->id = report_ids_group(&parser->ids, group->parent, NULL, group->title, NO_PLACE)->id;
    else if (!group->id)
        group->id = group->file ? group->file : group->title ? group->title : "tests";
}

static void close_group(struct parser *parser)
{
    struct open_group *closed = parser->group;

    parser->group = closed->outer;
    arena_free(&closed->arena);
    free(closed);
}

static const char *title_from_id(struct parser *parser, const struct report_test *test)
{
    const char *own_part = report_local_id(test->id, test->group);
    char title[64];

    if (own_part[0] != '~')
        return report_local_id(own_part, report_suite_of(test));

    snprintf(title, sizeof(title), "test %s", own_part + 1);
    return arena_strdup(&parser->arena, title);
}

static void open_test(struct parser *parser)
{
    struct report_test *test = &parser->test;

    *test = (struct report_test){
        .group = &parser->group->group,
        .id = string(parser, "id"),
        .title = string(parser, "title"),
        .file = string(parser, "file"),
        .line = small_count(parser, "line"),
        .tags = string(parser, "tags"),
        .seconds = amount(parser, "time"),
        .status = choice(parser, "status", report_status_names, STATUS_COUNT),
        .regression = flag(parser, "regression"),
        .position = count(parser, "position"),
    };

    if (!test->id)
        test->id = report_ids_test(&parser->ids, test->group, NULL, test->title, NO_PLACE).id;
    if (!test->title)
        test->title = title_from_id(parser, test);

    parser->outputs.count = 0;
    parser->properties.count = 0;
    parser->attachments.count = 0;
    parser->series.count = 0;
}

static struct report_items items_of(const item_list *list)
{
    return (struct report_items){list->items, list->count};
}

static void close_test(struct parser *parser)
{
    parser->test.outputs = items_of(&parser->outputs);
    parser->test.properties = items_of(&parser->properties);
    parser->test.attachments = items_of(&parser->attachments);
    parser->test.series = parser->series.items;
    parser->test.series_count = parser->series.count;

    emit(parser, (struct report_event){REPORT_TEST, .test = &parser->test});
    arena_free(&parser->arena);
}

static void close_message(struct parser *parser)
{
    parser->test.message = content(parser);
}

static void close_reason(struct parser *parser)
{
    parser->test.reason = content(parser);
}

static void close_source(struct parser *parser)
{
    parser->test.source = content(parser);
}

static void close_rerun(struct parser *parser)
{
    parser->test.rerun = content(parser).data;
}

static struct report_value *current_value(struct parser *parser)
{
    bool is_expected = strcmp(LIST_LAST(parser->rules)->name, "expected") == 0;

    return is_expected ? &parser->test.expected : &parser->test.actual;
}

static void open_value(struct parser *parser)
{
    *current_value(parser) = (struct report_value){
        .is_xml = text_is(xml_attribute_value(parser->element, "format"), "xml"),
        .type = string(parser, "type"),
        .cut_before = count(parser, "cut-before"),
        .cut_after = count(parser, "cut-after"),
    };
}

static void close_value(struct parser *parser)
{
    current_value(parser)->text = content(parser);
}

static void open_item(struct parser *parser)
{
    const char *name = string(parser, "name");

    parser->item_name = name ? name : LIST_LAST(parser->rules)->name;
}

static void close_output(struct parser *parser)
{
    LIST_ADD(parser->outputs, (struct report_item){parser->item_name, content(parser)});
}

static void close_property(struct parser *parser)
{
    LIST_ADD(parser->properties, (struct report_item){parser->item_name, content(parser)});
}

static void close_attachment(struct parser *parser)
{
    LIST_ADD(parser->attachments, (struct report_item){parser->item_name, content(parser)});
}

static void open_series(struct parser *parser)
{
    open_item(parser);
    LIST_ADD(parser->series,
             (struct report_series){parser->item_name, .total = count(parser, "total")});
}

/* point ::= x expected actual "!"? */
static bool parse_point(const char **rest, struct report_point *point)
{
    double *numbers[] = {&point->x, &point->expected, &point->actual};

    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end;

        *numbers[i] = strtod(*rest, &end);
        if (end == *rest)
            return false;
        *rest = end + strspn(end, " \t\r\n");
    }

    point->failed = **rest == '!';
    *rest += strspn(*rest, "! \t\r\n");
    return isfinite(point->x);
}

static void close_series(struct parser *parser)
{
    struct report_series *series = &LIST_LAST(parser->series);
    const char *rest = buffer_string(&parser->text);
    struct report_point point;

    parser->points.count = 0;
    for (rest += strspn(rest, " \t\r\n"); *rest;) {
        if (!parse_point(&rest, &point)) {
            refuse(parser, "a series must hold lines of three numbers");
            return;
        }
        LIST_ADD(parser->points, point);
    }

    series->count = parser->points.count;
    series->points =
        arena_copy(&parser->arena, parser->points.items, series->count * sizeof(point));
}

static void open_coverage(struct parser *parser)
{
    parser->coverage = (struct report_coverage){.file = string(parser, "file")};
    parser->probes.count = 0;
    if (!parser->coverage.file)
        refuse(parser, "coverage must name its file");
}

static void close_covered_source(struct parser *parser)
{
    parser->coverage.source = content(parser);
}

static void open_probe(struct parser *parser)
{
    LIST_ADD(parser->probes, (struct report_probe){
                                 .kind = choice(parser, "kind", probe_kind_names, PROBE_KIND_COUNT),
                                 .line = small_count(parser, "line"),
                                 .column = small_count(parser, "column"),
                                 .index = small_count(parser, "index"),
                                 .name = string(parser, "name"),
                                 .count = count(parser, "count"),
                             });
}

static void close_coverage(struct parser *parser)
{
    parser->coverage.probes = parser->probes.items;
    parser->coverage.count = parser->probes.count;
    emit(parser, (struct report_event){REPORT_COVERAGE, .coverage = &parser->coverage});
    arena_free(&parser->arena);
}

static void close_note(struct parser *parser)
{
    emit(parser, (struct report_event){REPORT_NOTE, .text = buffer_string(&parser->text)});
}

static void close_trouble(struct parser *parser)
{
    emit(parser, (struct report_event){REPORT_TROUBLE, .text = buffer_string(&parser->text)});
}

static const struct rule rules[] = {
    {"test", IN_GROUP, IN_TEST, open_test, close_test},
    {"source", IN_TEST, IN_NOTHING, NULL, close_source},
    {"expected", IN_TEST, IN_NOTHING, open_value, close_value},
    {"actual", IN_TEST, IN_NOTHING, open_value, close_value},
    {"message", IN_TEST, IN_NOTHING, NULL, close_message},
    {"reason", IN_TEST, IN_NOTHING, NULL, close_reason},
    {"output", IN_TEST, IN_NOTHING, open_item, close_output},
    {"property", IN_TEST, IN_NOTHING, open_item, close_property},
    {"attachment", IN_TEST, IN_NOTHING, open_item, close_attachment},
    {"series", IN_TEST, IN_NOTHING, open_series, close_series},
    {"rerun", IN_TEST, IN_NOTHING, NULL, close_rerun},
    {"group", IN_GROUP, IN_GROUP, open_group, close_group},
    {"suite", IN_RUN, IN_GROUP, open_group, close_group},
    {"coverage", IN_RUN, IN_COVERAGE, open_coverage, close_coverage},
    {"source", IN_COVERAGE, IN_NOTHING, NULL, close_covered_source},
    {"probe", IN_COVERAGE, IN_NOTHING, open_probe, NULL},
    {"note", IN_RUN, IN_NOTHING, NULL, close_note},
    {"trouble", IN_REPORT | IN_RUN, IN_NOTHING, NULL, close_trouble},
    {"end", IN_RUN, IN_NOTHING, open_end, NULL},
    {"run", IN_REPORT, IN_RUN, open_run, close_run},
    {"xtc-report", IN_DOCUMENT, IN_REPORT, open_report, NULL},
};

static const char *advice_for_root(const char *name)
{
    static const char *const advice[][2] = {
        {"testsuites", ": convert JUnit XML with xtc-import"},
        {"testsuite", ": convert JUnit XML with xtc-import"},
        {"stylesheet", ": run a compiled suite with xsl-run"},
        {"transform", ": run a compiled suite with xsl-run"},
        {"suite", ": run a suite with xtc-gen and xsl-run"},
        {"description", ": run a suite with xtc-gen and xsl-run"},
    };

    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        if (strcmp(name, advice[i][0]) == 0)
            return advice[i][1];
    }
    return "";
}

static const struct rule *find_rule(const struct xml_name *name, enum scope scope)
{
    for (size_t i = 0; !name->uri && i < COUNT_OF(rules); i++) {
        if ((rules[i].parents & scope) && strcmp(name->local, rules[i].name) == 0)
            return &rules[i];
    }
    return NULL;
}

static bool on_open(void *user, const struct xml_element *element)
{
    struct parser *parser = user;
    const struct rule *parent = parser->rules.count ? LIST_LAST(parser->rules) : NULL;
    const struct rule *rule = find_rule(&element->name, parent ? parent->opens : IN_DOCUMENT);
    const char *name = element->name.local;

    parser->saw_root = true;
    parser->place.line = element->position.line;
    parser->element = element;
    parser->text.length = 0;

    if (!rule && !parent) {
        refuse(parser, "this is no report, but <%s>%s", name, advice_for_root(name));
    } else if (!rule) {
        refuse(parser, "<%s> cannot stand in <%s>", name, parent->name);
    } else if (parser->rules.count == DEEPEST_NESTING) {
        refuse(parser, "groups are nested more than %d deep", DEEPEST_NESTING);
    } else {
        LIST_ADD(parser->rules, rule);
        if (rule->open)
            rule->open(parser);
    }
    return !parser->invalid;
}

static bool on_close(void *user)
{
    struct parser *parser = user;

    if (LIST_LAST(parser->rules)->close)
        LIST_LAST(parser->rules)->close(parser);
    parser->rules.count--;
    return !parser->invalid;
}

static bool on_text(void *user, struct text text)
{
    struct parser *parser = user;

    if (parser->rules.count && LIST_LAST(parser->rules)->opens == IN_NOTHING)
        buffer_add(&parser->text, text);
    return true;
}

static void release(struct parser *parser)
{
    while (parser->group)
        close_group(parser);

    report_ids_free(&parser->ids);
    arena_free(&parser->arena);
    buffer_free(&parser->text);
    free(parser->rules.items);
    free(parser->outputs.items);
    free(parser->properties.items);
    free(parser->attachments.items);
    free(parser->series.items);
    free(parser->points.items);
    free(parser->probes.items);
}

enum report_parse_outcome report_parse(const struct xml_source *source, report_handler *handler,
                                       void *context, struct diag *diag)
{
    static const struct xml_handler events = {on_open, on_close, on_text};
    struct parser parser = {handler, context, diag, FILE_PLACE(source->name)};
    bool whole = xml_parse(source, &events, &parser, diag);

    if (parser.in_run)
        close_run(&parser);
    release(&parser);

    if (whole)
        return REPORT_WHOLE;
    return parser.invalid ? REPORT_INVALID : parser.saw_root ? REPORT_MALFORMED : REPORT_NO_XML;
}
