/* JUnit XML, which has no specification: this reads what the common frameworks write. */
#include <stdlib.h>

#include "import/formats.h"
#include "xml/parse.h"

enum {
    DEEPEST_NESTING = 500
};

enum role {
    ROLE_OTHER,
    ROLE_SUITE,
    ROLE_CASE
};

struct open_element {
    enum role role;
    const struct report_group *group;
    struct buffer *text; /* where its text goes, if anywhere */

    /* Of a suite. */
    unsigned line;
    bool claims_failures;
    size_t earlier_failures;
};

enum stream {
    STREAM_OUT,
    STREAM_ERR,
    STREAM_RETRIES,
    STREAM_COUNT
};

struct junit_reader {
    struct importer *importer;
    const struct import_source *source;
    struct diag diag;
    LIST(struct open_element) open;
    size_t failures; /* and suites that wrongly claim some */

    /* The open test case. */
    bool is_in_case;
    bool was_not_run;
    bool is_todo;
    struct report_test test;
    struct arena arena;
    struct buffer message;
    struct buffer body;
    struct buffer streams[STREAM_COUNT];
    LIST(struct report_item) properties;
};

static const char *const stream_names[STREAM_COUNT] = {"stdout", "stderr", "other attempts"};

static const struct {
    const char *element;
    enum stream stream;
} stream_elements[] = {
    {"system-out", STREAM_OUT},       {"system-err", STREAM_ERR},
    {"flakyFailure", STREAM_RETRIES}, {"flakyError", STREAM_RETRIES},
    {"rerunFailure", STREAM_RETRIES}, {"rerunError", STREAM_RETRIES},
};

/* The values of a test case's `status` or `result`, by their start. */
static const struct {
    const char *start;
    enum report_status status;
} status_words[] = {
    {"fail", STATUS_FAIL},   {"error", STATUS_ERROR},   {"skip", STATUS_SKIP},
    {"notrun", STATUS_SKIP}, {"disabled", STATUS_SKIP}, {"suppressed", STATUS_SKIP},
};

static bool is_named(const struct xml_element *element, const char *name)
{
    return strcmp(element->name.local, name) == 0;
}

static const char *attribute(struct junit_reader *reader, const struct xml_element *element,
                             const char *name)
{
    return arena_string(&reader->arena, xml_attribute_value(element, name));
}

static double number_of(const struct xml_element *element, const char *name)
{
    return import_number(xml_attribute_value(element, name));
}

static void worsen(struct junit_reader *reader, enum report_status status)
{
    if (status < reader->test.status)
        reader->test.status = status;
}

static void read_status(struct junit_reader *reader, const char *word)
{
    for (size_t i = 0; i < COUNT_OF(status_words); i++) {
        if (strncasecmp(word, status_words[i].start, strlen(status_words[i].start)) == 0)
            worsen(reader, status_words[i].status);
    }
}

static void open_suite(struct junit_reader *reader, const struct xml_element *element,
                       struct open_element *open)
{
    struct text name = text_trim(xml_attribute_value(element, "name"));

    open->role = ROLE_SUITE;
    open->line = element->position.line;
    open->claims_failures = number_of(element, "failures") + number_of(element, "errors") > 0;
    open->earlier_failures = reader->failures;
    if (name.length && is_named(element, "testsuite"))
        open->group = import_group(reader->importer, open->group, name);
}

static void open_case(struct junit_reader *reader, const struct xml_element *element,
                      struct open_element *open)
{
    const struct report_group *group = open->group;
    const char *name = attribute(reader, element, "name");
    struct text class_name = text_trim(xml_attribute_value(element, "classname"));
    struct place place = {attribute(reader, element, "file"), (unsigned)number_of(element, "line")};

    if (class_name.length && !text_is(class_name, name) &&
        !(group->title && text_is(class_name, group->title)))
        group = import_group(reader->importer, group, class_name);

    open->role = ROLE_CASE;
    reader->is_in_case = true;
    reader->is_todo = false;
    reader->was_not_run = text_is(xml_attribute_value(element, "status"), "notrun");
    reader->test = report_ids_test(&reader->importer->ids, group, NULL, name, place);
    reader->test.status = STATUS_PASS;
    reader->test.seconds = number_of(element, "time");
    read_status(reader, attribute(reader, element, "status"));
    read_status(reader, attribute(reader, element, "result"));
}

static enum report_status status_of_skip(const struct junit_reader *reader,
                                         const struct xml_element *element)
{
    struct text message = xml_attribute_value(element, "message");

    if (text_is(xml_attribute_value(element, "type"), "pytest.xfail"))
        return STATUS_XFAIL;

    /* CTest also calls a test skipped that it could not start, and counts it as failed. */
    if (reader->was_not_run && message.length && !text_starts_with(message, TEXT("SKIP_")))
        return STATUS_ERROR;
    return STATUS_SKIP;
}

static void open_outcome(struct junit_reader *reader, const struct xml_element *element,
                         struct open_element *open, enum report_status status)
{
    struct text message = text_trim(xml_attribute_value(element, "message"));

