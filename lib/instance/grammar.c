/* Turns the components that a root can reach into points. */
#include "instance/grammar.h"

#include "xdm/stack.h"

enum {
    WILDCARD_CANDIDATES = 12,
    LONG_ENUMERATION = 32
};

struct unfilled {
    struct point *point;
    const char *context;
};

struct expansion {
    struct grammar *grammar;
    const struct grammar_options *options;
    struct table shared;
    LIST(struct unfilled) unfilled;
    struct table field_roles; /* by local name: a keyref or, failing that, a key that has it */
};

static struct point *particle_point(struct expansion *expansion,
                                    const struct xsd_particle *particle, const char *context);

static struct point *new_point(struct expansion *expansion, enum point_kind kind,
                               const void *component, struct place place)
{
    struct point *point = heap_alloc(sizeof(*point));

    point->kind = kind;
    point->id = (uint32_t)expansion->grammar->points.count;
    point->component = component;
    point->place = place;
    point->option_count = 1;
    HEAP_ADD(expansion->grammar->points, point);
    return point;
}

/* The place for the one point with this key, until the next call. Each use has its own `count`. */
static void **shared_point(struct expansion *expansion, const void *const *key, size_t count)
{
    struct text text = {(const char *)key, count * sizeof(*key)};
    size_t known = expansion->shared.count;
    struct table_entry *entry = table_enter(&expansion->shared, text);

    if (expansion->shared.count > known)
        entry->key = heap_text(text);
    return &entry->value;
}

static struct point *repeat_point(struct expansion *expansion, const struct xsd_particle *particle,
                                  const void *component, struct point *part)
{
    struct point *point = new_point(expansion, POINT_REPEAT, component, particle->place);
    unsigned long cap = expansion->options->max_occurs;

    if (!cap && particle->max > GRAMMAR_LARGEST_OCCURS)
        cap = particle->min < GRAMMAR_UNBOUNDED_OCCURS ? GRAMMAR_UNBOUNDED_OCCURS
                                                       : particle->min + 1UL;

    point->min = point->counts[0] = particle->min;
    point->max = point->counts[1] = particle->max;
    if (cap && cap < particle->max)
        point->counts[1] = cap > particle->min ? (uint32_t)cap : particle->min;
    point->option_count = 1 + (point->counts[1] > point->counts[0]);
    HEAP_ADD(point->parts, part);
    return point;
}

static struct point *optional_point(struct expansion *expansion, struct point *part)
{
    return repeat_point(expansion, &(struct xsd_particle){0, 1, .place = part->place}, NULL, part);
}

/* Gives the only part of a choice that has but one. */
static struct point *finish_choice(struct expansion *expansion, struct point *choice,
                                   const char *context)
{
    if (choice->parts.count == 1)
        return choice->parts.items[0];

    LIST_EACH (part, choice->parts)
        HEAP_ADD(choice->labels, point_branch_label(choice, *part));
    choice->label_weights = supply_weights(expansion->options->supply, context, &choice->labels);
    return choice;
}

static struct point *value_point(struct expansion *expansion, const struct name *name,
                                 struct domain *domain, struct place place)
{
    struct point *point = new_point(expansion, POINT_VALUE, NULL, place);
    const struct xsd_identity *role = table_get(&expansion->field_roles, text_of(domain->name));
    bool is_listed = domain->samples.count && domain->samples.items[0].kind == SAMPLE_LISTED;

    point->name = name;
    point->domain = domain;
    point->option_count = (uint32_t)domain->samples.count;
    point->is_distinct = domain_holds(domain, TYPE_ID) || (role && !role->key && !is_listed);

    /* A reference takes whatever its key has. */
    if (role && role->key && !is_listed && point->option_count)
        point->option_count = 1;
    return point;
}

static struct domain *domain_for(struct expansion *expansion, const struct xsd_type *type,
                                 const char *local, const struct xsd_literal *fixed,
                                 const char *context)
{
    struct domains *domains = &expansion->grammar->domains;

    if (fixed)
        return domain_fixed(domains, type->simple, fixed);
    return supply_domain(expansion->options->supply, context, type,
                         domain_of(domains, type->simple, local));
}

