#include "xslt/declaration/key.h"

#include "xdm/atomic_table.h"
#include "xslt/declaration/declarations.h"
#include "xslt/pattern/pattern.h"

struct key_part {
    struct body pattern;
    struct body use;
};

struct key {
    struct component component;
    LIST(struct key_part *) parts;
    const struct collation *collation;
    uint64_t kinds; /* of the nodes that may match */
    bool is_composite;
    bool compares_strings; /* as in XSLT 1.0 */
};

struct key_index {
    const struct run *run;
    struct atomic_table values;
    LIST(struct value) nodes; /* for each value */
    bool is_complete;
};

static const struct collation *collation_of(const struct element *element)
{
    const struct collation *collation = element->statics->collation;
    struct text uri = element_token(element, "collation");

    if (uri.data &&
        !collation_find(text_of(resolve_uri(uri, element->statics->base_uri)), &collation))
        element_fail(element, "XTSE1210", "there is no collation '%.*s'", TEXT_ARG(uri));
    return collation;
}

void key_declare(struct element *element)
{
    struct key *key =
        component_declare(element, COMPONENT_KEY, element_declared_name(element), 0, sizeof(*key));
    const struct collation *collation = collation_of(element);
    bool is_composite = element_flag(element, "composite", false);

    if (!element->first == !element_property(element, "use"))
        element_fail(element, "XTSE1205", "a key needs either use or content");
    if (key->component.declarations.count > 1 && key->collation != collation)
        element_fail(element, "XTSE1220", "the declarations of this key have different collations");
    if (key->component.declarations.count > 1 && key->is_composite != is_composite)
        element_fail(element, "XTSE1222", "only some declarations of this key are composite");

    key->collation = collation;
    key->is_composite = is_composite;
    key->compares_strings |= element_is_backwards(element) && !is_composite;
}

void key_compile(struct element *element)
{
    struct key *key = element->product;
    struct key_part *part = HEAP_NEW(struct key_part, 0);
    struct compiler compiler = body_compiler(&part->use);
    struct expr *use = element->first ? compile_content(element, compiler)
                                      : compile_xpath(element, "use", compiler);

    pattern_compile_body(&part->pattern, element);
    body_set(&part->use, EXPR_WITH(&atomize_class, use->site, use), XSLT_OTHER_BODY, element);
    key->kinds |= pattern_matcher(part->pattern.expr)->test.kinds;
    HEAP_ADD(key->parts, part);
}

static struct value comparable(const struct key *key, struct value value)
{
    return key->compares_strings && value_is_atomic(value) && !type_is_textual(value.type)
               ? value_string(atomic_text(value))
               : value;
}

static void enter(struct key_index *index, struct value value, struct value node)
{
    size_t number = atomic_table_enter(&index->values, value);

    if (number == index->nodes.count) {
        HEAP_ADD(index->nodes, node);
        return;
    }

    struct value *nodes = &index->nodes.items[number];
    if (!node_same(value_at(*nodes, value_count(*nodes) - 1), node))
        sequence_add(nodes, node);
}

static void index_node(const struct key *key, struct key_index *index, struct value node,
                       struct run *run)
{
    LIST_EACH (part, key->parts) {
        if (!pattern_body_matches(&(*part)->pattern, pattern_matcher((*part)->pattern.expr), node,
                                  run))
            continue;

        struct value values = body_evaluate(&(*part)->use, run, node);
        if (key->is_composite) {
            enter(index, values, node);
            continue;
        }

        VALUE_EACH (value, values) {
            if (!atomic_is_nan(comparable(key, value)))
                enter(index, comparable(key, value), node);
        }
    }
}

static void index_tree(const struct key *key, struct key_index *index, const struct tree *tree,
                       struct run *run)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        struct value node = tree_node(tree, i);
        enum node_kind kind = stored_kind(&tree->nodes[i]);

        if (key->kinds & NODE_KIND(kind))
            index_node(key, index, node, run);
        if (kind != NODE_ELEMENT || !(key->kinds & NODE_KIND(NODE_NAMESPACE)))
            continue;

        for (uint32_t binding = 0; binding <= node_scope(node)->count; binding++) {
            node.extra = (int16_t)(binding + 1);
            index_node(key, index, node, run);
        }
    }
}

static struct key_index *index_of(const struct key *key, const struct tree *tree, struct run *run)
{
    void **place = tree_index(tree, key);
    struct key_index *index = *place;
    struct error_trap trap;

    if (index && index->run == run && index->is_complete)
        return index;
    if (index && index->run == run)
        error_raise("XTDE0640", "the %s depends on itself", component_title(&key->component));

    ERROR_TRY (&trap) {
        struct key_index *fresh = HEAP_NEW(struct key_index, run, {key->collation});

        *place = fresh;
        index_tree(key, fresh, tree, run);
        fresh->is_complete = true;
        error_untrap(&trap);
        return fresh;
    }

    *place = NULL;
    error_throw(trap.error);
}

static struct value look_up(struct key_index *index, struct value value)
{
    size_t number = atomic_table_find(&index->values, value);

    return number == ATOMIC_TABLE_ABSENT ? VALUE_EMPTY : index->nodes.items[number];
}

static struct value nodes_within(struct value nodes, struct value top)
{
    struct value end = tree_node(top.tree, tree_skip(top.tree->nodes, top.size));
    size_t first = nodes_count_before(nodes, top);

    if (top.extra) {
        end = top;
        end.extra++;
    }
    return value_slice(nodes, first, nodes_count_before(nodes, end) - first);
}

struct value key_select(const struct key *key, struct value values, struct value top,
                        struct run *run)
{
    struct key_index *index = index_of(key, top.tree, run);
    struct value nodes = VALUE_EMPTY;

    if (key->is_composite || value_is_item(values)) {
        nodes = look_up(index, comparable(key, values));
    } else {
        VALUE_EACH (value, values)
            sequence_add_all(&nodes, look_up(index, comparable(key, value)));
        nodes = nodes_sort(nodes);
    }
    return top.size ? nodes_within(nodes, top) : nodes;
}
