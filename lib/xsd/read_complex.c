/* Complex types, with their content models and attributes (Structures 3.4.2). */
#include "xdm/stack.h"
#include "xsd/reader.h"

static const char *const compositors[] = {"sequence", "choice", "all"};

static struct xsd_particle *read_particle(struct origin origin);

static void add_particle(struct xsd_group *group, struct xsd_particle *particle)
{
    if (group->compositor == XSD_CHOICE)
        group->is_emptiable |= xsd_particle_is_emptiable(particle);
    else
        group->is_emptiable &= xsd_particle_is_emptiable(particle);

    if (group->compositor == XSD_SEQUENCE && group->particles.count)
        LIST_LAST(group->particles)->following = particle;
    HEAP_ADD(group->particles, particle);
}

static struct xsd_group *new_group(enum xsd_compositor compositor, struct place place)
{
    return HEAP_NEW(struct xsd_group, .compositor = compositor,
                    .is_emptiable = compositor != XSD_CHOICE, .place = place);
}

/* NULL for anything but xs:sequence, xs:choice and xs:all. */
static struct xsd_group *read_group(struct origin origin)
{
    enum xsd_compositor compositor = 0;

    while (!origin_is(origin, compositors[compositor])) {
        if (++compositor == COUNT_OF(compositors))
            return NULL;
    }

    struct xsd_group *group = new_group(compositor, origin_place(origin));

    stack_check();
    ORIGIN_EACH (part, origin) {
        struct xsd_particle *particle = read_particle(part);

        if (!particle)
            origin_unexpected(part);
        if (compositor == XSD_ALL && (!particle->element || particle->max > 1))
            origin_fail(part, "an all group of more than single elements " XSD_NEWER_VERSION);
        if (particle->group && particle->group->compositor == XSD_ALL)
            origin_fail(part, "an all group cannot stand in another group");
        if (particle->max)
            add_particle(group, particle);
    }
    return group;
}

struct xsd_group *read_group_definition(struct origin origin)
{
    struct xsd_group *group = read_group(origin_first(origin));

    if (!group)
        origin_fail(origin, "a group needs a sequence, a choice or an all");
    return group;
}

static const struct xsd_element *read_element_use(struct origin origin)
{
    struct text reference = origin_text(origin, "ref");

    if (!reference.data)
        return read_element(origin, false);

    struct xsd_element *element = origin_find(origin, SYMBOL_ELEMENT, reference);

    /* What only holds itself may still be a root. */
    if (origin.definition->component != element)
        element->is_referenced = true;
    return element;
}

/* NULL for what is no particle. */
static struct xsd_particle *read_particle(struct origin origin)
{
    struct xsd_particle particle = {.place = origin_place(origin)};

    if (origin_is(origin, "element"))
        particle.element = read_element_use(origin);
    else if (origin_is(origin, "any"))
        particle.wildcard = read_wildcard(origin);
    else if (origin_is(origin, "group"))
        particle.group = origin_find(origin, SYMBOL_GROUP, origin_required(origin, "ref"));
    else
        particle.group = read_group(origin);

    if (!particle.element && !particle.wildcard && !particle.group)
        return NULL;

    particle.min = origin_count(origin, "minOccurs", 1);
    particle.max = text_is(origin_text(origin, "maxOccurs"), "unbounded")
                       ? XSD_UNBOUNDED
                       : origin_count(origin, "maxOccurs", 1);
    if (particle.min > particle.max && particle.max)
        origin_fail(origin, "minOccurs is greater than maxOccurs");
    return heap_copy(&particle, sizeof(particle));
}

static void add_use(struct xsd_attributes *attributes, const struct xsd_attribute *use)
{
    if (!xsd_attribute_use(attributes, use->name))
        HEAP_ADD(attributes->uses, use);
}

/* False for what has nothing to do with attributes. */
static bool read_attribute_part(struct origin origin, struct xsd_attributes *attributes)
{
    if (origin_is(origin, "attribute")) {
        add_use(attributes, read_attribute(origin, false));
    } else if (origin_is(origin, "anyAttribute")) {
        attributes->wildcard =
            xsd_wildcard_intersection(read_wildcard(origin), attributes->wildcard);
    } else if (origin_is(origin, "attributeGroup")) {
        const struct xsd_attributes *group =
            origin_find(origin, SYMBOL_ATTRIBUTE_GROUP, origin_required(origin, "ref"));

        LIST_EACH (use, group->uses)
            add_use(attributes, *use);
        attributes->wildcard = xsd_wildcard_intersection(attributes->wildcard, group->wildcard);
    } else {
        return false;
    }
    return true;
}

