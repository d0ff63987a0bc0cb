#include "xpath/library/tables.h"

static const struct builtin *const tables[] = {
    core_functions,
    NULL,
};

struct builtin_set standard_functions = {tables};
