#include "lib/os/threads.h"

#include <unistd.h>

unsigned hr_usable_cores(void) {
    return hr_clamp_cores(sysconf(_SC_NPROCESSORS_ONLN));
}
