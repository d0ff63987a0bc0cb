/* The mutants of a module: what can be dropped, and which values hold expressions. */
#include "base/utf8.h"
#include "probe/mutant.h"
#include "xdm/stack.h"
#include "xdm/strings.h"
#include "xslt/syntax/grammar.h"

enum {
    LONGEST_QUOTE = 40
};

static const char xpath_attributes[] =
    "select|test|match|use|count|from|value|key|initial-value|xpath|context-item|with-params|"
    "namespace-context|for-each-item|for-each-source|group-by|group-adjacent|group-starting-with|"
    "group-ending-with";

/* These hold names, in which braces are no value template. */
static const char name_attributes[] = "as|mode|errors|use-attribute-sets|use-when|default-mode";

/* What an element hands down. */
struct finder {
    struct mutant_site site;
    const struct probed_file *file;
    bool expands_text;
};

static bool is_xslt(struct value node, const char *locals)
{
    return node_kind(node) == NODE_ELEMENT && node_name(node)->uri == URI_XSLT &&
           choice_index(text_of(node_name(node)->local), locals) >= 0;
}

/* An attribute that any element may have. Its data is NULL when it is absent. */
static struct text standard_attribute(struct value element, const char *local)
{
    if (node_name(element)->uri == URI_XSLT)
        return node_attribute_text(element, local);

    struct value attribute = node_attribute(element, name_of("xsl", URI_XSLT, local));
    return value_is_empty(attribute) ? (struct text){0} : node_string(attribute);
}

static const struct probe *probe_on(const struct finder *finder, struct value node)
{
    const struct probe *probe = finder->file->by_node[node.size];

    while (probe && probe->slot > SLOT_INSTRUCTION)
        probe = probe->next;
    return probe;
}

static bool is_left_out(const struct finder *finder, struct value element)
{
    uint32_t end = tree_skip(element.tree->nodes, element.size);

    if (is_xslt(element, "assert|fallback"))
        return true;
    if (!standard_attribute(element, "use-when").data)
        return false;

    for (uint32_t i = element.size; i < end; i++) {
        if (finder->file->by_node[i])
            return false;
    }
    return true;
}

static const char *quote(struct text text)
{
    struct text plain = string_normalize_space(text);
    struct text rest = plain;

    for (size_t i = 0; i < LONGEST_QUOTE && rest.length; i++)
        utf8_next(&rest);
    return heap_printf("\"%.*s%s\"", (int)(plain.length - rest.length), plain.data,
                       rest.length ? "…" : "");
}

static const char *describe(struct value node)
{
    if (node_kind(node) == NODE_TEXT)
        return heap_printf("the text %s", quote(node_string(node)));

    const char *name = heap_string(node_name(node)->lexical);

    if (node_kind(node) == NODE_ATTRIBUTE)
        return heap_printf("%s=%s", name, quote(node_string(node)));

    struct value first = node_first_attribute(node);
    return value_is_empty(first) ? heap_printf("<%s>", name)
                                 : heap_printf("<%s %s>", name, describe(first));
}

static void add_edit(const struct finder *finder, struct mutant edit)
{
    edit.listing = finder->site.common.listing;
    edit.declaration = finder->site.common.declaration;
    edit.guard = finder->site.common.guard;
    if (edit.end)
        HEAP_ADD(*finder->site.mutants, edit);
}

static void drop(const struct finder *finder, struct value node, const char *kind)
{
    const struct listing *listing = finder->site.common.listing;
    struct span span = listing->spans[node.size];
    size_t offset;

    /* Part of a text may come from an entity, with elements in it. */
    if (node_kind(node) == NODE_TEXT &&
        !listing_find(listing, node, node_string(node).length, &offset))
        return;

    add_edit(finder, (struct mutant){.start = listing_start(listing, node),
                                     .end = span.end,
                                     .replacement = "",
                                     .kind = kind,
                                     .title = heap_printf("drop %s", describe(node))});
}

static void reverse_order(struct finder finder, struct value sort)
{
    struct span span = finder.site.common.listing->spans[sort.size];
    size_t name_end = span.start + 1 + node_name(sort)->lexical.length;

    finder.site.node = node_attribute(sort, LOCAL_NAME("order"));
    if (!value_is_empty(finder.site.node)) {
        struct text order = node_string(finder.site.node);

        mutant_add_in_value(&finder.site, "order", 0, order.length,
                            text_is(text_trim(order), "descending") ? "ascending" : "descending");
    } else if (span.end) {
        add_edit(&finder, (struct mutant){.start = name_end,
                                          .end = name_end,
                                          .replacement = " order=\"descending\"",
                                          .kind = "order",
                                          .title = heap_printf("reverse %s", describe(sort))});
    }
}

