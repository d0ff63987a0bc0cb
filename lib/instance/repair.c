/*
 * Mends what no grammar can foresee: IDs, references and identity constraints. Each round deals
 * with all the faults of one validation: by changing a value, else by growing what is missing, else
 * by dropping the node. A round may disturb what an earlier one mended, so late rounds only drop.
 */
#include "instance/draft.h"
#include "xsd/identity.h"

enum {
    COPYING_ROUNDS = 3,
    MENDING_ROUNDS = 10,
    ROUNDS = 20,
    TRIED_TARGETS = 50
};

struct repair {
    struct draft *draft;
    unsigned round;

    bool has_ids; /* whether they have been collected */
    struct table ids;
    bool has_grown_id;

    /* For the constraint and scope of the last fault. */
    const struct xsd_fault *subject;
    struct xsd_rows rows;
    size_t row;
    struct xsd_rows key_rows;
    struct xsd_node *key_scope;
    struct table keys;
    size_t next;
    bool has_grown_key;
};

static bool drop(struct draft *draft, const struct xsd_node *node)
{
    struct pick *choice = NULL;

    while (!node->origin)
        node = node->parent;

    for (struct pick *pick = node->origin; pick->whole; pick = pick->whole) {
        struct pick *whole = pick->whole;

        if (pick->is_dropped)
            return true;
        if (whole->point->kind == POINT_REPEAT &&
            whole->count - whole->dropped > whole->point->min) {
            pick->is_dropped = true;
            whole->dropped++;
            return true;
        }
        if (!choice && whole->point->kind == POINT_CHOICE && whole->point->option_count > 1)
            choice = whole;
    }

    if (choice) {
        choice->option = (choice->option + 1) % choice->point->option_count;
        draft_pick_minimal(draft, choice->parts, pick_part_point(choice, 0));
    }
    return choice;
}

static void set_value(struct pick *pick, const struct xsd_value *value)
{
    size_t index = domain_find_sample(pick->point->domain, value->text);

    pick->value = value;
    pick->option = index < pick->point->option_count ? (uint32_t)index : NO_OPTION;
}

/* The same value as `model` has, if the pick may take it. */
static const struct xsd_value *value_like(const struct pick *pick, const struct xsd_value *model)
{
    if (!pick || pick->point->domain->is_fixed || pick->value->broken)
        return pick && text_equal(pick->value->key, model->key) ? pick->value : NULL;

    const struct xsd_value *value = domain_check(pick->point->domain, model->text);

    return !value->broken && text_equal(value->key, model->key) ? value : NULL;
}

static void collect_id(struct repair *repair, struct xsd_node *node)
{
    if (node->value && value_first(node->value->atoms).type == TYPE_ID)
        table_put(&repair->ids, value_text(value_first(node->value->atoms)), node);
}

static void collect_ids(struct repair *repair)
{
    struct xsd_node *root = repair->has_ids ? NULL : repair->draft->document;

    repair->has_ids = true;
    for (struct xsd_node *node = root; node; node = xsd_node_following(node, root)) {
        collect_id(repair, node);
        XSD_NODE_EACH (attribute, node->attributes)
            collect_id(repair, attribute);
    }
}

static bool mend_duplicate_id(struct repair *repair, struct xsd_node *node)
{
    struct pick *pick = pick_of_value(node->origin);
    const struct xsd_value *value;

    collect_ids(repair);
    for (size_t i = 0; pick && (value = domain_variant(pick->point->domain, i)); i++) {
        struct text id = value_text(value_first(value->atoms));

        if (!table_get(&repair->ids, id)) {
            table_put(&repair->ids, id, node);
            set_value(pick, value);
            return true;
        }
    }
    return false;
}

static bool is_id(const struct point *point)
{
    return point->kind == POINT_VALUE && domain_holds(point->domain, TYPE_ID);
}

/* Adds an ID attribute to an element that is there already. */
static struct pick *add_optional_id(struct draft *draft, struct pick *pick)
{
    const struct point *point = pick->point;
    struct pick *added = NULL;

    if (point->kind == POINT_REPEAT && !pick->count && point->parts.count &&
        is_id(point->parts.items[0])) {
        draft_resize(draft, pick, 1);
        return pick->parts;
    }

    for (uint32_t i = 0; i < pick->count && !added; i++)
        added = add_optional_id(draft, &pick->parts[i]);
    return added;
}

/* Grows an ID that has this value if it can. Each round starts at another place. */
static bool grow_id(struct repair *repair, struct text id)
{
    struct draft *draft = repair->draft;
    struct pick *pick =
        repair->round < COPYING_ROUNDS ? add_optional_id(draft, &draft->root) : NULL;
    const struct point *target = NULL;
    unsigned skips = repair->round / 2;

    for (size_t i = 0; !pick && i < draft->grammar->reached.count; i++) {
        const struct point *point = draft->grammar->reached.items[i];

        if (is_id(point) && (!target || (skips && skips--)))
            target = point;
    }
    if (target)
        pick = draft_grow(draft, &draft->root, route_to(target), true);

    const struct xsd_value *value = pick ? domain_check(pick->point->domain, id) : NULL;

    if (value && !value->broken && !pick->point->domain->is_fixed)
        set_value(pick, value);
    return pick;
}

