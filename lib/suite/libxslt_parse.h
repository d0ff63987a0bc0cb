/* Parses a document for libxslt, under this toolkit's limits and rules for entities. */
#ifndef XTC_SUITE_LIBXSLT_PARSE_H
#define XTC_SUITE_LIBXSLT_PARSE_H

#include <libxml/tree.h>

#include "base/diag.h"

/*
 * For the caller to free. NULL when `diag` is set, also if it was before. `dictionary` may be NULL.
 * Nothing is raised, so libxslt may be the caller.
 */
xmlDoc *libxslt_parse(struct text text, const char *uri, bool trusted, xmlDict *dictionary,
                      struct diag *diag);

#endif
