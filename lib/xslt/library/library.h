/* The functions that XSLT adds to those of XPath. */
#ifndef XTC_XSLT_LIBRARY_LIBRARY_H
#define XTC_XSLT_LIBRARY_LIBRARY_H

#include "xslt/runtime.h"

/* Those in the fn: namespace: all, the ones for static expressions, and fn:transform alone. */
extern struct builtin_set xslt_functions;
extern struct builtin_set static_functions;
extern struct builtin_set transform_functions;

/* Those of EXSLT. */
extern struct builtin_set extension_functions;

extern const struct builtin xslt_context_functions[];
extern const struct builtin xslt_document_functions[];
extern const struct builtin xslt_inquiry_functions[];
extern const struct builtin xslt_transform_function[];

/* What to add to the message that an extension is unknown; may be empty. */
const char *extension_advice(const struct name *name);

/* The empty string for one that there is not. */
const char *system_property(const struct name *name);

/* An argument that is an EQName. Raises `code` when it is none. */
const struct name *argument_name(struct value argument, const struct builtin_call *call,
                                 const char *default_uri, const char *code);

/* The component of the call's package that such an argument names. */
void *argument_component(struct value lexical, struct builtin_call *call, enum component_kind kind,
                         const char *code);

/* The document at an absolute URI or, if that has a fragment, the element with that ID or none. */
struct value document_at(struct run *run, const struct statics *statics, const char *uri);

#endif
