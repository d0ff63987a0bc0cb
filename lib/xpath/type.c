/* Matching values against types, and types against each other. */
#include "xpath/type.h"

#include "xdm/array.h"
#include "xdm/map.h"
#include "xdm/note.h"
#include "xdm/stack.h"
#include "xpath/function.h"
#include "xpath/parse.h"

enum {
    SHORTEST_REMEMBERED = 16,
    REMEMBERED_RUNS = 61
};

const struct sequence_type ANY_SEQUENCE = {{KINDS_ANY}, ANY_NUMBER, {"item()*", 7}};

const struct sequence_type *sequence_type_of(struct text text)
{
    static struct table parsed = {.allocate = heap_alloc};
    const struct sequence_type *type = table_get(&parsed, text);

    if (!type) {
        const struct source *source = HEAP_NEW(struct source, .text = heap_text(text));

        /* Our own signatures may name any type. */
        bool was_10 = follows_xsd_10;
        follows_xsd_10 = false;
        type = xpath_parse_sequence_type(source, statics_new());
        follows_xsd_10 = was_10;
        table_put(&parsed, source->text, (void *)type);
    }
    return type;
}

struct item_type item_type_atomic(enum type type)
{
    static uint64_t known_kinds[TYPE_COUNT];

    if (!known_kinds[type]) {
        for (enum type other = TYPE_UNTYPED; other <= TYPE_NOTATION; other++)
            known_kinds[type] |= type_derives(other, type) ? KIND(other) : 0;
    }
    return (struct item_type){known_kinds[type], .atomic = type};
}

static bool has_only_element(struct value document, const struct item_type *type)
{
    size_t count = 0;

    CHILD_EACH (child, document) {
        if (node_kind(child) == NODE_TEXT)
            return false;
        if (node_kind(child) == NODE_ELEMENT && (count++ || !item_matches(child, type)))
            return false;
    }
    return count == 1;
}

static bool node_fits(struct value node, const struct item_type *type)
{
    const struct name *name = node_name(node);

    if (type->needs_schema)
        return false;
    if (type->element)
        return has_only_element(node, type->element);
    if (type->name)
        return name && name->expanded == type->name;
    if (type->local)
        return name && name->local == type->local;
    return !type->uri || (name && name->uri == type->uri);
}

static bool each_matches(const struct value *value, const struct value *end,
                         const struct sequence_type *type)
{
    while (value < end && (value_is_item(*value) ? item_matches(*value, &type->item)
                                                 : value_matches(*value, type)))
        value++;
    return value >= end;
}

/*
 * Whether the items of a vector, or the members of an array, all match. A recursion passes on
 * slices and extensions of them: remembering the run that last matched keeps that from taking
 * quadratic time. Notes do so for several that grow in turn, such as the lists in a map.
 */
static bool all_match(const struct value *start, size_t count, const struct sequence_type *type)
{
    static struct matched_run {
        const struct sequence_type *type;
        const struct value *start;
        const struct value *end;
    } runs[REMEMBERED_RUNS];
    const struct value *end = start + count;

    if (count < SHORTEST_REMEMBERED)
        return each_matches(start, end, type);

    struct matched_run *remembered = &runs[(uintptr_t)type / HEAP_GRANULE % REMEMBERED_RUNS];
    struct matched_run run = *remembered;
    size_t *noted = &(size_t){0};

    if (run.type != type || (uintptr_t)end <= (uintptr_t)run.start ||
        (uintptr_t)start >= (uintptr_t)run.end) {
        noted = count < NOTE_FEWEST_ITEMS ? noted : note_on(start, type, sizeof(*noted));
        run = (struct matched_run){type, start, start + *noted};
    }

    if (!each_matches(start, run.start, type) || !each_matches(run.end, end, type))
        return false;
    run.start = start < run.start ? start : run.start;
    run.end = end > run.end ? end : run.end;
    *remembered = run;
    *noted = count;
    return true;
}

/* The type of the values in a map or an array that matches a map, array or function test. */
static const struct sequence_type *member_type(const struct item_type *type)
{
    return type->signature ? type->signature->result : type->member;
}

static bool entry_matches(const struct map_entry *entry, const void *subject)
{
    const struct item_type *type = subject;

    return (!type->key || item_matches(entry->key, type->key)) &&
           value_matches(entry->value, member_type(type));
}

