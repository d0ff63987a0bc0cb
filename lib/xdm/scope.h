/*
 * Sets of in-scope namespaces, immutable and interned: equal sets are one pointer. The `xml` prefix
 * is always bound and never listed. Prefixes and URIs passed in are interned strings.
 */
#ifndef XTC_XDM_SCOPE_H
#define XTC_XDM_SCOPE_H

#include "xdm/name.h"

struct binding {
    const char *prefix;
    const char *uri;
};

struct scope {
    uint32_t id;
    uint32_t count;
    const struct binding *bindings; /* in the order of their prefixes */
};

/* Its id is 0. */
extern const struct scope EMPTY_SCOPE;

const struct scope *scope_by_id(uint32_t id);

/* The URI; NO_NAME for an unbound empty prefix, and NULL for any other unbound one. */
const char *scope_lookup(const struct scope *scope, const char *prefix);

/* With the prefix bound, or unbound when `uri` is NO_NAME. Any thread may call this. */
const struct scope *scope_bind(const struct scope *scope, const char *prefix, const char *uri);

/* `inner`, and those bindings of `outer` that it does not override. */
const struct scope *scope_merge(const struct scope *outer, const struct scope *inner);

enum name_problem {
    NAME_RESOLVED,
    NAME_MALFORMED,
    NAME_UNBOUND
};

/*
 * Resolves a lexical QName, with any white space around it. An unprefixed name takes `default_uri`.
 * scope_resolve_eqname() takes Q{uri}local too.
 */
enum name_problem scope_resolve(const struct scope *scope, struct text lexical,
                                const char *default_uri, const struct name **name);
enum name_problem scope_resolve_eqname(const struct scope *scope, struct text lexical,
                                       const char *default_uri, const struct name **name);

#endif
