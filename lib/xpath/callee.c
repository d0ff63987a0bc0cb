/* Finding the function that a name stands for, and building calls. */
#include "xpath/function.h"

struct constructor {
    struct callee callee;
    struct cast_target target;
};

static struct expr *build_cast(const struct callee *callee, const struct statics *statics,
                               struct site site, struct expr **arguments)
{
    return expr_cast(site, arguments[0], ((const struct constructor *)callee)->target, statics);
}

static const struct callee *find_constructor(const struct name *name)
{
    struct cast_target target;

    if (!cast_target_named(name, &target) || target.type == TYPE_ANY_ATOMIC ||
        target.type == TYPE_NOTATION)
        return NULL;

    const char *type = heap_printf("function(xs:anyAtomicType?) as xs:%s%s",
                                   type_local_name(target.type), target.is_list ? "*" : "?");
    struct callee callee = {name_of("xs", URI_XS, name->local),
                            sequence_type_of(text_of(type))->item.signature, build_cast};

    target.allows_empty = true;
    return &HEAP_NEW(struct constructor, callee, target)->callee;
}

const struct callee *callee_find(const struct statics *statics, const struct name *name,
                                 size_t arity)
{
    const struct callee *callee = NULL;

    if (statics->host && statics->host->function)
        callee = statics->host->function(statics, name, arity);
    if (callee)
        return callee;
    if (name->uri == URI_XS)
        return arity == 1 || arity == ANY_ARITY ? find_constructor(name) : NULL;
    return builtin_find(&standard_functions, name, arity);
}

struct expr *callee_call(const struct callee *callee, const struct statics *statics,
                         struct site site, struct expr *const *arguments)
{
    const struct signature *signature = callee->signature;
    struct expr **converted = HEAP_ARRAY(struct expr *, signature->arity);

    for (size_t i = 0; i < signature->arity; i++) {
        struct purpose purpose = {"XPTY0004", ARGUMENT_PURPOSE, callee->name->lexical.data, i + 1,
                                  statics->compatible};

        converted[i] = expr_convert(arguments[i], signature->parameters[i], purpose);
    }
    return callee->build(callee, statics, site, converted);
}

struct expr *expr_standard_call(const char *local, const struct statics *statics, struct site site,
                                size_t count, struct expr *const *arguments)
{
    const struct callee *callee =
        builtin_find(&standard_functions, name_of(NO_NAME, URI_FN, local), count);

    if (!callee)
        error_raise_at(&site, "XPDY0130", "%s() cannot take %zu arguments", local, count);
    return callee_call(callee, statics, site, arguments);
}
