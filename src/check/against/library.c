/* Hands and numbers go through a ring of batches in shared memory. A byte down a pipe says that a
 * batch is ready, and a byte back that it is answered. */
#include "check/against/library.h"

#include "check/against/child.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

bool names_a_function(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon != NULL && colon != name && colon[1] != '\0';
}

hand_function load_function(const char *name, hr_text *error) {
    const char *symbol = strrchr(name, ':') + 1;
    const int length = (int)(symbol - 1 - name);
    /* Without a slash, dlopen would search the system's folders and not this one. */
    char path[PATH_MAX + 2];
    (void)snprintf(path, sizeof path, "%s%.*s", memchr(name, '/', (size_t)length) ? "" : "./",
                   length, name);
    void *library = dlopen(path, RTLD_NOW);
    if (library == NULL) {
        hr_text_format(error, "cannot load the library: %s", dlerror());
        return NULL;
    }
    void *address = dlsym(library, symbol);
    if (address == NULL) {
        hr_text_format(error,
                       "%.*s exports no function '%s'; it must not be static or hidden, and in C++ "
                       "it needs extern \"C\"",
                       length, name, symbol);
    }
    hand_function function;
    memcpy(&function, &address, sizeof function); /* ISO C has no cast for this */
    return function;
}

enum { BATCHES = 8, BATCH_BYTES = CALLS_IN_BATCH * HR_MAX_CARDS + ROW_SLACK };

typedef enum { STAGE_LOADING, STAGE_NOT_LOADED, STAGE_CALLING } child_stage;

typedef struct {
    _Atomic uint64_t calls; /* that have returned */
    _Atomic child_stage stage;
    char load_error[sizeof((against_result *)0)->load_error];
    long numbers[BATCHES][CALLS_IN_BATCH];
    hr_card rows[BATCHES][BATCH_BYTES];
} shared_ring;

typedef struct {
    const against_plan *plan;
    size_t width;
    uint64_t total;
    shared_ring *ring;
    child_pipes pipes;
    hr_card rows[BATCHES][BATCH_BYTES]; /* our own copy, which the function cannot spoil */
} library_run;

static size_t batch_of(uint64_t hand) {
    return hand / CALLS_IN_BATCH % BATCHES;
}

static size_t batch_size(const library_run *run, uint64_t first) {
    return run->total - first < CALLS_IN_BATCH ? (size_t)(run->total - first) : CALLS_IN_BATCH;
}

static bool wait_for_byte(int input) {
    char byte = 0;
    ssize_t got = 0;
    do {
        got = read(input, &byte, 1);
    } while (got < 0 && errno == EINTR);
    return got == 1;
}

/* In the child. */
static void answer_batches(void *context, int input, int output) {
    const library_run *run = context;
    shared_ring *ring = run->ring;
    const size_t width = run->width;
    hr_text error = hr_text_in(ring->load_error, sizeof ring->load_error);
    const hand_function function = load_function(run->plan->library, &error);
    ring->stage = function != NULL ? STAGE_CALLING : STAGE_NOT_LOADED;
    for (uint64_t done = 0; function != NULL && done < run->total && wait_for_byte(input);) {
        const hr_card *row = ring->rows[batch_of(done)];
        long *number = ring->numbers[batch_of(done)];
        for (const long *end = number + batch_size(run, done); number < end; row += width) {
            *number++ = function(row, width);
            atomic_store_explicit(&ring->calls, ++done, memory_order_release);
        }
        (void)!write(output, "", 1);
    }
}

/* False if no call returned for as long as the timeout. */
static bool wait_to_read(const library_run *run, int pipe_end) {
    enum { SLICE_MS = 20 };
    uint64_t calls = UINT64_MAX;
    for (uint64_t silent_ms = 0; (double)silent_ms < run->plan->timeout * 1000;) {
        if (poll(&(struct pollfd){pipe_end, POLLIN, 0}, 1, SLICE_MS) > 0) {
            return true;
        }
        const uint64_t now = run->ring->calls;
        silent_ms = now == calls ? silent_ms + SLICE_MS : 0;
        calls = now;
    }
    return false;
}

