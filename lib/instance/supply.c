#include "instance/supply.h"

#define ROOT_MARK "^"

struct supply *supply_new(void)
{
    return HEAP_NEW(struct supply, HEAP_TABLE, HEAP_TABLE, HEAP_TABLE, HEAP_TABLE);
}

const char *supply_type_key(const struct name *type)
{
    return type->uri == URI_XS ? heap_printf("xs:%s", type->local) : type->local;
}

static const char *normal_key(struct text key)
{
    struct buffer out = HEAP_BUFFER;
    size_t step = 0;

    key = text_trim(key);
    if (text_starts_with(key, TEXT("xs:")) || text_starts_with(key, TEXT("xsd:")))
        return heap_printf("xs%s", strchr(heap_string(key), ':'));

    if (text_starts_with(key, TEXT("//")))
        key = text_after(key, 2);
    else if (text_starts_with(key, TEXT("/")))
        buffer_add_string(&out, ROOT_MARK);

    for (size_t i = 0; i < key.length; i++) {
        if (key.data[i] == ':')
            out.length = step;
        else
            buffer_add_char(&out, key.data[i]);
        if (key.data[i] == '/' || key.data[i] == '@')
            step = out.length;
    }
    return buffer_string(&out);
}

struct rule *supply_rule(struct supply *supply, struct text key, bool is_sampled)
{
    const char *normal = normal_key(key);
    struct table_entry *entry =
        table_enter(is_sampled ? &supply->sampled : &supply->stated, text_of(normal));

    if (entry->value)
        return entry->value;

    for (const char *end = normal; *end++;) {
        if (!*end || *end == '/')
            table_put(&supply->starts, text_between(normal, end), supply);
    }
    entry->value =
        HEAP_NEW(struct rule, .key = heap_string(text_trim(key)), .is_sampled = is_sampled);
    return entry->value;
}

static const char *without_first_step(const char *path)
{
    const char *slash = strchr(path, '/');

    return slash ? slash + 1 : "";
}

const char *supply_enter(const struct supply *supply, const char *context, const char *local,
                         bool is_attribute)
{
    if (!supply->starts.count)
        return NO_NAME;

    const char *path =
        heap_printf("%s/%s%s", context ? context : ROOT_MARK, is_attribute ? "@" : "", local);

    while (*path && !table_get(&supply->starts, text_of(path)))
        path = without_first_step(path);
    return intern(text_of(path));
}

/* NULL when none of the rule's values is valid there. */
static struct domain *apply(struct supply *supply, struct rule *rule, const struct domain *domain)
{
    const void *pair[] = {rule, domain};
    struct text key = {(const char *)pair, sizeof(pair)};
    LIST(const struct xsd_value *) valid = {0};

    if (!rule || table_get(&supply->domains, key))
        return table_get(&supply->domains, key);

    LIST_EACH (supplied, rule->values) {
        const struct xsd_value *value = domain_adopt(domain, &supplied->literal);

        supplied->is_used |= !value->broken;
        if (value->broken)
            supplied->complaint = xsd_value_complaint(value);
        else
            HEAP_ADD(valid, value);
    }
    if (!valid.count)
        return NULL;

    struct domain *result = domain_supplied(domain, valid.items, valid.count, rule->is_sampled);

    table_put(&supply->domains, heap_text(key), result);
    return result;
}

static struct domain *find_domain(struct supply *supply, const struct table *rules,
                                  const char *path, const struct xsd_type *type,
                                  const struct domain *domain)
{
    struct domain *found = NULL;

    for (; *path && !found; path = without_first_step(path))
        found = apply(supply, table_get(rules, text_of(path)), domain);

    for (; type && !found; type = type->base) {
        const struct name *name = type->name;

        if (name)
            found = apply(supply, table_get(rules, text_of(supply_type_key(name))), domain);
    }
    return found;
}

struct domain *supply_domain(struct supply *supply, const char *context,
                             const struct xsd_type *type, struct domain *domain)
{
    if (!supply->starts.count)
        return domain;

    struct domain *found = find_domain(supply, &supply->stated, context, type, domain);

    if (!found)
        found = find_domain(supply, &supply->sampled, context, type, domain);
    return found ? found : domain;
}

static bool same_labels(const struct string_list *left, const struct string_list *right)
{
    for (size_t i = 0; i < left->count && i < right->count; i++) {
        if (strcmp(left->items[i], right->items[i]) != 0)
            return false;
    }
    return left->count == right->count;
}

const double *supply_weights(struct supply *supply, const char *context,
                             const struct string_list *labels)
{
    for (const char *path = context; *path; path = without_first_step(path)) {
        const struct rule *rule = table_get(&supply->stated, text_of(path));

        for (size_t i = 0; rule && i < rule->weightings.count; i++) {
            struct weighting *weighting = &rule->weightings.items[i];

            if (same_labels(&weighting->labels, labels)) {
                weighting->is_used = true;
                return weighting->weights.items;
            }
        }
    }
    return NULL;
}

bool supply_check(const struct supply *supply, struct diag *diag)
{
    TABLE_EACH (entry, supply->stated) {
        const struct rule *rule = entry->value;

        LIST_EACH (weighting, rule->weightings) {
            if (!weighting->is_used)
                return diag_set(diag, weighting->place, "%s has no choice with these branches",
                                rule->key);
        }
        LIST_EACH (value, rule->values) {
            if (!value->is_used && value->complaint)
                return diag_set(diag, value->literal.place, "%s: %s", rule->key, value->complaint);
        }
        if (rule->values.count && !rule->values.items[0].is_used && !rule->is_heading)
            diag_warn(rule->values.items[0].literal.place,
                      "no element, attribute or type takes the values for %s", rule->key);
    }
    return true;
}
