/* The standard functions: one table a file. A new file adds its table here and in tables.c. */
#ifndef XTC_XPATH_LIBRARY_TABLES_H
#define XTC_XPATH_LIBRARY_TABLES_H

#include "xpath/function.h"

extern const struct builtin core_functions[];
extern const struct builtin aggregate_functions[];
extern const struct builtin date_functions[];
extern const struct builtin formatting_functions[];
extern const struct builtin numeric_functions[];
extern const struct builtin random_functions[];
extern const struct builtin collated_functions[];
extern const struct builtin regex_functions[];
extern const struct builtin string_functions[];
extern const struct builtin uri_functions[];
extern const struct builtin node_functions[];
extern const struct builtin qname_functions[];
extern const struct builtin diagnostic_functions[];
extern const struct builtin sequence_functions[];
extern const struct builtin higher_order_functions[];
extern const struct builtin map_functions[];
extern const struct builtin array_functions[];
extern const struct builtin json_functions[];
extern const struct builtin xml_to_json_functions[];
extern const struct builtin serializing_functions[];
extern const struct builtin resource_functions[];

#endif
