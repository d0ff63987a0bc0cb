#include "tspec/suite.h"

#include <errno.h>
#include <glob.h>
#include <math.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/uri.h"
#include "tspec/template.h"
#include "tspec/testcase.h"
#include "xdm/document.h"
#include "xml/resolve.h"

#define COMMON_ATTRIBUTES "id title tags skip timeout version"

enum {
    DEEPEST_GROUP = 100
};

struct reader {
    const struct tspec_suite *suite;
    const char *file; /* as reports name it */
    struct report_ids *ids;
    struct tspec_tests *tests;
    size_t exact_count;
    struct diag *diag;
};

/* What an element passes down. */
struct heritage {
    const struct report_group *group;
    const char *tags;
    const char *skip;
    double timeout;
    unsigned depth;
};

bool tspec_suite_open(struct tspec_suite *suite, const char *path, struct diag *diag)
{
    struct buffer bytes = HEAP_BUFFER;

    suite->path = heap_adopt(path_absolute(path));
    suite->folder = heap_adopt(path_folder(suite->path));
    xml_note_file_read(suite->path);

    const char *name = heap_adopt(path_for_display(suite->path));
    if (!input_read_file(name, &bytes, diag))
        return false;

    suite->bytes = buffer_text(&bytes);
    struct xml_source source = {.text = suite->bytes,
                                .uri = heap_adopt(uri_from_path(suite->path)),
                                .name = name,
                                .trusted = true,
                                .places = true};
    struct value document = document_parse(&source, diag);
    if (value_is_empty(document))
        return false;

    suite->root = node_first_element(document);
    markup_check_root(suite->root, "tests testcase", diag);
    return !diag->message;
}

const char *tspec_path(const struct tspec_suite *suite, const char *name)
{
    return heap_adopt(path_absolute(heap_adopt(path_join(suite->folder, name))));
}

const char *tspec_input_name(const struct tspec_test *test, const struct tspec_input *input)
{
    if (input->kind == INPUT_FRAGMENT)
        return NULL;
    return input->kind == INPUT_FILTER ? test->match : template_fill_name(input->name, test->match);
}

const char *tspec_fill_name(const struct tspec_test *test, const char *name)
{
    const struct tspec_case *description = test->description;

    if (test->match || !description->inputs.count)
        return template_fill_name(name, test->match);
    return template_fill_name(name, tspec_input_name(test, description->inputs.items));
}

const char *tspec_content_path(const struct tspec_test *test, struct tspec_content content)
{
    if (!content.file)
        return NULL;
    return tspec_path(test->description->suite, tspec_fill_name(test, content.file));
}

bool tspec_check_applies(const struct tspec_case *description, const struct tspec_check *check,
                         const char *tool)
{
    if (check->tool)
        return strcmp(check->tool, tool) == 0;

    LIST_EACH (other, description->checks) {
        if (check->kind == CHECK_EXACT && other->kind == CHECK_EXACT && other->tool &&
            other->stream == check->stream && strcmp(other->tool, tool) == 0)
            return false;
    }
    return true;
}

const char *tspec_tool_attribute(struct value element, struct diag *diag)
{
    const char *tool = markup_attribute(element, "tool");

    if (tool && (!*tool || strpbrk(tool, " ,|*")))
        markup_error(diag, element, "'tool' must be the name of one tool, in one word");
    return tool;
}

const char *tspec_add_tags(const char *inherited, struct value element)
{
    struct text rest = node_attribute_text(element, "tags");
    const char *tags = inherited;
    struct text tag;

    if (rest.data)
        rest = template_replace(rest, TEXT(","), TEXT(" "));
    while (rest.length && text_next_word(&rest, &tag)) {
        if (!markup_lists(tags, tag))
            tags = heap_printf("%s%s%.*s", tags ? tags : "", tags ? " " : "", TEXT_ARG(tag));
    }
    return tags;
}

static struct heritage inherit(const struct reader *reader, struct heritage heritage,
                               struct value element)
{
    const char *timeout = markup_attribute(element, "timeout");
    char *end = NULL;

    heritage.depth++;
    heritage.tags = tspec_add_tags(heritage.tags, element);
    if (markup_attribute(element, "skip"))
        heritage.skip = markup_required(element, "skip", reader->diag);

    if (timeout) {
        heritage.timeout = strtod(timeout, &end);
        if (*end || !isfinite(heritage.timeout) || heritage.timeout <= 0)
            markup_error(reader->diag, element, "the timeout must be a number of seconds above 0");
    }
    return heritage;
}

static struct place place_of(const struct reader *reader, struct value element)
{
    return (struct place){reader->file, node_position(element).line};
}

/* Only an element with an id or a title makes a group. */
static const struct report_group *group_of(const struct reader *reader,
                                           const struct report_group *parent, struct value element)
{
    const char *id = markup_attribute(element, "id");
    const char *title = markup_attribute(element, "title");

    if (!id && !title)
        return parent;
    return report_ids_group(reader->ids, parent, id, title, place_of(reader, element));
}

