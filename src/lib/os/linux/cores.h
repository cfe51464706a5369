#pragma once

/* Caps the cores by the cgroups' quotas, given the paths of /proc/self/cgroup and /sys/fs/cgroup.
 * Part of a core counts as one. */
long hr_cap_by_cpu_quota(long cores, const char *own_cgroups, const char *tree);
