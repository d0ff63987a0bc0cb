/* Built-in functions: from the rows of their tables to calls. A row is parsed when first used. */
#include "base/suggestion.h"
#include "base/uri.h"
#include "xpath/function.h"

enum {
    MOST_ARGUMENTS = 1000000,
    DEPENDENCY_BITS = 0xFF
};

struct builtin_callee {
    struct callee callee;
    const struct row *row;
};

struct row {
    const struct builtin *builtin;
    struct row *next; /* with the same local name */
    struct text prefix;
    struct text local;

    /* Once parsed. */
    const struct name *name;
    struct signature widest;
    size_t least_arity;
    bool is_variadic;
    const struct callee *last_callee;
};

static void index_rows(struct builtin_set *set)
{
    set->index.allocate = heap_alloc;

    for (const struct builtin *const *table = set->tables; *table; table++) {
        for (const struct builtin *builtin = *table; builtin->signature; builtin++) {
            const char *colon = strchr(builtin->signature, ':');
            struct row *row =
                HEAP_NEW(struct row, builtin, NULL, text_between(builtin->signature, colon),
                         text_between(colon + 1, strchr(colon, '(')));
            struct table_entry *entry = table_enter(&set->index, row->local);

            row->next = entry->value;
            entry->value = row;
        }
    }
}

static const char *row_uri(const struct builtin_set *set, const struct row *row)
{
    if (set->prefix && text_is(row->prefix, set->prefix))
        return intern(text_of(set->uri));
    if (text_is(row->prefix, "fn"))
        return URI_FN;
    return text_is(row->prefix, "map")    ? URI_MAP
           : text_is(row->prefix, "math") ? URI_MATH
                                          : URI_ARRAY;
}

/* The end of the parameter that starts here. */
static const char *parameter_end(const char *at)
{
    for (int depth = 0; depth || !strchr(",[]).", *at); at++)
        depth += (*at == '(') - (*at == ')');
    return at;
}

static void parse_row(struct row *row, const char *uri)
{
    LIST(const struct sequence_type *) parameters = {0};
    const char *at = text_end(row->local) + 1;
    bool is_optional = false;

    while (*at != ')') {
        is_optional |= *at == '[';
        row->is_variadic |= *at == '.';
        if (strchr(",[]. ", *at)) {
            at++;
            continue;
        }

        const char *end = parameter_end(at);
        HEAP_ADD(parameters, sequence_type_of(text_between(at, end)));
        row->least_arity += !is_optional;
        at = end;
    }

    const struct sequence_type *result = sequence_type_of(text_of(at + strlen(") as ")));
    row->widest = (struct signature){parameters.count, parameters.items, result};
    row->name = name_intern(row->prefix, text_of(uri), row->local);
}

static struct value call_value(const struct expr *expr, const struct context *context)
{
    struct builtin_call *call = (struct builtin_call *)expr;
    struct value few[4];
    struct value *arguments =
        expr->count <= COUNT_OF(few) ? few : HEAP_ARRAY(struct value, expr->count);

    for (size_t i = 0; i < expr->count; i++)
        arguments[i] = operand_value(expr->operands[i], context);

    expr_blame(expr);
    return call->builtin->function(arguments, call, context);
}

static void call_infer(struct expr *expr)
{
    const struct builtin_call *call = (const struct builtin_call *)expr;
    unsigned flags = call->builtin->flags;

    expr->dependencies |= flags & DEPENDENCY_BITS;
    expr->shape = shape_of_type(call->signature->result);
    if (flags & KEEPS_KINDS)
        expr->shape.kinds &= expr->operands[0]->shape.kinds;
    if (flags & RETURNS_ORDERED)
        expr->ordering = IS_ORDERED;
}

static struct expr *call_rewrite(struct expr *expr)
{
    struct builtin_call *call = (struct builtin_call *)expr;

    if (call->builtin->flags & IGNORES_ORDER)
        expr->operands[0] = expr_unordered(expr->operands[0]);
    return call->builtin->rewrite ? call->builtin->rewrite(call) : expr;
}

static const struct expr_class call_class = {
    "call", {call_value}, .is_foldable = true, .infer = call_infer, .rewrite = call_rewrite,
};

