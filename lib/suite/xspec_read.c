/* Gathers an XSpec suite's files, and splices x:like and x:pending into plain scenarios. */
#include "base/uri.h"
#include "suite/xspec.h"
#include "xdm/atomic.h"
#include "xdm/document.h"
#include "xdm/error.h"
#include "xdm/stack.h"

#define TOP_ELEMENTS "helper import param variable scenario pending"
#define SCENARIO_ELEMENTS "label param variable context call like expect scenario pending"

enum {
    DEEPEST_SCENARIO = 500,
    MOST_PARTS = 1000000
};

struct reader {
    struct suite *suite;
    struct table labelled; /* sequences of scenario elements, by label */
    const char *focus;     /* the reason of the first scenario that has it */
    unsigned depth;
    size_t part_count;
};

/* The x:like elements that are being spliced, innermost first. */
struct splice {
    const struct splice *outer;
    struct value like;
};

const char *xspec_label(struct value element)
{
    struct text label = node_attribute_text(element, "label");

    if (label.data)
        return heap_string(label);

    CHILD_EACH (child, element) {
        if (is_xspec(child, "label"))
            return heap_string(node_string(child));
    }
    return NULL;
}

static struct text version_of(struct value description)
{
    struct text version = node_attribute_text(description, "xslt-version");

    return version.data ? text_trim(version) : TEXT("3.0");
}

bool xspec_is_version_1(struct value element)
{
    struct value description = node_first_element(node_root(element));

    return atomic_to_double(value_string(version_of(description))) < 2;
}

void xspec_check_attributes(struct value element, const char *known)
{
    const char *problem = unknown_attribute(element, known);

    if (problem)
        suite_warn(element, problem);
}

static void check_language(struct value description)
{
    static const struct {
        const char *attribute;
        const char *language;
    } others[] = {{"schematron", "Schematron"}, {"query", "XQuery"}, {"xproc", "XProc"}};

    if (has_attribute(description, "stylesheet"))
        return;

    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (has_attribute(description, others[i].attribute))
            suite_mistake(description, "%s suites are not supported, only those for XSLT",
                          others[i].language);
    }
}

static struct value read_import(struct value import, const char *uri)
{
    struct diag diag = {0};
    struct value document =
        document_parse(&(struct xml_source){.uri = uri, .trusted = true, .places = true}, &diag);

    if (value_is_empty(document)) {
        struct buffer reason = HEAP_BUFFER;

        diag_format(&diag, &reason);
        diag_free(&diag);
        suite_mistake(import, "cannot import the suite: %s", buffer_string(&reason));
    }

    struct value root = node_first_element(document);
    if (!is_xspec(root, "description"))
        suite_mistake(import, "%s is not an XSpec suite", heap_adopt(uri_for_display(uri)));
    return root;
}

/* One file may be spelt in several ways. */
static bool is_new_file(struct table *seen, const char *uri)
{
    const char *key = heap_adopt(uri_for_display(uri));
    struct table_entry *entry = table_enter(seen, text_of(key));
    bool is_new = !entry->value;

    entry->value = seen;
    return is_new;
}

/* Breadth first, and each file once. */
static struct value gather_files(const struct suite *suite, struct value top)
{
    struct table seen = HEAP_TABLE;
    struct value roots = top;

    if (suite->uri)
        is_new_file(&seen, suite->uri);

    for (size_t i = 0; i < value_count(roots); i++) {
        CHILD_EACH (child, value_at(roots, i)) {
            if (!is_xspec(child, "import"))
                continue;

            required_attribute(child, "href");
            const char *uri = uri_attribute(child, "href");
            if (is_new_file(&seen, uri))
                sequence_add(&roots, read_import(child, uri));
        }
    }
    return roots;
}

static void index_scenarios(struct reader *reader, struct value parent)
{
    stack_check();

    CHILD_EACH (child, parent) {
        const char *label = is_xspec(child, "scenario") ? xspec_label(child) : NULL;

        if (label) {
            struct table_entry *entry = table_enter(&reader->labelled, text_of(label));

            if (!entry->value)
                entry->value = heap_alloc(sizeof(struct value));
            sequence_add(entry->value, child);
        }
        if (is_xspec(child, "scenario") || is_xspec(child, "pending"))
            index_scenarios(reader, child);
    }
}

static bool is_shared(struct value scenario)
{
    return boolean_attribute(scenario, LOCAL_NAME("shared"));
}

static struct value find_liked(const struct reader *reader, struct value like)
{
    const char *label = xspec_label(like);
    const struct value *all = label ? table_get(&reader->labelled, text_of(label)) : NULL;
    struct value shared = VALUE_EMPTY;

    if (!all)
        suite_mistake(like, "no scenario has the label '%s'", label ? label : "");

    VALUE_EACH (scenario, *all) {
        if (is_shared(scenario))
            sequence_add(&shared, scenario);
    }

    struct value found = value_is_empty(shared) ? *all : shared;
    if (!value_is_item(found))
        suite_mistake(like, "%zu scenarios have the label '%s'", value_count(found), label);
    return found;
}

static void add_parts(struct reader *reader, struct scenario *scenario, struct value parent,
                      const char *pending, const struct splice *splices);

static void add_liked(struct reader *reader, struct scenario *scenario, struct value like,
                      const char *pending, const struct splice *splices)
{
    for (const struct splice *splice = splices; splice; splice = splice->outer) {
        if (node_same(splice->like, like))
            suite_mistake(like, "the scenario '%s' is like itself", xspec_label(like));
    }
    add_parts(reader, scenario, find_liked(reader, like), pending, &(struct splice){splices, like});
}

