#include "xslt/library/library.h"

static const struct builtin *const all_tables[] = {xslt_context_functions, xslt_document_functions,
                                                   xslt_inquiry_functions, xslt_transform_function,
                                                   NULL};
static const struct builtin *const static_tables[] = {xslt_inquiry_functions,
                                                      xslt_transform_function, NULL};
static const struct builtin *const transform_tables[] = {xslt_transform_function, NULL};

struct builtin_set xslt_functions = {all_tables};
struct builtin_set static_functions = {static_tables};
struct builtin_set transform_functions = {transform_tables};
