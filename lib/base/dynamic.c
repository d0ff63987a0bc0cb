#include "base/dynamic.h"

#include <dlfcn.h>

#include "base/command.h"

bool dynamic_load(const char *file, struct diag *diag)
{
    return dlopen(file, RTLD_LAZY | RTLD_GLOBAL) ||
           diag_set(diag, NO_PLACE, "cannot load a library: %s", dlerror());
}

void *dynamic_find(const char *name)
{
    void *address = dlsym(RTLD_DEFAULT, name);

    if (!address)
        command_die("no loaded library has %s", name);
    return address;
}
