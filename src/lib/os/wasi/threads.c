/* This build has no threads, as a browser gives them only to pages with special headers. */
#include "lib/os/threads.h"

#include <errno.h>

unsigned hr_usable_cores(void) {
    return 1;
}

int hr_run_workers(unsigned count, void (*work)(void *context, unsigned worker), void *context) {
    if (count > 1) {
        return ENOTSUP;
    }
    work(context, 0);
    return 0;
}
