/* Closed coverage, for people to read. Where there is none, these add nothing. */
#ifndef XTC_RENDER_COVERAGE_H
#define XTC_RENDER_COVERAGE_H

#include "report/covered.h"
#include "xml/write.h"

/* The figures and missed lines of each file, then the figures of all. */
void render_coverage_text(struct buffer *out, const struct covered *covered);

/* The `covered` element that xtc-html(1) describes. */
void render_coverage_view(struct xml_writer *xml, const struct covered *covered);

#endif
