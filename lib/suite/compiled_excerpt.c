/* A compiled suite with only some of its units. Its nodes keep their lines, for messages. */
#include "suite/compiled.h"
#include "xdm/builder.h"
#include "xdm/stack.h"

struct copier {
    struct builder builder;
    LIST(struct node_position) positions; /* of the builder's nodes */
};

/* For the nodes that were just added, which stand for `first` and those after it. */
static void copy_positions(struct copier *copier, struct value first)
{
    for (uint32_t i = first.size; copier->positions.count < copier->builder.count; i++)
        HEAP_ADD(copier->positions, node_position(tree_node(first.tree, i)));
}

static void open_element(struct copier *copier, struct value element)
{
    struct sink *sink = &copier->builder.sink;
    LIST(struct attribute) attributes = {0};

    ATTRIBUTE_EACH (attribute, element)
        HEAP_ADD(attributes, (struct attribute){node_name(attribute), node_string(attribute)});

    sink->methods->open(sink, &(struct tag){node_name(element), node_scope(element),
                                            attributes.items, attributes.count});
    copy_positions(copier, element);
}

/* Comments and processing instructions mean nothing in a stylesheet. */
static void copy_element(struct copier *copier, struct value element)
{
    struct sink *sink = &copier->builder.sink;

    stack_check();
    open_element(copier, element);

    CHILD_EACH (child, element) {
        if (node_kind(child) == NODE_ELEMENT) {
            copy_element(copier, child);
        } else if (node_kind(child) == NODE_TEXT) {
            sink->methods->text(sink, node_string(child));
            copy_positions(copier, child);
        }
    }
    sink->methods->close(sink);
}

struct value compiled_excerpt(const struct compiled_suite *suite, struct compiled_units units)
{
    struct copier copier = {0};
    struct sink *sink = &copier.builder.sink;

    builder_start(&copier.builder, suite->uri);
    builder_open_document(&copier.builder);
    copy_positions(&copier, suite->document);
    open_element(&copier, node_first_element(suite->document));

    VALUE_EACH (declaration, suite->declarations)
        copy_element(&copier, declaration);
    LIST_EACH (unit, units)
        copy_element(&copier, (*unit)->code);

    sink->methods->close(sink);
    sink->methods->close(sink);

    struct tree *tree = builder_finish(&copier.builder);
    tree->details = HEAP_NEW(struct tree_details, .positions = copier.positions.items);
    return tree_node(tree, 0);
}
