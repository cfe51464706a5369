#include "lib/os/linux/cores.h"

#include "lib/os/threads.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static long cores_in_affinity_mask(void) {
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0) {
        return CPU_COUNT(&set);
    }
    return sysconf(_SC_NPROCESSORS_ONLN);
}

/* The number at the start of a file, or 0; a second one goes to `*next`. */
static long number_in(const char *folder, const char *name, long *next) {
    char path[PATH_MAX];
    char text[64] = "";
    const bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX;
    FILE *file = fits ? fopen(path, "re") : NULL;
    if (file != NULL) {
        (void)!fread(text, 1, sizeof text - 1, file);
        (void)fclose(file);
    }
    char *rest = text;
    const long number = strtol(text, &rest, 10);
    *next = strtol(rest, NULL, 10);
    return number;
}

static long cap_by_cgroup(long cores, const char *folder, bool is_version_2) {
    long period = 0;
    const long quota = number_in(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", &period);
    if (quota > 0 && !is_version_2) {
        period = number_in(folder, "cpu.cfs_period_us", &period);
    }
    return quota > 0 && period > 0 && quota / period < cores ? (quota - 1) / period + 1 : cores;
}

/* A line is "ID:CONTROLLERS:PATH", with no controllers in version 2. The cgroups above count too;
 * a container may see only its own, at the top of the tree. */
static long cap_by_line(long cores, const char *tree, const char *line) {
    const char *controllers = strchr(line, ':');
    const char *path = controllers != NULL ? strchr(++controllers, ':') : NULL;
    if (path == NULL) {
        return cores;
    }
    const bool is_version_2 = path == controllers;
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, ",%.*s,", (int)(path - controllers), controllers);
    if (!is_version_2 && strstr(folder, ",cpu,") == NULL) {
        return cores;
    }
    for (int length = (int)strcspn(++path, "\n"); length >= 0; length--) {
        if (path[length] == '/' || (length > 1 && path[length] == '\n')) {
            (void)snprintf(folder, sizeof folder, "%s%s%.*s", tree, is_version_2 ? "" : "/cpu",
                           length, path);
            cores = cap_by_cgroup(cores, folder, is_version_2);
        }
    }
    return cores;
}

long hr_cap_by_cpu_quota(long cores, const char *own_cgroups, const char *tree) {
    FILE *list = fopen(own_cgroups, "re");
    if (list != NULL) {
        for (char line[PATH_MAX]; fgets(line, sizeof line, list) != NULL;) {
            cores = cap_by_line(cores, tree, line);
        }
        (void)fclose(list);
    }
    return cores;
}

unsigned hr_usable_cores(void) {
    return hr_clamp_cores(
        hr_cap_by_cpu_quota(cores_in_affinity_mask(), "/proc/self/cgroup", "/sys/fs/cgroup"));
}
