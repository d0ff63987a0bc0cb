#include "catalog.h"

#include <fnmatch.h>

#include "base/uri.h"
#include "xdm/document.h"
#include "xdm/output.h"
#include "xpath/resources.h"

bool catalog_is(struct value node, const char *local)
{
    return node_kind(node) == NODE_ELEMENT &&
           (!local || strcmp(node_name(node)->local, local) == 0);
}

static struct value element_from(struct value node, const char *local)
{
    while (!value_is_empty(node) && !catalog_is(node, local))
        node = node_next_sibling(node);
    return node;
}

struct value catalog_child(struct value parent, const char *local)
{
    return value_is_empty(parent) ? parent : element_from(node_first_child(parent), local);
}

struct value catalog_next(struct value element, const char *local)
{
    return element_from(node_next_sibling(element), local);
}

const char *catalog_attribute(struct value element, const char *attribute)
{
    if (value_is_empty(element))
        return NULL;

    struct text value = node_attribute_text(element, attribute);

    return value.data ? heap_string(value) : NULL;
}

const char *catalog_uri(struct value element, const char *attribute)
{
    const char *reference = catalog_attribute(element, attribute);

    if (!reference)
        return NULL;
    return heap_adopt(uri_resolve(text_of(reference), text_of(node_base_uri(element))));
}

const struct name *catalog_name(struct value element, const char *attribute)
{
    const char *lexical = catalog_attribute(element, attribute);
    const struct name *name = NULL;

    if (lexical && scope_resolve_eqname(node_scope(element), text_of(lexical), NO_NAME, &name) !=
                       NAME_RESOLVED)
        error_raise("FOER0000", "the catalog has the bad name %s", lexical);
    return name;
}

bool catalog_says(struct value element, const char *attribute, const char *value)
{
    const char *actual = catalog_attribute(element, attribute);

    return actual && text_is(text_trim(text_of(actual)), value);
}

bool catalog_flag(struct value element, const char *attribute)
{
    return catalog_says(element, attribute, "true") || catalog_says(element, attribute, "yes") ||
           catalog_says(element, attribute, "1");
}

struct text catalog_content(struct value element)
{
    const char *uri = catalog_uri(element, "file");

    return uri ? resources_text(run_new(), uri, catalog_attribute(element, "encoding"))
               : node_string(element);
}

struct value catalog_evaluate(struct value element, struct text expression, struct value result)
{
    return catalog_evaluate_in(&EMPTY_SCOPE, element, expression, result);
}

/* The catalog's schema promises assertions a document node, even where no tree was asked for. */
static struct value context_of(struct value result)
{
    struct output output;

    if (!value_is_node(result) || node_kind(result) != NODE_ELEMENT || result.size)
        return value_is_item(result) ? result : VALUE_EMPTY;

    output_start_sequence(&output);
    output_open_document(&output, node_base_uri(result));
    output_item(&output, result);
    output_close(&output);
    return output.items;
}

struct value catalog_evaluate_in(const struct scope *outer, struct value element,
                                 struct text expression, struct value result)
{
    struct statics *statics = statics_new();
    const struct name *variable = LOCAL_NAME("result");

    statics->scope = scope_merge(scope_merge(statics->scope, outer), node_scope(element));
    statics->base_uri = node_base_uri(element);
    return xpath_evaluate(xpath_compile(expression, statics, &variable, 1), run_new(),
                          context_of(result), &result);
}

static struct value read_root(const char *uri, const char *local)
{
    struct diag diag = {0};
    struct value document =
        document_parse(&(struct xml_source){.uri = uri, .trusted = true}, &diag);

    if (value_is_empty(document))
        error_raise_diag("FODC0002", &diag);

    struct value root = catalog_child(document, local);

    if (value_is_empty(root))
        error_raise("FODC0002", "%s is not a W3C %s", uri, local);
    return root;
}

static bool is_chosen(const struct test_case *test, const struct string_list *globs)
{
    for (size_t i = 0; i < globs->count; i++) {
        if (!fnmatch(globs->items[i], test->set, 0) || !fnmatch(globs->items[i], test->name, 0))
            return true;
    }
    return !globs->count;
}

struct test_cases catalog_read(const char *path, const struct string_list *globs)
{
    struct value catalog = read_root(heap_adopt(uri_from_path(path)), "catalog");
    struct test_cases cases = {0};

    CATALOG_EACH (reference, catalog, "test-set") {
        const char *set = catalog_attribute(reference, "name");
        const char *uri = catalog_uri(reference, "file");

        if (!set || !uri)
            error_raise("FODC0002", "a test set in %s lacks its name or file", path);

        CATALOG_EACH (element, read_root(uri, "test-set"), "test-case") {
            struct test_case test = {set, catalog_attribute(element, "name"), element, catalog};

            if (!test.name)
                error_raise("FODC0002", "a case in %s has no name", uri);
            if (is_chosen(&test, globs))
                HEAP_ADD(cases, test);
        }
    }
    return cases;
}

bool case_is_xslt(const struct test_case *test)
{
    return strcmp(node_name(test->element)->uri, "http://www.w3.org/2012/10/xslt-test-catalog") ==
           0;
}

struct value case_environment(const struct test_case *test)
{
    struct value environment = catalog_child(test->element, "environment");
    const char *name = catalog_attribute(environment, "ref");
    struct value holders[] = {node_parent(test->element), test->catalog};

    if (!name)
        return environment;

    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        CATALOG_EACH (shared, holders[i], "environment") {
            if (text_is(node_attribute_text(shared, "name"), name))
                return shared;
        }
    }
    error_raise("FOER0000", "there is no environment %s", name);
}

static bool is_required(struct value dependency, const char *value)
{
    return (!value || catalog_says(dependency, "value", value)) &&
           !catalog_says(dependency, "satisfied", "false");
}

/* The two suites write a dependency differently. */
static bool depends_on(struct value holder, const char *type, const char *value)
{
    CATALOG_EACH (dependency, catalog_child(holder, "dependencies"), type) {
        if (is_required(dependency, value))
            return true;
    }
    CATALOG_EACH (dependency, holder, "dependency") {
        if (catalog_says(dependency, "type", type) && is_required(dependency, value))
            return true;
    }
    return false;
}

bool case_excludes(const struct test_case *test, const char *feature)
{
    CATALOG_EACH (dependency, catalog_child(test->element, "dependencies"), "feature") {
        if (catalog_says(dependency, "value", feature))
            return !is_required(dependency, feature);
    }
    return false;
}

bool case_depends_on(const struct test_case *test, const char *type, const char *value)
{
    return depends_on(test->element, type, value) ||
           depends_on(node_parent(test->element), type, value);
}
