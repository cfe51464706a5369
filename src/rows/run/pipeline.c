#include "rows/run/pipeline.h"

#include "lib/os/threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum { TAKES_BEFORE_THREADS = 2 };

typedef struct {
    const pipeline_steps *steps;
    size_t slot_count;
    pthread_mutex_t taking; /* held through a take; locked before `lock` */
    pthread_mutex_t lock;   /* guards all below */
    pthread_cond_t changed;
    void **idle; /* a stack, so that a worker tends to get the slot still in its cache */
    size_t idle_count;
    void **finished; /* by ticket modulo slot_count; NULL while the work goes on */
    uint64_t taken, committed;
    bool committing, ended, stopped;
} pipeline;

/* NULL if there is nothing more to take. */
static void *wait_for_slot(pipeline *p) {
    pthread_mutex_lock(&p->lock);
    while (!p->stopped && !p->ended && p->idle_count == 0) {
        pthread_cond_wait(&p->changed, &p->lock);
    }
    void *slot = p->stopped || p->ended ? NULL : p->idle[--p->idle_count];
    pthread_mutex_unlock(&p->lock);
    return slot;
}

/* False if the run was stopped meanwhile. */
static bool wait_for_commits(pipeline *p) {
    pthread_mutex_lock(&p->lock);
    while (!p->stopped && p->committed < p->taken) {
        pthread_cond_wait(&p->changed, &p->lock);
    }
    const bool going = !p->stopped;
    pthread_mutex_unlock(&p->lock);
    return going;
}

static void *take(pipeline *p, uint64_t *ticket) {
    pthread_mutex_lock(&p->taking);
    void *slot = wait_for_slot(p);
    take_result result = slot != NULL ? p->steps->take(p->steps->context, slot, false) : TAKE_ENDED;
    if (result == TAKE_WOULD_WAIT && wait_for_commits(p)) {
        result = p->steps->take(p->steps->context, slot, true);
    }
    pthread_mutex_lock(&p->lock);
    p->ended = result != TAKE_DONE;
    *ticket = p->taken;
    p->taken += result == TAKE_DONE;
    pthread_mutex_unlock(&p->lock);
    pthread_mutex_unlock(&p->taking);
    return result == TAKE_DONE ? slot : NULL;
}

/* Whoever finishes the oldest work commits it, and all that is ready behind it. */
static void finish(pipeline *p, void *slot, uint64_t ticket) {
    pthread_mutex_lock(&p->lock);
    p->finished[ticket % p->slot_count] = slot;
    while (!p->committing && !p->stopped && p->finished[p->committed % p->slot_count] != NULL) {
        void **oldest = &p->finished[p->committed % p->slot_count];
        p->committing = true;
        pthread_mutex_unlock(&p->lock);
        const bool go_on = p->steps->commit(p->steps->context, *oldest);
        pthread_mutex_lock(&p->lock);
        p->committing = false;
        p->stopped = !go_on;
        p->idle[p->idle_count++] = *oldest;
        *oldest = NULL;
        p->committed++;
        pthread_cond_broadcast(&p->changed);
    }
    pthread_mutex_unlock(&p->lock);
}

static bool do_one(pipeline *p) {
    uint64_t ticket = 0;
    void *slot = take(p, &ticket);
    if (slot != NULL) {
        p->steps->work(p->steps->context, slot);
        finish(p, slot, ticket);
    }
    return slot != NULL;
}

static void do_all(void *context, unsigned worker) {
    (void)worker;
    while (do_one(context)) {
    }
}

int run_pipeline(const pipeline_steps *steps, unsigned threads) {
    /* A few spare slots let fast workers run ahead of a slow one. */
    const size_t count = threads <= 1 ? 1 : threads + (threads < 8 ? 2 * threads : 16);
    char *slots = calloc(count, steps->slot_size);
    void **lists = calloc(2 * count, sizeof *lists);
    int cause = ENOMEM;
    if (slots != NULL && lists != NULL) {
        pipeline p = {.steps = steps,
                      .slot_count = count,
                      .taking = PTHREAD_MUTEX_INITIALIZER,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER,
                      .idle = lists,
                      .finished = lists + count};
        while (p.idle_count < count) {
            p.idle[p.idle_count] = slots + p.idle_count * steps->slot_size;
            p.idle_count++;
        }
        /* A short input is done before threads could have started. */
        bool more = true;
        for (int i = 0; more && i < TAKES_BEFORE_THREADS; i++) {
            more = do_one(&p) && !p.stopped;
        }
        cause = more ? hr_run_workers(threads, do_all, &p) : 0;
        for (size_t i = 0; steps->free_slot != NULL && i < count; i++) {
            steps->free_slot(slots + i * steps->slot_size);
        }
        pthread_cond_destroy(&p.changed);
        pthread_mutex_destroy(&p.lock);
        pthread_mutex_destroy(&p.taking);
    }
    free(lists);
    free(slots);
    return cause;
}
