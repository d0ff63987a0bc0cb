/* An input that may be XML or JSON. */
#ifndef XTC_XPATH_DATA_FILE_H
#define XTC_XPATH_DATA_FILE_H

#include "base/input.h"
#include "xdm/scope.h"
#include "xdm/value.h"

/*
 * Gives the document node, or what fn:parse-json would: it is XML if it starts with `<`. `uri` is
 * the base URI of an input without a path, or NULL. Mistakes in JSON are raised.
 */
bool data_file_read(const struct input *input, const char *uri, struct value *data,
                    struct diag *diag);

/*
 * Every prefix that a document declares, bound as where that first happens, and the default
 * namespace of its outermost element. JSON has none.
 */
const struct scope *data_file_namespaces(struct value data);

#endif
