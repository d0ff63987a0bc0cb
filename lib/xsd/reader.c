/* Reads the attributes and references of schema elements, and puts the schema together. */
#include "xsd/reader.h"

#include "base/suggestion.h"
#include "base/utf8.h"
#include "xdm/stack.h"

static const char *const space_labels[SYMBOL_SPACE_COUNT] = {
    "type", "element", "attribute", "group", "attribute group", "notation"};

struct place origin_place(struct origin origin)
{
    struct node_position position = node_position(origin.node);

    return (struct place){origin.document->file, position.line, position.column};
}

noreturn void origin_fail(struct origin origin, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    diag_vset(origin.reader->diag, origin_place(origin), NULL, format, arguments);
    va_end(arguments);
    longjmp(origin.reader->failure, 1);
}

noreturn void origin_unexpected(struct origin origin)
{
    origin_fail(origin, "<%s> cannot stand in <%s>", node_name(origin.node)->lexical.data,
                node_name(node_parent(origin.node))->lexical.data);
}

static struct origin skip_to_part(struct origin origin, struct value node)
{
    for (; !value_is_empty(node); node = node_next_sibling(node)) {
        if (node_kind(node) == NODE_ELEMENT && !node_is_element(node, URI_XS, "annotation"))
            break;
    }
    origin.node = node;
    return origin;
}

struct origin origin_first(struct origin parent)
{
    return skip_to_part(parent, node_first_child(parent.node));
}

struct origin origin_next(struct origin origin)
{
    return skip_to_part(origin, node_next_sibling(origin.node));
}

bool origin_is(struct origin origin, const char *local)
{
    return !value_is_empty(origin.node) && node_is_element(origin.node, URI_XS, local);
}

struct text origin_text(struct origin origin, const char *attribute)
{
    struct text text = node_attribute_text(origin.node, attribute);

    return text.data ? text_trim(text) : text;
}

struct text origin_required(struct origin origin, const char *attribute)
{
    struct text text = origin_text(origin, attribute);

    if (!text.data)
        origin_fail(origin, "<%s> needs the attribute %s", node_name(origin.node)->lexical.data,
                    attribute);
    return text;
}

bool origin_flag(struct origin origin, const char *attribute)
{
    struct text text = origin_text(origin, attribute);
    struct value flag = value_boolean(false);

    if (text.data && atomic_parse(text, TYPE_BOOLEAN, NULL, &flag))
        origin_fail(origin, "%s is true or false, not '%.*s'", attribute, TEXT_ARG(text));
    return flag.integer;
}

struct xsd_literal origin_literal(struct origin origin, const char *attribute)
{
    struct text text = node_attribute_text(origin.node, attribute);

    if (!text.data)
        return (struct xsd_literal){0};
    return (struct xsd_literal){text, node_scope(origin.node), origin_place(origin)};
}

uint32_t origin_count(struct origin origin, const char *attribute, uint32_t absent)
{
    struct text text = origin_text(origin, attribute);
    struct value count;

    if (!text.data)
        return absent;
    if (atomic_parse(text, TYPE_NON_NEGATIVE_INTEGER, NULL, &count))
        origin_fail(origin, "%s must be a whole number, not '%.*s'", attribute, TEXT_ARG(text));
    if (!value_is_small_integer(count) || count.integer >= XSD_UNBOUNDED)
        return XSD_UNBOUNDED - 1;
    return (uint32_t)count.integer;
}

static struct text text_or_default(struct origin origin, const char *attribute,
                                   const char *document_attribute)
{
    struct text text = origin_text(origin, attribute);

    origin.node = origin.document->root;
    return text.data ? text : origin_text(origin, document_attribute);
}

unsigned origin_blocked(struct origin origin)
{
    static const char *const methods[] = {"extension", "restriction", "substitution"};
    struct text rest = text_or_default(origin, "block", "blockDefault");
    struct text word;
    unsigned blocked = 0;

    while (text_next_word(&rest, &word)) {
        for (size_t i = 0; i < COUNT_OF(methods); i++) {
            if (text_is(word, methods[i]) || text_is(word, "#all"))
                blocked |= 1U << i;
        }
    }
    return blocked;
}