/* A long code list is gone through once, not once for each place that uses it. */
static bool is_code_list(const struct xsd_type *type)
{
    return type->facets.enumeration && type->facets.enumeration->literals.count > LONG_ENUMERATION;
}

static struct point *attribute_point(struct expansion *expansion, const struct xsd_attribute *use,
                                     const char *context)
{
    context = supply_enter(expansion->options->supply, context, use->name->local, true);

    bool is_shared = is_code_list(use->type) && !use->is_fixed;
    const void *key[] = {is_shared ? (const void *)use->type : use, use->name, context};
    void **shared = shared_point(expansion, key, COUNT_OF(key));

    if (!*shared) {
        struct point *point = value_point(
            expansion, prefixes_attribute_name(&expansion->grammar->prefixes, use->name),
            domain_for(expansion, use->type, use->name->local, use->is_fixed ? &use->preset : NULL,
                       context),
            use->place);

        point->component = use;
        *shared = point;
    }
    return *shared;
}

/* A name that the wildcard allows and that nothing declares; NULL when it allows none. */
static const struct name *foreign_name(const struct xsd_wildcard *wildcard,
                                       const struct table *declared)
{
    const char *uri = wildcard->excludes ? intern(TEXT(FOREIGN_URI)) : NULL;

    for (size_t i = 0; !wildcard->excludes && i < wildcard->uris.count; i++) {
        if ((!uri || uri == NO_NAME) && wildcard->uris.items[i] != URI_XSI)
            uri = wildcard->uris.items[i];
    }

    for (const char *local = "extra"; uri; local = heap_printf("%s2", local)) {
        if (!table_get(declared, name_key(name_of(NO_NAME, uri, local))))
            return name_of(NO_NAME, uri, local);
    }
    return NULL;
}

static const struct xsd_attribute *wildcard_attribute(const struct xsd_schema *schema,
                                                      const struct xsd_attributes *attributes)
{
    const struct xsd_wildcard *wildcard = attributes->wildcard;
    const struct name *name = foreign_name(wildcard, &schema->attributes);

    if (wildcard->processing != PROCESS_STRICT && name && !xsd_attribute_use(attributes, name))
        return HEAP_NEW(struct xsd_attribute, name, schema->any_simple_type,
                        .place = wildcard->place);

    TABLE_EACH (entry, schema->attributes) {
        const struct xsd_attribute *global = entry->value;

        if (xsd_wildcard_allows(wildcard, global->name->uri) && global->name->uri != URI_XSI &&
            global->type->atomic != TYPE_ID && !xsd_attribute_use(attributes, global->name))
            return global;
    }
    return NULL;
}

static void add_attributes(struct expansion *expansion, struct point *element, const char *context)
{
    const struct xsd_attributes *attributes = &element->type->attributes;

    LIST_EACH (use, attributes->uses) {
        struct xsd_particle particle = {(*use)->is_required, 1, .place = (*use)->place};

        HEAP_ADD(element->parts, repeat_point(expansion, &particle, *use,
                                              attribute_point(expansion, *use, context)));
    }

    const struct xsd_attribute *extra =
        attributes->wildcard ? wildcard_attribute(expansion->grammar->schema, attributes) : NULL;

    if (extra) {
        struct point *value = attribute_point(expansion, extra, context);

        value->option_count = value->option_count > 0;
        value->component = NULL;
        HEAP_ADD(element->parts, optional_point(expansion, value));
    }
}

/* Text that no simple type governs. */
static struct point *free_text_point(struct expansion *expansion, const struct point *element,
                                     const struct xsd_literal *fixed, const char *context)
{
    struct domain *domain = domain_for(expansion, expansion->grammar->schema->any_simple_type,
                                       element->name->local, fixed, context);
    struct point *point = value_point(expansion, NULL, domain, element->place);

    point->option_count = domain->supplied_count ? (uint32_t)domain->supplied_count : 1;
    return point;
}

