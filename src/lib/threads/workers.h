/* Running one function on several threads. */
#pragma once

enum { HR_MAX_THREADS = 1024 };

/* The cores this process may use: its affinity mask, capped by its cgroups' quotas. */
unsigned hr_usable_cores(void);

/* The cap, given the paths of /proc/self/cgroup and /sys/fs/cgroup. Part of a core counts as one.
 */
long hr_cap_by_cpu_quota(long cores, const char *own_cgroups, const char *tree);

/* Calls work(context, i) for i from 0 to count - 1, each on its own thread, and waits for them.
 * Worker 0 is the calling thread. If a thread cannot start, none works and the result is an errno
 * value. Each has 1 MiB of stack. */
int hr_run_workers(unsigned count, void (*work)(void *context, unsigned worker), void *context);
