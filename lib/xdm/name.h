/*
 * Names, interned for the life of the process. Prefixes, URIs and local names are interned strings,
 * so `==` compares them. Any thread may intern.
 */
#ifndef XTC_XDM_NAME_H
#define XTC_XDM_NAME_H

#include "base/memory.h"
#include "base/text.h"

enum {
    NAME_LIMIT = 1 << 22
};

/* Interned from the start. NO_NAME is the empty string: no prefix, or no namespace. */
extern const char NO_NAME[];
extern const char PREFIX_XML[];
extern const char URI_XML[];
extern const char URI_XMLNS[];
extern const char URI_XS[];
extern const char URI_XSI[];
extern const char URI_XSLT[];
extern const char URI_FN[];
extern const char URI_MATH[];
extern const char URI_MAP[];
extern const char URI_ARRAY[];
extern const char URI_ERR[];

const char *intern(struct text text) RETURNS_NONNULL;

struct name {
    const struct name *expanded; /* the same name without a prefix */
    const char *uri;
    const char *local;
    const char *prefix;
    struct text lexical; /* prefix:local, NUL-terminated */
    uint32_t id;         /* from 1 */
};

/* By id. Entry 0 is NULL. */
extern const struct name **name_table;

const struct name *name_intern(struct text prefix, struct text uri,
                               struct text local) RETURNS_NONNULL;
const struct name *name_of(const char *prefix, const char *uri, const char *local) RETURNS_NONNULL;

/* A constant name, interned once at its place in the code. */
#define NAME(prefix, uri, local)                                                                   \
    __extension__({                                                                                \
        static const struct name *constant_name;                                                   \
        constant_name ? constant_name : (constant_name = name_of(prefix, uri, local));             \
    })
#define LOCAL_NAME(local) NAME(NO_NAME, NO_NAME, local)

static inline bool name_equal(const struct name *left, const struct name *right)
{
    return left->expanded == right->expanded;
}

/* `uri` is interned; `local` need not be. */
static inline bool name_is(const struct name *name, const char *uri, const char *local)
{
    return name->uri == uri && strcmp(name->local, local) == 0;
}

/* The key of a name in a `struct table`. Equal names have equal keys. */
static inline struct text name_key(const struct name *name)
{
    return (struct text){(const char *)&name->expanded->id, sizeof(name->id)};
}

/* For messages: prefix:local, or Q{uri}local when there is a URI but no prefix. In the heap. */
const char *name_display(const struct name *name);

/* Splits a lexical QName; false when it is none. */
bool name_split(struct text lexical, struct text *prefix, struct text *local);

#endif