static struct point *text_point(struct expansion *expansion, const struct point *element,
                                const struct xsd_literal *fixed, const char *context)
{
    const struct xsd_type *type = element->type;
    bool is_shared = is_code_list(type->simple) && !fixed;
    const void *key[] = {is_shared ? (const void *)type : element, context};
    void **shared = shared_point(expansion, key, COUNT_OF(key));

    if (!*shared) {
        struct domain *domain = domain_for(expansion, type, element->name->local, fixed, context);
        struct point *point = value_point(expansion, NULL, domain, element->place);

        point->component = element->xsi_type ? (const void *)type : element->declaration;
        *shared = point;
    }
    return *shared;
}

static void add_content(struct expansion *expansion, struct point *element,
                        const struct xsd_literal *fixed, const char *context)
{
    const struct xsd_type *type = element->type;

    if (type->simple) {
        HEAP_ADD(element->parts, text_point(expansion, element, fixed, context));
        return;
    }
    if (type == expansion->grammar->schema->any_type || (fixed && type->is_mixed)) {
        HEAP_ADD(element->parts, free_text_point(expansion, element, fixed, context));
        return;
    }

    if (type->is_mixed)
        HEAP_ADD(element->parts,
                 optional_point(expansion, free_text_point(expansion, element, NULL, context)));
    if (type->particle)
        HEAP_ADD(element->parts, particle_point(expansion, type->particle, context));
}

/* What tells a declaration from others of its name and type; NULL for most. */
static const void *peculiarity(const struct xsd_element *declaration)
{
    return declaration->preset.text.data || declaration->identities.count ? declaration : NULL;
}

/* All elements to which xsi:type gives one type share its parts, unless those hold elements. */
static const struct point *twin_of(struct expansion *expansion, struct point *element,
                                   const char *context)
{
    if (!element->xsi_type || element->is_nil || !element->declaration || element->type->particle ||
        peculiarity(element->declaration) ||
        table_get(&expansion->field_roles, text_of(element->name->local)))
        return element;

    const void *key[] = {element->type, context, NULL, NULL};
    void **shared = shared_point(expansion, key, COUNT_OF(key));

    if (!*shared)
        *shared = element;
    return *shared;
}

static void fill_element(struct expansion *expansion, struct point *element, const char *context)
{
    const struct xsd_element *declaration = element->declaration;
    const struct point *twin = twin_of(expansion, element, context);

    if (twin != element) {
        element->parts = twin->parts;
        return;
    }

    if (element->type != expansion->grammar->schema->any_type)
        add_attributes(expansion, element, context);
    if (!element->is_nil)
        add_content(expansion, element,
                    declaration && declaration->is_fixed ? &declaration->preset : NULL, context);
}

static struct point *element_point(struct expansion *expansion,
                                   const struct xsd_element *declaration,
                                   const struct xsd_type *type, bool is_nil, const char *context)
{
    const void *key[] = {declaration->name, declaration->type,        type,
                         context,           peculiarity(declaration), is_nil ? type : NULL};
    void **shared = shared_point(expansion, key, COUNT_OF(key));
    struct prefixes *prefixes = &expansion->grammar->prefixes;

    if (*shared)
        return *shared;

    struct point *point = new_point(expansion, POINT_ELEMENT, type, declaration->place);

    point->name = prefixes_name(prefixes, declaration->name);
    point->declaration = declaration;
    point->type = type;
    point->is_nil = is_nil;
    if (type != declaration->type)
        point->xsi_type = prefixes_name(prefixes, type->name);
    if (point->xsi_type || is_nil)
        prefixes_attribute_name(prefixes, name_of(NO_NAME, URI_XSI, "type"));

    HEAP_ADD(expansion->unfilled, (struct unfilled){point, context});
    *shared = point;
    return point;
}

static void add_types(struct expansion *expansion, struct point *choice,
                      const struct xsd_element *declaration, const char *context)
{
    const struct xsd_type *declared = declaration->type;

    if (!declared->is_abstract)
        HEAP_ADD(choice->parts, element_point(expansion, declaration, declared, false, context));

    LIST_EACH (type, declared->derived) {
        if ((*type)->is_abstract)
            continue;

        if (xsd_element_allows_type(declaration, *type))
            HEAP_ADD(choice->parts, element_point(expansion, declaration, *type, false, context));
        else if ((*type)->particle && (*type)->particle != declared->particle)
            grammar_note(expansion->grammar, declaration->place, "%s: xsi:type %s is blocked",
                         declaration->name->local, (*type)->name->local);
    }

    if (declaration->is_nillable && !declaration->is_fixed && choice->parts.count)
        HEAP_ADD(choice->parts, element_point(expansion, declaration, choice->parts.items[0]->type,
                                              true, context));
}

