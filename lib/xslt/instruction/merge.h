/* What xsl:merge-action sees. */
#ifndef XTC_XSLT_INSTRUCTION_MERGE_H
#define XTC_XSLT_INSTRUCTION_MERGE_H

#include "xdm/value.h"

struct merge_group {
    struct value items;
    struct value key;
    const struct merger *merger;
    const uint32_t *rows; /* of the items, among those of all sources */
};

/* The items from the source with this name. Raises XTDE3490 when there is no such source. */
struct value merge_group_from(const struct merge_group *group, struct text source);

#endif
