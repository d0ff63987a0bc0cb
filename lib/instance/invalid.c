/*
 * For each rule of the schema, the smallest document that reaches it, with that rule broken. It is
 * kept only if the validator then finds exactly one fault, and of the expected kind.
 */
#include "instance/strategy.h"
#include "xsd/identity.h"

enum {
    MOST_OCCURRENCES = 10000,
    TRIED_VALUES = 20
};

#define KIND(fault) (1U << (fault))
#define CONTENT_FAULTS (KIND(FAULT_UNEXPECTED_ELEMENT) | KIND(FAULT_MISSING_ELEMENT))

struct spoiler {
    struct grammar *grammar;
    instance_taker *take;
    void *context;
    bool is_stopped;
    uint64_t number;
    struct table done; /* the components that have had their faults */
    struct draft draft;
};

typedef void point_spoiler(struct spoiler *spoiler, const struct point *point);

static bool is_first_time(struct spoiler *spoiler, const void *component, enum point_kind kind)
{
    const uintptr_t pair[] = {(uintptr_t)component, kind};
    struct text key = {(const char *)pair, sizeof(pair)};

    if (!component || table_get(&spoiler->done, key))
        return false;

    table_put(&spoiler->done, heap_text(key), spoiler);
    return true;
}

/* Starts a minimal draft that holds the point. */
static struct pick *reach(struct spoiler *spoiler, const struct point *point)
{
    struct draft *draft = &spoiler->draft;

    *draft = (struct draft){spoiler->grammar};
    draft_pick_minimal(draft, &draft->root, spoiler->grammar->root);
    return draft_grow(draft, &draft->root, route_to(point), false);
}

static bool emit(struct spoiler *spoiler, const char *label, unsigned kinds)
{
    const struct xsd_fault *fault = spoiler->draft.faults.items;

    if (spoiler->is_stopped || spoiler->draft.faults.count != 1 || !(KIND(fault->kind) & kinds))
        return false;

    struct text about =
        text_of(heap_printf("%s: %s", xsd_node_path(fault->node, true), fault->message));
    struct instance instance = {++spoiler->number, label, about, spoiler->draft.document};

    spoiler->is_stopped = !spoiler->take(spoiler->context, &instance);
    return true;
}

/* After a change to the draft. */
static bool emit_draft(struct spoiler *spoiler, const char *label, unsigned kinds)
{
    return draft_repair(&spoiler->draft, true, NULL) && emit(spoiler, label, kinds);
}

/* After a change to its document. */
static bool emit_document(struct spoiler *spoiler, const char *label, unsigned kinds)
{
    spoiler->draft.faults = xsd_validate(spoiler->grammar->schema, spoiler->draft.document);
    return emit(spoiler, label, kinds);
}

static bool has_point(const struct xsd_node *node, const struct point *point)
{
    struct pick *pick = point->kind == POINT_VALUE ? pick_of_value(node->origin) : node->origin;

    return pick && pick->point == point;
}

/* Mends the draft, and gives the last node of that element or value; NULL when it has none. */
static struct xsd_node *settle(struct spoiler *spoiler, const struct point *point)
{
    struct xsd_node *root =
        draft_repair(&spoiler->draft, false, NULL) ? spoiler->draft.document : NULL;
    struct xsd_node *found = NULL;

    for (struct xsd_node *node = root; node; node = xsd_node_following(node, root)) {
        found = has_point(node, point) ? node : found;
        XSD_NODE_EACH (attribute, node->attributes)
            found = has_point(attribute, point) ? attribute : found;
    }
    return found;
}

static void spoil_repeat(struct spoiler *spoiler, const struct point *point)
{
    bool is_attribute = point->parts.count && point->parts.items[0]->kind == POINT_VALUE;
    const char *lack = point->max > 1 ? "too-few" : "missing-element";

    if (point->min) {
        reach(spoiler, point)->count = point->min - 1;
        if (is_attribute)
            emit_draft(spoiler, "missing-attribute", KIND(FAULT_MISSING_ATTRIBUTE));
        else
            emit_draft(spoiler, lack, CONTENT_FAULTS);
    }

    if (!is_attribute && point->parts.count && point->max <= MOST_OCCURRENCES &&
        (uint64_t)point->max * point->parts.items[0]->cost < GRAMMAR_IMPOSSIBLE) {
        draft_resize(&spoiler->draft, reach(spoiler, point), point->max + 1);
        emit_draft(spoiler, "too-many", CONTENT_FAULTS);
    }
}

