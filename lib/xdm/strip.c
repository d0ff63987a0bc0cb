/* Stripping white space. Nodes and text only move to the front, so a tree can be its own target. */
#include "xdm/builder.h"
#include "xdm/document.h"

/* An element that is open, in the walk over the source. */
struct level {
    uint32_t source_end;
    uint32_t target_index;
    bool preserves; /* by xml:space */
    bool strips;
};

struct stripper {
    const struct tree *source;
    strip_test *test;
    void *user;
    LIST(struct level) levels;

    struct node *nodes;
    char *text;
    struct tree_details *details;
    uint32_t count;
    uint32_t text_length;
    size_t next_entity_start;
};

static void enter(struct stripper *stripper, uint32_t index)
{
    struct value node = tree_node(stripper->source, index);
    struct level level = {node_stored(node)->end, stripper->count};
    struct value space = node_attribute(node, NAME(PREFIX_XML, URI_XML, "space"));

    if (!value_is_empty(space))
        level.preserves = text_is(text_trim(node_string(space)), "preserve");
    else if (stripper->levels.count)
        level.preserves = LIST_LAST(stripper->levels).preserves;

    level.strips = !level.preserves && node_kind(node) == NODE_ELEMENT &&
                   stripper->test(node_name(node), stripper->user);
    HEAP_ADD(stripper->levels, level);
}

static void leave_before(struct stripper *stripper, uint32_t index)
{
    while (stripper->levels.count && LIST_LAST(stripper->levels).source_end <= index)
        stripper->nodes[stripper->levels.items[--stripper->levels.count].target_index].end =
            stripper->count;
}

static void move_details(struct stripper *stripper, uint32_t index)
{
    struct tree_details *details = stripper->details;

    if (details->positions)
        ((struct node_position *)details->positions)[stripper->count] = details->positions[index];
    while (stripper->next_entity_start < details->entity_starts.count &&
           details->entity_starts.items[stripper->next_entity_start].index <= index)
        details->entity_starts.items[stripper->next_entity_start++].index = stripper->count;
}

/* Returns whether the node is kept. */
static bool move_node(struct stripper *stripper, uint32_t index)
{
    struct node node = stripper->source->nodes[index];
    const struct level *parent = stripper->levels.count ? &LIST_LAST(stripper->levels) : NULL;

    node.parent = parent ? parent->target_index : NO_PARENT;
    if (stored_kind(&node) == NODE_TEXT) {
        struct text text = {stripper->source->text + node.offset, node.length};

        if (parent && parent->strips && text_is_blank(text))
            return false;
        memmove(stripper->text + stripper->text_length, text.data, text.length);
        node.offset = stripper->text_length;
        stripper->text_length += node.length;
    } else if (stored_kind(&node) <= NODE_ELEMENT) {
        enter(stripper, index);
    }

    if (stripper->details)
        move_details(stripper, index);
    stripper->nodes[stripper->count++] = node;
    return true;
}

static struct tree *copy_tree(const struct tree *tree)
{
    struct tree *copy = heap_copy(tree, sizeof(*tree));

    copy->nodes = heap_copy_bytes(tree->nodes, tree->count * sizeof(*tree->nodes));
    copy->text = heap_copy_bytes(tree->text, node_string(tree_node(tree, 0)).length);
    copy->serial = tree_next_serial();
    if (!tree->details)
        return copy;

    struct tree_details *details = heap_copy(tree->details, sizeof(*details));
    if (details->positions)
        details->positions =
            heap_copy_bytes(details->positions, tree->count * sizeof(*details->positions));
    details->entity_starts.items = heap_copy(
        details->entity_starts.items, details->entity_starts.count * sizeof(struct entity_start));
    copy->details = details;
    return copy;
}

struct value document_strip(struct value node, strip_test *test, void *user, bool in_place)
{
    if (node.tree->count == 1)
        return node;

    struct tree *tree = in_place ? (struct tree *)node.tree : copy_tree(node.tree);
    struct stripper stripper = {
        .source = tree,
        .test = test,
        .user = user,
        .nodes = (struct node *)tree->nodes,
        .text = (char *)tree->text,
        .details = (struct tree_details *)tree->details,
    };
    struct value moved = VALUE_EMPTY;

    for (uint32_t i = 0; i < tree->count; i++) {
        leave_before(&stripper, i);
        if (move_node(&stripper, i) && i == node.size) {
            moved = tree_node(tree, stripper.count - 1);
            moved.extra = node.extra;
        }
    }
    leave_before(&stripper, tree->count);

    if (stripper.count == tree->count)
        return node;
    tree->count = stripper.count;
    tree->indexes = NULL;
    return moved;
}
