/*
 * Limits on what a small document can make of itself, for handlers of libxml2's parser. Each check
 * gives NULL, or the reason to stop.
 */
#ifndef XTC_XML_LIMIT_H
#define XTC_XML_LIMIT_H

#include "xml/library.h"

/* Counts one reference. The entity may be NULL. */
const char *xml_limit_entity(struct xml_entity_policy *policy, const xmlEntity *entity);

/* Takes what startElementNs gets, and counts the attributes that the DTD has added. */
const char *xml_limit_tag(struct xml_entity_policy *policy, const xmlParserCtxt *context,
                          int attribute_count, int defaulted_count, const xmlChar **attributes);

/* For a tag that is still being read: libxml2 takes quadratic time over its attributes. */
const char *xml_limit_unfinished_tag(const xmlParserCtxt *context);

/* An entity's text is parsed in one piece, with no chance to stop in a tag, so it is scanned. */
const char *xml_limit_entity_text(struct text text);

#endif
