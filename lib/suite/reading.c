#include "suite/reading.h"

#include "base/suggestion.h"
#include "base/uri.h"
#include "xdm/error.h"

/* What is piped has the URI of a folder. */
const char *suite_file_uri(struct value node)
{
    const char *uri = node_file_uri(node);

    return uri && !text_ends_with(text_of(uri), TEXT("/")) ? uri : NULL;
}

void suite_warn(struct value node, const char *message)
{
    struct place place = node_place(node);

    if (!suite_file_uri(node))
        place.file = "<stdin>";
    diag_warn(place, "%s", message);
}

void suite_mistake(struct value node, const char *format, ...)
{
    struct node_position position = node_position(node);
    va_list arguments;

    va_start(arguments, format);
    const char *message = heap_vprintf(format, arguments);
    va_end(arguments);

    struct error *error = error_new(SUITE_NAME("mistake"), message);
    error->site = (struct site){
        HEAP_NEW(struct source, suite_file_uri(node), position.line, position.column),
    };
    error_throw(error);
}

static const char *suggest(const char *word, const char *known)
{
    struct suggestion suggestion = {text_of(word)};
    struct text rest = text_of(known);
    struct text candidate;

    while (text_next_word(&rest, &candidate))
        suggestion_offer(&suggestion, heap_string(candidate));

    if (!suggestion.best)
        return "";
    if (strcmp(suggestion.best, word) == 0)
        return "; is it in the right namespace?";
    return heap_printf("; did you mean '%s'?", suggestion.best);
}

void suite_misplaced(struct value element, const char *known)
{
    const struct name *name = node_name(element);

    suite_mistake(element, "%s is not allowed in %s%s", name->lexical.data,
                  node_name(node_parent(element))->lexical.data, suggest(name->local, known));
}

struct value first_element_named(struct value top, const struct name *name)
{
    uint32_t end = tree_skip(top.tree->nodes, top.size);

    for (uint32_t i = top.size; i < end; i++) {
        struct value node = tree_node(top.tree, i);

        if (node_kind(node) == NODE_ELEMENT && name_equal(node_name(node), name))
            return node;
    }
    return VALUE_EMPTY;
}

static const char *describe_burial(struct value test, struct value holder)
{
    return heap_printf("this %s never runs, as it stands in the %s of line %u",
                       node_name(test)->lexical.data, node_name(holder)->lexical.data,
                       node_position(holder).line);
}

void suite_refuse_buried(struct value holder, const struct name *test)
{
    struct value found = first_element_named(holder, test);

    if (!value_is_empty(found))
        suite_mistake(found, "%s", describe_burial(found, holder));
}

void suite_warn_of_buried(struct value holder, const struct name *test)
{
    struct value found = first_element_named(holder, test);

    if (!value_is_empty(found))
        suite_warn(found, describe_burial(found, holder));
}

const char *unknown_attribute(struct value element, const char *known)
{
    ATTRIBUTE_EACH (attribute, element) {
        const struct name *name = node_name(attribute);

        if (name->uri == NO_NAME && !markup_lists(known, name->lexical))
            return heap_printf("%s has no attribute '%s'%s", node_name(element)->lexical.data,
                               name->local, suggest(name->local, known));
    }
    return NULL;
}

struct text required_attribute(struct value element, const char *name)
{
    struct text text = node_attribute_text(element, name);

    if (!text.data)
        suite_mistake(element, "%s needs the attribute '%s'", node_name(element)->lexical.data,
                      name);
    return text;
}

const char *uri_attribute(struct value element, const char *name)
{
    struct text reference = node_attribute_text(element, name);

    if (!reference.data)
        return NULL;
    return heap_adopt(uri_resolve(text_trim(reference), text_of(node_base_uri(element))));
}

const struct name *name_attribute(struct value element, const char *name)
{
    struct text lexical = node_attribute_text(element, name);
    const struct name *resolved = NULL;

    if (!lexical.data)
        return NULL;

    enum name_problem problem =
        scope_resolve_eqname(node_scope(element), lexical, NO_NAME, &resolved);
    if (problem != NAME_RESOLVED)
        suite_mistake(element, "%s=\"%.*s\" %s", name, TEXT_ARG(lexical),
                      problem == NAME_UNBOUND ? "has a prefix that is not declared"
                                              : "is not a name");
    return resolved;
}

bool boolean_attribute(struct value element, const struct name *name)
{
    struct value attribute = node_attribute(element, name);

    if (value_is_empty(attribute))
        return false;

    struct text word = text_trim(node_string(attribute));
    if (!markup_lists("yes true 1 no false 0", word))
        suite_mistake(element, "%s=\"%.*s\" is neither yes nor no", name->lexical.data,
                      TEXT_ARG(word));
    return markup_lists("yes true 1", word);
}

void suite_add_unit(struct suite *suite, struct suite_group *group, struct suite_unit *unit)
{
    HEAP_ADD(group->members, (struct suite_member){.unit = unit});
    if (!unit->steps.count)
        return;

    HEAP_ADD(suite->units, unit);
    unit->title = unit->title ? unit->title : group->title;
    unit->number = suite->units.count;
}

struct suite_group *suite_add_group(struct suite_group *parent, struct value origin)
{
    struct suite_group *group = HEAP_NEW(struct suite_group, .origin = origin);

    HEAP_ADD(parent->members, (struct suite_member){.group = group});
    return group;
}
