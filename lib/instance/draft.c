#include "instance/draft.h"

#include "xdm/stack.h"

/* Where the next attribute, child and text of an element go. */
struct rendering {
    struct draft *draft;
    struct xsd_node *element;
    struct xsd_node **attribute;
    struct xsd_node **child;
};

void pick_start(struct pick *pick, const struct point *point, uint32_t option, uint32_t count)
{
    *pick = (struct pick){point, count ? HEAP_ARRAY(struct pick, count) : NULL, .count = count,
                          .option = option};
}

const struct point *pick_part_point(const struct pick *pick, uint32_t index)
{
    const struct point *point = pick->point;

    if (point->kind == POINT_CHOICE)
        return point->parts.items[pick->option];
    if (point->kind == POINT_REPEAT)
        return point->parts.items[0];
    return point->parts.items[pick->option ? pick->count - 1 - index : index];
}

uint32_t pick_option(const struct pick *pick)
{
    const struct point *point = pick->point;

    if (point->kind != POINT_REPEAT)
        return pick->option;
    return pick->count == point->counts[0] ? 0 : pick->count == point->counts[1] ? 1 : NO_OPTION;
}

void draft_pick_value(struct draft *draft, struct pick *pick, const struct point *point,
                      uint32_t option)
{
    const struct sample *sample = &point->domain->samples.items[option];
    const struct xsd_value *value = NULL;

    if (point->is_distinct && sample->kind == SAMPLE_TYPICAL)
        value = domain_variant(point->domain, draft->serial++);
    else if (draft->alternates && sample->kind == SAMPLE_TYPICAL && point->option_count > 1)
        value = domain_variant(point->domain, 1);
    *pick = (struct pick){point, .value = value ? value : sample->value, .option = option};
}

void draft_pick_minimal(struct draft *draft, struct pick *pick, const struct point *point)
{
    stack_check();
    if (point->kind == POINT_VALUE) {
        draft_pick_value(draft, pick, point, 0);
        return;
    }

    pick_start(pick, point, point->cheapest, point_part_count(point, point->cheapest));
    for (uint32_t i = 0; i < pick->count; i++)
        draft_pick_minimal(draft, &pick->parts[i], pick_part_point(pick, i));
}

void draft_resize(struct draft *draft, struct pick *repeat, uint32_t count)
{
    if (count > repeat->count)
        repeat->parts =
            memory_resize(heap_alloc, repeat->parts, repeat->count * sizeof(struct pick),
                          count * sizeof(struct pick));

    for (uint32_t i = repeat->count; i < count; i++)
        draft_pick_minimal(draft, &repeat->parts[i], pick_part_point(repeat, i));
    repeat->count = count;
}

static void render_parts(struct rendering *rendering, struct pick *pick);

static struct xsd_node *new_node(const struct rendering *rendering, const struct name *name,
                                 struct pick *origin)
{
    struct xsd_node *node = heap_alloc(sizeof(*node));

    node->name = name;
    node->scope = rendering->draft->grammar->prefixes.scope;
    node->parent = rendering->element;
    node->origin = origin;
    return node;
}

static struct xsd_node *add_attribute(struct rendering *rendering, const struct name *name,
                                      struct text text, struct pick *origin)
{
    struct xsd_node *node = new_node(rendering, name, origin);

    node->is_attribute = true;
    node->text = text;
    *rendering->attribute = node;
    rendering->attribute = &node->next;
    return node;
}

static void declare_entities(struct xsd_node *root, const struct xsd_value *value)
{
    VALUE_EACH (atom, value->atoms) {
        if (atom.type == TYPE_ENTITY && !xsd_node_has_entity(root, value_text(atom)))
            root->entities = HEAP_NEW(struct unparsed_entity, root->entities,
                                      heap_string(value_text(atom)), "entity.data");
    }
}

static void render_value(struct rendering *rendering, struct pick *pick)
{
    struct xsd_node *node = rendering->element;

    if (pick->point->name)
        node = add_attribute(rendering, pick->point->name, pick->value->text, pick);
    node->text = pick->value->text;
    node->value = pick->value;
    declare_entities(rendering->draft->document, pick->value);
}

static void render_element(struct rendering *outer, struct pick *pick)
{
    const struct point *point = pick->point;
    struct xsd_node *node = new_node(outer, point->name, pick);
    struct rendering inner = {outer->draft, node, &node->attributes, &node->children};
    struct prefixes *prefixes = &outer->draft->grammar->prefixes;

    /* In mixed content with text, text also follows each child. */
    if (outer->element && outer->element->text.length)
        node->tail = TEXT(" and more ");
    *outer->child = node;
    outer->child = &node->next;

    if (point->xsi_type)
        add_attribute(&inner, prefixes_attribute_name(prefixes, NAME(NO_NAME, URI_XSI, "type")),
                      point->xsi_type->lexical, NULL);
    if (point->is_nil)
        add_attribute(&inner, prefixes_attribute_name(prefixes, NAME(NO_NAME, URI_XSI, "nil")),
                      TEXT("true"), NULL);
    render_parts(&inner, pick);
}

static void render(struct rendering *rendering, struct pick *pick)
{
    if (pick->point->kind == POINT_VALUE)
        render_value(rendering, pick);
    else if (pick->point->kind == POINT_ELEMENT)
        render_element(rendering, pick);
    else if (pick->count)
        render_parts(rendering, pick);
}

static void remove_dropped(struct pick *repeat)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < repeat->count; i++) {
        if (!repeat->parts[i].is_dropped)
            repeat->parts[kept++] = repeat->parts[i];
    }
    repeat->count = kept;
    repeat->dropped = 0;
}

static void render_parts(struct rendering *rendering, struct pick *pick)
{
    stack_check();
    if (pick->dropped)
        remove_dropped(pick);

    for (uint32_t i = 0; i < pick->count; i++) {
        pick->parts[i].whole = pick;
        render(rendering, &pick->parts[i]);
    }
}

void draft_render(struct draft *draft)
{
    struct rendering rendering = {draft, .child = &draft->document};

    render(&rendering, &draft->root);
    draft->faults = xsd_validate(draft->grammar->schema, draft->document);
}
