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

#endif