static struct expr *default_argument(const struct row *row, const struct statics *statics,
                                     struct site site)
{
    struct expr *item = expr_with(&context_item_class, site, 0, NULL);
    struct purpose purpose = {"XPTY0004", "the context item of %s", row->name->lexical.data};

    if (row->builtin->flags & DEFAULTS_TO_STRING)
        return expr_standard_call("string", statics, site, 1, &item);
    return expr_convert(item, row->widest.parameters[row->widest.arity - 1], purpose);
}

static struct expr *build_call(const struct callee *callee, const struct statics *statics,
                               struct site site, struct expr **arguments)
{
    const struct row *row = ((const struct builtin_callee *)callee)->row;
    size_t count = callee->signature->arity;
    bool defaults = row->builtin->flags & (DEFAULTS_TO_ITEM | DEFAULTS_TO_STRING) &&
                    count + 1 == row->widest.arity;
    struct builtin_call *call = EXPR_NEW(struct builtin_call, &call_class, site, count + defaults);

    for (size_t i = 0; i < count; i++)
        call->expr.operands[i] = arguments[i];
    if (defaults)
        call->expr.operands[count] = default_argument(row, statics, site);

    call->builtin = row->builtin;
    call->signature = defaults ? &row->widest : callee->signature;
    call->statics = statics;
    return &call->expr;
}

static const struct callee *callee_of(struct row *row, size_t arity)
{
    if (row->last_callee && row->last_callee->signature->arity == arity)
        return row->last_callee;

    struct signature *signature =
        HEAP_NEW(struct signature, arity, row->widest.parameters, row->widest.result);
    if (arity > row->widest.arity) {
        signature->parameters = HEAP_ARRAY(const struct sequence_type *, arity);
        for (size_t i = 0; i < arity; i++)
            signature->parameters[i] =
                row->widest.parameters[i < row->widest.arity ? i : row->widest.arity - 1];
    }

    row->last_callee =
        &HEAP_NEW(struct builtin_callee, {row->name, signature, build_call}, row)->callee;
    return row->last_callee;
}

const struct callee *builtin_find(struct builtin_set *set, const struct name *name, size_t arity)
{
    if (!set->index.count)
        index_rows(set);

    for (struct row *row = table_get(&set->index, text_of(name->local)); row; row = row->next) {
        if (!row->name)
            parse_row(row, row_uri(set, row));
        if (row->name->uri != name->uri)
            continue;

        if (arity == ANY_ARITY)
            return callee_of(row, row->least_arity);
        if (arity >= row->least_arity &&
            arity <= (row->is_variadic ? MOST_ARGUMENTS : row->widest.arity))
            return callee_of(row, arity);
    }
    return NULL;
}

void builtin_suggest(struct builtin_set *set, const char *uri, struct suggestion *suggestion)
{
    if (!set->index.count)
        index_rows(set);

    TABLE_EACH (entry, set->index) {
        for (const struct row *row = entry->value; row; row = row->next) {
            if (row_uri(set, row) == uri)
                suggestion_offer(suggestion, heap_string(row->local));
        }
    }
}

const struct builtin *expr_builtin(const struct expr *expr)
{
    return expr->class == &call_class ? ((const struct builtin_call *)expr)->builtin : NULL;
}

bool expr_calls(const struct expr *expr, const char *local)
{
    const struct builtin *builtin = expr_builtin(expr);
    size_t length = strlen(local);

    return builtin && strncmp(builtin->signature, "fn:", 3) == 0 &&
           strncmp(builtin->signature + 3, local, length) == 0 &&
           builtin->signature[3 + length] == '(';
}

const struct collation *builtin_collation(const struct value *arguments,
                                          const struct builtin_call *call, size_t index)
{
    const struct collation *collation = call->statics->collation;

    if (index >= call->expr.count || value_is_empty(arguments[index]))
        return collation;

    struct text uri = value_text(arguments[index]);
    if (!uri_split(uri).scheme.data && call->statics->base_uri)
        uri = text_of(heap_adopt(uri_resolve(uri, text_of(call->statics->base_uri))));
    if (!collation_find(uri, &collation))
        error_raise("FOCH0002", "there is no collation %.*s", TEXT_ARG(uri));
    return collation;
}
