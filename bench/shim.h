/* Google Benchmark, as C sees it. */
#ifndef HANDRANK_BENCH_SHIM_H
#define HANDRANK_BENCH_SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_state bench_state;

void bench_register(const char *name, void (*body)(bench_state *, void *), void *context);
void bench_add_context(const char *key, const char *value);
/* Runs what Google Benchmark's flags select. False on a flag that it does not know. */
bool bench_run_all(int argc, char **argv);

/* For a body: the clock runs from the first call until this returns false. */
bool bench_keep_running(bench_state *state);
void bench_report(bench_state *state, size_t items_per_pass, const char *label);
void bench_fail(bench_state *state, const char *why);

#ifdef __cplusplus
}
#endif

#endif
