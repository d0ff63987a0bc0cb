/*
 * Where the content of a tree goes, in document order: a builder or a serializer. The events are
 * well-formed: names agree with scopes, and attributes are distinct. Text may come in pieces, none
 * of them empty. A sink copies what it keeps.
 */
#ifndef XTC_XDM_SINK_H
#define XTC_XDM_SINK_H

#include "xdm/scope.h"

enum attribute_flag {
    ATTRIBUTE_IS_ID = 1 << 3,
    ATTRIBUTE_IS_IDREF = 1 << 4
};

struct attribute {
    const struct name *name;
    struct text value;
    unsigned flags;
};

struct tag {
    const struct name *name;
    const struct scope *scope; /* all that is in scope, inherited or not */
    const struct attribute *attributes;
    size_t attribute_count;
};

struct sink;

struct sink_methods {
    void (*open)(struct sink *sink, const struct tag *tag);
    void (*close)(struct sink *sink);
    void (*text)(struct sink *sink, struct text text);
    void (*raw_text)(struct sink *sink, struct text text); /* disable-output-escaping */
    void (*comment)(struct sink *sink, struct text text);
    void (*instruction)(struct sink *sink, const struct name *target, struct text data);
};

/* The first member of each kind of sink. */
struct sink {
    const struct sink_methods *methods;
};

#endif
