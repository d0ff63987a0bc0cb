#include "suite/match.h"

#include "suite/content.h"
#include "suite/names.h"
#include "xdm/array.h"
#include "xdm/atomic.h"
#include "xdm/deep_equal.h"
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xdm/strings.h"

/* The path is put together backwards, on the way out of a mismatch. */
struct matcher {
    unsigned rules;
    struct difference difference;
    LIST(const char *) steps;
};

/* These three record a mismatch, and return false. */
static bool differ(struct matcher *matcher, struct value expected, struct value actual)
{
    matcher->difference = (struct difference){expected, actual};
    return false;
}

static bool differ_in_key(struct matcher *matcher, struct value expected, struct value actual)
{
    matcher->difference = (struct difference){expected, actual, .are_keys = true};
    return false;
}

static bool differ_below(struct matcher *matcher, const char *step)
{
    HEAP_ADD(matcher->steps, step);
    return false;
}

static bool is_alike(struct value left, struct value right)
{
    const struct name *name = node_name(left);

    return node_kind(left) == node_kind(right) &&
           (node_kind(left) != NODE_ELEMENT || name_equal(name, node_name(right)));
}

/* With a position only among siblings that are alike. */
static const char *step_to(struct value node)
{
    static const char *const tests[] = {[NODE_TEXT] = "text()",
                                        [NODE_COMMENT] = "comment()",
                                        [NODE_INSTRUCTION] = "processing-instruction()",
                                        [NODE_NAMESPACE] = "namespace-node()"};
    enum node_kind kind = node_kind(node);
    struct value parent = node_parent(node);
    size_t position = 0;
    size_t count = 0;

    if (kind == NODE_DOCUMENT)
        return "";
    if (kind == NODE_ATTRIBUTE)
        return heap_printf("/@%s", node_name(node)->lexical.data);

    if (!value_is_empty(parent)) {
        CHILD_EACH (sibling, parent) {
            count += is_alike(node, sibling);
            position = node_same(node, sibling) ? count : position;
        }
    }

    const char *test = kind == NODE_ELEMENT ? node_name(node)->lexical.data : tests[kind];
    return count > 1 ? heap_printf("/%s[%zu]", test, position) : heap_printf("/%s", test);
}

static bool is_dots(const struct matcher *matcher, struct value node)
{
    return matcher->rules & MATCH_XSPEC && text_is(node_string(node), "...");
}

static bool texts_match(const struct matcher *matcher, struct text expected, struct text actual)
{
    size_t left = 0;
    size_t right = 0;

    if (!(matcher->rules & MATCH_ANY_SPACE))
        return text_equal(expected, actual);

    for (;; left++, right++) {
        while (left < expected.length && char_is_space(expected.data[left]))
            left++;
        while (right < actual.length && char_is_space(actual.data[right]))
            right++;
        if (left == expected.length || right == actual.length)
            return left == expected.length && right == actual.length;
        if (expected.data[left] != actual.data[right])
            return false;
    }
}

static bool names_match(const struct matcher *matcher, const struct name *expected,
                        const struct name *actual)
{
    if (!expected || !actual)
        return expected == actual;
    return matcher->rules & MATCH_ANY_NAMESPACE ? expected->local == actual->local
                                                : name_equal(expected, actual);
}

static bool is_spare_space(const struct matcher *matcher, struct value item)
{
    return matcher->rules & MATCH_ANY_SPACE && value_is_node(item) &&
           node_kind(item) == NODE_TEXT && text_is_blank(node_string(item));
}

/* This child, or the next one that counts. */
static struct value counted(const struct matcher *matcher, struct value child)
{
    while (!value_is_empty(child) &&
           (is_spare_space(matcher, child) ||
            (!(matcher->rules & MATCH_XSPEC) && node_kind(child) >= NODE_COMMENT)))
        child = node_next_sibling(child);
    return child;
}

static bool nodes_match(struct matcher *matcher, struct value expected, struct value actual);

static bool children_match(struct matcher *matcher, struct value expected, struct value actual)
{
    struct value left = counted(matcher, node_first_child(expected));
    struct value right = counted(matcher, node_first_child(actual));

    while (!value_is_empty(left) && !value_is_empty(right)) {
        if (!nodes_match(matcher, left, right))
            return differ_below(matcher, step_to(right));

        left = counted(matcher, node_next_sibling(left));
        right = counted(matcher, node_next_sibling(right));
    }

    if (value_is_empty(left) && value_is_empty(right))
        return true;
    differ(matcher, left, right);
    return differ_below(matcher, value_is_empty(right) ? step_to(left) : step_to(right));
}

