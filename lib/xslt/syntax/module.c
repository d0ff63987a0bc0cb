/* Modules and import precedence (XSLT 3.0, 3.7 to 3.12). */
#include "base/uri.h"
#include "xdm/document.h"
#include "xdm/stack.h"
#include "xslt/syntax/grammar.h"
#include "xslt/syntax/read.h"

enum {
    DEEPEST_MODULE = 200,
    MOST_MODULES = 20000
};

/* A module that is being read. */
struct module {
    struct package *package;
    const struct module *outer;
    const struct element *reference; /* the xsl:import or xsl:include; NULL for the principal one */
    struct value root;
    struct import_level *level;
    struct element_list *declarations; /* of the level */
};

static void read_level(struct module module, struct xslt_source source);
static void read_module(struct module module, struct xslt_source source);

static struct value parse_module(struct stylesheet *stylesheet, struct text uri)
{
    const struct tree *known = table_get(&stylesheet->modules, uri);
    struct xml_source source = {.uri = heap_string(uri), .trusted = true, .places = true};
    struct diag diag = {0};

    if (known)
        return tree_node(known, 0);

    const struct xslt_options *options = &stylesheet->options;
    struct value document =
        options->supply_module ? options->supply_module(options->user, source.uri) : VALUE_EMPTY;

    if (value_is_empty(document))
        document = document_parse(&source, &diag);
    if (value_is_empty(document))
        error_raise_diag("XTSE0165", &diag);
    table_put(&stylesheet->modules, text_of(source.uri), (void *)document.tree);
    return document;
}

/* The element that a fragment names: by an ID, or by the `id` of an embedded stylesheet. */
static struct value find_embedded(struct value document, struct text id)
{
    struct value found = tree_find_id(document.tree, id);

    for (uint32_t i = 1; value_is_empty(found) && i < document.tree->count; i++) {
        struct value node = tree_node(document.tree, i);

        if (node_kind(node) == NODE_ELEMENT && node_name(node)->uri == URI_XSLT &&
            text_equal(node_attribute_text(node, "id"), id))
            found = node;
    }
    return found;
}

struct value module_root(struct stylesheet *stylesheet, struct xslt_source source,
                         const struct element *reference)
{
    struct value node = source.node;

    error_site = reference ? HEAP_NEW(struct site, &reference->source) : NULL;
    if (value_is_empty(node)) {
        const char *hash = strchrnul(source.uri, '#');

        node = parse_module(stylesheet, text_between(source.uri, hash));
        if (*hash)
            node = find_embedded(node, text_of(hash + 1));
    }

    if (!value_is_empty(node) && node_kind(node) == NODE_DOCUMENT)
        node = node_first_element(node);
    if (value_is_empty(node) || node_kind(node) != NODE_ELEMENT)
        error_raise("XTSE0165", "%s holds no stylesheet", source.uri ? source.uri : "the node");
    return node;
}

static void check_cycle(const struct module *module)
{
    bool imports = false;
    unsigned depth = 0;

    for (const struct module *inner = module; inner->outer; inner = inner->outer) {
        /* A cycle through a doubled slash or a link has a new URI at each turn. */
        if (++depth > DEEPEST_MODULE)
            error_raise("XTSE0180", "modules are nested more than %d deep; does one name itself?",
                        DEEPEST_MODULE);

        imports |= inner->reference->kind == XSL_IMPORT;
        if (node_same(inner->outer->root, module->root)) {
            element_fail(module->reference, imports ? "XTSE0210" : "XTSE0180",
                         "this module %s itself", imports ? "imports" : "includes");
        }
    }
}

static void follow_reference(const struct module *module, const struct element *reference)
{
    const struct xslt_options *options = &module->package->stylesheet->options;
    struct text href = element_token(reference, "href");
    struct xslt_source source = {resolve_uri(href, reference->statics->base_uri)};
    struct module inner = *module;

    if (options->see_module)
        options->see_module(options->user, reference->node, source.uri);

    inner.outer = module;
    inner.reference = reference;
    if (reference->kind == XSL_IMPORT)
        read_level(inner, source);
    else
        read_module(inner, source);
}

static bool is_imported(const struct module *module)
{
    return module->reference &&
           (module->reference->kind == XSL_IMPORT || is_imported(module->outer));
}

static void check_place(const struct module *module, const struct element *element)
{
    if (element->kind == LITERAL_ELEMENT || node_name(element->node)->uri != URI_XSLT)
        element_fail(element, "XTSE0130", "%s stands at the top level, and needs a namespace",
                     element_title(element));
    if (element->kind == UNKNOWN_INSTRUCTION)
        grammar_fail_unknown(element);
    if (!grammar_is_declaration(element->kind) ||
        (element->kind == XSL_EXPOSE && element->parent->kind != XSL_PACKAGE))
        element_fail(element, "XTSE0010", "%s is not allowed at the top level",
                     element_title(element));
    if (element->kind == XSL_IMPORT_SCHEMA)
        element_fail(element, "XTSE1650", "xsl:import-schema needs a schema-aware processor");
    if (element->kind == XSL_USE_PACKAGE && is_imported(module))
        element_fail(element, "XTSE3008", "xsl:use-package is not allowed in an imported module");
}

