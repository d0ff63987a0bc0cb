/* Identity constraints, and the small part of XPath that they use (Structures 3.11.6). */
#include "base/utf8.h"
#include "xsd/reader.h"

struct path_parser {
    struct origin origin;
    struct text rest;
};

static noreturn void fail_path(const struct path_parser *parser)
{
    origin_fail(parser->origin, "'%.*s' is not a path that XSD 1.0 allows here",
                TEXT_ARG(origin_text(parser->origin, "xpath")));
}

static bool accept(struct path_parser *parser, const char *token)
{
    parser->rest = text_trim(parser->rest);
    return text_take(&parser->rest, token);
}

static bool accept_pair(struct path_parser *parser, const char *first, const char *second)
{
    struct path_parser ahead = *parser;

    if (!accept(&ahead, first) || !accept(&ahead, second))
        return false;

    *parser = ahead;
    return true;
}

/* '*' | NCName */
static const char *parse_name_part(struct path_parser *parser)
{
    if (accept(parser, "*"))
        return NULL;

    struct text name = {parser->rest.data, utf8_ncname_length(parser->rest)};

    if (!name.length)
        fail_path(parser);
    parser->rest = text_after(parser->rest, name.length);
    return intern(name);
}

/* Step ::= ('@' | 'attribute::' | 'child::')? (QName | '*' | NCName ':*') */
static struct xsd_step parse_step(struct path_parser *parser)
{
    struct xsd_step step = {0};

    if (!accept_pair(parser, "child", "::"))
        step.is_attribute = accept(parser, "@") || accept_pair(parser, "attribute", "::");

    step.local = parse_name_part(parser);
    step.uri = step.local ? NO_NAME : NULL;
    if (step.local && accept(parser, ":")) {
        step.uri = scope_lookup(node_scope(parser->origin.node), step.local);
        if (!step.uri)
            origin_fail(parser->origin, "the prefix %s is not declared", step.local);
        step.local = parse_name_part(parser);
    }
    return step;
}

/* Path ::= './/'? ('.' | Step) ('/' ('.' | Step))* */
static struct xsd_path parse_path(struct path_parser *parser)
{
    struct xsd_path path = {.is_descendant = accept_pair(parser, ".", "//")};

    do {
        if (path.steps.count && LIST_LAST(path.steps).is_attribute)
            fail_path(parser);
        if (!accept(parser, "."))
            HEAP_ADD(path.steps, parse_step(parser));
    } while (accept(parser, "/"));
    return path;
}

static struct xsd_paths read_paths(struct origin origin)
{
    struct path_parser parser = {origin, origin_required(origin, "xpath")};
    struct xsd_paths paths = {0};

    do
        HEAP_ADD(paths, parse_path(&parser));
    while (accept(&parser, "|"));

    if (parser.rest.length)
        fail_path(&parser);
    return paths;
}

const struct xsd_identity *read_identity(struct origin origin)
{
    enum xsd_identity_kind kind = 0;

    while (!origin_is(origin, xsd_identity_names[kind])) {
        if (++kind == COUNT_OF(xsd_identity_names))
            return NULL;
    }

    struct xsd_identity *identity = HEAP_NEW(struct xsd_identity, kind, origin_name(origin, NULL),
                                             .place = origin_place(origin));

    ORIGIN_EACH (part, origin) {
        if (origin_is(part, "selector"))
            identity->selector = read_paths(part);
        else if (origin_is(part, "field"))
            HEAP_ADD(identity->fields, read_paths(part));
        else
            origin_unexpected(part);
    }
    if (!identity->selector.count || !identity->fields.count)
        origin_fail(origin, "%s needs a selector and a field", identity->name->local);

    table_put(&origin.reader->schema->identities, name_key(identity->name), identity);
    if (kind == XSD_KEYREF)
        HEAP_ADD(origin.reader->keyrefs, (struct unlinked_keyref){origin, identity});
    return identity;
}

void read_keyref_target(struct unlinked_keyref unlinked)
{
    struct origin origin = unlinked.origin;
    const struct name *name = origin_resolve(origin, origin_required(origin, "refer"));
    const struct xsd_identity *key = table_get(&origin.reader->schema->identities, name_key(name));

    if (!key || key->kind == XSD_KEYREF)
        origin_fail(origin, "no key or unique %s is defined", name_display(name));
    if (key->fields.count != unlinked.keyref->fields.count)
        origin_fail(origin, "the keyref and %s differ in their number of fields", name->local);
    unlinked.keyref->key = key;
}