static bool members_match(struct value container, const struct item_type *type)
{
    stack_check();
    if (container.type == TYPE_MAP)
        return map_all_pass(container, entry_matches, type);
    if (array_members(container))
        return all_match(array_members(container), container.size, member_type(type));

    for (size_t i = 0; i < container.size; i++) {
        if (!value_matches(array_member(container, i), member_type(type)))
            return false;
    }
    return true;
}

static bool signature_is_subtype(const struct signature *signature, const struct signature *of)
{
    if (signature->arity != of->arity)
        return false;

    for (size_t i = 0; i < of->arity; i++) {
        if (!sequence_type_is_subtype(of->parameters[i], signature->parameters[i]))
            return false;
    }
    return sequence_type_is_subtype(signature->result, of->result);
}

/* Whether a map or an array, whatever its members, can be called as the signature says. */
static bool container_takes(enum type container, const struct signature *signature)
{
    const struct signature *own = callable_signature((struct value){.type = container});

    return signature->arity == 1 &&
           sequence_type_is_subtype(signature->parameters[0], own->parameters[0]) &&
           (container == TYPE_ARRAY || signature->result->occurrence & MAY_BE_EMPTY);
}

bool item_fits_narrowing(struct value item, const struct item_type *type)
{
    if (value_is_node(item))
        return node_fits(item, type);
    if (!type->signature)
        return members_match(item, type);
    if (item.type == TYPE_FUNCTION)
        return signature_is_subtype(item.function->signature, type->signature);
    return container_takes(item.type, type->signature) && members_match(item, type);
}

bool value_matches(struct value value, const struct sequence_type *type)
{
    if (value_is_item(value))
        return item_matches(value, &type->item);
    if (value_is_empty(value))
        return type->occurrence & MAY_BE_EMPTY;
    if (!(type->occurrence & MAY_BE_MANY))
        return false;
    if (value.type == TYPE_RANGE)
        return type->item.kinds & KIND(TYPE_INTEGER);
    return type->item.kinds == KINDS_ANY || all_match(value.items, value.size, type);
}

static bool annotation_is_subtype(const struct item_type *type, const struct item_type *of)
{
    if (!of->annotation)
        return true;
    if (of->is_not_nilled && !type->is_not_nilled)
        return false;
    if (strcmp(of->annotation, "anyType") == 0 || type->annotation == of->annotation)
        return true;

    enum type own = type->annotation ? type_named(type->annotation) : TYPE_EMPTY;
    if (strcmp(of->annotation, "anySimpleType") == 0)
        return own != TYPE_EMPTY || type->kinds == NODE_KIND(NODE_ATTRIBUTE);

    enum type other = type_named(of->annotation);
    return own != TYPE_EMPTY && other != TYPE_EMPTY && type_derives(own, other);
}

static bool node_test_is_subtype(const struct item_type *type, const struct item_type *of)
{
    if (of->element)
        return type->element && item_type_is_subtype(type->element, of->element);
    return (!of->name || type->name == of->name) && annotation_is_subtype(type, of);
}

static bool callable_test_is_subtype(const struct item_type *type, const struct item_type *of)
{
    const struct sequence_type *member = type->member ? type->member : &ANY_SEQUENCE;

    if (type->kinds == KINDS_CALLABLE)
        return type->signature && signature_is_subtype(type->signature, of->signature);
    if (of->signature) {
        return container_takes(type->kinds == KIND(TYPE_MAP) ? TYPE_MAP : TYPE_ARRAY,
                               of->signature) &&
               sequence_type_is_subtype(member, of->signature->result);
    }

    uint64_t key_kinds = type->key ? type->key->kinds : KINDS_ATOMIC;
    return (!of->key || !(key_kinds & ~of->key->kinds)) &&
           sequence_type_is_subtype(member, of->member);
}

bool item_type_is_subtype(const struct item_type *type, const struct item_type *of)
{
    if (type->kinds & ~of->kinds)
        return false;
    if (!of->is_narrowed || !type->kinds)
        return true;
    return type->kinds & KINDS_NODE ? node_test_is_subtype(type, of)
                                    : callable_test_is_subtype(type, of);
}

bool sequence_type_is_subtype(const struct sequence_type *type, const struct sequence_type *of)
{
    enum occurrence occurrence = type->occurrence & (type->item.kinds ? ANY_NUMBER : MAY_BE_EMPTY);

    return !(occurrence & ~of->occurrence) && item_type_is_subtype(&type->item, &of->item);
}
