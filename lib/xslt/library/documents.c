/* The functions that read and copy documents. */
#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/stack.h"
#include "xml/parse.h"
#include "xpath/resources.h"
#include "xslt/declaration/accumulator.h"
#include "xslt/instruction/copy.h"
#include "xslt/library/library.h"

enum entity_part {
    ENTITY_URI,
    ENTITY_PUBLIC_ID
};

struct value document_at(struct run *run, const struct statics *statics, const char *uri)
{
    const char *hash = strchr(uri, '#');
    struct buffer id = HEAP_BUFFER;

    if (!hash || !hash[1])
        return resources_document(run, statics, uri);

    uri_unescape(&id, text_of(hash + 1));
    if (!utf8_is_ncname(buffer_text(&id)))
        error_raise("XTDE1160", "the fragment of %s is not an ID", uri);
    return tree_find_id(resources_document(run, statics, uri).tree, buffer_text(&id));
}

/* document('') is a module, which has been parsed already and may have no file. */
static void offer_module(struct run *run, const struct statics *statics, const char *uri)
{
    const struct package *package = statics->host_data;
    const struct tree *module = table_get(&package->stylesheet->modules, text_of(uri));

    if (module && !resources_were_read(run, uri))
        resources_add_document(run, uri, tree_node(module, 0), false);
}

static struct value document_of(struct value reference, const char *base,
                                const struct builtin_call *call, struct run *run)
{
    if (!type_is_textual(reference.type))
        error_raise("XPTY0004", "document() takes URIs, not %s", value_describe(reference));

    struct text text = text_trim(value_text(reference));
    if (!base && !uri_split(text).scheme.data)
        error_raise("XTDE1162", "there is no base URI to resolve '%.*s' against", TEXT_ARG(text));

    const char *uri =
        resources_resolve(text, base, text_find(text, TEXT("#")) ? "XTDE1160" : "FODC0005");
    if (!text.length)
        offer_module(run, call->statics, uri);
    return document_at(run, call->statics, uri);
}

static struct value fn_document(const struct value *arguments, struct builtin_call *call,
                                const struct context *context)
{
    struct value documents = VALUE_EMPTY;

    VALUE_EACH (item, arguments[0]) {
        struct value anchor = call->expr.count == 2 ? arguments[1] : item;
        const char *base = value_is_node(anchor) ? node_base_uri(anchor) : call->statics->base_uri;

        VALUE_EACH (reference, value_atomize(item))
            sequence_add_all(&documents, document_of(reference, base, call, context->run));
    }
    return nodes_sort(documents);
}

static bool stop_at_first_tag(void *has_started, UNUSED const struct xml_element *element)
{
    *(bool *)has_started = true;
    return false;
}

static struct value fn_stream_available(const struct value *arguments, struct builtin_call *call,
                                        UNUSED const struct context *context)
{
    struct text reference = value_text(arguments[0]);
    struct diag ignored = {0};
    bool has_started = false;

    if (value_is_empty(arguments[0]) || !uri_is_valid(reference))
        return value_boolean(false);

    xml_parse(&(struct xml_source){.uri = resolve_uri(reference, call->statics->base_uri)},
              &(struct xml_handler){stop_at_first_tag}, &has_started, &ignored);
    diag_free(&ignored);
    return value_boolean(has_started);
}

static const struct unparsed_entity *find_entity(const struct tree *tree, struct text name)
{
    static const char owner;
    const struct unparsed_entity *entity = tree->details ? tree->details->unparsed_entities : NULL;

    if (!entity)
        return NULL;

    void **index = tree_index(tree, &owner);
    if (!*index) {
        *index = heap_copy(&HEAP_TABLE, sizeof(struct table));
        for (; entity; entity = entity->next) {
            if (!table_get(*index, text_of(entity->name)))
                table_put(*index, text_of(entity->name), (void *)entity);
        }
    }
    return table_get(*index, name);
}

