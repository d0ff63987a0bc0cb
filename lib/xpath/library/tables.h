/* The standard functions: one table a file. A new file adds its table here and in tables.c. */
#ifndef XTC_XPATH_LIBRARY_TABLES_H
#define XTC_XPATH_LIBRARY_TABLES_H

#include "xpath/function.h"

extern const struct builtin core_functions[];

#endif
