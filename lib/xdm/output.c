#include "xdm/output.h"

#include "xdm/array.h"
#include "xdm/atomic.h"
#include "xdm/error.h"
#include "xdm/fixup.h"
#include "xdm/stack.h"

void output_start_sequence(struct output *output)
{
    output->sink = &output->builder.sink;
    output->items = VALUE_EMPTY;
    output->keeps_raw_text = false;
    output->after_atomic = false;
    output->pending_name = NULL;

    output->attributes.items = output->inline_attributes;
    output->attributes.capacity = OUTPUT_INLINE_COUNT;
    output->levels.items = output->inline_levels;
    output->levels.capacity = OUTPUT_INLINE_COUNT;
    output->levels.count = 0;
}

void output_start_sink(struct output *output, struct sink *sink)
{
    output_start_sequence(output);
    output->sink = sink;
    output->keeps_raw_text = true;
    HEAP_ADD(output->levels, (struct output_level){&EMPTY_SCOPE, false});
}

/* Sends the start tag of the pending element, whose level is the last but for nested documents. */
static void send_tag(struct output *output)
{
    struct output_level *level = &LIST_LAST(output->levels);

    while (!level->is_element)
        level--;

    struct tag tag = {output->pending_name, output->pending_scope, output->attributes.items,
                      output->attributes.count};
    fix_up_namespaces(&tag, output->attributes.items, level->inherited);

    for (; output->pending_inherits && level <= &LIST_LAST(output->levels); level++)
        level->inherited = tag.scope;
    output->pending_name = NULL;
    output->sink->methods->open(output->sink, &tag);
}

static inline void begin_child(struct output *output)
{
    output->after_atomic = false;
    if (output->pending_name)
        send_tag(output);
}

static void add_level(struct output *output, bool is_element)
{
    const struct scope *inherited =
        output_is_top(output) ? &EMPTY_SCOPE : LIST_LAST(output->levels).inherited;

    HEAP_ADD(output->levels, (struct output_level){inherited, is_element});
}

void output_open_element(struct output *output, const struct name *name, const struct scope *scope,
                         bool inherits, const char *base_uri)
{
    begin_child(output);
    if (output_is_top(output))
        builder_start(&output->builder, base_uri);
    add_level(output, true);

    output->pending_name = name;
    output->pending_scope = scope;
    output->pending_inherits = inherits;
    output->attributes.count = 0;
}

void output_open_document(struct output *output, const char *base_uri)
{
    output->after_atomic = false;
    if (output_is_top(output)) {
        builder_start(&output->builder, base_uri);
        builder_open_document(&output->builder);
    }
    add_level(output, false);
}

void output_close(struct output *output)
{
    output->after_atomic = false;
    if (LIST_LAST(output->levels).is_element) {
        begin_child(output);
        output->sink->methods->close(output->sink);
    }

    if (--output->levels.count == 0)
        sequence_add(&output->items, tree_node(builder_finish(&output->builder), 0));
}

static void add_parentless(struct output *output, enum node_kind kind, const struct name *name,
                           struct text content, const char *base_uri)
{
    sequence_add(&output->items, node_new(kind, name, content, base_uri));
}

static void check_tag_is_open(const struct output *output, const char *kind, const char *name)
{
    if (!LIST_LAST(output->levels).is_element)
        error_raise("XTDE0420", "the %s %s cannot be a child of a document node", kind, name);
    if (!output->pending_name)
        error_raise("XTDE0410", "the %s %s comes after a child of its element", kind, name);
}

void output_check_next(const struct output *output, struct value item)
{
    if (!output_is_top(output) && value_is_node(item) && node_kind(item) == NODE_ATTRIBUTE)
        check_tag_is_open(output, "attribute", node_name(item)->lexical.data);
}