static struct value fn_unparsed_entity(const struct value *arguments, struct builtin_call *call,
                                       const struct context *context)
{
    bool wants_uri = call->builtin->variant == ENTITY_URI;
    struct value node = call->expr.count == 2 ? arguments[1] : context->item;

    if (!value_is_node(node) || node_kind(node_root(node)) != NODE_DOCUMENT)
        error_raise(wants_uri ? "XTDE1370" : "XTDE1380",
                    "unparsed entities belong to a document, but %s is in none",
                    value_describe(node));

    const struct unparsed_entity *entity = find_entity(node.tree, value_text(arguments[0]));
    const char *part = !entity ? NULL : wants_uri ? entity->uri : entity->public_id;
    return value_textual(wants_uri ? TYPE_ANY_URI : TYPE_STRING, text_of(part ? part : ""));
}

static struct value copy_alone(struct value node)
{
    struct output output;

    output_start_sequence(&output);
    output_copy(&output, node, true,
                node.size ? node_base_uri(node_parent(node)) : node.tree->base_uri);
    return output.items;
}

/* Opens copies of a node and its ancestors, and returns how many nodes that has made. */
static uint32_t open_ancestors(struct output *output, struct value node)
{
    uint32_t count = 1;

    stack_check();
    if (node.size)
        count += open_ancestors(output, node_parent(node));

    copy_open(output, node, (struct copy_settings){true, false});
    ATTRIBUTE_EACH (attribute, node) {
        output_copy(output, attribute, true, NULL);
        count++;
    }
    return count;
}

static struct value copy_with_ancestors(struct value node)
{
    struct value parent = node_parent(node);
    bool is_child = node_kind(node) != NODE_ATTRIBUTE && !node.extra;
    struct output output;

    if (value_is_empty(parent))
        return copy_alone(node);

    output_start_sequence(&output);
    uint32_t index = open_ancestors(&output, parent);
    if (is_child)
        output_copy(&output, node, true, NULL);
    for (struct value open = parent; !value_is_empty(open); open = node_parent(open))
        copy_close(&output, open, node.tree->base_uri);

    const struct tree *tree = output.items.tree;
    if (is_child)
        return tree_node(tree, index);

    /* An attribute or namespace is as far from the copy of its element as from the original. */
    uint32_t last = tree->count - 1;
    uint32_t element =
        stored_kind(&tree->nodes[last]) == NODE_ATTRIBUTE ? tree->nodes[last].parent : last;
    struct value copy = tree_node(tree, element + node.size - parent.size);

    copy.extra = node.extra;
    return copy;
}

static struct value fn_copy(const struct value *arguments, struct builtin_call *call,
                            UNUSED const struct context *context)
{
    const struct package *package = call->statics->host_data;
    struct value copies = VALUE_EMPTY;

    VALUE_EACH (item, arguments[0]) {
        struct value copy = !value_is_node(item)     ? item
                            : call->builtin->variant ? copy_with_ancestors(item)
                                                     : copy_alone(item);

        if (value_is_node(item) && package->stylesheet->has_accumulators)
            accumulators_copy(copy, item);
        sequence_add(&copies, copy);
    }
    return copies;
}

const struct builtin xslt_document_functions[] = {
    {"fn:document(item()*[, node()]) as node()*", fn_document, USES_RUN | RETURNS_ORDERED},
    {"fn:stream-available(xs:string?) as xs:boolean", fn_stream_available, USES_RUN},
    {"fn:unparsed-entity-uri(xs:string) as xs:anyURI", fn_unparsed_entity, USES_ITEM, ENTITY_URI},
    {"fn:unparsed-entity-uri(xs:string, node()) as xs:anyURI", fn_unparsed_entity, 0, ENTITY_URI},
    {"fn:unparsed-entity-public-id(xs:string) as xs:string", fn_unparsed_entity, USES_ITEM,
     ENTITY_PUBLIC_ID},
    {"fn:unparsed-entity-public-id(xs:string, node()) as xs:string", fn_unparsed_entity, 0,
     ENTITY_PUBLIC_ID},
    {"fn:copy-of([item()*]) as item()*", fn_copy, CREATES_NODES | DEFAULTS_TO_ITEM | KEEPS_KINDS,
     false},
    {"fn:snapshot([item()*]) as item()*", fn_copy, CREATES_NODES | DEFAULTS_TO_ITEM | KEEPS_KINDS,
     true},
    {0},
};
