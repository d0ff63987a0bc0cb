/* The lexical forms of xs:hexBinary and xs:base64Binary. Parsed bytes are in the heap. */
#ifndef XTC_XDM_BINARY_H
#define XTC_XDM_BINARY_H

#include "base/buffer.h"

bool binary_parse_hex(struct text text, struct text *bytes);

/* White space may stand anywhere. */
bool binary_parse_base64(struct text text, struct text *bytes);

void binary_format_hex(struct text bytes, struct buffer *out);
void binary_format_base64(struct text bytes, struct buffer *out);

#endif