/* Keeps the ring full, and takes whole batches until the child ends or hangs. */
static void exchange_batches(library_run *run, question_series *questions, number_taker take,
                             void *context, exchange_result *result) {
    for (;;) {
        while (questions->taken < run->total &&
               questions->taken - result->answers < BATCHES * CALLS_IN_BATCH) {
            const size_t batch = batch_of(questions->taken);
            const size_t count = batch_size(run, questions->taken);
            next_questions(questions, run->rows[batch], count);
            memcpy(run->ring->rows[batch], run->rows[batch], count * run->width);
            (void)!write(run->pipes.input, "", 1); /* if it has died, its ending says so */
        }
        if (!wait_to_read(run, run->pipes.output)) {
            result->trouble = TROUBLE_TIMEOUT;
            return;
        }
        if (!wait_for_byte(run->pipes.output)) {
            break;
        }
        const size_t batch = batch_of(result->answers);
        const size_t count = batch_size(run, result->answers);
        take(context, run->rows[batch], run->ring->numbers[batch], count, result->answers + 1);
        result->answers += count;
    }
    if (wait_to_read(run, run->pipes.ending)) {
        note_ending(run->pipes.ending, result);
    } else {
        result->trouble = TROUBLE_TIMEOUT;
    }
}

/* Takes the answers of the batch that was cut short, and names the hand that did it. */
static void find_culprit(const library_run *run, number_taker take, void *context,
                         against_result *result) {
    exchange_result *talk = &result->exchange;
    const size_t batch = batch_of(talk->answers);
    const uint64_t returned = run->ring->calls - talk->answers;
    if (returned < batch_size(run, talk->answers)) {
        take(context, run->rows[batch], run->ring->numbers[batch], returned, talk->answers + 1);
        talk->answers += returned;
        spell_row(run->rows[batch] + returned * run->width, run->width, result->unanswered);
    }
}

static void run_child(library_run *run, question_series *questions, number_taker take,
                      void *context, against_result *result) {
    exchange_result *talk = &result->exchange;
    exchange_batches(run, questions, take, context, talk);
    end_child();
    close(run->pipes.input);
    close(run->pipes.output);
    const shared_ring *ring = run->ring;
    if (ring->stage == STAGE_CALLING) {
        find_culprit(run, take, context, result);
    } else if (ring->stage == STAGE_NOT_LOADED) {
        const size_t length = strnlen(ring->load_error, sizeof ring->load_error);
        hr_text error = hr_text_in(result->load_error, sizeof result->load_error);
        hr_text_add_escaped(&error, ring->load_error, length, length);
        talk->trouble = TROUBLE_NOT_LOADED;
    }
    if (talk->trouble == TROUBLE_NONE && talk->answers < run->total) {
        talk->trouble = TROUBLE_STATUS; /* it called exit(0) */
    }
}

void call_library(const against_plan *plan, question_series *questions, number_taker take,
                  void *context, against_result *result) {
    library_run *run = calloc(1, sizeof *run);
    shared_ring *ring =
        mmap(NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const bool has_memory = run != NULL && ring != MAP_FAILED;
    if (has_memory) {
        run->plan = plan;
        run->width = hand_width(plan->scoring);
        run->total = questions->counts.total;
        run->ring = ring;
    }
    if (has_memory &&
        start_child(&(child_program){.run = answer_batches, .context = run}, &run->pipes)) {
        run_child(run, questions, take, context, result);
    } else {
        result->exchange = (exchange_result){.trouble = TROUBLE_SYSTEM, .code = errno};
    }
    if (ring != MAP_FAILED) {
        munmap(ring, sizeof *ring);
    }
    free(run);
}