/* Not even its use-when need make sense to us. */
static bool is_later_declaration(const struct element *root, struct value node)
{
    return root->defaults->version > 3 && !node_attribute_text(node, "version").data &&
           !grammar_is_declaration(grammar_find(text_of(node_name(node)->local)));
}

static void read_declaration(const struct module *module, struct element *root, struct value node)
{
    const char *uri = node_name(node)->uri;
    bool is_ignored = uri == URI_XSLT ? is_later_declaration(root, node) : uri != NO_NAME;
    struct element *element = is_ignored ? NULL : element_read(node, root);

    if (!element || (uri == URI_XSLT && element->defaults->version > 3 &&
                     !grammar_is_declaration(element->kind)))
        return;

    check_place(module, element);
    grammar_check_attributes(element);
    element_read_children(element);

    if (element->kind == XSL_IMPORT || element->kind == XSL_INCLUDE) {
        follow_reference(module, element);
        return;
    }

    if (element_flag(element, "static", false))
        static_declare(element);
    HEAP_ADD(*module->declarations, element);
}

static void check_annotations(const struct element *root)
{
    struct package *package = element_package(root);
    struct text choice = element_token(root, "input-type-annotations");

    if (!choice.data || text_is(choice, "unspecified"))
        return;
    if (package->annotations.data && !text_equal(package->annotations, choice))
        element_fail(root, "XTSE0265", "the modules disagree on input-type-annotations");
    if (package->root->kind == XSL_PACKAGE &&
        !text_equal(element_token(package->root, "input-type-annotations"), choice))
        element_fail(root, "XTSE0265", "xsl:package needs the same input-type-annotations");
    package->annotations = choice;
}

static void read_standard_module(const struct module *module, struct element *root)
{
    grammar_check_attributes(root);
    check_annotations(root);

    if (root->is_excluded)
        return;

    CHILD_EACH (node, root->node) {
        if (node_kind(node) == NODE_ELEMENT)
            read_declaration(module, root, node);
        else if (node_kind(node) == NODE_TEXT && !text_is_blank(node_string(node)))
            element_fail(root, "XTSE0120", "text is not allowed at the top level: '%.*s'",
                         TEXT_ARG(text_trim(node_string(node))));
    }
}

/* A literal result element stands for a template that matches the document. */
static void read_simplified_module(const struct module *module, struct element *root)
{
    struct element *template = root->parent;

    if (!element_property(root, "version")) {
        element_fail(root, "XTSE0150",
                     "this is no stylesheet: %s is not xsl:stylesheet, and has no xsl:version",
                     element_title(root));
    }
    grammar_check_attributes(root);
    element_read_children(root);

    template->kind = XSL_TEMPLATE;
    template->first = root;
    template->property_count = 1;
    template->properties = HEAP_NEW(struct property, "match", {.text = TEXT("/")});
    HEAP_ADD(*module->declarations, template);
}

/* What the outermost element of a module inherits from. */
static struct element *module_surroundings(const struct module *module, struct xslt_source source)
{
    struct package *package = module->package;
    struct value parent = node_parent(module->root);
    const char *base = value_is_empty(parent) ? module->root.tree->base_uri : node_base_uri(parent);

    if (source.uri && !value_is_empty(source.node))
        base = source.uri;
    if (base && !value_is_empty(source.node))
        table_put(&package->stylesheet->modules, text_of(base), (void *)module->root.tree);

    return HEAP_NEW(
        struct element, XSL_STYLESHEET, .node = module->root,
        .source = source_of_node(package, module->root), .statics = package_statics(package, base),
        .defaults = HEAP_NEW(struct defaults, module->level, 3, .mode = xslt_unnamed_mode()));
}

static void read_module(struct module module, struct xslt_source source)
{
    stack_check();
    module.root = module_root(module.package->stylesheet, source, module.reference);
    check_cycle(&module);
    if (++module.package->stylesheet->module_count > MOST_MODULES)
        error_raise("XTSE0165", "modules are imported, included or used more than %d times",
                    MOST_MODULES);

    struct element *surroundings = module_surroundings(&module, source);
    struct element *root = element_read(module.root, surroundings);

    if (!module.reference)
        module.package->root = root ? root : surroundings;
    if (!root)
        return;

    if (node_name(module.root)->uri != URI_XSLT)
        read_simplified_module(&module, root);
    else if (root->kind == XSL_STYLESHEET || root->kind == XSL_TRANSFORM ||
             (root->kind == XSL_PACKAGE && !module.reference))
        read_standard_module(&module, root);
    else if (module.reference)
        element_fail(module.reference, "XTSE0165", "a module cannot be an %s", element_title(root));
    else
        element_fail(root, "XTSE0010", "a stylesheet cannot be an %s", element_title(root));
}

static void read_level(struct module module, struct xslt_source source)
{
    struct package *package = module.package;
    struct element_list declarations = {0};

    module.level = HEAP_NEW(struct import_level, .lowest_import = package->level_count + 1);
    module.declarations = &declarations;
    read_module(module, source);

    module.level->precedence = ++package->level_count;
    LIST_EACH (declaration, declarations)
        HEAP_ADD(package->declarations, *declaration);
}

void package_read(struct package *package, struct xslt_source source)
{
    read_level((struct module){package}, source);
}
