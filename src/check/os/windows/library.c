#include "check/os/library.h"

#include "rows/os/files.h"
#include "rows/os/windows/win32.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *explain(const char *path, DWORD error) {
    if (!os_status_of_path(path, &(os_file_status){0})) {
        return strerror(errno);
    }
    return error == ERROR_MOD_NOT_FOUND    ? "a DLL that it needs is missing"
           : error == ERROR_BAD_EXE_FORMAT ? "it is not a DLL for 64-bit Windows"
                                           : "it failed or crashed while it was being loaded";
}

/* By its full path, so that only this file is tried, and the DLLs beside it are found. */
void *os_load_library(const char *path, hr_text *error) {
    wchar_t *given = to_windows_path(path);
    wchar_t *full = given != NULL ? _wfullpath(NULL, given, 0) : NULL;
    HMODULE library =
        full != NULL ? LoadLibraryExW(full, NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
    if (library == NULL) {
        const DWORD code = GetLastError();
        hr_text_format(error, "cannot load the library: %s: %s (error %lu)", path,
                       explain(path, code), code);
    }
    free(full);
    free(given);
    return library;
}

os_function os_find_function(void *library, const char *name) {
    return (os_function)GetProcAddress(library, name);
}
