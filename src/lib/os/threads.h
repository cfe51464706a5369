/* Running one function on several threads. */
#pragma once

enum { HR_MAX_THREADS = 1024 };

/* The cores that this process may use, from 1 to HR_MAX_THREADS. */
unsigned hr_usable_cores(void);

static inline unsigned hr_clamp_cores(long cores) {
    return cores < 1 ? 1 : cores > HR_MAX_THREADS ? HR_MAX_THREADS : (unsigned)cores;
}

/* Calls work(context, i) for i from 0 to count - 1, each on its own thread, and waits for them.
 * Worker 0 is the calling thread. If a thread cannot start, none works and the result is an errno
 * value. Each has 1 MiB of stack. */
int hr_run_workers(unsigned count, void (*work)(void *context, unsigned worker), void *context);
