#include "xslt/declaration/output.h"

#include "base/path.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xpath/resources.h"
#include "xslt/declaration/declarations.h"
#include "xslt/runtime.h"

struct output_definition {
    struct component component;
    struct output_format format;
};

struct character_map {
    struct component component;
    struct value characters; /* with those of the maps that it uses; empty until they are known */
    bool is_being_read;
};

void character_map_declare(struct element *element)
{
    component_declare(element, COMPONENT_CHARACTER_MAP, element_declared_name(element), 0,
                      sizeof(struct character_map));
}

static struct value characters_of(struct character_map *map)
{
    const struct element *element = component_element(&map->component);
    struct output_format format = {.parameters.character_map = map_empty()};

    if (!value_is_empty(map->characters))
        return map->characters;
    if (map->is_being_read)
        element_fail(element, "XTSE1600", "the %s uses itself", component_title(&map->component));

    stack_check();
    map->is_being_read = true;
    output_format_add_maps(&format, element);

    ELEMENT_EACH (child, element) {
        struct text character = element_property(child, "character")->text;

        serialization_map_character(&format.parameters, utf8_next(&character),
                                    element_property(child, "string")->text);
    }
    return map->characters = format.parameters.character_map;
}

void character_map_compile(struct element *element)
{
    characters_of(element->product);
}

static void add_characters(struct serialization *parameters, struct value characters)
{
    struct value *all = &parameters->character_map;
    size_t position = 0;

    if (value_is_empty(*all) || !map_size(*all)) {
        *all = characters;
        return;
    }

    for (const struct map_entry *entry; (entry = map_next(characters, &position));)
        *all = map_put(*all, entry->key, entry->value);
}

void output_format_add_maps(struct output_format *format, const struct element *element)
{
    struct text token;

    for (struct text rest = element_token(element, "use-character-maps");
         text_next_word(&rest, &token);) {
        struct character_map *map = package_find(element_package(element), COMPONENT_CHARACTER_MAP,
                                                 element_resolve(element, token));

        if (!map)
            element_fail(element, "XTSE1590", "there is no character map named %.*s",
                         TEXT_ARG(token));
        add_characters(&format->parameters, characters_of(map));
    }
}

void output_format_add_document(struct output_format *format, const struct element *element,
                                struct text href, struct run *run)
{
    const char *uri = resolve_uri(href, element->statics->base_uri);
    struct error_trap trap;

    ERROR_TRY (&trap) {
        struct value document = resources_document(run, element->statics, uri);

        error_untrap(&trap);
        serialization_set_from_node(&format->parameters, document);
        return;
    }

    const char *path = heap_adopt(uri_to_path(uri));

    if (trap.error->fatal)
        error_throw(trap.error);
    if (path && path_is_file(path))
        error_raise("SEPM0017", "the parameter document cannot be read: %s", trap.error->message);

    transformation_warn(&(struct context){.run = run}, error_site,
                        heap_printf("the parameter document is left out: %s", trap.error->message));
}

bool output_is_parameter(const struct element *element, const char *attribute)
{
    static const char others[] =
        "name|format|href|validation|use-character-maps|parameter-document|default-collation|"
        "default-mode|default-validation|exclude-result-prefixes|expand-text|"
        "extension-element-prefixes|use-when|xpath-default-namespace";

    if (strcmp(attribute, "version") == 0)
        return element->kind == XSL_OUTPUT;
    return choice_index(text_of(attribute), others) < 0;
}

void output_format_set(struct output_format *format, const struct element *element,
                       const char *attribute, struct text value, const char *code)
{
    const char *name = strcmp(attribute, "output-version") == 0 ? "version" : attribute;
    enum parameter_problem problem = PARAMETER_SET;

    if (strcmp(name, "build-tree") == 0 && text_is_flag(value))
        format->build_tree = text_says_yes(value) ? CHOICE_YES : CHOICE_NO;
    else if (strcmp(name, "item-separator") == 0 && text_is(value, "#absent"))
        format->parameters.item_separator = NULL;
    else
        problem = serialization_set(&format->parameters, name, value, element->statics->scope);

    bool is_static = strncmp(code, "XTSE", 4) == 0;
    if (problem == PARAMETER_UNBOUND_PREFIX)
        element_fail(element, is_static ? "XTSE0280" : "XTDE0290",
                     "%s=\"%.*s\" has a prefix that is not declared", attribute, TEXT_ARG(value));
    if (problem != PARAMETER_SET) {
        bool is_method = element->kind == XSL_OUTPUT && strcmp(name, "method") == 0;

        element_fail(element, is_method ? "XTSE1570" : code, "%s cannot be '%.*s'", attribute,
                     TEXT_ARG(value));
    }
}

void output_declare(struct element *element)
{
    component_declare(element, COMPONENT_OUTPUT, element_declared_name(element), 0,
                      sizeof(struct output_definition));
}

static bool adds_up(const char *attribute)
{
    return choice_index(text_of(attribute), "cdata-section-elements|suppress-indentation") >= 0;
}

static void add_declaration(struct output_definition *definition, const struct element *element)
{
    struct text href = element_token(element, "parameter-document");

    element_blame(element);
    for (uint32_t i = 0; i < element->property_count; i++) {
        const struct property *property = &element->properties[i];

        if (!output_is_parameter(element, property->name))
            continue;

        output_format_set(&definition->format, element, property->name, property->source.text,
                          "XTSE0020");
        if (!adds_up(property->name))
            component_source(&definition->component, property->name, "XTSE1560");
    }

    output_format_add_maps(&definition->format, element);
    if (href.data)
        output_format_add_document(&definition->format, element, href,
                                   definition->component.package->stylesheet->static_run);
}

void output_finish(struct component *component)
{
    LIST_EACH (element, component->declarations)
        add_declaration((struct output_definition *)component, *element);
}

const struct output_format *output_format_named(const struct package *package,
                                                const struct name *name)
{
    static const struct output_format plain;
    const struct output_definition *definition = package_find(package, COMPONENT_OUTPUT, name);

    return definition ? &definition->format : name ? NULL : &plain;
}
