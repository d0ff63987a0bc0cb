/* The variables and functions that XSLT adds to the static context of an expression. */
#include "base/suggestion.h"
#include "xslt/declaration/function.h"
#include "xslt/declaration/global.h"
#include "xslt/library/library.h"
#include "xslt/syntax/read.h"

static const struct callee *find_extension(const struct statics *statics, const struct name *name,
                                           size_t arity)
{
    const struct package *package = statics->host_data;
    struct builtin_set *hosts = package->stylesheet->options.functions;
    const struct callee *callee = builtin_find(&extension_functions, name, arity);

    return !callee && hosts ? builtin_find(hosts, name, arity) : callee;
}

static const struct callee *find_declared(const struct package *package, const struct name *name,
                                          size_t arity)
{
    const struct component *any =
        arity == ANY_ARITY ? table_get(&package->functions, name_key(name)) : NULL;
    struct link link = package_link(package, COMPONENT_FUNCTION, name, any ? any->arity : arity);

    if (!link.component ||
        (package->is_compiled && element_is_abstract(component_element(link.component))))
        return NULL;
    return function_callee(link);
}

static const struct callee *find_function(const struct statics *statics, const struct name *name,
                                          size_t arity)
{
    if (name->uri == URI_FN)
        return builtin_find(&xslt_functions, name, arity);

    const struct callee *declared = find_declared(statics->host_data, name, arity);
    if (declared && function_beats_extension(declared))
        return declared;

    const struct callee *extension = find_extension(statics, name, arity);
    return extension ? extension : declared;
}

static const struct callee *find_static_function(const struct statics *statics,
                                                 const struct name *name, size_t arity)
{
    const struct callee *callee = builtin_find(&static_functions, name, arity);

    return callee ? callee : find_extension(statics, name, arity);
}

static const struct callee *find_dynamic_function(const struct statics *statics,
                                                  const struct name *name, size_t arity)
{
    const struct offer *offer = package_offer(statics->host_data, COMPONENT_FUNCTION, name, arity);

    if (name->uri == URI_FN)
        return builtin_find(&transform_functions, name, arity);
    if (offer && offer->visibility != VISIBILITY_PRIVATE)
        return find_function(statics, name, arity);
    return find_extension(statics, name, arity);
}

static void suggest_function(const struct statics *statics, const char *uri,
                             struct suggestion *suggestion)
{
    const struct package *package = statics->host_data;

    builtin_suggest(&xslt_functions, uri, suggestion);
    builtin_suggest(&extension_functions, uri, suggestion);
    if (package->stylesheet->options.functions)
        builtin_suggest(package->stylesheet->options.functions, uri, suggestion);

    TABLE_EACH (entry, package->offers) {
        const struct component *component = ((const struct offer *)entry->value)->component;

        if (component->kind == COMPONENT_FUNCTION && component->name->uri == uri)
            suggestion_offer(suggestion, component->name->local);
    }
}

static struct expr *unknown_function(const struct statics *statics, struct site site,
                                     const struct name *name, UNUSED size_t arity)
{
    const char *message =
        heap_printf("there is no function %s()%s", name_display(name), extension_advice(name));

    if (statics->compatible && name->uri != URI_FN)
        return expr_failure(site, "XTDE1425", message);
    if (*extension_advice(name) && !builtin_find(&extension_functions, name, ANY_ARITY))
        error_raise_at(&site, "XPST0017", "%s", message);
    return NULL;
}

static struct expr *find_variable(const struct statics *statics, struct site site,
                                  const struct name *name)
{
    const struct package *package = statics->host_data;
    struct link link = package_link(package, COMPONENT_VARIABLE, name, 0);

    return link.component && link.component != package->compiling ? expr_global(site, link) : NULL;
}

static struct expr *find_static_variable(const struct statics *statics, struct site site,
                                         const struct name *name)
{
    const struct package *package = statics->host_data;
    const struct static_variable *variable = table_get(&package->static_variables, name_key(name));

    return variable ? expr_literal(site, variable->value) : NULL;
}

const struct host static_expression_host = {find_static_variable, find_static_function};
const struct host dynamic_expression_host = {.function = find_dynamic_function};

struct statics *package_statics(struct package *package, const char *base_uri)
{
    static const struct host host = {find_variable, find_function, suggest_function,
                                     unknown_function};

    return HEAP_NEW(struct statics, &EMPTY_SCOPE, NO_NAME, base_uri,
                    .decimal_formats = &package->decimal_formats, .host = &host,
                    .host_data = package);
}
