#include "xsd/identity.h"

struct selection {
    const struct xsd_node *context;
    const struct xsd_paths *paths;
    size_t depth; /* beyond it, nothing can match */
    bool has_attributes;
    LIST(struct xsd_node *) nodes;
};

static bool path_matches(const struct xsd_path *path, const struct xsd_node *node,
                         const struct xsd_node *context)
{
    for (size_t i = path->steps.count; i--; node = node->parent) {
        const struct xsd_step *step = &path->steps.items[i];

        if (node == context || step->is_attribute != node->is_attribute ||
            !xsd_step_matches(step, node->name))
            return false;
    }
    return path->is_descendant ? !node->is_attribute : node == context;
}

static void offer(struct selection *selection, struct xsd_node *node)
{
    LIST_EACH (path, *selection->paths) {
        if (path_matches(path, node, selection->context)) {
            HEAP_ADD(selection->nodes, node);
            return;
        }
    }
}

static void select_below(struct selection *selection, struct xsd_node *node, size_t depth)
{
    if (!node->type)
        return;

    offer(selection, node);
    XSD_NODE_EACH (attribute, selection->has_attributes ? node->attributes : NULL)
        offer(selection, attribute);
    XSD_NODE_EACH (child, depth < selection->depth ? node->children : NULL)
        select_below(selection, child, depth + 1);
}

static struct selection select_nodes(struct xsd_node *context, const struct xsd_paths *paths)
{
    struct selection selection = {context, paths};

    LIST_EACH (path, *paths) {
        bool has_attribute = path->steps.count && LIST_LAST(path->steps).is_attribute;
        size_t depth = path->is_descendant ? SIZE_MAX : path->steps.count - has_attribute;

        selection.depth = depth > selection.depth ? depth : selection.depth;
        selection.has_attributes |= has_attribute;
    }
    select_below(&selection, context, 0);
    return selection;
}

static bool may_be_field(const struct xsd_node *node, const struct xsd_identity *identity)
{
    if (node->is_attribute)
        return true;
    return node->type->simple &&
           !(identity->kind == XSD_KEY && node->declaration && node->declaration->is_nillable);
}

static struct xsd_row row_of(struct xsd_node *node, const struct xsd_identity *identity)
{
    struct xsd_row row = {node, HEAP_ARRAY(struct xsd_node *, identity->fields.count)};

    for (size_t i = 0; i < identity->fields.count; i++) {
        struct selection field = select_nodes(node, &identity->fields.items[i]);

        if (!field.nodes.count)
            continue;

        row.fields[i] = field.nodes.items[0];
        if (field.nodes.count > 1 || !may_be_field(row.fields[i], identity))
            row.misfit = LIST_LAST(field.nodes);
    }
    return row;
}

struct xsd_rows xsd_identity_rows(struct xsd_node *scope, const struct xsd_identity *identity)
{
    struct selection selection = select_nodes(scope, &identity->selector);
    struct xsd_rows rows = {0};

    LIST_EACH (node, selection.nodes)
        HEAP_ADD(rows, row_of(*node, identity));
    return rows;
}

struct text xsd_row_key(const struct xsd_row *row, const struct xsd_identity *identity)
{
    struct buffer key = HEAP_BUFFER;

    for (size_t i = 0; i < identity->fields.count; i++) {
        const struct xsd_node *field = row->fields[i];

        if (row->misfit || !field || !field->value || field->value->broken)
            return (struct text){0};
        if (identity->fields.count == 1)
            return field->value->key;

        buffer_add(&key, field->value->key);
        buffer_add_char(&key, '\xFF');
    }
    return buffer_text(&key);
}

bool xsd_identity_is_declared(const struct xsd_element *element,
                              const struct xsd_identity *identity)
{
    for (size_t i = 0; element && i < element->identities.count; i++) {
        if (element->identities.items[i] == identity)
            return true;
    }
    return false;
}

/*
 * Structures 3.11.5: the keys of an element are its own and its children's, less those that two
 * children both have. Such a key stays in the table with a NULL value.
 */
static struct table keys_at(struct xsd_node *node, const struct xsd_identity *key)
{
    struct table keys = HEAP_TABLE;

    XSD_NODE_EACH (child, node->children) {
        struct table inner = keys_at(child, key);

        TABLE_EACH (entry, inner) {
            size_t count = keys.count;
            struct table_entry *own = entry->value ? table_enter(&keys, entry->key) : NULL;

            if (own)
                own->value = keys.count > count ? entry->value : NULL;
        }
    }

    if (xsd_identity_is_declared(node->declaration, key)) {
        struct xsd_rows rows = xsd_identity_rows(node, key);

        LIST_EACH (row, rows) {
            struct text text = xsd_row_key(row, key);

            if (text.data)
                table_put(&keys, text, row->node);
        }
    }
    return keys;
}

static void add_fault(struct xsd_faults *faults, enum xsd_fault_kind kind,
                      const struct xsd_row *row, const struct xsd_identity *identity,
                      const char *problem)
{
    struct buffer values = HEAP_BUFFER;

    for (size_t i = 0; kind >= FAULT_DUPLICATE_KEY && i < identity->fields.count; i++)
        buffer_printf(&values, "%s'%.*s' ", i ? "with " : "",
                      TEXT_ARG(row->fields[i]->value->text));

    xsd_faults_add(faults, kind, row->misfit ? row->misfit : row->node, identity->place,
                   "%s %s: %s%s", xsd_identity_names[identity->kind], identity->name->local,
                   buffer_string(&values), problem);
}

static bool lacks_field(const struct xsd_row *row, const struct xsd_identity *identity)
{
    for (size_t i = 0; i < identity->fields.count; i++) {
        if (!row->fields[i] || !row->fields[i]->value)
            return true;
    }
    return false;
}

void xsd_identity_check(struct xsd_node *scope, const struct xsd_identity *identity,
                        struct xsd_faults *faults)
{
    struct xsd_rows rows = xsd_identity_rows(scope, identity);
    struct table keys = identity->key && rows.count ? keys_at(scope, identity->key) : HEAP_TABLE;
    size_t earlier = faults->count;

    LIST_EACH (row, rows) {
        struct text key = xsd_row_key(row, identity);

        if (row->misfit)
            add_fault(faults, FAULT_FIELD, row, identity,
                      "a field must be one node with a simple value, and in a key not nillable");
        else if (identity->kind == XSD_KEY && lacks_field(row, identity))
            add_fault(faults, FAULT_MISSING_FIELD, row, identity, "a field is missing");

        if (!key.data)
            continue;

        if (identity->key && !table_get(&keys, key))
            add_fault(faults, FAULT_DANGLING_KEYREF, row, identity, "matches no key");
        else if (!identity->key && table_get(&keys, key))
            add_fault(faults, FAULT_DUPLICATE_KEY, row, identity, "is used twice");
        else if (!identity->key)
            table_put(&keys, key, row->node);
    }

    for (size_t i = earlier; i < faults->count; i++) {
        faults->items[i].identity = identity;
        faults->items[i].scope = scope;
    }
}
