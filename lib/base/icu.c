#include "base/icu.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unicode/uvernum.h>

static void *handles[ICU_I18N + 1];

bool icu_load(enum icu_library library, struct diag *diag)
{
    static const char *const files[] = {
        [ICU_COMMON] = "libicuuc.so." U_ICU_VERSION_SHORT,
        [ICU_I18N] = "libicui18n.so." U_ICU_VERSION_SHORT,
    };

    if (!handles[library])
        handles[library] = dlopen(files[library], RTLD_LAZY);
    return handles[library] || diag_set(diag, NO_PLACE, "cannot load ICU: %s", dlerror());
}

void *icu_symbol(const char *name)
{
    void *address = dlsym(handles[ICU_I18N] ? handles[ICU_I18N] : handles[ICU_COMMON], name);

    /* The library has the headers' version, so the caller did not load it. */
    if (!address)
        abort();
    return address;
}
