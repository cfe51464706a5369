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
} crew;

typedef struct {
    crew *crew;
    unsigned number;
    pthread_t thread;
} member;

static void *run_member(void *argument) {
    const member *self = argument;
    pthread_mutex_lock(&self->crew->gate);
    const int failure = self->crew->failure;
    pthread_mutex_unlock(&self->crew->gate);
    if (failure == 0) {
        self->crew->work(self->crew->context, self->number);
    }
    return NULL;
}

int hr_run_workers(unsigned count, void (*work)(void *context, unsigned worker), void *context) {
    if (count <= 1) {
        work(context, 0);
        return 0;
    }
    member *members = calloc(count, sizeof *members);
    pthread_attr_t attributes;
    if (members == NULL || pthread_attr_init(&attributes) != 0) {
        free(members);
        return ENOMEM;
    }
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);

    crew all = {work, context, PTHREAD_MUTEX_INITIALIZER, 0};
    unsigned started = 1;
    pthread_mutex_lock(&all.gate);
    while (started < count && all.failure == 0) {
        member *next = &members[started];
        *next = (member){.crew = &all, .number = started};
        all.failure = pthread_create(&next->thread, &attributes, run_member, next);
        started += all.failure == 0;
    }
    pthread_mutex_unlock(&all.gate);

    if (all.failure == 0) {
        work(context, 0);
    }
    for (unsigned i = 1; i < started; i++) {
        pthread_join(members[i].thread, NULL);
    }
    pthread_attr_destroy(&attributes);
    pthread_mutex_destroy(&all.gate);
    free(members);
    return all.failure;
}
