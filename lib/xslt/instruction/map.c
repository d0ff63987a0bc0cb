/* xsl:map and xsl:map-entry (XSLT 3.0, 21.3). */
#include "xdm/map.h"

#include "xslt/instruction/instructions.h"

/* The first large map is not copied: a loop may add to it this way. */
struct merging {
    struct map_builder builder;
    const struct expr *expr;
    struct value large;
};

static noreturn void refuse_key(const struct expr *expr, struct value key)
{
    error_raise_at(&expr->site, "XTDE3365", "%s is a key twice in this map", value_describe(key));
}

static bool add_entries(void *state, struct value map)
{
    struct merging *merging = state;
    size_t position = 0;

    if (map.type != TYPE_MAP)
        error_raise_at(&merging->expr->site, "XTTE3375",
                       "the content of xsl:map must be maps, but holds %s", value_describe(map));
    if (value_is_empty(merging->large) && map_size(map) > MAP_LARGEST_FLAT) {
        merging->large = map;
        return true;
    }

    for (const struct map_entry *entry; (entry = map_next(map, &position));) {
        bool is_new;

        map_builder_enter(&merging->builder, entry->key, &is_new)->value = entry->value;
        if (!is_new)
            refuse_key(merging->expr, entry->key);
    }
    return true;
}

static struct value map_value(const struct expr *expr, const struct context *context)
{
    struct merging merging;
    size_t position = 0;

    merging.expr = expr;
    merging.large = VALUE_EMPTY;
    map_builder_start(&merging.builder);
    expr_each(expr->operands[0], context, add_entries, &merging);

    struct value rest = map_builder_finish(&merging.builder);
    if (value_is_empty(merging.large))
        return rest;

    for (const struct map_entry *entry; (entry = map_next(rest, &position));) {
        if (map_get(merging.large, entry->key))
            refuse_key(expr, entry->key);
        merging.large = map_put(merging.large, entry->key, entry->value);
    }
    return merging.large;
}

static void map_infer(struct expr *expr)
{
    expr->shape = (struct shape){KIND(TYPE_MAP), EXACTLY_ONE};
}

struct expr *compile_map(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:map", {map_value}, .is_foldable = true, .infer = map_infer};

    return EXPR_WITH(&class, element_site(element), compile_content(element, compiler));
}

struct expr *compile_map_entry(const struct element *element, struct compiler compiler)
{
    struct expr *key = compile_xpath(element, "key", compiler);

    return EXPR_WITH(&map_class, element_site(element), key,
                     compile_select_or_content(element, compiler));
}
