/* Compiling a package, step by step. */
#include "xpath/xpath.h"
#include "xslt/declaration/declarations.h"
#include "xslt/declaration/mode.h"
#include "xslt/runtime.h"
#include "xslt/syntax/read.h"

static declaration_step use_declare, use_compile;

static const struct {
    declaration_step *declare;
    declaration_step *compile;
} declarations[ELEMENT_KIND_COUNT] = {
    [XSL_ACCUMULATOR] = {accumulator_declare, accumulator_compile},
    [XSL_ATTRIBUTE_SET] = {attribute_set_declare, attribute_set_compile},
    [XSL_CHARACTER_MAP] = {character_map_declare, character_map_compile},
    [XSL_DECIMAL_FORMAT] = {decimal_format_declare},
    [XSL_FUNCTION] = {function_declare, function_compile},
    [XSL_GLOBAL_CONTEXT_ITEM] = {global_item_declare},
    [XSL_KEY] = {key_declare, key_compile},
    [XSL_MODE] = {mode_declare},
    [XSL_NAMESPACE_ALIAS] = {alias_declare},
    [XSL_OUTPUT] = {output_declare},
    [XSL_PARAM] = {global_declare, global_compile},
    [XSL_PRESERVE_SPACE] = {space_declare},
    [XSL_STRIP_SPACE] = {space_declare},
    [XSL_TEMPLATE] = {template_declare, template_compile},
    [XSL_USE_PACKAGE] = {use_declare, use_compile},
    [XSL_VARIABLE] = {global_declare, global_compile},
};

static component_step *const finishing_steps[COMPONENT_ALIAS + 1] = {
    [COMPONENT_ATTRIBUTE_SET] = attribute_set_finish,
    [COMPONENT_MODE] = mode_finish,
    [COMPONENT_OUTPUT] = output_finish,
    [COMPONENT_DECIMAL_FORMAT] = decimal_format_finish,
    [COMPONENT_ALIAS] = alias_finish,
};

static void declare(struct element *element)
{
    if (declarations[element->kind].declare)
        declarations[element->kind].declare(element);
}

static void compile(struct element *element)
{
    mode_check_default(element);
    if (declarations[element->kind].compile) {
        element_package(element)->compiling = element->product;
        declarations[element->kind].compile(element);
        element_package(element)->compiling = NULL;
    }
}

static void each_override(const struct element *use, declaration_step *step)
{
    ELEMENT_EACH (child, use) {
        ELEMENT_EACH (overriding, child)
            step(overriding);
    }
}

static void use_declare(struct element *use)
{
    use->product = package_use(use);
    each_override(use, declare);
    package_override(use);
}

static void use_compile(struct element *use)
{
    each_override(use, compile);
}

/* Finishing may add modes to the table, so it is walked by index. */
static void finish_components(struct package *package)
{
    for (size_t i = 0, count = package->offers.count; i < count; i++) {
        struct component *component = ((struct offer *)package->offers.items[i].value)->component;

        package->compiling = component;
        if (component->package == package && finishing_steps[component->kind])
            finishing_steps[component->kind](component);
    }
    package->compiling = NULL;
}

static void check_root(const struct package *package)
{
    const struct element *root = package->root;
    struct text version = element_token(root, "package-version");

    if (version.data && !version_is_valid(version))
        element_fail(root, "XTSE0020", "'%.*s' is no package version", TEXT_ARG(version));

    for (const struct package *user = package->user; user; user = user->user) {
        if (node_same(user->root->node, root->node))
            element_fail(root, "XTSE3005", "this package uses itself");
    }
}

static void check_nothing_is_abstract(const struct package *package)
{
    TABLE_EACH (entry, package->offers) {
        const struct offer *offer = entry->value;

        if (offer->visibility == VISIBILITY_ABSTRACT)
            element_fail(component_element(offer->component), "XTSE3080",
                         "the %s is abstract, and nothing overrides it",
                         component_title(offer->component));
    }
}

struct package *package_compile(struct stylesheet *stylesheet, const struct package *user,
                                struct xslt_source source)
{
    struct package *package =
        HEAP_NEW(struct package, stylesheet, user, .offers = HEAP_TABLE, .functions = HEAP_TABLE,
                 .static_variables = HEAP_TABLE, .decimal_formats = HEAP_TABLE);

    package_read(package, source);
    check_root(package);

    LIST_EACH (declaration, package->declarations)
        declare(*declaration);
    package_check_duplicates(package);
    package->rank = ++stylesheet->package_count;

    LIST_EACH (declaration, package->declarations) {
        if ((*declaration)->kind == XSL_USE_PACKAGE)
            package_accept(*declaration);
    }

    finish_components(package);
    LIST_EACH (declaration, package->declarations)
        compile(*declaration);
    modes_complete(package);

    package_expose(package);
    if (!user)
        check_nothing_is_abstract(package);
    package->is_compiled = true;
    return package;
}

const struct stylesheet *xslt_compile(const struct xslt_options *options)
{
    struct stylesheet *stylesheet =
        HEAP_NEW(struct stylesheet, *options, .modules = HEAP_TABLE, .static_run = run_new());
    struct transformation *early = transformation_attach(stylesheet->static_run);
    const struct site *blamed = error_site;

    early->options = &stylesheet->options;
    early->settings.handlers.user = options->user;

    stylesheet->top = package_compile(stylesheet, NULL, options->source);
    error_site = blamed;
    return stylesheet;
}