const struct name *origin_name(struct origin origin, const char *form_default)
{
    struct text local = origin_required(origin, "name");
    bool is_qualified =
        !form_default || text_is(text_or_default(origin, "form", form_default), "qualified");

    if (!utf8_is_ncname(local))
        origin_fail(origin, "'%.*s' is not a name", TEXT_ARG(local));
    return name_intern(TEXT(""), text_of(is_qualified ? origin.document->namespace : ""), local);
}

const struct name *origin_resolve(struct origin origin, struct text lexical)
{
    const struct scope *scope = node_scope(origin.node);
    const char *default_uri = scope_lookup(scope, NO_NAME);
    const struct name *name;

    if (default_uri == NO_NAME && origin.document->is_chameleon)
        default_uri = origin.document->namespace;

    switch (scope_resolve(scope, lexical, default_uri, &name)) {
    case NAME_MALFORMED:
        origin_fail(origin, "'%.*s' is not a name", TEXT_ARG(lexical));
    case NAME_UNBOUND:
        origin_fail(origin, "the prefix of '%.*s' is not declared", TEXT_ARG(lexical));
    default:
        return name->expanded;
    }
}

static void *read_named_type(const struct definition *definition)
{
    struct origin origin = definition->origin;
    struct xsd_type *type =
        origin_is(origin, "simpleType") ? read_simple_type(origin) : read_complex_type(origin);

    type->name = definition->is_replaced ? NULL : definition->name;
    return type;
}

static void *read_component(struct definition *definition)
{
    switch (definition->space) {
    case SYMBOL_TYPE:
        return read_named_type(definition);
    case SYMBOL_ELEMENT:
        return read_element(definition->origin, true);
    case SYMBOL_ATTRIBUTE:
        return read_attribute(definition->origin, true);
    case SYMBOL_GROUP:
        return read_group_definition(definition->origin);
    case SYMBOL_ATTRIBUTE_GROUP:
        return read_attribute_group(definition->origin);
    default:
        return (void *)definition->name;
    }
}

static void *component_of(struct definition *definition)
{
    if (definition->component)
        return definition->component;
    if (definition->is_being_read)
        origin_fail(definition->origin, "the %s %s is defined in terms of itself",
                    space_labels[definition->space], definition->name->local);

    stack_check();
    definition->is_being_read = true;
    definition->component = read_component(definition);
    return definition->component;
}

static noreturn void fail_undefined(struct origin origin, enum symbol_space space,
                                    const struct name *name)
{
    const char *label = space_labels[space];
    const char *unread = table_get(&origin.reader->unread, text_of(name->uri));
    struct suggestion suggestion = {text_of(name->local)};

    if (name->uri == URI_XS && type_named(name->local))
        origin_fail(origin, "xs:%s " XSD_NEWER_VERSION, name->local);
    if (unread)
        origin_fail(origin, "no %s %s is defined, having left out %s", label, name_display(name),
                    unread);

    TABLE_EACH (entry, origin.reader->definitions[space]) {
        const struct name *other = ((const struct definition *)entry->value)->name;

        if (other->local == name->local)
            origin_fail(origin, "no %s %s is defined, but %s is: check the namespace", label,
                        name_display(name), name_display(other));
        suggestion_offer(&suggestion, other->local);
    }
    origin_fail(origin, "no %s %s is defined%s", label, name_display(name),
                suggestion.best ? heap_printf("; did you mean %s?", suggestion.best) : "");
}

/* In a redefinition, its own name means the old one; for a type, only as its base. */
static bool means_redefined(struct origin origin, enum symbol_space space, const struct name *name)
{
    const struct definition *current = origin.definition;

    return current && current->redefined && current->space == space && current->name == name &&
           !current->component;
}

void *origin_find(struct origin origin, enum symbol_space space, struct text lexical)
{
    struct reader *reader = origin.reader;
    const struct name *name = origin_resolve(origin, lexical);
    struct definition *definition;

    if (means_redefined(origin, space, name))
        return component_of(origin.definition->redefined);

    if (space == SYMBOL_TYPE && name->uri == URI_XS) {
        void *builtin = table_get(&reader->schema->types, name_key(name));

        if (builtin)
            return builtin;
    }

    while (!(definition = table_get(&reader->definitions[space], name_key(name)))) {
        if (!load_spare_import(reader, name->uri))
            fail_undefined(origin, space, name);
    }
    return component_of(definition);
}

