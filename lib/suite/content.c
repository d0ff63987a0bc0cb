#include "suite/content.h"

#include "xdm/output.h"
#include "xdm/tree.h"

bool value_is_content(struct value value)
{
    VALUE_EACH (item, value) {
        if (!value_is_node(item) || node_kind(item) == NODE_ATTRIBUTE ||
            node_kind(item) == NODE_NAMESPACE)
            return false;
    }
    return !value_is_empty(value);
}

struct value content_wrap(struct value nodes, const char *base_uri)
{
    struct output output;

    output_start_sequence(&output);
    output_open_document(&output, base_uri);
    output_value(&output, nodes);
    output_close(&output);
    return output.items;
}
