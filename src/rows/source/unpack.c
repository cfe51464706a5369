#include "rows/source/unpack.h"

#include <errno.h>
#include <string.h>

enum { GZIP_TRAILING_BYTES = 2 };

bool start_unpacker(unpacker *child, const char *program, int *file, failure *why) {
    child->program = program;
    const int cause = os_start_filter(&child->filter, program, "-dc", file);
    if (cause != 0) {
        fail_system(why, "cannot start a program to unpack this file", cause);
        why->cause = EIO; /* ENOENT would say that the file is missing */
    }
    return cause == 0;
}

bool finish_unpacker(unpacker *child, failure *why) {
    os_finish_filter(&child->filter);
    const int status = child->filter.status;
    if (status == 0 || (status == GZIP_TRAILING_BYTES && strcmp(child->program, "gzip") == 0)) {
        return true;
    }
    fail_input(why, FAILURE_SYSTEM, HR_HINT_NONE,
               status == OS_NOT_FOUND ? "this file is compressed, and %s cannot be run: it is not "
                                        "installed, or not on the PATH"
               : status == OS_CANNOT_RUN
                   ? "this file is compressed, and %s cannot be run"
                   : "%s could not unpack this file; it may be damaged or cut short",
               child->program);
    why->cause = EIO;
    return false;
}
