#include "xslt/syntax/grammar.h"

#include "base/suggestion.h"
#include "base/utf8.h"

struct attribute_rule {
    const char *name;
    const char *choices; /* NULL for any value */
    bool is_required;
    bool is_template;
};

struct content_rule {
    bool allows[ELEMENT_KIND_COUNT];
    bool is_required;
    bool repeats;
    struct text text;
};

/* A row of the syntax table, read when it is first needed. */
struct rules {
    LIST(struct attribute_rule) attributes;
    LIST(struct content_rule) content;
};

enum element_kind grammar_find(struct text local)
{
    static struct table kinds;

    if (!kinds.count) {
        for (size_t i = 0; i < ELEMENT_KIND_COUNT; i++)
            table_put(&kinds, text_of(syntax_table[i].name), (void *)&syntax_table[i]);
    }

    const struct syntax *syntax = table_get(&kinds, local);
    return syntax ? (enum element_kind)(syntax - syntax_table) : UNKNOWN_INSTRUCTION;
}

static void read_attribute_rules(struct rules *rules, const char *specification)
{
    struct text word;

    for (struct text rest = text_of(specification); text_next_word(&rest, &word);) {
        const char *end = word.data + strcspn(word.data, "!=~ ");
        struct attribute_rule rule = {intern(text_between(word.data, end)),
                                      .is_required = *end == '!'};

        end += rule.is_required;
        rule.is_template = *end == '~';
        if (end < text_end(word))
            rule.choices = heap_string(text_between(end + 1, text_end(word)));
        HEAP_ADD(rules->attributes, rule);
    }
}

static struct content_rule read_content_rule(struct text word)
{
    char last = word.data[word.length - 1];
    struct content_rule rule = {.is_required = !strchr("?*.", last),
                                .repeats = strchr("+*.", last)};

    rule.text = (struct text){word.data, word.length - (strchr("?*+", last) != NULL)};
    const char *choices = heap_string(rule.text);

    for (size_t i = 0; i < ELEMENT_KIND_COUNT; i++) {
        rule.allows[i] = last == '.' ? grammar_is_instruction(i)
                                     : choice_index(text_of(syntax_table[i].name), choices) >= 0;
    }
    return rule;
}

static const struct rules *rules_of(enum element_kind kind)
{
    static struct rules table[ELEMENT_KIND_COUNT];
    struct rules *rules = &table[kind];
    const char *content = syntax_table[kind].content;
    struct text word;

    if (rules->attributes.count)
        return rules;

    read_attribute_rules(rules, syntax_table[kind].attributes);
    read_attribute_rules(rules, standard_attributes);
    for (struct text rest = text_of(content ? content : ""); text_next_word(&rest, &word);)
        HEAP_ADD(rules->content, read_content_rule(word));
    return rules;
}

static noreturn void fail_attribute(const struct element *element, const char *name)
{
    struct suggestion suggestion = {text_of(name)};

    if (element->kind == LITERAL_ELEMENT)
        element_fail(element, "XTSE0805", "a literal result element cannot have xsl:%s", name);

    LIST_EACH (rule, rules_of(element->kind)->attributes)
        suggestion_offer(&suggestion, rule->name);
    element_fail(element, "XTSE0090", "%s has no attribute %s%s", element_title(element), name,
                 suggestion.best ? heap_printf("; did you mean %s?", suggestion.best) : "");
}

/* What the value should have been, or NULL when it is right. */
static const char *expected_value(const char *choices, struct text value)
{
    if (strcmp(choices, "char") == 0)
        return utf8_length(value) == 1 ? NULL : "one character";
    if (strcmp(choices, "ncname") == 0)
        return utf8_is_ncname(text_trim(value)) ? NULL : "a name without a colon";
    if (strcmp(choices, "boolean") == 0)
        return text_is_flag(value) ? NULL : "yes or no";
    return choice_index(value, choices) >= 0 ? NULL : heap_printf("one of %s", choices);
}

static void check_value(const struct element *element, const struct attribute_rule *rule,
                        struct text value)
{
    if (!rule->choices || (rule->is_template && memchr(value.data, '{', value.length)))
        return;

