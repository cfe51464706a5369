#include "lib/threads/workers.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

static long cores_in_affinity_mask(void) {
#ifdef __linux__
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0) {
        return CPU_COUNT(&set);
    }
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

/* A container's limit under cgroup v2, written as "QUOTA PERIOD". 0 if there is none. */
static long cores_in_quota(void) {
    const int file = open("/sys/fs/cgroup/cpu.max", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    char text[64] = {0};
    const ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    char *rest = text;
    const long quota = length > 0 ? strtol(text, &rest, 10) : 0;
    const long period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? (quota + period - 1) / period : 0;
}

unsigned hr_usable_cores(void) {
    long cores = cores_in_affinity_mask();
    const long quota = cores_in_quota();
    if (quota > 0 && quota < cores) {
        cores = quota;
    }
    return cores < 1 ? 1 : cores > HR_MAX_THREADS ? HR_MAX_THREADS : (unsigned)cores;
}
