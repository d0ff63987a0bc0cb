/* Where the parts of a start tag stand. libxml2 tells only where the tag ends. */
#ifndef XTC_XML_POSITION_H
#define XTC_XML_POSITION_H

#include <libxml/parser.h>

#include "xml/parse.h"

/* Fills in the attributes' positions and returns the tag's, while `input` stands at its end. */
struct xml_position xml_locate_tag(const xmlParserInput *input, struct xml_attribute *attributes,
                                   size_t count);

#endif
