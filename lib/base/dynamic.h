/* Libraries that are loaded on first use: linking them would slow the start of every command. */
#ifndef XTC_BASE_DYNAMIC_H
#define XTC_BASE_DYNAMIC_H

#include "base/diag.h"

/* Loads a shared library by its soname, and those that it needs. */
bool dynamic_load(const char *file, struct diag *diag);

/* The address of what a header declares, once its library is loaded: `DYNAMIC(ucol_open)(...)`. */
#define DYNAMIC(symbol)                                                                            \
    (__extension__({                                                                               \
        static void *dynamic_address;                                                              \
        if (!dynamic_address)                                                                      \
            dynamic_address = dynamic_find(DYNAMIC_QUOTE(symbol));                                 \
        (__typeof__(&symbol))dynamic_address;                                                      \
    }))

/* A header may define the name as a macro, as ICU does to add its version. */
#define DYNAMIC_QUOTE(expanded_name) #expanded_name

void *dynamic_find(const char *name) RETURNS_NONNULL;

#endif