static const struct xsd_type *string_type(const struct expansion *expansion)
{
    return table_get(&expansion->grammar->schema->types, name_key(NAME(NO_NAME, URI_XS, "string")));
}

/* An element with each type that it may have, and nil. */
static struct point *typed_point(struct expansion *expansion, const struct xsd_element *declaration,
                                 const char *context)
{
    const struct xsd_type *type = declaration->type;

    context = supply_enter(expansion->options->supply, context, declaration->name->local, false);

    /* A field needs a simple type. */
    if (type == expansion->grammar->schema->any_type &&
        table_get(&expansion->field_roles, text_of(declaration->name->local)))
        return element_point(expansion, declaration, string_type(expansion), false, context);
    if (!type->is_abstract && !type->derived.count && !declaration->is_nillable)
        return element_point(expansion, declaration, type, false, context);

    const void *key[] = {declaration->name, type, context,
                         declaration->blocked ? declaration : peculiarity(declaration),
                         declaration->is_nillable ? type : NULL};
    struct point *choice = *shared_point(expansion, key, COUNT_OF(key));

    if (choice)
        return choice;

    choice = new_point(expansion, POINT_CHOICE, NULL, declaration->place);
    choice->name = declaration->name;
    choice->obstacle = "its type is abstract, and no type that may replace it is defined";
    add_types(expansion, choice, declaration, context);
    choice = finish_choice(expansion, choice, context);
    *shared_point(expansion, key, COUNT_OF(key)) = choice;
    return choice;
}

/* An element, or any of its substitution group. */
static struct point *term_point(struct expansion *expansion, const struct xsd_element *head,
                                const char *context)
{
    if (!head->is_abstract && !head->substitutes.count)
        return typed_point(expansion, head, context);

    struct point *choice = new_point(expansion, POINT_CHOICE, NULL, head->place);

    choice->declaration = head;
    choice->obstacle = "it is abstract, and no element may stand in its place";
    if (!head->is_abstract)
        HEAP_ADD(choice->parts, typed_point(expansion, head, context));
    LIST_EACH (member, head->substitutes) {
        if (!(*member)->is_abstract)
            HEAP_ADD(choice->parts, typed_point(expansion, *member, context));
    }
    return finish_choice(expansion, choice, context ? context : NO_NAME);
}

/* An element that nothing declares. Under a strict wildcard, xsi:type makes it valid. */
static struct point *foreign_point(struct expansion *expansion, const struct xsd_wildcard *wildcard,
                                   const struct name *name)
{
    const struct xsd_type *type = expansion->grammar->schema->any_type;
    struct xsd_element element = {name, type, .place = wildcard->place};

    if (wildcard->processing == PROCESS_STRICT)
        type = string_type(expansion);

    struct point *point = element_point(expansion, &element, type, false, NO_NAME);

    point->declaration = NULL;
    point->component = NULL;
    return point;
}

static struct point *wildcard_point(struct expansion *expansion,
                                    const struct xsd_particle *particle, const char *context)
{
    const struct xsd_wildcard *wildcard = particle->wildcard;
    const struct table *elements = &expansion->grammar->schema->elements;
    struct point *choice = new_point(expansion, POINT_CHOICE, NULL, wildcard->place);
    bool is_strict = wildcard->processing == PROCESS_STRICT;

    choice->is_forced = true;
    choice->obstacle = "the schema declares no element that this strict wildcard allows";

    /* Those with simple content first, as they lead no further. */
    for (int wants_simple = 1; is_strict && wants_simple >= 0; wants_simple--) {
        TABLE_EACH (entry, *elements) {
            const struct xsd_element *element = entry->value;

            if (choice->parts.count < WILDCARD_CANDIDATES && !element->is_abstract &&
                (element->type->simple != NULL) == wants_simple &&
                xsd_wildcard_allows(wildcard, element->name->uri))
                HEAP_ADD(choice->parts, typed_point(expansion, element, context));
        }
    }

    const struct name *name = foreign_name(wildcard, elements);

    if (name && (!is_strict || particle->min))
        HEAP_ADD(choice->parts, foreign_point(expansion, wildcard, name));
    return choice;
}

