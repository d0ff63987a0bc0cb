#include "xpath/library/tables.h"

static const struct builtin *const tables[] = {
    core_functions,
    aggregate_functions,
    date_functions,
    formatting_functions,
    numeric_functions,
    random_functions,
    collated_functions,
    regex_functions,
    string_functions,
    uri_functions,
    NULL,
};

struct builtin_set standard_functions = {tables};