static struct value attributes_of(struct value element)
{
    struct value attributes = VALUE_EMPTY;

    ATTRIBUTE_EACH (attribute, element)
        sequence_add(&attributes, attribute);
    return attributes;
}

static bool allows_more_attributes(const struct matcher *matcher, struct value item)
{
    return value_is_node(item) && node_kind(item) == NODE_ATTRIBUTE &&
           name_is(node_name(item), URI_XSPEC, "attrs") && is_dots(matcher, item);
}

static struct value attribute_like(const struct matcher *matcher, struct value attributes,
                                   struct value wanted)
{
    VALUE_EACH (attribute, attributes) {
        if (names_match(matcher, node_name(wanted), node_name(attribute)))
            return attribute;
    }
    return VALUE_EMPTY;
}

static bool attributes_match(struct matcher *matcher, struct value expected, struct value actual)
{
    bool allows_more = false;

    VALUE_EACH (wanted, expected) {
        if (allows_more_attributes(matcher, wanted)) {
            allows_more = true;
            continue;
        }

        struct value found = attribute_like(matcher, actual, wanted);
        bool matches = value_is_empty(found) ? differ(matcher, wanted, found)
                                             : nodes_match(matcher, wanted, found);

        if (!matches)
            return differ_below(matcher, step_to(wanted));
    }
    if (allows_more || value_count(expected) == value_count(actual))
        return true;

    VALUE_EACH (found, actual) {
        if (value_is_empty(attribute_like(matcher, expected, found))) {
            differ(matcher, VALUE_EMPTY, found);
            return differ_below(matcher, step_to(found));
        }
    }
    return true;
}

static bool holds_only_dots(const struct matcher *matcher, struct value element)
{
    struct value child = node_first_child(element);

    return !value_is_empty(child) && node_kind(child) == NODE_TEXT && is_dots(matcher, child) &&
           value_is_empty(node_next_sibling(child));
}

static bool nodes_match(struct matcher *matcher, struct value expected, struct value actual)
{
    enum node_kind kind = node_kind(expected);

    stack_check();
    if (kind == NODE_TEXT && is_dots(matcher, expected))
        return true;
    if (kind != node_kind(actual) || !names_match(matcher, node_name(expected), node_name(actual)))
        return differ(matcher, expected, actual);

    if (kind == NODE_DOCUMENT)
        return children_match(matcher, expected, actual);
    if (kind == NODE_ELEMENT)
        return attributes_match(matcher, attributes_of(expected), attributes_of(actual)) &&
               (holds_only_dots(matcher, expected) || children_match(matcher, expected, actual));

    return is_dots(matcher, expected) ||
           texts_match(matcher, node_string(expected), node_string(actual)) ||
           differ(matcher, expected, actual);
}

static bool sequences_match(struct matcher *matcher, struct value expected, struct value actual);

/* Inside maps and arrays XSpec has the rules of fn:deep-equal. */
static bool members_match(struct matcher *matcher, struct value expected, struct value actual,
                          struct value key)
{
    unsigned rules = matcher->rules;

    matcher->rules &= ~(unsigned)(MATCH_XSPEC | MATCH_TEXT_AS_ATOMIC);
    bool matches = sequences_match(matcher, expected, actual);
    matcher->rules = rules;

    return matches || differ_below(matcher, heap_printf("?%.*s", TEXT_ARG(atomic_text(key))));
}

static bool maps_match(struct matcher *matcher, struct value expected, struct value actual)
{
    const struct map_entry *entry;

    for (size_t position = 0; (entry = map_next(expected, &position));) {
        const struct value *found = map_get(actual, entry->key);

        if (!found)
            return differ_in_key(matcher, entry->key, VALUE_EMPTY);
        if (!members_match(matcher, entry->value, *found, entry->key))
            return false;
    }

    for (size_t position = 0; (entry = map_next(actual, &position));) {
        if (!map_get(expected, entry->key))
            return differ_in_key(matcher, VALUE_EMPTY, entry->key);
    }
    return true;
}

static bool arrays_match(struct matcher *matcher, struct value expected, struct value actual)
{
    for (size_t i = 0; i < expected.size && i < actual.size; i++) {
        if (!members_match(matcher, array_member(expected, i), array_member(actual, i),
                           value_integer((int64_t)i + 1)))
            return false;
    }
    return expected.size == actual.size || differ(matcher, expected, actual);
}

/* An atomic value, or a node that is only a string. */
static bool has_plain_text(struct value item, struct text *text)
{
    if (value_is_atomic(item))
        *text = atomic_text(item);
    else if (value_is_node(item) && node_kind(item) == NODE_TEXT)
        *text = node_string(item);
    else
        return false;
    return true;
}