static struct point *group_point(struct expansion *expansion, const struct xsd_group *group,
                                 const char *context)
{
    bool is_choice = group->compositor == XSD_CHOICE;
    struct point *point =
        new_point(expansion, is_choice ? POINT_CHOICE : POINT_SEQUENCE, group, group->place);

    stack_check();
    LIST_EACH (particle, group->particles) {
        if (expansion->grammar->points.count < GRAMMAR_MOST_POINTS)
            HEAP_ADD(point->parts, particle_point(expansion, *particle, context));
    }

    point->is_unordered = group->compositor == XSD_ALL && point->parts.count > 1;
    point->option_count += point->is_unordered;
    point->obstacle = "the choice is empty";
    return is_choice ? finish_choice(expansion, point, context) : point;
}

static struct point *particle_point(struct expansion *expansion,
                                    const struct xsd_particle *particle, const char *context)
{
    struct point *term;

    if (particle->element)
        term = term_point(expansion, particle->element, context);
    else if (particle->group)
        term = group_point(expansion, particle->group, context);
    else
        term = wildcard_point(expansion, particle, context);

    if (term->kind == POINT_SEQUENCE && particle->min == 1 && particle->max == 1)
        return term;
    return repeat_point(expansion, particle, particle, term);
}

static void note_last_steps(struct expansion *expansion, const struct xsd_identity *identity,
                            const struct xsd_paths *paths)
{
    LIST_EACH (path, *paths) {
        const char *local = path->steps.count ? LIST_LAST(path->steps).local : NULL;

        if (local && (identity->key || !table_get(&expansion->field_roles, text_of(local))))
            table_put(&expansion->field_roles, text_of(local), (void *)identity);
        if (!path->steps.count && paths != &identity->selector)
            note_last_steps(expansion, identity, &identity->selector);
    }
}

static struct grammar *expand(const struct xsd_schema *schema, const struct xsd_element *root,
                              const struct grammar_options *options, const char *default_uri)
{
    struct grammar *grammar =
        HEAP_NEW(struct grammar, schema, .shortfall_keys = HEAP_TABLE, .routes = HEAP_TABLE);
    struct expansion expansion = {grammar, options, HEAP_TABLE, .field_roles = HEAP_TABLE};

    grammar->prefixes =
        (struct prefixes){&schema->prefixes, scope_bind(&EMPTY_SCOPE, NO_NAME, default_uri)};
    grammar->domains =
        (struct domains){schema, &grammar->prefixes, options->seed, HEAP_TABLE, HEAP_TABLE};
    options->supply->domains = HEAP_TABLE;

    TABLE_EACH (entry, schema->identities) {
        const struct xsd_identity *identity = entry->value;

        LIST_EACH (field, identity->fields)
            note_last_steps(&expansion, identity, field);
    }

    grammar->root = root->is_abstract ? term_point(&expansion, root, NULL)
                                      : typed_point(&expansion, root, NULL);
    for (size_t i = 0; i < expansion.unfilled.count && !grammar->prefixes.needs_no_default; i++)
        fill_element(&expansion, expansion.unfilled.items[i].point,
                     expansion.unfilled.items[i].context);
    return grammar;
}

struct grammar *grammar_build(const struct xsd_schema *schema,
                              const struct grammar_options *options, struct diag *diag)
{
    const struct xsd_element *root = grammar_find_root(schema, options->root, diag);

    if (!root)
        return NULL;

    struct grammar *grammar = expand(schema, root, options, root->name->uri);

    if (grammar->prefixes.needs_no_default)
        grammar = expand(schema, root, options, NO_NAME);

    if (grammar->points.count >= GRAMMAR_MOST_POINTS) {
        diag_set(diag, root->place, "the schema unfolds into more than %d parts",
                 GRAMMAR_MOST_POINTS);
        return NULL;
    }
    return supply_check(options->supply, diag) && grammar_analyse(grammar, diag) ? grammar : NULL;
}
