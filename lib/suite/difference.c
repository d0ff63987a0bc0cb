/* Puts the first difference between two values into words. */
#include <sys/param.h>

#include "base/utf8.h"
#include "report/outline.h"
#include "suite/match.h"
#include "xdm/atomic.h"
#include "xpath/type.h"

enum {
    LEAD_BYTES = 20, /* of a long text, shown before the first difference */
    SHOWN_BYTES = 60
};

static bool has_text(struct value item)
{
    return value_is_atomic(item) || (value_is_node(item) && node_kind(item) > NODE_ELEMENT);
}

static struct text text_of_item(struct value item)
{
    return has_text(item) ? item_string(item) : TEXT("");
}

static size_t common_length(struct text left, struct text right)
{
    size_t length = 0;

    while (length < left.length && length < right.length && left.data[length] == right.data[length])
        length++;
    return length;
}

static void add_quoted(struct buffer *out, struct text text, size_t common)
{
    size_t start = common > 2 * LEAD_BYTES ? utf8_character_start(text, common - LEAD_BYTES) : 0;
    size_t end = utf8_character_start(text, MIN(start + SHOWN_BYTES, text.length));

    buffer_add_string(out, start ? "\"…" : "\"");
    outline_add_visible(out, (struct text){text.data + start, end - start});
    buffer_add_string(out, end < text.length ? "…\"" : "\"");
}

static void add_name(struct buffer *out, const struct name *name, struct value other)
{
    const struct name *other_name = value_is_node(other)       ? node_name(other)
                                    : other.type == TYPE_QNAME ? other.name
                                                               : NULL;

    buffer_add(out, name->lexical);
    if (!other_name || other_name->uri == name->uri)
        return;

    if (name->uri == NO_NAME)
        buffer_add_string(out, " in no namespace");
    else
        buffer_printf(out, " in the namespace %s", name->uri);
}

static void add_node(struct buffer *out, struct value node, struct value other)
{
    static const char *const kinds[] = {"a document node",   "the element", "the attribute",
                                        "the text",          "the comment", "the instruction",
                                        "the namespace node"};

    buffer_add_string(out, kinds[node_kind(node)]);
    if (node_name(node)) {
        buffer_add_char(out, ' ');
        add_name(out, node_name(node), other);
    }
}

static void add_item(struct buffer *out, struct value item, struct value other)
{
    if (value_is_node(item))
        add_node(out, item, other);
    else if (value_is_atomic(item))
        buffer_printf(out, "the xs:%s", type_local_name(item.type));
    else if (item.type == TYPE_ARRAY)
        buffer_printf(out, "an array of %u", item.size);
    else
        buffer_add_string(out, value_is_empty(item) ? "nothing" : value_describe(item));

    if (!has_text(item))
        return;

    buffer_add_char(out, ' ');
    if (item.type == TYPE_QNAME)
        add_name(out, item.name, other);
    else
        add_quoted(out, item_string(item), common_length(item_string(item), text_of_item(other)));
}

static void add_side(struct buffer *out, struct value item, struct value other, bool is_key)
{
    if (is_key && !value_is_empty(item))
        buffer_add_string(out, "an entry for ");
    add_item(out, item, other);
}

static const char *summary(struct value expected, struct value actual, unsigned rules)
{
    static const struct {
        enum match_rule rule;
        const char *words;
    } leniencies[] = {
        {MATCH_ANY_SPACE, "only whitespace differs"},
        {MATCH_ANY_NAMESPACE, "only a namespace differs"},
        {MATCH_ANY_TYPE, "only the type differs"},
    };

    for (size_t i = 0; i < COUNT_OF(leniencies); i++) {
        if (values_match(expected, actual, rules | leniencies[i].rule, NULL))
            return leniencies[i].words;
    }
    return NULL;
}

const char *difference_describe(struct value expected, struct value actual, unsigned rules)
{
    struct buffer out = HEAP_BUFFER;
    struct difference difference;

    if (values_match(expected, actual, rules, &difference))
        return NULL;

    const char *only = summary(expected, actual, rules);
    if (only)
        buffer_printf(&out, "%s%s", only, difference.path[0] ? ", " : ": ");
    if (difference.path[0])
        buffer_printf(&out, "at %s%s: ", difference.path[0] == '[' ? "item " : "", difference.path);

    buffer_add_string(&out, "expected ");
    add_side(&out, difference.expected, difference.actual, difference.are_keys);
    buffer_add_string(&out, ", but found ");
    add_side(&out, difference.actual, difference.expected, difference.are_keys);
    return buffer_string(&out);
}
