/* ICU, loaded on first use. */
#ifndef XTC_BASE_ICU_H
#define XTC_BASE_ICU_H

#include "base/dynamic.h"

enum icu_library {
    ICU_COMMON, /* properties, case mapping, locales */
    ICU_I18N    /* those, and collation and formatting */
};

bool icu_load(enum icu_library library, struct diag *diag);

/* A function declared in <unicode/...>, once its library is loaded: `ICU(ucol_open)(...)`. */
#define ICU(function) DYNAMIC(function)

#endif
