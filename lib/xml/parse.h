/*
 * The one door to libxml2's parser: namespace-aware events, with entities expanded and attribute
 * defaults applied. Nothing is read from the network (see xml/resolve.h).
 */
#ifndef XTC_XML_PARSE_H
#define XTC_XML_PARSE_H

#include "base/input.h"

enum {
    XML_DEEPEST_NESTING = 10000
};

/* Where the bytes come from: `read`, else `input`, else `text`, else the file that `uri` names. */
struct xml_source {
    /* Returns the number of bytes, 0 at the end, or -1 with `diag` set. */
    ssize_t (*read)(void *reader, void *bytes, size_t size, struct diag *diag);
    void *reader;
    const struct input *input;
    struct text text;

    const char *uri;  /* absolute; by default that of `input`, else of the working directory */
    const char *name; /* for messages; by default taken from `input` or `uri` */
    bool decoded;     /* the bytes are UTF-8, whatever the declaration says */
    bool trusted;     /* code, not data: its external entities may lie anywhere */
    bool places;      /* events carry their line and column */
    bool skips_dtd;   /* an external DTD is not read */
};

/*
 * In events, an absent prefix or URI is NULL. Names stay at their address until the parse ends;
 * all else lives only for the call.
 */
struct xml_name {
    const char *local;
    const char *prefix;
    const char *uri;
};

struct xml_position {
    unsigned line;
    unsigned column;
};

struct xml_attribute {
    struct xml_name name;
    struct text value;
    bool is_id;
    bool is_idref;
    struct xml_position position; /* of the value's first character */
};

struct xml_namespace {
    const char *prefix;
    const char *uri;
};

struct xml_element {
    struct xml_name name;
    const struct xml_attribute *attributes;
    size_t attribute_count;
    const struct xml_namespace *namespaces; /* those that it declares */
    size_t namespace_count;
    struct xml_position position; /* of its `<`; without `places`, the line of its `>` */
    const char *entity_uri;       /* of the external entity that holds it, if any */
};

/*
 * Any of these may be NULL. One that returns false stops the parse, and has set the diagnostic
 * itself. None may longjmp. Text comes in pieces.
 */
struct xml_handler {
    bool (*open)(void *user, const struct xml_element *element);
    bool (*close)(void *user);
    bool (*text)(void *user, struct text text);
    bool (*comment)(void *user, struct text text);
    bool (*instruction)(void *user, const char *target, struct text data, const char *entity_uri);
    bool (*unparsed_entity)(void *user, const char *name, const char *uri, const char *public_id);
    /* Set: white space is dropped where the DTD allows only elements. */
    bool drops_element_content_space;
};

bool xml_parse(const struct xml_source *source, const struct xml_handler *handler, void *user,
               struct diag *diag);

/* The base URI that the source has or gets by default, for the caller to free. */
char *xml_source_uri(const struct xml_source *source);

/* The value of an attribute in no namespace; its data is NULL when there is none. */
struct text xml_attribute_value(const struct xml_element *element, const char *name);

#endif
