/* Picks the root element of the documents. */
#include "instance/grammar.h"

enum {
    LISTED_CANDIDATES = 40
};

struct candidates {
    const struct xsd_element **items;
    size_t count;
    size_t capacity;
};

typedef bool candidate_test(const struct xsd_schema *schema, const struct xsd_element *element);

static bool is_own(const struct xsd_schema *schema, const struct xsd_element *element)
{
    return element->name->uri == schema->namespace;
}

static bool is_concrete(UNUSED const struct xsd_schema *schema, const struct xsd_element *element)
{
    return !element->is_abstract;
}

static bool is_outermost(UNUSED const struct xsd_schema *schema, const struct xsd_element *element)
{
    while (element && !element->is_referenced)
        element = element->head;
    return !element;
}

/* Keeps those that pass, unless none does. */
static void narrow(struct candidates *candidates, const struct xsd_schema *schema,
                   candidate_test *test)
{
    size_t kept = 0;

    LIST_EACH (element, *candidates) {
        if (test(schema, *element))
            candidates->items[kept++] = *element;
    }
    candidates->count = kept ? kept : candidates->count;
}

static bool is_called(const struct name *name, const char *wanted)
{
    const char *colon = strrchr(wanted, ':');

    if (!strchr(wanted, '{'))
        return strcmp(name->local, colon ? colon + 1 : wanted) == 0;
    return strcmp(heap_printf("{%s}%s", name->uri, name->local), wanted + (*wanted == 'Q')) == 0;
}

static struct candidates find_candidates(const struct xsd_schema *schema, const char *wanted)
{
    struct candidates candidates = {0};

    TABLE_EACH (entry, schema->elements) {
        const struct xsd_element *element = entry->value;

        if (!wanted || is_called(element->name, wanted))
            HEAP_ADD(candidates, element);
    }

    narrow(&candidates, schema, is_own);
    narrow(&candidates, schema, is_concrete);
    if (!wanted)
        narrow(&candidates, schema, is_outermost);
    return candidates;
}

static const char *list_names(struct candidates candidates, bool with_namespaces)
{
    struct buffer out = HEAP_BUFFER;

    for (size_t i = 0; i < candidates.count && i < LISTED_CANDIDATES; i++) {
        const struct name *name = candidates.items[i]->name;

        buffer_printf(&out, "%s%s%s", i ? ", " : "",
                      with_namespaces ? heap_printf("{%s}", name->uri) : "", name->local);
    }
    if (candidates.count > LISTED_CANDIDATES)
        buffer_printf(&out, " and %zu more", candidates.count - LISTED_CANDIDATES);
    return buffer_string(&out);
}

const struct xsd_element *grammar_find_root(const struct xsd_schema *schema, const char *wanted,
                                            struct diag *diag)
{
    struct candidates candidates = find_candidates(schema, wanted);
    struct place place = FILE_PLACE(schema->file);

    if (candidates.count == 1)
        return candidates.items[0];

    if (!schema->elements.count)
        diag_set(diag, place, "the schema declares no global element, so it has no documents");
    else if (candidates.count)
        diag_set(diag, place, "several elements could be the root; pick one with --root: %s",
                 list_names(candidates, wanted));
    else
        diag_set(diag, place, "there is no global element %s; likely roots are: %s", wanted,
                 list_names(find_candidates(schema, NULL), false));
    return NULL;
}
