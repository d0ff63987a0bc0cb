#include "xml/declaration.h"

#include "base/utf8.h"

struct text xml_declaration_content(struct text text)
{
    if (!text_starts_with(text, TEXT("<?xml")) || text.length < 6 || !char_is_space(text.data[5]))
        return (struct text){0};

    const char *end = text_find(text, TEXT("?>"));
    return end ? text_between(text.data + 5, end) : (struct text){0};
}

struct text xml_declared_encoding(struct text text)
{
    struct text content = xml_declaration_content(text);
    const char *start = content.data ? text_find(content, TEXT("encoding")) : NULL;

    if (!start)
        return (struct text){0};

    /* The `?` that ends the declaration stops both searches. */
    start += strlen("encoding");
    start += strspn(start, " \t\r\n=\"'");
    return (struct text){start, strcspn(start, "\"'?")};
}
