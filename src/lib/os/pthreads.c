#include "lib/os/threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#ifdef __SANITIZE_THREAD__
enum { STACK_BYTES = 4 << 20 }; /* the sanitizer keeps nearly 1 MiB of its own there */
#else
enum { STACK_BYTES = 1 << 20 };
#endif

typedef struct {
    void (*work)(void *context, unsigned worker);
    void *context;
    pthread_mutex_t gate; /* held until every thread has started, or one could not */
    int failure;
} thread_group;

typedef struct {
    thread_group *thread_group;
    unsigned number;
    pthread_t thread;
} worker_thread;

static void *run_worker(void *argument) {
    const worker_thread *self = argument;
    pthread_mutex_lock(&self->thread_group->gate);
    const int failure = self->thread_group->failure;
    pthread_mutex_unlock(&self->thread_group->gate);
    if (failure == 0) {
        self->thread_group->work(self->thread_group->context, self->number);
    }
    return NULL;
}

int hr_run_workers(unsigned count, void (*work)(void *context, unsigned worker), void *context) {
    if (count <= 1) {
        work(context, 0);
        return 0;
    }
    worker_thread *workers = calloc(count, sizeof *workers);
    pthread_attr_t attributes;
    if (workers == NULL || pthread_attr_init(&attributes) != 0) {
        free(workers);
        return ENOMEM;
    }
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);

    thread_group all = {work, context, PTHREAD_MUTEX_INITIALIZER, 0};
    unsigned started = 1;
    pthread_mutex_lock(&all.gate);
    while (started < count && all.failure == 0) {
        worker_thread *next = &workers[started];
        *next = (worker_thread){.thread_group = &all, .number = started};
        all.failure = pthread_create(&next->thread, &attributes, run_worker, next);
        started += all.failure == 0;
    }
    pthread_mutex_unlock(&all.gate);

    if (all.failure == 0) {
        work(context, 0);
    }
    for (unsigned i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    pthread_attr_destroy(&attributes);
    pthread_mutex_destroy(&all.gate);
    free(workers);
    return all.failure;
}
