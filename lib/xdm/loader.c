#include "xdm/loader.h"

#include <stdlib.h>

static struct text optional_text(const char *string)
{
    return text_of(string ? string : "");
}

/* The parser's strings keep their addresses, so those identify a name. */
static inline const struct name *name_for(struct loader *loader, const struct xml_name *parsed)
{
    uintptr_t hash = ((uintptr_t)parsed->local ^ (uintptr_t)parsed->uri << 3) * 0x9E3779B1U;
    struct cached_name *cached = &loader->names[(hash >> 16) % NAME_CACHE_SIZE];

    if (cached->parsed.local != parsed->local || cached->parsed.uri != parsed->uri ||
        cached->parsed.prefix != parsed->prefix) {
        cached->parsed = *parsed;
        cached->name = name_intern(optional_text(parsed->prefix), optional_text(parsed->uri),
                                   text_of(parsed->local));
    }
    return cached->name;
}

/* Gives the nodes that have none yet the position of what came before them. */
static void fill_positions(struct loader *loader)
{
    while (loader->positions.count < loader->builder.count) {
        LIST_ADD(loader->positions, loader->positions.count ? LIST_LAST(loader->positions)
                                                            : (struct node_position){1, 1});
    }
}

static void add_positions(struct loader *loader, const struct xml_element *element)
{
    fill_positions(loader);
    LIST_ADD(loader->positions,
             (struct node_position){element->position.line, element->position.column});

    for (size_t i = 0; i < element->attribute_count; i++) {
        struct xml_position position = element->attributes[i].position;

        LIST_ADD(loader->positions, (struct node_position){position.line, position.column});
    }
}

static void note_entity(struct loader *loader, const char *uri)
{
    const char *interned = uri ? intern(text_of(uri)) : NULL;

    if (interned != loader->entity_uri)
        LIST_ADD(loader->entity_starts, (struct entity_start){loader->builder.count, interned});
    loader->entity_uri = interned;
}

static void gather_attributes(struct loader *loader, const struct xml_element *element)
{
    loader->attributes.count = 0;
    for (size_t i = 0; i < element->attribute_count; i++) {
        const struct xml_attribute *parsed = &element->attributes[i];
        struct attribute attribute = {
            name_for(loader, &parsed->name),
            parsed->value,
            (parsed->is_id ? ATTRIBUTE_IS_ID : 0) | (parsed->is_idref ? ATTRIBUTE_IS_IDREF : 0),
        };

        if (attribute.name->uri == URI_XML && strcmp(attribute.name->local, "id") == 0)
            attribute.value = text_trim(attribute.value);
        LIST_ADD(loader->attributes, attribute);
    }
}

static bool on_open(void *user, const struct xml_element *element)
{
    struct loader *loader = user;
    struct sink *sink = &loader->builder.sink;
    const struct name *name = name_for(loader, &element->name);

    for (size_t i = 0; i < element->namespace_count; i++) {
        const struct xml_namespace *declared = &element->namespaces[i];

        loader->scope = scope_bind(loader->scope, intern(optional_text(declared->prefix)),
                                   intern(optional_text(declared->uri)));
    }

    /* Older libxml2 forgets the default namespace inside an external entity. */
    if (element->entity_uri && name->prefix == NO_NAME)
        name = name_of(NO_NAME, scope_lookup(loader->scope, NO_NAME), name->local);

    if (element->entity_uri || loader->entity_uri)
        note_entity(loader, element->entity_uri);
    if (loader->source->places)
        add_positions(loader, element);
    gather_attributes(loader, element);

    sink->methods->open(sink, &(struct tag){name, loader->scope, loader->attributes.items,
                                            loader->attributes.count});
    return true;
}

static bool on_close(void *user)
{
    struct loader *loader = user;
    struct builder *builder = &loader->builder;

    builder->sink.methods->close(&builder->sink);

    uint32_t scope = builder_node(builder, builder->open)->scope;
    if (scope != loader->scope->id)
        loader->scope = scope_by_id(scope);
    return true;
}

static bool on_text(void *user, struct text text)
{
    struct sink *sink = &((struct loader *)user)->builder.sink;

    if (text.length)
        sink->methods->text(sink, text);
    return true;
}

static bool on_comment(void *user, struct text text)
{
    struct sink *sink = &((struct loader *)user)->builder.sink;

    sink->methods->comment(sink, text);
    return true;
}

static bool on_instruction(void *user, const char *target, struct text data, const char *entity_uri)
{
    struct loader *loader = user;
    struct sink *sink = &loader->builder.sink;

    note_entity(loader, entity_uri);
    sink->methods->instruction(sink, name_of(NO_NAME, NO_NAME, target), data);
    return true;
}

static bool on_unparsed_entity(void *user, const char *name, const char *uri, const char *public_id)
{
    struct loader *loader = user;

    LIST_ADD(loader->unparsed_entities,
             (struct unparsed_entity){NULL, intern(text_of(name)), intern(optional_text(uri)),
                                      public_id ? intern(text_of(public_id)) : NULL});
    return true;
}

bool loader_run(struct loader *loader, struct diag *diag)
{
    static const struct xml_handler handler = {
        on_open, on_close, on_text, on_comment, on_instruction, on_unparsed_entity, true,
    };

    loader->scope = &EMPTY_SCOPE;
    builder_open_document(&loader->builder);
    return xml_parse(loader->source, &handler, loader, diag);
}

static const struct tree_details *make_details(struct loader *loader)
{
    const struct xml_source *source = loader->source;
    struct tree_details *details = HEAP_NEW(struct tree_details, 0);

    if (source->input ? source->input->has_path : !source->text.data && source->uri)
        details->document_uri =
            source->uri ? heap_string(text_of(source->uri)) : loader->builder.base_uri;

    if (source->places) {
        fill_positions(loader);
        details->positions = heap_copy_bytes(
            loader->positions.items, loader->positions.count * sizeof(struct node_position));
    }

    LIST_EACH (start, loader->entity_starts)
        HEAP_ADD(details->entity_starts, *start);

    /* Built from the back, so that the first declaration of a name is found first. */
    for (size_t i = loader->unparsed_entities.count; i-- > 0;) {
        struct unparsed_entity *entity = &loader->unparsed_entities.items[i];

        entity->next = details->unparsed_entities;
        details->unparsed_entities = heap_copy(entity, sizeof(*entity));
    }
    return details;
}

static void free_lists(struct loader *loader)
{
    free(loader->attributes.items);
    free(loader->positions.items);
    free(loader->entity_starts.items);
    free(loader->unparsed_entities.items);
}

void loader_discard(struct loader *loader)
{
    builder_discard(&loader->builder);
    free_lists(loader);
}

struct value loader_finish(struct loader *loader)
{
    loader->builder.base_uri = heap_adopt(xml_source_uri(loader->source));

    struct tree *tree = builder_finish(&loader->builder);
    tree->details = make_details(loader);
    free_lists(loader);
    return tree_node(tree, 0);
}