static bool mend_reference(struct repair *repair, const struct xsd_node *node)
{
    struct pick *pick = pick_of_value(node->origin);
    bool is_free = pick && !pick->point->domain->is_fixed;

    collect_ids(repair);
    for (size_t i = 0; is_free && i < repair->ids.count && i < TRIED_TARGETS; i++) {
        struct buffer text = HEAP_BUFFER;

        for (size_t item = 0; item < value_count(node->value->atoms); item++)
            buffer_printf(&text, "%s%.*s", item ? " " : "", TEXT_ARG(repair->ids.items[i].key));

        const struct xsd_value *value = domain_check(pick->point->domain, buffer_text(&text));

        if (!value->broken) {
            set_value(pick, value);
            return true;
        }
    }

    VALUE_EACH (atom, node->value->atoms) {
        if (!repair->has_grown_id && !table_get(&repair->ids, value_text(atom)))
            repair->has_grown_id = grow_id(repair, value_text(atom));
    }
    return repair->has_grown_id;
}

/* The element itself if it declares the key, else the last one below it that does; or NULL. */
static struct xsd_node *find_key_scope(struct xsd_node *scope, const struct xsd_identity *key)
{
    struct xsd_node *found = NULL;

    for (struct xsd_node *node = scope; node && found != scope;
         node = xsd_node_following(node, scope)) {
        if (xsd_identity_is_declared(node->declaration, key))
            found = node;
    }
    return found;
}

static void turn_to(struct repair *repair, const struct xsd_fault *fault)
{
    const struct xsd_identity *key = fault->identity->key ? fault->identity->key : fault->identity;

    repair->subject = fault;
    repair->rows = xsd_identity_rows(fault->scope, fault->identity);
    repair->row = repair->next = 0;
    repair->key_scope = find_key_scope(fault->scope, key);
    repair->key_rows = (struct xsd_rows){0};
    repair->keys = HEAP_TABLE;
    repair->has_grown_key = false;

    struct xsd_rows rows =
        repair->key_scope ? xsd_identity_rows(repair->key_scope, key) : repair->key_rows;

    LIST_EACH (row, rows) {
        struct text text = xsd_row_key(row, key);

        if (text.data) {
            table_put(&repair->keys, text, row->node);
            HEAP_ADD(repair->key_rows, *row);
        }
    }
}

/* The faults of one constraint come in the order of its rows. */
static struct xsd_row *row_of(struct repair *repair, const struct xsd_fault *fault)
{
    if (!repair->subject || repair->subject->identity != fault->identity ||
        repair->subject->scope != fault->scope)
        turn_to(repair, fault);

    while (repair->rows.items[repair->row].node != fault->node)
        repair->row++;
    return &repair->rows.items[repair->row];
}

/* A field that only a default supplies is missing too, as far as changing it goes. */
static bool grow_fields(struct repair *repair, const struct xsd_row *row,
                        const struct xsd_identity *identity)
{
    struct pick *pick = row->node->origin;
    bool has_grown = false;

    for (size_t i = 0; i < identity->fields.count; i++) {
        struct route route =
            route_along(repair->draft->grammar, pick->point, &identity->fields.items[i]);

        if (route.count && (!row->fields[i] || row->fields[i]->is_default)) {
            draft_grow(repair->draft, pick, route, false);
            has_grown = true;
        }
    }
    return has_grown;
}

static bool vary_field(struct repair *repair, const struct xsd_row *row,
                       const struct xsd_identity *identity, struct xsd_node *field)
{
    struct pick *pick = pick_of_value(field->origin);
    const struct xsd_value *original = field->value;

    /* Starts where the last row ended, and then once more from the first variant. */
    for (int pass = 0; pick && pass < 2; pass++, repair->next = 0) {
        while ((field->value = domain_variant(pick->point->domain, repair->next++))) {
            struct text key = xsd_row_key(row, identity);

            if (key.data && !table_get(&repair->keys, key)) {
                table_put(&repair->keys, key, row->node);
                set_value(pick, field->value);
                return true;
            }
        }
    }
    field->value = original;
    return false;
}

static bool mend_duplicate_key(struct repair *repair, const struct xsd_row *row,
                               const struct xsd_identity *identity)
{
    size_t count = identity->fields.count;

    for (size_t i = 0; i < count; i++) {
        if (vary_field(repair, row, identity, row->fields[(i + repair->round) % count]))
            return true;
    }
    return grow_fields(repair, row, identity);
}

/* All or none. */
static bool copy_values(struct pick **targets, const struct xsd_value **values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!value_like(targets[i], values[i]))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        set_value(targets[i], value_like(targets[i], values[i]));
    return true;
}