static bool items_match(struct matcher *matcher, struct value expected, struct value actual)
{
    struct text left;
    struct text right;

    stack_check();
    if (value_is_node(expected) && value_is_node(actual))
        return nodes_match(matcher, expected, actual) || differ_below(matcher, step_to(actual));
    if (expected.type == TYPE_MAP && actual.type == TYPE_MAP)
        return maps_match(matcher, expected, actual);
    if (expected.type == TYPE_ARRAY && actual.type == TYPE_ARRAY)
        return arrays_match(matcher, expected, actual);
    if (deep_equal(expected, actual, NULL))
        return true;

    if (expected.type == TYPE_QNAME && actual.type == TYPE_QNAME)
        return names_match(matcher, expected.name, actual.name) ||
               differ(matcher, expected, actual);

    bool compares_text = matcher->rules & MATCH_ANY_TYPE ||
                         (type_is_textual(expected.type) && type_is_textual(actual.type));
    return (compares_text && has_plain_text(expected, &left) && has_plain_text(actual, &right) &&
            texts_match(matcher, left, right)) ||
           differ(matcher, expected, actual);
}

static bool all_of_kind(struct value items, enum node_kind kind)
{
    VALUE_EACH (item, items) {
        if (!value_is_node(item) || node_kind(item) != kind)
            return false;
    }
    return true;
}

/* The items that count, with documents replaced by their children where types do not. */
static struct value counted_items(const struct matcher *matcher, struct value items)
{
    struct value kept = VALUE_EMPTY;

    if (!(matcher->rules & (MATCH_ANY_SPACE | MATCH_ANY_TYPE)))
        return items;

    VALUE_EACH (item, items) {
        if (matcher->rules & MATCH_ANY_TYPE && all_of_kind(item, NODE_DOCUMENT)) {
            CHILD_EACH (child, item)
                sequence_add(&kept, child);
        } else if (!is_spare_space(matcher, item)) {
            sequence_add(&kept, item);
        }
    }
    return kept;
}

static bool sequences_match(struct matcher *matcher, struct value all_expected,
                            struct value all_actual)
{
    struct value expected = counted_items(matcher, all_expected);
    struct value actual = counted_items(matcher, all_actual);
    size_t left = value_count(expected);
    size_t right = value_count(actual);

    for (size_t i = 0; i < left || i < right; i++) {
        struct value wanted = i < left ? value_at(expected, i) : VALUE_EMPTY;
        struct value found = i < right ? value_at(actual, i) : VALUE_EMPTY;
        bool matches = i < left && i < right ? items_match(matcher, wanted, found)
                                             : differ(matcher, wanted, found);

        if (!matches)
            return differ_below(matcher, left > 1 || right > 1 ? heap_printf("[%zu]", i + 1) : "");
    }
    return true;
}

static bool text_matches_atomic(struct matcher *matcher, struct value expected, struct value nodes)
{
    struct value actual = value_string(node_string(content_wrap(nodes, NULL)));

    if (type_is_numeric(expected.type))
        actual = value_double(atomic_to_double(actual));
    return items_match(matcher, expected, actual);
}

static bool tops_match(struct matcher *matcher, struct value expected, struct value actual)
{
    if (matcher->rules & MATCH_TEXT_AS_ATOMIC && !value_is_empty(actual) &&
        (type_is_string(expected.type) || type_is_numeric(expected.type)) &&
        all_of_kind(actual, NODE_TEXT))
        return text_matches_atomic(matcher, expected, actual);

    if (matcher->rules & MATCH_XSPEC && value_count(expected) != value_count(actual) &&
        value_is_content(expected) && value_is_content(actual))
        return children_match(matcher, content_wrap(expected, NULL), content_wrap(actual, NULL));

    VALUE_EACH (item, expected) {
        if (allows_more_attributes(matcher, item) && all_of_kind(expected, NODE_ATTRIBUTE) &&
            all_of_kind(actual, NODE_ATTRIBUTE))
            return attributes_match(matcher, expected, actual);
    }
    return sequences_match(matcher, expected, actual);
}

bool values_match(struct value expected, struct value actual, unsigned rules,
                  struct difference *difference)
{
    struct matcher matcher = {rules};
    struct buffer path = HEAP_BUFFER;
    bool matches = tops_match(&matcher, expected, actual);

    if (matches || !difference)
        return matches;

    while (matcher.steps.count)
        buffer_add_string(&path, matcher.steps.items[--matcher.steps.count]);
    *difference = matcher.difference;
    difference->path = buffer_string(&path);
    return false;
}
