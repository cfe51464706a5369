#include "lib/equity/job.h"

#include "lib/core/clock.h"
#include "lib/os/threads.h"

#include <math.h>
#include <stdlib.h>

#define SECONDS_BETWEEN_REPORTS 0.05
#define COST_WORTH_A_THREAD 4e5

void hr_open_job(const hr_equity_options *options, hr_job *job) {
    *job = (hr_job){
        .options = options, .caller = pthread_self(), .part = 1, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void hr_close_job(hr_job *job) {
    pthread_mutex_destroy(&job->lock);
}

static void report_if_due(hr_job *job) {
    const double now = hr_seconds_now();
    if (now < job->next_report) {
        return;
    }
    job->next_report = now + SECONDS_BETWEEN_REPORTS;
    const hr_stage *stage = job->stage;
    if (stage != NULL) {
        const double finished = (double)job->finished_chunks / fmax((double)stage->chunks, 1);
        const double of_question = stage->from + (stage->to - stage->from) * finished;
        job->done = fmax(job->done, job->before + job->part * of_question);
    }
    if (job->options->progress(job->options->context, job->done) != 0) {
        job->cancelled = true;
    }
}

bool hr_job_goes_on(hr_job *job) {
    if (job->outer != NULL) {
        job->cancelled = !hr_job_goes_on(job->outer);
    } else if (job->options->progress != NULL && pthread_equal(pthread_self(), job->caller) &&
               !job->cancelled) {
        report_if_due(job);
    }
    return !job->cancelled;
}

static void take_chunks(void *context, unsigned worker) {
    hr_job *job = context;
    const hr_stage *stage = job->stage;
    void *scratch = stage->scratch > 0 ? job->scratch + worker * stage->scratch : NULL;
    while (hr_job_goes_on(job)) {
        const uint64_t chunk = job->next_chunk++;
        if (chunk >= stage->chunks) {
            return;
        }
        stage->work(stage->context, chunk, scratch);
        job->finished_chunks++;
    }
}

static unsigned threads_for(const hr_job *job, const hr_stage *stage) {
    const double useful = fmin((double)stage->chunks, stage->cost / COST_WORTH_A_THREAD);
    if (useful < 2 || job->outer != NULL) {
        return 1;
    }
    const unsigned allowed = job->options->threads != 0 ? job->options->threads : hr_usable_cores();
    return (unsigned)fmin(useful, fmin(allowed, HR_MAX_THREADS));
}

hr_status hr_run_stage(hr_job *job, const hr_stage *stage, hr_error *error) {
    const unsigned threads = threads_for(job, stage);
    job->scratch = stage->scratch > 0 ? malloc(threads * stage->scratch) : NULL;
    if (stage->scratch > 0 && job->scratch == NULL) {
        return hr_fail_memory(error);
    }
    job->stage = stage;
    job->next_chunk = 0;
    job->finished_chunks = 0;
    const int failure = hr_run_workers(threads, take_chunks, job);
    job->stage = NULL;
    free(job->scratch);
    if (failure != 0) {
        return hr_fail(error, HR_ERROR_RESOURCES, "cannot start %u threads", threads);
    }
    return hr_job_status(job, error);
}

hr_status hr_job_status(hr_job *job, hr_error *error) {
    return job->cancelled ? hr_fail(error, HR_ERROR_CANCELLED, "cancelled") : HR_OK;
}
