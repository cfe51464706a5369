/* The expected XXH3 digests of the workloads' results: a fast wrong answer counts for nothing. */
#ifndef HANDRANK_BENCH_DIGESTS_H
#define HANDRANK_BENCH_DIGESTS_H

#include "job.h"

typedef struct {
    char digest[17];
    char fault[96]; /* empty if there is none */
} digest_check;

/* Reads lines of "GROUP/SUBJECT ITEMS DIGEST". Without this call, digests are only reported. */
void expect_digests(const char *path);

/* Spoils the results, so that those of an earlier pass cannot stand in for the next. */
void forget_results(job *of);
digest_check check_digest(const job *of);
bool any_digest_was_wrong(void);

#endif
