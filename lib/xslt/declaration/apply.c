/* Applying template rules, and the built-in ones (XSLT 3.0, 6.3 and 6.7). */
#include "xdm/array.h"
#include "xdm/stack.h"
#include "xslt/declaration/mode.h"
#include "xslt/instruction/copy.h"

static void blame_invoker(const struct invocation *invocation)
{
    if (invocation->invoker)
        expr_blame(&invocation->invoker->expr);
}

/* The nodes from `first` on, by `end`, are all attributes or all children of the context item. */
static inline void apply_to_stored(const struct invocation *outer, struct host_state *host,
                                   uint32_t first, uint32_t end)
{
    const struct tree *tree = outer->context->item.tree;
    struct context context = *outer->context;
    struct invocation invocation = *outer;

    invocation.context = &context;
    context.position = context.size = 0;
    if (host->mode->component.package->stylesheet->templates_use_size) {
        for (uint32_t i = first; i < end; i = tree_skip(tree->nodes, i))
            context.size++;
    }

    for (uint32_t i = first; i < end; i = tree_skip(tree->nodes, i)) {
        context.item = tree_node(tree, i);
        context.position++;
        rules_apply(&invocation, host, (struct rule_range){0}, false);
    }
}

static uint32_t end_of_attributes(struct value node)
{
    const struct node *nodes = node.tree->nodes;
    uint32_t index = node.size + 1;

    while (index < nodes[node.size].end && stored_kind(&nodes[index]) == NODE_ATTRIBUTE)
        index++;
    return index;
}

void rules_apply_to_children(const struct invocation *invocation, struct host_state *host)
{
    struct value node = invocation->context->item;

    stack_check();
    if (node_kind(node) <= NODE_ELEMENT)
        apply_to_stored(invocation, host, end_of_attributes(node), node_stored(node)->end);
}

static void apply_to_content(const struct invocation *invocation, struct host_state *host)
{
    struct value node = invocation->context->item;

    apply_to_stored(invocation, host, node.size + 1, end_of_attributes(node));
    rules_apply_to_children(invocation, host);
}

void rules_apply_to_each(const struct invocation *outer, struct host_state *host,
                         struct value items, bool is_last)
{
    struct context context = *outer->context;
    struct invocation invocation = *outer;

    invocation.context = &context;
    context.size = value_count(items);
    for (size_t i = 0; i < context.size; i++) {
        context.item = value_at(items, i);
        context.position = i + 1;
        rules_apply(&invocation, host, (struct rule_range){0}, is_last && i + 1 == context.size);
    }
}

static void apply_to_members(const struct invocation *invocation, struct host_state *host)
{
    struct value array = invocation->context->item;
    struct value members = VALUE_EMPTY;

    stack_check();
    for (size_t i = 0; i < array.size; i++)
        sequence_add_all(&members, array_member(array, i));
    rules_apply_to_each(invocation, host, members, false);
}

static void copy_text_only(const struct invocation *invocation, struct host_state *host)
{
    struct value item = invocation->context->item;

    if (value_is_node(item)) {
        if (node_kind(item) <= NODE_ELEMENT)
            rules_apply_to_children(invocation, host);
        else if (node_kind(item) <= NODE_TEXT)
            output_text(invocation->output, node_string(item));
    } else if (value_is_atomic(item)) {
        output_text(invocation->output, item_string(item));
    } else if (item.type == TYPE_ARRAY) {
        apply_to_members(invocation, host);
    }
}

static void apply_built_in(const struct invocation *invocation, struct host_state *host)
{
    struct value item = invocation->context->item;
    bool is_parent = value_is_node(item) && node_kind(item) <= NODE_ELEMENT;

    blame_invoker(invocation);
    switch (host->mode->built_in) {
    case TEXT_ONLY_COPY:
        copy_text_only(invocation, host);
        break;
    case SHALLOW_COPY:
    case DEEP_COPY:
        if (is_parent && host->mode->built_in == SHALLOW_COPY) {
            copy_open(invocation->output, item, (struct copy_settings){true, true});
            apply_to_content(invocation, host);
            copy_close(invocation->output, item, item.tree->base_uri);
        } else if (value_is_node(item)) {
            output_copy(invocation->output, item, true, item.tree->base_uri);
        } else {
            output_item(invocation->output, item);
        }
        break;
    case SHALLOW_SKIP:
    case DEEP_SKIP:
        if (is_parent && (host->mode->built_in == SHALLOW_SKIP || node_kind(item) == NODE_DOCUMENT))
            apply_to_content(invocation, host);
        else if (item.type == TYPE_ARRAY && host->mode->built_in == SHALLOW_SKIP)
            apply_to_members(invocation, host);
        break;
    case NO_MATCH_FAILS:
        error_raise("XTDE0555", "no rule of the %s matches %s",
                    component_title(&host->mode->component), value_describe(item));
    }
}

static void check_typed(const struct invocation *invocation)
{
    struct value item = invocation->context->item;

    blame_invoker(invocation);
    if (item_kind(item) & (NODE_KIND(NODE_ELEMENT) | NODE_KIND(NODE_ATTRIBUTE)))
        error_raise("XTTE3100", "the mode wants typed nodes, but %s is untyped",
                    value_describe(item));
}

void rules_apply(const struct invocation *invocation, struct host_state *host,
                 struct rule_range range, bool is_last)
{
    struct mode *mode = host->mode;

    if (mode->wants_typed)
        check_typed(invocation);

    host->rule = mode_find_rule(mode, invocation->context, range);
    if (host->rule) {
        (is_last ? template_invoke_last : template_invoke)(host->rule->template, invocation);
        return;
    }

    if (mode->warns_on_none) {
        blame_invoker(invocation);
        transformation_warn(
            invocation->context, error_site,
            heap_printf("no rule matches %s", value_describe(invocation->context->item)));
    }
    apply_built_in(invocation, host);
}
