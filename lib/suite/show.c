#include "suite/show.h"

#include "suite/content.h"
#include "xdm/atomic.h"
#include "xdm/error.h"
#include "xdm/serialize.h"
#include "xpath/type.h"

enum {
    MOST_ITEMS = 100000
};

struct showing {
    struct value value;
    struct report_value shown;
};

static const char *item_type_name(struct value item)
{
    static const char *const kinds[] = {
        "document-node()",          "element()",        "attribute()", "text()", "comment()",
        "processing-instruction()", "namespace-node()",
    };

    if (value_is_node(item))
        return kinds[node_kind(item)];
    if (value_is_atomic(item))
        return type_local_name(item.type);
    return item.type == TYPE_MAP ? "map(*)" : item.type == TYPE_ARRAY ? "array(*)" : "function(*)";
}

static const char *type_name(struct value value)
{
    if (value_is_empty(value))
        return "empty-sequence()";

    const char *name = item_type_name(value_first(value));
    const char *prefix = value_is_atomic(value_first(value)) ? "xs:" : "";
    bool all_nodes = true;

    VALUE_EACH (item, value) {
        all_nodes = all_nodes && value_is_node(item);
        if (item_type_name(item) != name) {
            name = all_nodes ? "node()" : "item()";
            prefix = "";
        }
    }
    return heap_printf("%s%s%s", prefix, name, value_is_item(value) ? "" : "+");
}

static void show(void *argument)
{
    struct showing *showing = argument;
    struct value value = showing->value;
    struct serialization parameters = {METHOD_ADAPTIVE, .omit_xml_declaration = CHOICE_YES};

    if (value_is_empty(value)) {
        showing->shown.text = TEXT("()");
    } else if (value_is_atomic(value)) {
        showing->shown.text = atomic_text(value);
    } else {
        bool is_xml = value_is_content(value);

        if (is_xml)
            parameters.method = METHOD_XML;
        showing->shown.text = serialize(value, &parameters);
        showing->shown.is_xml = is_xml;
    }

    if (!showing->shown.text.data)
        showing->shown.text = TEXT("");
}

struct report_value value_show(struct value value)
{
    size_t count = value_count(value);
    struct showing showing = {count > MOST_ITEMS ? value_slice(value, 0, MOST_ITEMS) : value};

    showing.shown.type = type_name(showing.value);
    if (count > MOST_ITEMS)
        showing.shown.type =
            heap_printf("%s, the first %d of %zu items", showing.shown.type, MOST_ITEMS, count);

    if (error_catch(show, &showing))
        showing.shown.text = text_of(value_describe(value));
    return showing.shown;
}
