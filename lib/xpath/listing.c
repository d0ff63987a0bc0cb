#include "xpath/listing.h"

#include "xdm/serialize.h"
#include "xpath/type.h"

static struct text serialized(struct value item, enum output_method method, bool indents)
{
    struct serialization parameters = {.method = method,
                                       .indent = indents ? CHOICE_YES : CHOICE_NO,
                                       .omit_xml_declaration = CHOICE_YES};
    struct text text = serialize(item, &parameters);

    text.length -= indents && text_ends_with(text, TEXT("\n"));
    return text;
}

static struct text callable_text(struct value callable, bool indents)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        struct text json = serialized(callable, METHOD_JSON, indents);

        error_untrap(&trap);
        return json;
    }

    if (trap.error->fatal)
        error_throw(trap.error);
    return serialized(callable, METHOD_ADAPTIVE, false);
}

static struct text item_text(struct value item, bool indents)
{
    const uint64_t plain =
        KINDS_ATOMIC | NODE_KIND(NODE_ATTRIBUTE) | NODE_KIND(NODE_TEXT) | NODE_KIND(NODE_NAMESPACE);

    if (item_kind(item) & plain)
        return item_string(item);
    return value_is_node(item) ? serialized(item, METHOD_XML, indents)
                               : callable_text(item, indents);
}

void listing_write(struct value items, struct listing_style style, FILE *stream)
{
    VALUE_EACH (item, items) {
        struct text text = item_text(item, style.indents);

        if (text.length)
            fwrite(text.data, 1, text.length, stream);
        putc(style.terminator, stream);
    }
}
