#include "base/icu.h"

#include <unicode/uvernum.h>

bool icu_load(enum icu_library library, struct diag *diag)
{
    static const char *const files[] = {
        [ICU_COMMON] = "libicuuc.so." U_ICU_VERSION_SHORT,
        [ICU_I18N] = "libicui18n.so." U_ICU_VERSION_SHORT,
    };
    static bool is_loaded[COUNT_OF(files)];

    if (!is_loaded[library])
        is_loaded[library] = dynamic_load(files[library], diag);
    return is_loaded[library];
}
