#include "check/os/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

void *os_load_library(const char *path, hr_text *error) {
    /* Without a slash, dlopen would search the system's folders and not this one. */
    char with_folder[PATH_MAX + 2];
    (void)snprintf(with_folder, sizeof with_folder, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(with_folder, RTLD_NOW);
    if (library == NULL) {
        hr_text_format(error, "cannot load the library: %s", dlerror());
    }
    return library;
}

os_function os_find_function(void *library, const char *name) {
    void *address = dlsym(library, name);
    os_function function;
    memcpy(&function, &address, sizeof function); /* ISO C has no cast for this */
    return function;
}
