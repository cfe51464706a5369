/* Work in three steps: taken in order, done in parallel, committed in the order it was taken. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { TAKE_DONE, TAKE_WOULD_WAIT, TAKE_ENDED } take_result;

typedef struct {
    void *context;
    size_t slot_size; /* a slot starts as zeros and is used again and again */
    /* One at a time. It may wait for input only when told to, which is when all earlier work has
     * been committed: so answers never lag behind a slow writer, and a stop never hangs. */
    take_result (*take)(void *context, void *slot, bool may_wait);
    void (*work)(void *context, void *slot);
    /* One at a time, in order. False stops the run. */
    bool (*commit)(void *context, void *slot);
    void (*free_slot)(void *slot); /* may be NULL */
} pipeline_steps;

/* Returns 0, or the errno value of a failed allocation or thread start. */
int run_pipeline(const pipeline_steps *steps, unsigned threads);
