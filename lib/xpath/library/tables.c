#include "xpath/library/tables.h"

static const struct builtin *const tables[] = {
    core_functions,         aggregate_functions,
    date_functions,         formatting_functions,
    numeric_functions,      random_functions,
    collated_functions,     regex_functions,
    string_functions,       uri_functions,
    node_functions,         qname_functions,
    diagnostic_functions,   sequence_functions,
    higher_order_functions, map_functions,
    array_functions,        json_functions,
    xml_to_json_functions,  serializing_functions,
    resource_functions,     NULL,
};

struct builtin_set standard_functions = {tables};
