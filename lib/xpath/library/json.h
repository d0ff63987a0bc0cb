/* What the JSON functions share with each other, hosts and collections. */
#ifndef XTC_XPATH_LIBRARY_JSON_H
#define XTC_XPATH_LIBRARY_JSON_H

#include "xdm/json.h"

/* fn:parse-json with its default options. The text is kept; `name` is for messages. */
struct value json_parse(struct text text, const char *name);

/* The element of the XML representation of JSON for each kind of value. */
const struct name *json_element_name(enum json_token token);

#endif