void output_attribute(struct output *output, const struct name *name, struct text value,
                      unsigned flags)
{
    if (name->uri == URI_XML && strcmp(name->local, "id") == 0)
        value = text_trim(value);

    if (output_is_top(output)) {
        add_parentless(output, NODE_ATTRIBUTE | flags, fix_up_parentless(name), value, NULL);
        return;
    }

    check_tag_is_open(output, "attribute", name->lexical.data);
    output->after_atomic = false;
    LIST_EACH (earlier, output->attributes) {
        if (name_equal(earlier->name, name)) {
            *earlier = (struct attribute){name, value, flags};
            return;
        }
    }
    HEAP_ADD(output->attributes, (struct attribute){name, value, flags});
}

void output_namespace(struct output *output, const char *prefix, const char *uri)
{
    if (output_is_top(output)) {
        const struct name *name = prefix == NO_NAME ? NULL : name_of(NO_NAME, NO_NAME, prefix);

        add_parentless(output, NODE_NAMESPACE, name, text_of(uri), NULL);
        return;
    }

    check_tag_is_open(output, "namespace node", prefix);
    output->after_atomic = false;
    const char *earlier = scope_lookup(output->pending_scope, prefix);

    if (earlier && earlier != NO_NAME && earlier != uri)
        error_raise("XTDE0430", "the prefix '%s' is bound to both %s and %s", prefix, earlier, uri);
    if (prefix == NO_NAME && output->pending_name->uri == NO_NAME) {
        error_raise("XTDE0440", "%s is in no namespace, and cannot have a default namespace",
                    output->pending_name->local);
    }
    output->pending_scope = scope_bind(output->pending_scope, prefix, uri);
}

/* Returns whether the text is still to be sent. */
static inline bool begin_text(struct output *output, struct text text)
{
    output->after_atomic = false;
    if (output_is_top(output)) {
        add_parentless(output, NODE_TEXT, NULL, text, NULL);
        return false;
    }

    if (text.length)
        begin_child(output);
    return text.length > 0;
}

void output_text(struct output *output, struct text text)
{
    if (begin_text(output, text))
        output->sink->methods->text(output->sink, text);
}

void output_raw_text(struct output *output, struct text text)
{
    if (!output->keeps_raw_text || !text.length) {
        output_text(output, text);
    } else if (output_is_top(output)) {
        add_parentless(output, NODE_TEXT | NODE_IS_RAW, NULL, text, NULL);
    } else {
        begin_child(output);
        if (output->sink == &output->builder.sink)
            builder_add_raw_text(&output->builder, text);
        else
            output->sink->methods->raw_text(output->sink, text);
    }
}

void output_comment(struct output *output, struct text text)
{
    begin_child(output);
    if (output_is_top(output))
        add_parentless(output, NODE_COMMENT, NULL, text, NULL);
    else
        output->sink->methods->comment(output->sink, text);
}

void output_instruction(struct output *output, const struct name *target, struct text data,
                        const char *base_uri)
{
    begin_child(output);
    if (output_is_top(output))
        add_parentless(output, NODE_INSTRUCTION, target, data, base_uri);
    else
        output->sink->methods->instruction(output->sink, target, data);
}

static void add_atomic(struct output *output, struct value atomic)
{
    if (output->after_atomic)
        output_text(output, TEXT(" "));
    output_text(output, type_is_textual(atomic.type) ? value_text(atomic) : atomic_text(atomic));
    output->after_atomic = true;
}

void output_item(struct output *output, struct value item)
{
    if (output_is_top(output)) {
        sequence_add(&output->items, item);
    } else if (value_is_atomic(item)) {
        add_atomic(output, item);
    } else if (value_is_node(item)) {
        output_copy(output, item, true, NULL);
    } else if (item.type == TYPE_ARRAY) {
        stack_check();
        for (size_t i = 0; i < item.size; i++)
            output_value(output, array_member(item, i));
    } else {
        bool is_serialized = output->levels.count == 1 && output->sink != &output->builder.sink;

        error_raise(is_serialized ? "SENR0001" : "XTDE0450", "a %s cannot be the content of a node",
                    item.type == TYPE_MAP ? "map" : "function");
    }
}

void output_value(struct output *output, struct value value)
{
    if (output_is_top(output)) {
        sequence_add_all(&output->items, value);
        return;
    }

    VALUE_EACH (item, value)
        output_item(output, item);
}

