/* From the parser's events to a tree, for xdm/document.c. */
#ifndef XTC_XDM_LOADER_H
#define XTC_XDM_LOADER_H

#include "xdm/builder.h"
#include "xml/parse.h"

enum {
    NAME_CACHE_SIZE = 256
};

struct cached_name {
    struct xml_name parsed;
    const struct name *name;
};

/* It starts zeroed, with a source and a permanent builder. */
struct loader {
    struct builder builder;
    const struct xml_source *source;
    const struct scope *scope;
    const char *entity_uri; /* interned */
    LIST(struct attribute) attributes;
    LIST(struct node_position) positions;
    LIST(struct entity_start) entity_starts;
    LIST(struct unparsed_entity) unparsed_entities;
    struct cached_name names[NAME_CACHE_SIZE];
};

/* Any thread may call this. */
bool loader_run(struct loader *loader, struct diag *diag);

/* Gives the document node, and frees the rest. */
struct value loader_finish(struct loader *loader);

/* Frees everything, the builder's arrays too. */
void loader_discard(struct loader *loader);

#endif