static int is_unreadable(const char *path UNUSED, int error)
{
    return error != ENOENT && error != ENOTDIR;
}

/* The files that match, in byte order. None when a folder on the way cannot be read. */
static struct string_list find_matches(const struct tspec_suite *suite, const char *filter)
{
    struct buffer pattern = HEAP_BUFFER;
    struct string_list matches = {0};
    glob_t found = {0};

    for (const char *c = suite->folder; *c; c++)
        buffer_printf(&pattern, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);

    const char *whole = heap_adopt(path_join(buffer_string(&pattern), filter));
    bool is_complete = glob(whole, GLOB_NOSORT | GLOB_MARK, is_unreadable, &found) == 0;

    for (size_t i = 0; is_complete && i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];

        if (*path_name(path) && strcmp(path_name(path), TSPEC_FILE_NAME) != 0 &&
            strcmp(path, suite->path) != 0)
            HEAP_ADD(matches, heap_adopt(path_relative(path, suite->folder)));
    }
    globfree(&found);

    if (matches.count)
        qsort(matches.items, matches.count, sizeof(*matches.items), text_compare_strings);
    return matches;
}

/* A title that does not change when tests are added around it. */
static const char *title_from_input(const struct tspec_case *description)
{
    struct buffer title = HEAP_BUFFER;

    LIST_EACH (input, description->inputs) {
        struct text rest = input->kind == INPUT_FRAGMENT ? text_trim(input->text) : TEXT("");
        struct text line = text_of(input->name);

        if (rest.length)
            text_next_line(&rest, &line);
        buffer_printf(&title, "%.*s ", TEXT_ARG(line));
    }
    LIST_EACH (argument, description->arguments)
        buffer_printf(&title, "%s ", *argument);
    if (description->standard_input.file)
        buffer_add_string(&title, description->standard_input.file);
    return buffer_string(&title);
}

static void add_test(const struct reader *reader, struct tspec_test test, const char *tags)
{
    test.identity.tags = tags;
    HEAP_ADD(*reader->tests, test);
}

static void read_case(struct reader *reader, struct heritage heritage, struct value element)
{
    struct tspec_case *description = HEAP_NEW(struct tspec_case, .suite = reader->suite,
                                              .skip = heritage.skip, .timeout = heritage.timeout);
    struct tspec_test test = {description};
    struct place place = place_of(reader, element);
    struct string_list matches = {0};

    markup_check(element, COMMON_ATTRIBUTES, "input output", reader->diag);
    tspec_case_read(description, element, &reader->exact_count, reader->diag);
    LIST_EACH (input, description->inputs) {
        if (input->kind == INPUT_FILTER &&
            !(matches = find_matches(reader->suite, input->name)).count)
            test.fault = heap_printf("no readable file matches the filter '%s'", input->name);
    }

    if (!matches.count) {
        const char *id = markup_attribute(element, "id");
        const char *title = markup_attribute(element, "title");

        test.identity = report_ids_test(reader->ids, heritage.group, id,
                                        title || id ? title : title_from_input(description), place);
        add_test(reader, test, heritage.tags);
        return;
    }

    const struct report_group *group = group_of(reader, heritage.group, element);
    LIST_EACH (match, matches) {
        test.match = *match;
        test.identity = report_ids_test(reader->ids, group, NULL, *match, place);
        add_test(reader, test, heritage.tags);
    }
}

static void read_element(struct reader *reader, struct heritage heritage, struct value element)
{
    heritage = inherit(reader, heritage, element);
    if (markup_is(element, "testcase")) {
        read_case(reader, heritage, element);
        return;
    }

    markup_check(element, COMMON_ATTRIBUTES, "testcase tests", reader->diag);
    if (heritage.depth > DEEPEST_GROUP)
        markup_error(reader->diag, element, "groups nest more than %d deep", DEEPEST_GROUP);
    if (heritage.depth > 1)
        heritage.group = group_of(reader, heritage.group, element);

    ELEMENT_EACH (child, element) {
        if (!reader->diag->message)
            read_element(reader, heritage, child);
    }
}

bool tspec_suite_read(const struct tspec_suite *suite, const char *tags, struct report_ids *ids,
                      struct tspec_tests *tests, struct diag *diag)
{
    const char *title =
        markup_is(suite->root, "tests") ? markup_attribute(suite->root, "title") : NULL;
    const struct report_group *group = report_ids_suite(ids, suite->path, title);
    struct reader reader = {suite, group->file, ids, tests, .diag = diag};
    size_t count_before = tests->count;

    read_element(&reader, (struct heritage){group, tags}, suite->root);
    if (diag->message)
        tests->count = count_before;
    return !diag->message;
}
