/* Calls into a module on libxslt, with values and results of ours. Errors are raised. */
#ifndef XTC_SUITE_LIBXSLT_CALL_H
#define XTC_SUITE_LIBXSLT_CALL_H

#include "xslt/xslt.h"

/* It lives in the heap. */
struct libxslt_module *libxslt_module_new(const char *uri) RETURNS_NONNULL;

/* Announces a call, by its entry and names, so that one compilation serves all of them. */
void libxslt_module_expect(struct libxslt_module *module, const struct xslt_invocation *invocation);
void libxslt_module_compile(struct libxslt_module *module);

struct value libxslt_module_call(struct libxslt_module *module,
                                 const struct xslt_invocation *invocation,
                                 const struct xslt_settings *settings);

#endif