const char *output_base_of_copy(struct value node, const char *base_uri)
{
    bool has_own = !value_is_empty(node_attribute(node, NAME(PREFIX_XML, URI_XML, "base")));

    return has_own ? base_uri : node_base_uri(node);
}

static unsigned attribute_flags(const struct node *stored)
{
    return stored->code & (ATTRIBUTE_IS_ID | ATTRIBUTE_IS_IDREF);
}

/*
 * The descendants of a copy have their own namespaces already, and inherit only from outside it:
 * else one that undeclares the default namespace would get it back.
 */
static void copy_element(struct output *output, struct value element, bool with_namespaces,
                         const char *base_uri)
{
    const struct tree *tree = element.tree;
    const struct node *stored = node_stored(element);
    const struct node *end = &tree->nodes[stored->end];
    const struct scope *scope = with_namespaces ? scope_by_id(stored->scope) : &EMPTY_SCOPE;

    stack_check();
    output_open_element(output, stored_name(stored), scope, false, base_uri);
    for (stored++; stored < end && stored_kind(stored) == NODE_ATTRIBUTE; stored++) {
        struct text value = {tree->values + stored->offset, stored->length};

        HEAP_ADD(output->attributes,
                 (struct attribute){stored_name(stored), value, attribute_flags(stored)});
    }

    const char *own_default = scope_lookup(scope, NO_NAME);
    bool hides_default = own_default != NO_NAME || node_name(element)->uri == NO_NAME;
    send_tag(output);

    /* Without its namespaces, a copy passes on only the default one that its name needs. */
    struct output_level *level = &LIST_LAST(output->levels);
    if (with_namespaces && hides_default)
        level->inherited = scope_bind(level->inherited, NO_NAME, NO_NAME);
    else if (!with_namespaces && node_name(element)->prefix == NO_NAME)
        level->inherited = scope_bind(level->inherited, NO_NAME, node_name(element)->uri);

    for (uint32_t i = stored - tree->nodes; i < end - tree->nodes; i = tree_skip(tree->nodes, i))
        output_copy(output, tree_node(tree, i), with_namespaces, NULL);
    output_close(output);
}

void output_copy_entities(struct output *output, struct value document)
{
    const struct tree_details *details = document.tree->details;

    if (output_is_top(output) && details && details->unparsed_entities) {
        struct value copy = value_at(output->items, value_count(output->items) - 1);

        ((struct tree *)copy.tree)->details =
            HEAP_NEW(struct tree_details, .unparsed_entities = details->unparsed_entities);
    }
}

static void copy_document(struct output *output, struct value document, bool with_namespaces)
{
    output_open_document(output, document.tree->base_uri);
    CHILD_EACH (child, document)
        output_copy(output, child, with_namespaces, NULL);
    output_close(output);
    output_copy_entities(output, document);
}

void output_copy(struct output *output, struct value node, bool with_namespaces,
                 const char *base_uri)
{
    if (output_is_top(output))
        base_uri = output_base_of_copy(node, base_uri);

    switch (node_kind(node)) {
    case NODE_DOCUMENT:
        copy_document(output, node, with_namespaces);
        break;
    case NODE_ELEMENT:
        copy_element(output, node, with_namespaces, base_uri);
        break;
    case NODE_ATTRIBUTE:
        output_attribute(output, node_name(node), node_string(node),
                         attribute_flags(node_stored(node)));
        break;
    case NODE_TEXT:
        if (node_stored(node)->code & NODE_IS_RAW)
            output_raw_text(output, node_string(node));
        else
            output_text(output, node_string(node));
        break;
    case NODE_COMMENT:
        output_comment(output, node_string(node));
        break;
    case NODE_INSTRUCTION:
        output_instruction(output, node_name(node), node_string(node), base_uri);
        break;
    case NODE_NAMESPACE:
        output_namespace(output, node_name(node) ? node_name(node)->local : NO_NAME,
                         intern(node_string(node)));
        break;
    }
}
