/* The functions that read XSLT's part of the dynamic context, its keys and its accumulators. */
#include "xdm/number.h"
#include "xslt/declaration/accumulator.h"
#include "xslt/declaration/key.h"
#include "xslt/instruction/merge.h"
#include "xslt/library/library.h"

/* The component that a call has last found, which is mostly the one that it wants again. */
struct named_component {
    struct text lexical;
    void *component;
};

static struct value fn_current(UNUSED const struct value *arguments,
                               UNUSED struct builtin_call *call,
                               UNUSED const struct context *context)
{
    error_raise("XTDE1360", "current() has no value in a dynamic call");
}

static struct value fn_current_group(UNUSED const struct value *arguments,
                                     UNUSED struct builtin_call *call,
                                     const struct context *context)
{
    if (!context->host || !context->host->group)
        error_raise("XTDE1061", "there is no current group here");
    return context->host->group->items;
}

static struct value fn_current_grouping_key(UNUSED const struct value *arguments,
                                            UNUSED struct builtin_call *call,
                                            const struct context *context)
{
    if (!context->host || !context->host->group || !context->host->group->has_key)
        error_raise("XTDE1071", "there is no current grouping key here");
    return context->host->group->key;
}

static struct value fn_current_merge_group(const struct value *arguments, struct builtin_call *call,
                                           const struct context *context)
{
    const struct merge_group *group = host_of(context).merge_group;

    if (!group)
        error_raise("XTDE3480", "there is no current merge group here");
    return call->expr.count ? merge_group_from(group, value_text(arguments[0])) : group->items;
}

static struct value fn_current_merge_key(UNUSED const struct value *arguments,
                                         UNUSED struct builtin_call *call,
                                         const struct context *context)
{
    const struct merge_group *group = host_of(context).merge_group;

    if (!group)
        error_raise("XTDE3510", "there is no current merge key here");
    return group->key;
}

static struct value fn_current_output_uri(UNUSED const struct value *arguments,
                                          UNUSED struct builtin_call *call,
                                          const struct context *context)
{
    const char *uri = host_of(context).output_uri;

    return uri ? value_textual(TYPE_ANY_URI, text_of(uri)) : VALUE_EMPTY;
}

static struct value fn_regex_group(const struct value *arguments, UNUSED struct builtin_call *call,
                                   const struct context *context)
{
    const struct captures *captures = context->host ? context->host->captures : NULL;
    uint64_t number = (uint64_t)number_to_int64(arguments[0]);
    bool exists = captures && number < captures->count && captures->groups[number].data;

    return value_string(exists ? captures->groups[number] : TEXT(""));
}

void *argument_component(struct value lexical, struct builtin_call *call, enum component_kind kind,
                         const char *code)
{
    const struct named_component *last = call->cache;

    if (last && text_equal(last->lexical, value_text(lexical)))
        return last->component;

    const struct name *name = argument_name(lexical, call, NO_NAME, code);
    void *component = package_find(call->statics->host_data, kind, name);

    if (!component)
        error_raise(code, "there is no %s", component_title(&(struct component){kind, name}));
    call->cache = HEAP_NEW(struct named_component, value_text(lexical), component);
    return component;
}

static struct value fn_key(const struct value *arguments, struct builtin_call *call,
                           const struct context *context)
{
    const struct key *key = argument_component(arguments[0], call, COMPONENT_KEY, "XTDE1260");
    struct value top = call->expr.count == 3 ? arguments[2] : context->item;

    if (!value_is_node(top) || node_kind(node_root(top)) != NODE_DOCUMENT)
        error_raise("XTDE1270", "key() searches a document, but %s is in none",
                    value_describe(top));
    return key_select(key, arguments[1], call->expr.count == 3 ? top : node_root(top),
                      context->run);
}

static struct value fn_accumulator(const struct value *arguments, struct builtin_call *call,
                                   const struct context *context)
{
    struct accumulator *accumulator =
        argument_component(arguments[0], call, COMPONENT_ACCUMULATOR, "XTDE3340");
    struct value node = context->item;

    if (value_is_empty(node))
        error_raise("XTDE3350", "an accumulator needs a context item");
    if (!value_is_node(node) || node_kind(node) == NODE_ATTRIBUTE ||
        node_kind(node) == NODE_NAMESPACE)
        error_raise("XTTE3360", "accumulators have no value for %s", value_describe(node));
    return accumulator_value(accumulator, node, call->builtin->variant, context->run);
}

const struct builtin xslt_context_functions[] = {
    {"fn:current() as item()", fn_current, USES_HOST},
    {"fn:current-group() as item()*", fn_current_group, USES_HOST},
    {"fn:current-grouping-key() as xs:anyAtomicType*", fn_current_grouping_key, USES_HOST},
    {"fn:current-merge-group([xs:string]) as item()*", fn_current_merge_group, USES_HOST},
    {"fn:current-merge-key() as xs:anyAtomicType*", fn_current_merge_key, USES_HOST},
    {"fn:current-output-uri() as xs:anyURI?", fn_current_output_uri, USES_HOST},
    {"fn:regex-group(xs:integer) as xs:string", fn_regex_group, USES_HOST},
    {"fn:key(xs:string, xs:anyAtomicType*) as node()*", fn_key,
     USES_ITEM | USES_RUN | RETURNS_ORDERED},
    {"fn:key(xs:string, xs:anyAtomicType*, node()) as node()*", fn_key, USES_RUN | RETURNS_ORDERED},
    {"fn:accumulator-before(xs:string) as item()*", fn_accumulator, USES_ITEM | USES_RUN, false},
    {"fn:accumulator-after(xs:string) as item()*", fn_accumulator, USES_ITEM | USES_RUN, true},
    {0},
};
