/* Sharing numbered chunks of work among threads, with progress and cancelling. */
#pragma once

#include "lib/core/error.h"

#include <handrank/equity.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Lasts for one public call, which may run several stages. */
typedef struct hr_job {
    const hr_equity_options *options;
    struct hr_job *outer; /* if this is one chunk's work: it has the threads and the progress */
    pthread_t caller;
    pthread_mutex_t lock; /* for adding a chunk's results to the whole */
    atomic_bool cancelled;
    double next_report;  /* in seconds */
    double done;         /* as last reported */
    double before, part; /* fractions of the call: the spots done, and the current one */
    const struct hr_stage *stage;
    char *scratch; /* the stage's, for all threads */
    atomic_uint_fast64_t next_chunk, finished_chunks;
} hr_job;

typedef struct hr_stage {
    void (*work)(void *context, uint64_t chunk, void *scratch);
    void *context;
    uint64_t chunks;
    double cost;     /* in rough nanoseconds; a small stage starts no threads */
    double from, to; /* the stage's part of its question, for progress */
    size_t scratch;  /* uncleared bytes for each thread, to keep large arrays off its stack */
} hr_stage;

void hr_open_job(const hr_equity_options *options, hr_job *job);
void hr_close_job(hr_job *job);

hr_status hr_run_stage(hr_job *job, const hr_stage *stage, hr_error *error);

/* A long chunk asks this now and then, and gives up if the answer is no. */
bool hr_job_goes_on(hr_job *job);

/* HR_ERROR_CANCELLED if the job was. */
hr_status hr_job_status(hr_job *job, hr_error *error);

/* Where a chunk begins, when `total` items are cut into `chunks` nearly equal ones. */
static inline uint64_t hr_chunk_start(uint64_t total, uint64_t chunks, uint64_t chunk) {
    return total / chunks * chunk + (chunk < total % chunks ? chunk : total % chunks);
}

static inline uint64_t hr_least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}