static bool is_element_particle(const struct point *point)
{
    return point->kind == POINT_REPEAT && point->parts.count &&
           ((const struct xsd_particle *)point->component)->element;
}

/* Swaps the first two neighbours whose order matters. */
static void spoil_order(struct spoiler *spoiler, const struct point *point)
{
    for (size_t i = 1; i < point->parts.count && !point->is_unordered; i++) {
        if (!is_element_particle(point->parts.items[i - 1]) ||
            !is_element_particle(point->parts.items[i]))
            continue;

        struct pick *pair = &reach(spoiler, point)->parts[i - 1];

        for (size_t j = 0; j < 2; j++)
            draft_resize(&spoiler->draft, &pair[j], pair[j].count ? pair[j].count : 1);

        struct pick first = pair[0];

        pair[0] = pair[1];
        pair[1] = first;
        if (emit_draft(spoiler, "order", KIND(FAULT_UNEXPECTED_ELEMENT)))
            return;
    }
}

static void add_unknown(struct xsd_node *element, bool is_attribute)
{
    const struct name *name = element->name;
    struct xsd_node **link = is_attribute ? &element->attributes : &element->children;

    while (*link)
        link = &(*link)->next;
    *link = HEAP_NEW(struct xsd_node, name_of(name->prefix, name->uri, "unknown"), element->scope,
                     element, .text = TEXT("x"), .is_attribute = is_attribute);
    if (is_attribute)
        (*link)->name = LOCAL_NAME("unknown");
}

static void spoil_element(struct spoiler *spoiler, const struct point *point)
{
    reach(spoiler, point);

    struct xsd_node *node = settle(spoiler, point);

    if (!node)
        return;

    add_unknown(node, true);
    emit_document(spoiler, "unknown-attribute", KIND(FAULT_UNEXPECTED_ATTRIBUTE));
    if (point->type->simple || point->is_nil)
        return;

    add_unknown(settle(spoiler, point), false);
    emit_document(spoiler, "unknown-element", KIND(FAULT_UNEXPECTED_ELEMENT));

    settle(spoiler, point)->text = TEXT("stray text");
    emit_document(spoiler, "text", KIND(FAULT_TEXT));
}

/* Gives a node other values until it has the fault. */
static void spoil_by_variant(struct spoiler *spoiler, struct xsd_node *node, const char *label,
                             enum xsd_fault_kind kind)
{
    if (!node || !node->value || node->is_default)
        return;

    struct domain *domain =
        domain_of(&spoiler->grammar->domains, node->value->type, node->name->local);

    for (size_t i = 0; i < TRIED_VALUES && domain_variant(domain, i); i++) {
        node->text = domain_variant(domain, i)->text;
        if (emit_document(spoiler, label, KIND(kind)))
            return;
    }
}

static void spoil_id(struct spoiler *spoiler, const struct point *point)
{
    reach(spoiler, point);
    draft_grow(&spoiler->draft, &spoiler->draft.root, route_to(point), true);

    /* Where it cannot be repeated, any other ID will do. */
    LIST_EACH (other, spoiler->grammar->reached) {
        if (*other != point && (*other)->domain && domain_holds((*other)->domain, TYPE_ID)) {
            draft_grow(&spoiler->draft, &spoiler->draft.root, route_to(*other), false);
            break;
        }
    }
    spoil_by_variant(spoiler, settle(spoiler, point), "id", FAULT_DUPLICATE_ID);
}

