/* Values in the words of an error message. */
#include "base/utf8.h"
#include "xdm/atomic.h"
#include "xpath/type.h"

enum {
    LONGEST_SHOWN = 40
};

static const char *describe_node(struct value node)
{
    static const char *const kinds[] = {
        "document node",          "element",        "attribute", "text node", "comment",
        "processing instruction", "namespace node",
    };
    const struct name *name = node_name(node);

    if (!name)
        return heap_printf("a %s", kinds[node_kind(node)]);
    return heap_printf("the %s %s", kinds[node_kind(node)], name_display(name));
}

static const char *describe_atomic(struct value atomic)
{
    struct text text = atomic_text(atomic);
    struct text rest = text;
    const char *quote = type_is_textual(atomic.type) ? "\"" : "";

    for (size_t i = 0; i < LONGEST_SHOWN && rest.length; i++)
        utf8_next(&rest);
    text.length -= rest.length;
    return heap_printf("the xs:%s %s%.*s%s%s", type_local_name(atomic.type), quote, TEXT_ARG(text),
                       rest.length ? "..." : "", quote);
}

const char *value_describe(struct value value)
{
    if (value_is_empty(value))
        return "the empty sequence";
    if (!value_is_item(value)) {
        return heap_printf("a sequence of %zu items, starting with %s", value_count(value),
                           value_describe(value_first(value)));
    }
    if (value_is_callable(value))
        return value.type == TYPE_MAP     ? "a map"
               : value.type == TYPE_ARRAY ? "an array"
                                          : "a function";
    return value_is_node(value) ? describe_node(value) : describe_atomic(value);
}
