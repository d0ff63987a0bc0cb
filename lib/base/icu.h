/* ICU, loaded on first use: linking it would slow the start of every command. */
#ifndef XTC_BASE_ICU_H
#define XTC_BASE_ICU_H

#include "base/diag.h"

enum icu_library {
    ICU_COMMON, /* properties, case mapping, locales */
    ICU_I18N    /* those, and collation and formatting */
};

bool icu_load(enum icu_library library, struct diag *diag);

/* A function declared in <unicode/...>, once its library is loaded: `ICU(ucol_open)(...)`. */
#define ICU(function)                                                                              \
    (__extension__({                                                                               \
        static void *icu_address;                                                                  \
        if (!icu_address)                                                                          \
            icu_address = icu_symbol(ICU_QUOTE(function));                                         \
        (__typeof__(&function))icu_address;                                                        \
    }))

#define ICU_QUOTE(versioned_name) #versioned_name

void *icu_symbol(const char *name) RETURNS_NONNULL;

#endif
