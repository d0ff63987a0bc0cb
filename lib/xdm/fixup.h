/* Namespace fix-up (XSLT 3.0, 5.7.3), for xdm/output.c. */
#ifndef XTC_XDM_FIXUP_H
#define XTC_XDM_FIXUP_H

#include "xdm/sink.h"

/*
 * The tag comes with the element's own namespaces, and leaves with all that is in scope. Where a
 * prefix clashes, its name is changed in the tag or in `attributes`, which are the tag's.
 */
void fix_up_namespaces(struct tag *tag, struct attribute *attributes,
                       const struct scope *inherited);

/* The name of an attribute without a parent: it needs a prefix when it has a namespace. */
const struct name *fix_up_parentless(const struct name *name);

#endif
