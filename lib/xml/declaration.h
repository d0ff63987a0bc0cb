/* The XML declaration, for code that looks at a file's bytes before the parser does. */
#ifndef XTC_XML_DECLARATION_H
#define XTC_XML_DECLARATION_H

#include "base/text.h"

/* What stands between `<?xml` and `?>` at the start of a text; NULL data when there is none. */
struct text xml_declaration_content(struct text text);

/* The encoding that it names; NULL data when there is none. */
struct text xml_declared_encoding(struct text text);

#endif