struct xsd_attributes *read_attribute_group(struct origin origin)
{
    struct xsd_attributes *attributes = heap_alloc(sizeof(*attributes));

    ORIGIN_EACH (part, origin) {
        if (!read_attribute_part(part, attributes))
            origin_unexpected(part);
    }
    return attributes;
}

static void inherit_attributes(struct xsd_type *type, const struct xsd_attributes *own)
{
    const struct xsd_attributes *inherited = &type->base->attributes;
    bool extends = type->derivation == XSD_EXTENSION;

    LIST_EACH (use, inherited->uses) {
        if (extends || !xsd_attribute_use(own, (*use)->name))
            HEAP_ADD(type->attributes.uses, *use);
    }
    LIST_EACH (use, own->uses) {
        if (!(*use)->is_prohibited)
            add_use(&type->attributes, *use);
    }
    type->attributes.wildcard =
        extends ? xsd_wildcard_union(own->wildcard, inherited->wildcard) : own->wildcard;
}

static bool is_empty_content(const struct xsd_particle *particle)
{
    return !particle->max || (particle->group && !particle->group->particles.count &&
                              xsd_particle_is_emptiable(particle));
}

static void inherit_content(struct origin origin, struct xsd_type *type)
{
    const struct xsd_type *base = type->base;
    const struct xsd_particle *both[] = {base->particle, type->particle};

    if (!type->particle) {
        type->is_mixed |= base->is_mixed;
        type->particle = base->particle;
        type->simple = base->simple;
        return;
    }
    if (base->simple)
        origin_fail(origin, "elements cannot be added to the simple content of %s",
                    xsd_type_label(base));
    if (!base->particle)
        return;

    struct xsd_group *sequence = new_group(XSD_SEQUENCE, type->place);

    for (size_t i = 0; i < COUNT_OF(both); i++) {
        if (both[i]->group && both[i]->group->compositor == XSD_ALL)
            origin_fail(origin, "extending an all group " XSD_NEWER_VERSION);
        add_particle(sequence, heap_copy(both[i], sizeof(*both[i])));
    }
    type->particle = HEAP_NEW(struct xsd_particle, 1, 1, .group = sequence, .place = type->place);
}

static void read_complex_content(struct origin origin, struct xsd_type *type)
{
    struct xsd_attributes own = {0};

    ORIGIN_EACH (part, origin) {
        if (read_attribute_part(part, &own))
            continue;

        const struct xsd_particle *particle = read_particle(part);

        if (!particle || !particle->group || type->particle)
            origin_unexpected(part);
        type->particle = is_empty_content(particle) ? NULL : particle;
    }

    inherit_attributes(type, &own);
    if (type->derivation == XSD_EXTENSION)
        inherit_content(origin, type);
}

static void read_simple_content(struct origin origin, struct xsd_type *type)
{
    struct xsd_attributes own = {0};
    struct origin first = origin_first(origin);

    type->simple = origin_is(first, "simpleType") ? read_simple_type(first) : type->base->simple;
    if (!type->simple)
        origin_fail(origin, "%s has no simple content", xsd_type_label(type->base));
    if (type->derivation == XSD_RESTRICTION)
        type->simple = read_facets(origin, type->simple);

    ORIGIN_EACH (part, origin) {
        if (!read_attribute_part(part, &own) && type->derivation == XSD_EXTENSION)
            origin_unexpected(part);
    }
    inherit_attributes(type, &own);
}

struct xsd_type *read_complex_type(struct origin origin)
{
    struct origin content = origin_first(origin);
    struct xsd_type *type = HEAP_NEW(
        struct xsd_type, .base = origin.reader->schema->any_type, .derivation = XSD_RESTRICTION,
        .place = origin_place(origin), .is_abstract = origin_flag(origin, "abstract"),
        .is_mixed = origin_flag(origin, "mixed"), .blocked = origin_blocked(origin));
    bool is_simple = origin_is(content, "simpleContent");

    if (!is_simple && !origin_is(content, "complexContent")) {
        read_complex_content(origin, type);
        return type;
    }

    struct origin method = origin_first(content);

    if (origin_is(method, "extension"))
        type->derivation = XSD_EXTENSION;
    else if (!origin_is(method, "restriction"))
        origin_fail(content, "a restriction or an extension is needed here");
    type->base = origin_find(method, SYMBOL_TYPE, origin_required(method, "base"));

    if (is_simple || origin_text(content, "mixed").data)
        type->is_mixed = origin_flag(content, "mixed");
    if (is_simple)
        read_simple_content(method, type);
    else
        read_complex_content(method, type);
    return type;
}