/* Reading one thing may load more documents, so this goes on until nothing is left. */
static void read_all_components(struct reader *reader)
{
    struct xsd_schema *schema = reader->schema;
    struct table *globals[SYMBOL_SPACE_COUNT] = {[SYMBOL_TYPE] = &schema->types,
                                                 [SYMBOL_ELEMENT] = &schema->elements,
                                                 [SYMBOL_ATTRIBUTE] = &schema->attributes,
                                                 [SYMBOL_NOTATION] = &schema->notations};
    size_t done[SYMBOL_SPACE_COUNT] = {0};
    size_t typed = 0;
    size_t documents;

    do {
        documents = reader->loaded.count;
        for (size_t space = 0; space < SYMBOL_SPACE_COUNT; space++) {
            while (done[space] < reader->definitions[space].count) {
                struct table_entry entry = reader->definitions[space].items[done[space]++];
                void *component = component_of(entry.value);

                if (globals[space] && !table_get(globals[space], entry.key))
                    table_put(globals[space], entry.key, component);
            }
        }
        while (typed < reader->untyped.count)
            read_element_type(reader->untyped.items[typed++]);
    } while (documents < reader->loaded.count);
}

/* Structures 3.3.6, Substitution Group OK (Transitive). */
static bool may_substitute(const struct xsd_element *member, const struct xsd_element *head)
{
    unsigned blocked = head->blocked | head->type->blocked;

    for (const struct xsd_type *type = member->type; type && type != head->type; type = type->base)
        blocked |= type == member->type ? 0 : type->blocked;

    return !(head->blocked & XSD_SUBSTITUTION) &&
           xsd_type_derives(member->type, head->type, blocked);
}

static void link_substitutes(struct reader *reader)
{
    LIST_EACH (untyped, reader->untyped) {
        struct xsd_element *element = untyped->element;
        size_t distance = 0;

        for (const struct xsd_element *head = element->head; head; head = head->head) {
            if (++distance > reader->untyped.count)
                origin_fail(untyped->origin, "the substitution groups of %s form a circle",
                            element->name->local);
            element->type = element->type ? element->type : head->type;
        }
    }

    LIST_EACH (untyped, reader->untyped) {
        for (struct xsd_element *head = untyped->element->head; head; head = head->head) {
            if (may_substitute(untyped->element, head))
                HEAP_ADD(head->substitutes, untyped->element);
        }
    }
}

static void link_derived_types(struct xsd_schema *schema)
{
    TABLE_EACH (entry, schema->types) {
        const struct xsd_type *type = entry->value;

        for (const struct xsd_type *base = type->base; base; base = base->base) {
            if (base->variety == XSD_COMPLEX && base != schema->any_type)
                HEAP_ADD(((struct xsd_type *)base)->derived, type);
        }
    }
}

const struct xsd_schema *xsd_schema_read(const char *operand, struct diag *diag)
{
    struct reader *reader = HEAP_NEW(struct reader, .diag = diag, .loaded = HEAP_TABLE,
                                     .namespaces = HEAP_TABLE, .unread = HEAP_TABLE);

    reader->schema = HEAP_NEW(struct xsd_schema, .elements = HEAP_TABLE, .attributes = HEAP_TABLE,
                              .types = HEAP_TABLE, .notations = HEAP_TABLE,
                              .identities = HEAP_TABLE, .prefixes = HEAP_TABLE);
    for (size_t space = 0; space < SYMBOL_SPACE_COUNT; space++)
        reader->definitions[space] = HEAP_TABLE;
    builtin_add_types(reader->schema);

    if (setjmp(reader->failure))
        return NULL;

    load_main_document(reader, operand);
    read_all_components(reader);
    link_substitutes(reader);
    link_derived_types(reader->schema);
    LIST_EACH (unlinked, reader->keyrefs)
        read_keyref_target(*unlinked);
    return reader->schema;
}