/* `outer` is the guard around the element. */
static void find_in_attribute(struct finder finder, struct value element, struct value attribute,
                              const struct probe *outer)
{
    const struct name *name = node_name(attribute);
    struct text local = text_of(name->local);

    finder.site.node = attribute;
    if (node_name(element)->uri != URI_XSLT && name->uri != URI_XSLT) {
        drop(&finder, attribute, "attribute");
        mutants_find_in_template(&finder.site);
    }
    if (node_name(element)->uri != URI_XSLT || name->uri != NO_NAME || *name->local == '_')
        return;

    /* These decide whether the element runs. */
    if (text_is(local, "match") || is_xslt(element, "when"))
        finder.site.common.guard = outer;

    if (text_is(local, "test"))
        mutants_force_condition(&finder.site, 0, node_string(attribute).length);
    if (choice_index(local, xpath_attributes) >= 0)
        mutants_find_in_xpath(&finder.site);
    else if (outer && choice_index(local, name_attributes) < 0 &&
             !is_xslt(element, "variable|param|with-param|call-template"))
        mutants_find_in_template(&finder.site);
}

static void find_in_text(struct finder finder, struct value text)
{
    const struct probe *probe = probe_on(&finder, text);

    finder.site.node = text;
    if (probe) {
        finder.site.common.guard = probe;
        drop(&finder, text, "instruction");
    }
    if (finder.expands_text)
        mutants_find_in_template(&finder.site);
}

static void drop_element(const struct finder *finder, struct value element)
{
    const struct probe *probe = probe_on(finder, element);

    if (node_same(element, finder->site.common.declaration)) {
        if (is_xslt(element, "template") && node_attribute_text(element, "match").data)
            drop(finder, element, "rule");
        return;
    }

    if (is_xslt(element, "sort|with-param") ||
        (probe && probe->kind == PROBE_INSTRUCTION && !is_xslt(element, "variable|param")))
        drop(finder, element, "instruction");
}

static void enter(struct finder *finder, struct value element)
{
    struct text expands = standard_attribute(element, "expand-text");

    if (expands.data)
        finder->expands_text = choice_index(expands, "yes|true|1") >= 0;
    if (probe_on(finder, element))
        finder->site.common.guard = probe_on(finder, element);
}

static void find_in_element(struct finder finder, struct value element)
{
    const struct probe *outer = finder.site.common.guard;

    stack_check();
    if (is_left_out(&finder, element))
        return;

    enter(&finder, element);
    drop_element(&finder, element);
    if (is_xslt(element, "sort"))
        reverse_order(finder, element);

    ATTRIBUTE_EACH (attribute, element)
        find_in_attribute(finder, element, attribute, outer);
    CHILD_EACH (child, element) {
        if (node_kind(child) == NODE_ELEMENT)
            find_in_element(finder, child);
        else if (node_kind(child) == NODE_TEXT)
            find_in_text(finder, child);
    }
}

/* Finds the declarations at or below a node, which may be a document with a stylesheet in it. */
static void find_in_declarations(struct finder finder, struct value node)
{
    bool is_simplified = probe_on(&finder, node) && node_name(node)->uri != URI_XSLT;

    stack_check();
    if (is_simplified ||
        is_xslt(node, "template|function|variable|param|key|attribute-set|accumulator")) {
        finder.site.common.declaration = node;
        find_in_element(finder, node);
        return;
    }
    if (is_left_out(&finder, node))
        return;

    enter(&finder, node);
    CHILD_EACH (child, node) {
        bool is_data = node_kind(child) != NODE_ELEMENT ||
                       (node_name(node)->uri == URI_XSLT && node_name(child)->uri != URI_XSLT);

        if (!is_data)
            find_in_declarations(finder, child);
    }
}

void mutants_find(struct mutants *mutants, const struct probed_file *file)
{
    struct finder finder = {{mutants, {listing_read(file->path, file->document)}}, file};

    find_in_declarations(finder, node_first_element(file->document));
}