static const struct scenario *read_scenario(struct reader *reader, const struct scenario *parent,
                                            struct value element, const char *pending,
                                            const struct splice *splices)
{
    const char *focus = markup_attribute(element, "focus");
    struct scenario *scenario =
        HEAP_NEW(struct scenario, element, parent->in_focus || focus, parent->catches);

    xspec_check_attributes(element, "label shared pending focus catch threads expand-text");
    if (has_attribute(element, "catch"))
        scenario->catches = boolean_attribute(element, LOCAL_NAME("catch"));
    if (!reader->focus)
        reader->focus = focus;

    add_parts(reader, scenario, element, pending, splices);
    return scenario;
}

/* Whether an element of another vocabulary looks like one of XSpec's in the wrong namespace. */
static bool is_lookalike(const struct name *name, const char *known)
{
    return markup_lists(name->prefix[0] ? "scenario expect" : known, text_of(name->local));
}

/* An element of another vocabulary is a note, so long as no test is lost with it. */
static bool is_part(struct value node, const char *known)
{
    if (node_kind(node) != NODE_ELEMENT)
        return false;

    const struct name *name = node_name(node);

    if (name->uri != URI_XSPEC) {
        if (is_lookalike(name, known))
            suite_misplaced(node, known);
        suite_refuse_buried(node, EXPECT_NAME);
        return false;
    }

    if (text_starts_with(text_of(name->local), TEXT("expect-")))
        suite_mistake(node, "Schematron suites are not supported, only those for XSLT");
    if (!markup_lists(known, text_of(name->local)))
        suite_misplaced(node, known);
    return true;
}

static void add_part(struct reader *reader, struct scenario *scenario, struct value element,
                     const char *pending, const struct splice *splices)
{
    const char *own_reason = markup_attribute(element, "pending");
    struct scenario_part part = {element, own_reason ? own_reason : pending};

    if (is_xspec(element, "like")) {
        add_liked(reader, scenario, element, pending, splices);
    } else if (is_xspec(element, "pending")) {
        const char *label = xspec_label(element);

        add_parts(reader, scenario, element, label ? label : "", splices);
    } else if (!is_xspec(element, "scenario")) {
        HEAP_ADD(scenario->parts, part);
    } else if (!is_shared(element)) {
        part.scenario = read_scenario(reader, scenario, element, part.pending, splices);
        HEAP_ADD(scenario->parts, part);
    }
}

static void add_parts(struct reader *reader, struct scenario *scenario, struct value parent,
                      const char *pending, const struct splice *splices)
{
    if (++reader->depth > DEEPEST_SCENARIO)
        suite_mistake(parent, "scenarios are nested more than %d deep", DEEPEST_SCENARIO);

    CHILD_EACH (child, parent) {
        if (!is_part(child, SCENARIO_ELEMENTS) || is_xspec(child, "label"))
            continue;
        if (++reader->part_count > MOST_PARTS)
            suite_mistake(child, "the suite unfolds into more than %d parts", MOST_PARTS);
        add_part(reader, scenario, child, pending, splices);
    }
    reader->depth--;
}

static void add_global(struct suite *suite, struct value element)
{
    const struct suite_variable *variable = xspec_variable(element);

    if (variable->is_static && !suite->is_external)
        suite_mistake(element, "a static parameter needs run-as=\"external\"");
    HEAP_ADD(suite->globals, variable);
}

static void read_file(struct reader *reader, struct scenario *top, struct value description)
{
    CHILD_EACH (child, description) {
        if (!is_part(child, TOP_ELEMENTS) || is_xspec(child, "import"))
            continue;

        if (is_xspec(child, "helper"))
            sequence_add(&reader->suite->helpers, child);
        else if (is_xspec(child, "param") || is_xspec(child, "variable"))
            add_global(reader->suite, child);
        else
            add_part(reader, top, child, NULL, NULL);
    }
}

/* Suites are written for XSpec, which runs NAME.xspec as xspec/NAME-compiled.xsl beside it. */
static const char *compiled_uri(const char *suite_uri)
{
    const char *slash = strrchr(suite_uri, '/');
    const char *name = slash ? slash + 1 : suite_uri;
    const char *dot = strrchr(name, '.');

    return heap_printf("%.*sxspec/%.*s-compiled.xsl", TEXT_ARG(text_between(suite_uri, name)),
                       TEXT_ARG(dot ? text_between(name, dot) : text_of(name)));
}

static bool runs_as_external(struct value description)
{
    struct text way = node_attribute_text(description, "run-as");

    if (way.data && !markup_lists("import external", text_trim(way)))
        suite_mistake(description, "run-as=\"%.*s\" is neither import nor external", TEXT_ARG(way));
    return text_is(text_trim(way), "external");
}

void suite_read_xspec(struct suite *suite, struct value root)
{
    struct reader reader = {suite, HEAP_TABLE};
    struct scenario top = {root};

    check_language(root);
    suite->format = FORMAT_XSPEC;
    suite->module_uri = uri_attribute(root, "stylesheet");
    suite->base_uri = compiled_uri(root.tree->base_uri);
    suite->version = version_of(root);
    suite->is_external = runs_as_external(root);
    suite->roots = gather_files(suite, root);

    VALUE_EACH (description, suite->roots)
        index_scenarios(&reader, description);
    VALUE_EACH (description, suite->roots)
        read_file(&reader, &top, description);

    xspec_add_scenarios(suite, &top, reader.focus);
}
