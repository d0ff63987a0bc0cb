#include "xml/position.h"

#include "base/utf8.h"

/* Moves a position over a text. */
static void advance(struct xml_position *position, struct text text)
{
    for (const char *newline; (newline = memchr(text.data, '\n', text.length));) {
        *position = (struct xml_position){position->line + 1, 1};
        text = text_between(newline + 1, text_end(text));
    }
    position->column += utf8_length(text);
}

static struct xml_position position_of_tag(const xmlParserInput *input, struct text tag)
{
    struct xml_position extent = {0, 0};

    advance(&extent, tag);
    if (!extent.line) {
        unsigned column = (unsigned)input->col;

        return (struct xml_position){input->line,
                                     column > extent.column ? column - extent.column : 1};
    }

    const char *base = (const char *)input->base;
    const char *newline = memrchr(base, '\n', (size_t)(tag.data - base));
    struct text indent = text_between(newline ? newline + 1 : base, tag.data);
    return (struct xml_position){input->line - extent.line, 1 + utf8_length(indent)};
}

/* `name` is what stands before an attribute's `=`, after any white space. */
static bool declares_namespace(struct text name)
{
    name = text_trim(name);
    return text_equal(name, TEXT("xmlns")) || text_starts_with(name, TEXT("xmlns:"));
}

struct xml_position xml_locate_tag(const xmlParserInput *input, struct xml_attribute *attributes,
                                   size_t count)
{
    /* `<` cannot occur inside a tag, and the parser keeps the whole tag in its buffer. */
    const char *base = (const char *)input->base;
    const char *end = (const char *)input->cur;
    const char *open = memrchr(base, '<', (size_t)(end - base));
    const char *known = open ? open : base;
    const struct xml_position start = position_of_tag(input, text_between(known, end));
    struct xml_position position = start;
    size_t next = 0;

    for (const char *at = known + strcspn(known, " \t\r\n/>"); next < count && at < end;) {
        const char *equals = memchr(at, '=', (size_t)(end - at));
        if (!equals)
            break;

        const char *quote = text_trim(text_between(equals + 1, end)).data;
        const char *close = memchr(quote + 1, *quote, (size_t)(end - quote - 1));
        if (!declares_namespace(text_between(at, equals))) {
            advance(&position, text_between(known, quote + 1));
            known = quote + 1;
            attributes[next++].position = position;
        }
        at = close ? close + 1 : end;
    }

    /* The rest are defaults from the DTD. */
    while (next < count)
        attributes[next++].position = start;
    return start;
}