    worsen(reader, status);
    if (message.length)
        buffer_printf(&reader->message, "%.*s\n", TEXT_ARG(message));
    buffer_add_char(&reader->body, '\n');
    open->text = &reader->body;
}

static void open_in_case(struct junit_reader *reader, const struct xml_element *element,
                         struct open_element *open)
{
    if (is_named(element, "failure")) {
        open_outcome(reader, element, open, STATUS_FAIL);
    } else if (is_named(element, "error")) {
        open_outcome(reader, element, open, STATUS_ERROR);
    } else if (is_named(element, "skipped")) {
        reader->is_todo = text_is(xml_attribute_value(element, "type"), "todo");
        open_outcome(reader, element, open, status_of_skip(reader, element));
    } else if (is_named(element, "property")) {
        LIST_ADD(reader->properties,
                 (struct report_item){attribute(reader, element, "name"),
                                      text_of(attribute(reader, element, "value"))});
    }

    for (size_t i = 0; i < COUNT_OF(stream_elements); i++) {
        if (is_named(element, stream_elements[i].element))
            open->text = &reader->streams[stream_elements[i].stream];
    }
}

static bool open_element(void *user, const struct xml_element *element)
{
    struct junit_reader *reader = user;
    struct open_element open = {.group = reader->source->suite};
    bool is_suite = is_named(element, "testsuite") || is_named(element, "testsuites");

    if (reader->open.count) {
        open.group = LIST_LAST(reader->open).group;
        open.text = LIST_LAST(reader->open).text;
    } else if (!is_suite) {
        return diag_set(&reader->diag, (struct place){reader->source->name, element->position.line},
                        "not JUnit XML: the root is <%s>, not <testsuites> or <testsuite>",
                        element->name.local);
    }

    if (reader->open.count == DEEPEST_NESTING)
        return diag_set(&reader->diag, (struct place){reader->source->name, element->position.line},
                        "elements are nested more than %d deep", DEEPEST_NESTING);

    /* A failure outside any case, as of a suite's set-up, becomes a case of its own. */
    bool is_case =
        is_named(element, "testcase") || is_named(element, "failure") || is_named(element, "error");

    if (!reader->is_in_case && is_suite)
        open_suite(reader, element, &open);
    else if (!reader->is_in_case && is_case)
        open_case(reader, element, &open);
    if (reader->is_in_case)
        open_in_case(reader, element, &open);

    LIST_ADD(reader->open, open);
    return true;
}

/* The attribute comes first, as it stands alone; many frameworks repeat it in the body. */
static struct text compose_message(struct junit_reader *reader)
{
    struct text summary = import_text(&reader->message);
    struct text body = import_text(&reader->body);

    if (!summary.data || text_starts_with(body, summary))
        return body;

    buffer_add(&reader->message, body);
    return import_text(&reader->message);
}

static void close_case(struct junit_reader *reader)
{
    struct report_test test = reader->test;
    struct report_item outputs[STREAM_COUNT];
    size_t count = 0;

    for (size_t i = 0; i < STREAM_COUNT; i++) {
        if (import_text(&reader->streams[i]).data)
            outputs[count++] =
                (struct report_item){stream_names[i], buffer_text(&reader->streams[i])};
        reader->streams[i].length = 0;
    }

    if (reader->is_todo && test.status == STATUS_FAIL)
        test.status = STATUS_XFAIL;
    test.message = compose_message(reader);
    test.outputs = (struct report_items){outputs, count};
    test.properties = (struct report_items){reader->properties.items, reader->properties.count};
    import_add(reader->importer, &test);

    reader->failures += report_status_is_bad(test.status);
    reader->is_in_case = false;
    reader->message.length = 0;
    reader->body.length = 0;
    reader->properties.count = 0;
    arena_free(&reader->arena);
}

static bool close_element(void *user)
{
    struct junit_reader *reader = user;
    struct open_element open = reader->open.items[--reader->open.count];

    if (open.role == ROLE_CASE)
        close_case(reader);

    if (open.claims_failures && reader->failures == open.earlier_failures) {
        import_trouble(reader->importer, (struct place){reader->source->name, open.line},
                       "the suite counts failures or errors, but none of its test cases has one");
        reader->failures++;
    }
    return true;
}

static bool add_text(void *user, struct text text)
{
    struct junit_reader *reader = user;

    if (reader->open.count && LIST_LAST(reader->open).text)
        buffer_add(LIST_LAST(reader->open).text, text);
    return true;
}

void import_junit(struct importer *importer, const struct import_source *source)
{
    static const struct xml_handler handler = {open_element, close_element, add_text};
    struct junit_reader reader = {importer, source};
    struct xml_source xml = {.text = source->content, .name = source->name, .skips_dtd = true};

    if (!xml_parse(&xml, &handler, &reader, &reader.diag))
        runner_trouble(importer->runner, &reader.diag);

    for (size_t i = 0; i < STREAM_COUNT; i++)
        buffer_free(&reader.streams[i]);
    buffer_free(&reader.message);
    buffer_free(&reader.body);
    arena_free(&reader.arena);
    free(reader.properties.items);
    free(reader.open.items);
}
