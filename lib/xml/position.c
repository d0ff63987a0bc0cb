#include "xml/position.h"

#include "base/utf8.h"

/* `<` cannot occur inside a tag, and the parser keeps the whole tag in its buffer. */
static struct xml_position find_start(const xmlParserInput *input, const char **start)
{
    const char *base = (const char *)input->base;
    const char *end = (const char *)input->cur;
    struct xml_position position = {(unsigned)input->line, 1};
    const char *at = end;

    while (at > base && *--at != '<')
        position.line -= *at == '\n';
    *start = at;

    if (position.line == (unsigned)input->line) {
        size_t width = utf8_length(text_between(at, end));

        position.column = (size_t)input->col > width ? (unsigned)((size_t)input->col - width) : 1;
        return position;
    }

    for (; at > base && at[-1] != '\n'; at--)
        position.column += !utf8_is_continuation(at[-1]);
    return position;
}

static bool declares_namespace(const char *name)
{
    return strncmp(name, "xmlns", 5) == 0 &&
           (name[5] == ':' || name[5] == '=' || char_is_space(name[5]));
}

struct xml_position xml_locate_tag(const xmlParserInput *input, struct xml_attribute *attributes,
                                   size_t count)
{
    const char *at;
    const struct xml_position start = find_start(input, &at);
    struct xml_position position = start;
    const char *name = NULL;
    size_t next = 0;
    char quote = 0;

    for (; at < (const char *)input->cur && next < count; at++) {
        if (*at == '\n')
            position = (struct xml_position){position.line + 1, 1};
        else
            position.column += !utf8_is_continuation(*at);

        if (quote) {
            quote = *at == quote ? 0 : quote;
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
            if (name && !declares_namespace(name))
                attributes[next++].position = position;
            name = NULL;
        } else if (!name && char_is_space(*at) && !char_is_space(at[1])) {
            name = at + 1;
        }
    }

    /* The rest are defaults from the DTD. */
    while (next < count)
        attributes[next++].position = start;
    return start;
}
