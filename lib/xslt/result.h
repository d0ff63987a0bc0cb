/* The results of an invocation: as values, as trees, or straight into a serializer. */
#ifndef XTC_XSLT_RESULT_H
#define XTC_XSLT_RESULT_H

#include "xslt/declaration/output.h"
#include "xslt/runtime.h"

/* What makes the content of a result. */
struct producer {
    void (*push)(void *state, const char *uri, struct output *output);
    void *state;
};

/* Makes the principal result, and with it any result documents. */
void result_make_principal(struct transformation *transformation, struct xslt_result *result,
                           struct producer producer);

/* Makes the one at `href`, which may be that of the principal result. */
void result_make_document(struct transformation *transformation, struct text href,
                          const struct output_format *format, struct producer producer);

/* Raises XTDE1500 if the running invocation has written the file at this URI. */
void result_check_unwritten(const struct transformation *transformation, const char *uri);

#endif