    const char *expected = expected_value(rule->choices, value);
    if (expected) {
        element_fail(element, "XTSE0020", "the attribute %s of %s is '%.*s', and must be %s",
                     rule->name, element_title(element), TEXT_ARG(value), expected);
    }
}

static void check_validation(const struct element *element)
{
    bool has_type = element_property(element, "type");

    if (has_type && element_property(element, "validation"))
        element_fail(element, "XTSE1505", "type and validation exclude each other");
    if (has_type || element_says(element, "validation", "strict") ||
        element_says(element, "default-validation", "strict"))
        element_fail(element, "XTSE1660", "validation needs a schema-aware processor");
    if (element_says(element, "default-validation", "lax"))
        element_fail(element, "XTSE0020", "default-validation must be preserve or strip");
}

void grammar_check_attributes(struct element *element)
{
    const struct rules *rules = rules_of(element->kind);
    const struct attribute_rule *end = rules->attributes.items + rules->attributes.count;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < element->property_count; i++) {
        const struct property *property = &element->properties[i];
        const struct attribute_rule *rule = rules->attributes.items;

        while (rule < end && rule->name != property->name)
            rule++;
        if (rule < end) {
            check_value(element, rule, property->source.text);
            element->properties[kept++] = *property;
        } else if (element->defaults->version <= 3 && element->kind != UNKNOWN_INSTRUCTION) {
            fail_attribute(element, property->name);
        }
    }
    element->property_count = kept;
    check_validation(element);

    LIST_EACH (rule, rules->attributes) {
        if (rule->is_required && !element_property(element, rule->name))
            element_fail(element, "XTSE0010", "%s needs the attribute %s", element_title(element),
                         rule->name);
    }
}

static noreturn void fail_child(const struct element *element, const struct element *child)
{
    const char *title = element_title(element);

    if (!rules_of(element->kind)->content.count)
        element_fail(element, "XTSE0260", "%s must be empty", title);
    if (child->kind == XSL_INCLUDE || child->kind == XSL_IMPORT) {
        element_fail(child, child->kind == XSL_INCLUDE ? "XTSE0170" : "XTSE0190",
                     "%s is allowed only at the top level", element_title(child));
    }
    element_fail(child->kind == LITERAL_TEXT ? element : child, "XTSE0010",
                 "%s is not allowed at this place in %s", element_title(child), title);
}

bool grammar_allows(enum element_kind parent, enum element_kind child)
{
    LIST_EACH (rule, rules_of(parent)->content) {
        if (rule->allows[child])
            return true;
    }
    return false;
}

void grammar_check_content(const struct element *element)
{
    const char *exclusion = syntax_table[element->kind].select_with_content;
    const struct element *child = element->first;

    LIST_EACH (rule, rules_of(element->kind)->content) {
        if (rule->is_required && !child)
            element_fail(element, "XTSE0010", "%s needs an xsl:%.*s", element_title(element),
                         TEXT_ARG(rule->text));
        if (rule->is_required && !rule->allows[child->kind])
            fail_child(element, child);

        while (child && rule->allows[child->kind]) {
            child = child->next;
            if (!rule->repeats)
                break;
        }
    }

    if (child)
        fail_child(element, child);

    bool has_content =
        element_content(element) ||
        (element_child(element, XSL_FALLBACK) && !(syntax_table[element->kind].flags & FALLS_BACK));
    if (exclusion && has_content && element_property(element, "select"))
        element_fail(element, exclusion, "%s has both select and content", element_title(element));
}

noreturn void grammar_fail_unknown(const struct element *element)
{
    struct suggestion suggestion = {text_of(node_name(element->node)->local)};

    for (size_t i = 0; i < LITERAL_ELEMENT; i++)
        suggestion_offer(&suggestion, syntax_table[i].name);
    element_fail(element, "XTSE0010", "XSLT 3.0 has no element %s%s", element_title(element),
                 suggestion.best ? heap_printf("; did you mean xsl:%s?", suggestion.best) : "");
}
