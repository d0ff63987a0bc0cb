#include "xdm/collation.h"

#include "xdm/heap.h"
#include "xdm/uca.h"

struct collation {
    const char *uri;
    struct uca *uca; /* NULL for the HTML collation */
};

static const struct collation html_collation = {HTML_COLLATION_URI};

/* By URI, all but the two that are built in. */
static struct table known;

void collation_define(struct text uri, const struct collation *collation)
{
    table_put(&known, (struct text){xstrndup(uri.data, uri.length), uri.length}, (void *)collation);
}

static const struct collation *open_uca(struct text uri)
{
    struct text query = text_after(uri, TEXT(UCA_COLLATION_URI).length);

    if (query.length && query.data[0] != '?')
        return NULL;

    struct uca *uca = uca_open(text_after(query, query.length > 0));

    if (!uca)
        return NULL;

    struct collation *collation = xmalloc(sizeof(*collation));

    *collation = (struct collation){xstrndup(uri.data, uri.length), uca};
    table_put(&known, text_of(collation->uri), collation);
    return collation;
}

bool collation_find(struct text uri, const struct collation **collation)
{
    *collation = NULL;
    if (text_equal(uri, TEXT(CODEPOINT_COLLATION_URI)))
        return true;

    *collation =
        text_equal(uri, TEXT(HTML_COLLATION_URI)) ? &html_collation : table_get(&known, uri);
    if (!*collation && text_starts_with(uri, TEXT(UCA_COLLATION_URI)))
        *collation = open_uca(uri);
    return *collation;
}

const struct collation *collation_for_language(struct text language, struct text case_order)
{
    struct buffer uri = HEAP_BUFFER;
    const struct collation *collation;

    buffer_add_string(&uri, UCA_COLLATION_URI "?");
    if (case_order.length)
        buffer_printf(&uri, "caseFirst=%s;",
                      text_is(case_order, "upper-first") ? "upper" : "lower");
    if (language.length && !memchr(language.data, ';', language.length))
        buffer_printf(&uri, "lang=%.*s", TEXT_ARG(language));

    collation_find(buffer_text(&uri), &collation);
    return collation;
}

const char *collation_uri(const struct collation *collation)
{
    return collation ? collation->uri : CODEPOINT_COLLATION_URI;
}

static unsigned char fold(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

int collation_compare(const struct collation *collation, struct text left, struct text right)
{
    if (!collation)
        return text_compare(left, right);
    if (collation->uca)
        return uca_compare(collation->uca, left, right);

    for (size_t i = 0; i < left.length && i < right.length; i++) {
        if (fold(left.data[i]) != fold(right.data[i]))
            return fold(left.data[i]) - fold(right.data[i]);
    }
    return (left.length > right.length) - (left.length < right.length);
}

struct text collation_key(const struct collation *collation, struct text text)
{
    if (!collation)
        return text;
    if (collation->uca)
        return uca_key(collation->uca, text);

    char *key = heap_string(text);

    for (size_t i = 0; i < text.length; i++)
        key[i] = (char)fold(key[i]);
    return (struct text){key, text.length};
}

bool collation_search(const struct collation *collation, struct text text, struct text part,
                      enum collation_anchor anchor, struct text *match)
{
    if (collation && collation->uca)
        return uca_search(collation->uca, text, part, anchor, match);
    if (part.length > text.length)
        return false;

    /* The keys of the other collations have a byte for each byte. */
    size_t offset = anchor == COLLATION_AT_END ? text.length - part.length : 0;

    if (anchor == COLLATION_ANYWHERE && part.length) {
        struct text key = collation_key(collation, text);
        const char *found = text_find(key, collation_key(collation, part));

        if (!found)
            return false;
        offset = (size_t)(found - key.data);
    }

    *match = (struct text){text_after(text, offset).data, part.length};
    return anchor == COLLATION_ANYWHERE || collation_compare(collation, *match, part) == 0;
}
