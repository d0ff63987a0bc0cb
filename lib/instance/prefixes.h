/* The namespace prefixes of generated documents. All are declared on the root. */
#ifndef XTC_INSTANCE_PREFIXES_H
#define XTC_INSTANCE_PREFIXES_H

#include "base/table.h"
#include "xdm/scope.h"

/* For what must be in a namespace that the schema does not name. */
#define FOREIGN_URI "urn:example:extension"

struct prefixes {
    const struct table *customs; /* by namespace: the prefix to use if it is free */
    const struct scope *scope;
    bool needs_no_default; /* a name in no namespace was wanted while there is a default one */
};

/* The name of an element or in a value, with its prefix. One is bound if need be. */
const struct name *prefixes_name(struct prefixes *prefixes, const struct name *name);

/* The same for an attribute, to which the default namespace does not apply. */
const struct name *prefixes_attribute_name(struct prefixes *prefixes, const struct name *name);

/* Binds the prefix of a lexical QName to a made-up namespace, unless it is bound. */
void prefixes_bind_unknown(struct prefixes *prefixes, struct text lexical);

#endif