static const struct xsd_value **values_of(const struct xsd_row *row, size_t count)
{
    const struct xsd_value **values = HEAP_ARRAY(const struct xsd_value *, count);

    for (size_t i = 0; i < count; i++)
        values[i] = row->fields[i]->value;
    return values;
}

/* Grows an element that declares the key, which is below the keyref's. */
static struct pick *grow_key_scope(struct repair *repair, const struct xsd_fault *fault)
{
    struct pick *scope = fault->scope->origin;

    LIST_EACH (point, repair->draft->grammar->reached) {
        if ((*point)->kind != POINT_ELEMENT ||
            !xsd_identity_is_declared((*point)->declaration, fault->identity->key))
            continue;

        struct xsd_path path = {.is_descendant = true};
        struct xsd_paths *paths = heap_alloc(sizeof(*paths));

        HEAP_ADD(path.steps, (struct xsd_step){(*point)->name->uri, (*point)->name->local});
        HEAP_ADD(*paths, path);

        struct route route = route_along(repair->draft->grammar, scope->point, paths);

        return route.count ? draft_grow(repair->draft, scope, route, false) : NULL;
    }
    return NULL;
}

/* References take the keys in turn, since they may have to differ from each other too. */
static bool refer_to_key(struct repair *repair, struct pick **references, size_t count)
{
    for (size_t i = 0; i < repair->key_rows.count && i < TRIED_TARGETS; i++) {
        const struct xsd_row *key =
            &repair->key_rows.items[repair->next++ % repair->key_rows.count];

        if (copy_values(references, values_of(key, count), count))
            return true;
    }
    return false;
}

/* The new key takes the values of the reference, or else the other way round. */
static bool grow_key(struct repair *repair, const struct xsd_fault *fault, struct pick **references,
                     const struct xsd_value **values)
{
    size_t count = fault->identity->fields.count;
    struct pick **fields = HEAP_ARRAY(struct pick *, count);
    struct pick *scope =
        repair->key_scope ? repair->key_scope->origin : grow_key_scope(repair, fault);
    bool anew = repair->key_rows.count || repair->has_grown_key;

    if (!scope || !draft_grow_row(repair->draft, scope, fault->identity->key, anew, fields))
        return false;

    repair->has_grown_key = true;
    if (copy_values(fields, values, count))
        return true;

    for (size_t i = 0; i < count; i++)
        values[i] = fields[i]->value;
    return copy_values(references, values, count);
}

/* Early rounds make do with as few keys as they can, and later ones give each reference its own. */
static bool mend_keyref(struct repair *repair, const struct xsd_row *row,
                        const struct xsd_fault *fault)
{
    size_t count = fault->identity->fields.count;
    struct pick **references = HEAP_ARRAY(struct pick *, count);
    bool is_sparing = repair->round < COPYING_ROUNDS || repair->round + 2 >= MENDING_ROUNDS;

    for (size_t i = 0; i < count; i++)
        references[i] = pick_of_value(row->fields[i]->origin);

    if (is_sparing && (refer_to_key(repair, references, count) || repair->has_grown_key))
        return true;
    return grow_key(repair, fault, references, values_of(row, count)) ||
           refer_to_key(repair, references, count);
}

static bool mend(struct repair *repair, const struct xsd_fault *fault)
{
    if (repair->round >= MENDING_ROUNDS)
        return false;

    switch (fault->kind) {
    case FAULT_DUPLICATE_ID:
        return mend_duplicate_id(repair, fault->node);
    case FAULT_DANGLING_IDREF:
        return mend_reference(repair, fault->node);
    case FAULT_MISSING_FIELD:
        return grow_fields(repair, row_of(repair, fault), fault->identity);
    case FAULT_DUPLICATE_KEY:
        return mend_duplicate_key(repair, row_of(repair, fault), fault->identity);
    case FAULT_DANGLING_KEYREF:
        return mend_keyref(repair, row_of(repair, fault), fault);
    default:
        return false;
    }
}

/* A reference or a unique value can do without a field, which costs less than its element. */
static const struct xsd_node *culprit(struct repair *repair, const struct xsd_fault *fault)
{
    if (fault->kind < FAULT_DUPLICATE_KEY || fault->identity->kind == XSD_KEY)
        return fault->node;
    return row_of(repair, fault)->fields[0];
}

bool draft_repair(struct draft *draft, bool keeps_faults, struct xsd_fault *complaint)
{
    for (unsigned round = 0;; round++) {
        struct repair repair = {draft, round, .ids = HEAP_TABLE};
        bool is_changed = false;

        draft_render(draft);
        LIST_EACH (fault, draft->faults) {
            if (keeps_faults && fault->kind < FAULT_DUPLICATE_ID)
                continue;

            is_changed = true;
            if (mend(&repair, fault))
                continue;

            if (complaint)
                *complaint = *fault;
            if (round == ROUNDS || !drop(draft, culprit(&repair, fault)))
                return false;
        }
        if (!is_changed)
            return true;
    }
}