static void spoil_value(struct spoiler *spoiler, const struct point *point)
{
    struct domain *domain = point->domain;

    if (domain->is_fixed) {
        reach(spoiler, point);
        spoil_by_variant(spoiler, settle(spoiler, point), "fixed", FAULT_FIXED);
        return;
    }

    for (enum xsd_facet facet = 0; facet < FACET_COUNT; facet++) {
        const struct xsd_value *value = domain_spoil(domain, facet);

        if (value) {
            reach(spoiler, point)->value = value;
            emit_draft(spoiler, xsd_facet_names[facet], KIND(FAULT_VALUE));
        }
    }

    if (domain_holds(domain, TYPE_ID))
        spoil_id(spoiler, point);
    if (domain_holds(domain, TYPE_IDREF)) {
        reach(spoiler, point);
        spoil_by_variant(spoiler, settle(spoiler, point), "idref", FAULT_DANGLING_IDREF);
    }
}

/* A valid document in which the constraint selects `count` elements with all their fields. */
static struct xsd_rows grow_rows(struct spoiler *spoiler, const struct point *point,
                                 const struct xsd_identity *identity, size_t count)
{
    struct pick *scope = reach(spoiler, point);
    struct pick **values = HEAP_ARRAY(struct pick *, identity->fields.count);
    struct xsd_rows complete = {0};

    for (size_t i = 0; i < count; i++)
        draft_grow_row(&spoiler->draft, scope, identity, i > 0, values);

    struct xsd_node *node = settle(spoiler, point);
    struct xsd_rows rows = node ? xsd_identity_rows(node, identity) : complete;

    LIST_EACH (row, rows) {
        if (xsd_row_key(row, identity).data)
            HEAP_ADD(complete, *row);
    }
    return complete;
}

static void remove_node(const struct xsd_node *node)
{
    struct xsd_node **link =
        node->is_attribute ? &node->parent->attributes : &node->parent->children;

    while (*link != node)
        link = &(*link)->next;
    *link = node->next;
}

static void spoil_identity(struct spoiler *spoiler, const struct point *point,
                           const struct xsd_identity *identity)
{
    const char *label = xsd_identity_names[identity->kind];
    struct xsd_rows rows = grow_rows(spoiler, point, identity, identity->key ? 1 : 2);

    if (identity->key && rows.count)
        spoil_by_variant(spoiler, rows.items[0].fields[0], label, FAULT_DANGLING_KEYREF);

    if (!identity->key && rows.count > 1) {
        for (size_t i = 0; i < identity->fields.count; i++)
            LIST_LAST(rows).fields[i]->text = rows.items[0].fields[i]->value->text;
        emit_document(spoiler, label, KIND(FAULT_DUPLICATE_KEY));
    }

    if (identity->kind != XSD_KEY)
        return;

    rows = grow_rows(spoiler, point, identity, 1);
    if (rows.count && LIST_LAST(rows).fields[0] != LIST_LAST(rows).node) {
        remove_node(LIST_LAST(rows).fields[0]);
        emit_document(spoiler, "key-field", KIND(FAULT_MISSING_FIELD));
    }
}

static void spoil_point(struct spoiler *spoiler, const struct point *point)
{
    static point_spoiler *const spoilers[] = {
        [POINT_ELEMENT] = spoil_element,
        [POINT_SEQUENCE] = spoil_order,
        [POINT_REPEAT] = spoil_repeat,
        [POINT_VALUE] = spoil_value,
    };
    const struct xsd_element *declaration =
        point->kind == POINT_ELEMENT ? point->declaration : NULL;

    if (spoilers[point->kind] && is_first_time(spoiler, point->component, point->kind))
        spoilers[point->kind](spoiler, point);

    for (size_t i = 0; declaration && i < declaration->identities.count; i++) {
        if (is_first_time(spoiler, declaration->identities.items[i], point->kind))
            spoil_identity(spoiler, point, declaration->identities.items[i]);
    }
}

bool invalid_generate(struct grammar *grammar, instance_taker *take, void *context)
{
    struct spoiler spoiler = {grammar, take, context, .done = HEAP_TABLE};

    for (size_t i = 0; i < grammar->reached.count && !spoiler.is_stopped; i++)
        spoil_point(&spoiler, grammar->reached.items[i]);
    return !spoiler.is_stopped;
}
