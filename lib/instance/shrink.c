#include "instance/shrink.h"

#include "instance/domain.h"
#include "xdm/stack.h"
#include "xsd/validate.h"

enum {
    SHORT_RUN = 4,
    MOST_VALIDATIONS = 10 * SHRINK_MOST_TRIALS
};

struct nodes {
    struct xsd_node **items;
    size_t count;
    size_t capacity;
};

struct shrinker {
    const struct xsd_schema *schema;
    struct xsd_node *root;
    shrink_test *test;
    void *context;
    size_t validations;
    size_t trials;
    bool has_shrunk;
};

static bool is_better(struct shrinker *shrinker)
{
    struct buffer text = HEAP_BUFFER;

    if (shrinker->trials >= SHRINK_MOST_TRIALS || shrinker->validations++ >= MOST_VALIDATIONS ||
        xsd_validate(shrinker->schema, shrinker->root).count)
        return false;

    shrinker->trials++;
    xsd_node_write(shrinker->root, &text);
    if (!shrinker->test(shrinker->context, buffer_text(&text)))
        return false;

    shrinker->has_shrunk = true;
    return true;
}

static struct nodes nodes_from(struct xsd_node *first)
{
    struct nodes nodes = {0};

    XSD_NODE_EACH (node, first) {
        if (!node->is_default)
            HEAP_ADD(nodes, node);
    }
    return nodes;
}

static void link_all_but(struct xsd_node **link, struct nodes nodes, size_t start, size_t count)
{
    for (size_t i = 0; i < nodes.count; i++) {
        if (i < start || i >= start + count) {
            *link = nodes.items[i];
            link = &nodes.items[i]->next;
        }
    }
    *link = NULL;
}

/* Long runs side by side, then short ones at every place. */
static void remove_runs(struct shrinker *shrinker, struct xsd_node **link)
{
    struct nodes nodes = nodes_from(*link);

    for (size_t size = nodes.count; size; size = size > 2 * SHORT_RUN ? size / 2 : size - 1) {
        for (size_t start = 0; start + size <= nodes.count;) {
            link_all_but(link, nodes, start, size);
            if (is_better(shrinker))
                nodes = nodes_from(*link);
            else
                start += size > SHORT_RUN ? size : 1;
        }
    }
    link_all_but(link, nodes, 0, 0);
}

static void adopt_content(struct xsd_node *node, const struct xsd_node *donor)
{
    node->scope = donor->scope;
    node->text = donor->text;
    node->children = donor->children;
    node->attributes = donor->attributes;

    XSD_NODE_EACH (child, node->children)
        child->parent = node;
    XSD_NODE_EACH (attribute, node->attributes)
        attribute->parent = node;
}

/* Gives it the content of a child, or of an element of its name from further down. */
static void unwrap(struct shrinker *shrinker, struct xsd_node *node)
{
    for (struct xsd_node *inner = node->children; inner; inner = xsd_node_following(inner, node)) {
        if (!name_equal(inner->name, node->name) && (inner->parent != node || !inner->children))
            continue;

        struct xsd_node before = *node;

        adopt_content(node, inner);
        if (is_better(shrinker))
            return;

        adopt_content(inner, node);
        adopt_content(node, &before);
    }
}

static void try_text(struct shrinker *shrinker, struct text *text, struct text plainer)
{
    struct text before = *text;

    if (text_equal(before, plainer))
        return;

    *text = plainer;
    if (!is_better(shrinker))
        *text = before;
}

static void shrink_element(struct shrinker *shrinker, struct xsd_node *node)
{
    stack_check();
    unwrap(shrinker, node);
    remove_runs(shrinker, &node->children);
    remove_runs(shrinker, &node->attributes);

    if (node->children && !text_is_blank(node->text))
        try_text(shrinker, &node->text, TEXT(""));
    XSD_NODE_EACH (child, node->children) {
        if (!text_is_blank(child->tail))
            try_text(shrinker, &child->tail, TEXT(""));
        shrink_element(shrinker, child);
    }
}

struct replacement {
    struct xsd_node *node;
    struct text text;
};

/* So that a value which is still odd in the end is known to matter. */
static void make_typical(struct shrinker *shrinker)
{
    struct prefixes prefixes = {&shrinker->schema->prefixes, shrinker->root->scope};
    struct domains domains = {shrinker->schema, &prefixes, 0, HEAP_TABLE, HEAP_TABLE};
    LIST(struct replacement) replacements = {0};

    xsd_validate(shrinker->schema, shrinker->root);
    for (struct xsd_node *element = shrinker->root; element;
         element = xsd_node_following(element, shrinker->root)) {
        struct nodes nodes = nodes_from(element->attributes);

        HEAP_ADD(nodes, element);
        LIST_EACH (node, nodes) {
            const struct xsd_value *value = (*node)->value;

            if (value)
                value = domain_variant(domain_of(&domains, value->type, (*node)->name->local), 0);
            if (value)
                HEAP_ADD(replacements, (struct replacement){*node, value->text});
        }
    }

    LIST_EACH (replacement, replacements)
        try_text(shrinker, &replacement->node->text, replacement->text);
}

void shrink_document(const struct xsd_schema *schema, struct xsd_node *root, shrink_test *test,
                     void *context)
{
    struct shrinker shrinker = {schema, root, test, context};

    if (xsd_validate(schema, root).count)
        return;

    do {
        shrinker.has_shrunk = false;
        shrink_element(&shrinker, root);
        if (!shrinker.has_shrunk)
            make_typical(&shrinker);
    } while (shrinker.has_shrunk);
}
