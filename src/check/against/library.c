/* Hands and numbers go through a ring of batches in shared memory. A byte down a pipe says that a
 * batch is ready, and a byte back that it is answered. */
#include "check/against/library.h"

#include "check/os/child.h"
#include "check/os/library.h"
#include "rows/os/files.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>

enum { LONGEST_NAME = 8192 };

bool names_a_function(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon != NULL && colon != name && colon[1] != '\0';
}

hand_function load_function(const char *name, hr_text *error) {
    const char *symbol = strrchr(name, ':') + 1;
    const int length = (int)(symbol - 1 - name);
    char path[LONGEST_NAME];
    (void)snprintf(path, sizeof path, "%.*s", length, name);
    void *library = os_load_library(path, error);
    const os_function function = library != NULL ? os_find_function(library, symbol) : NULL;
    if (library != NULL && function == NULL) {
        hr_text_format(error,
                       "%s exports no function '%s'; it must not be static or hidden, and in C++ "
                       "it needs extern \"C\"",
                       path, symbol);
    }
    return (hand_function)function;
}

enum { BATCHES = 8, BATCH_BYTES = CALLS_IN_BATCH * HR_MAX_CARDS + ROW_SLACK };

typedef enum { STAGE_LOADING, STAGE_NOT_LOADED, STAGE_CALLING } child_stage;

typedef struct {
    char name[LONGEST_NAME];
    size_t width;
    uint64_t total;
    _Atomic uint64_t calls; /* that have returned */
    _Atomic child_stage stage;
    char load_error[sizeof((against_result *)0)->load_error];
    int64_t numbers[BATCHES][CALLS_IN_BATCH];
    hr_card rows[BATCHES][BATCH_BYTES];
} shared_ring;

typedef struct {
    const against_plan *plan;
    size_t width;
    uint64_t total;
    shared_ring *ring;
    hr_card rows[BATCHES][BATCH_BYTES]; /* our own copy, which the function cannot spoil */
} library_run;

static size_t batch_of(uint64_t hand) {
    return hand / CALLS_IN_BATCH % BATCHES;
}

static size_t batch_size(uint64_t total, uint64_t first) {
    return total - first < CALLS_IN_BATCH ? (size_t)(total - first) : CALLS_IN_BATCH;
}

void answer_library_calls(void *shared, int input, int output) {
    shared_ring *ring = shared;
    const size_t width = ring->width;
    const uint64_t total = ring->total;
    char byte = 0;
    hr_text error = hr_text_in(ring->load_error, sizeof ring->load_error);
    const hand_function function = load_function(ring->name, &error);
    ring->stage = function != NULL ? STAGE_CALLING : STAGE_NOT_LOADED;
    for (uint64_t done = 0; function != NULL && done < total && os_read(input, &byte, 1) == 1;) {
        const hr_card *row = ring->rows[batch_of(done)];
        int64_t *number = ring->numbers[batch_of(done)];
        for (const int64_t *end = number + batch_size(total, done); number < end; row += width) {
            *number++ = function(row, width);
            atomic_store_explicit(&ring->calls, ++done, memory_order_release);
        }
        (void)os_write(output, "", 1);
    }
}

/* Waits until it has answered a batch or ended. Neither, if no call returned within the timeout. */
static child_events wait_for_news(const library_run *run) {
    enum { SLICE_MS = 20 };
    child_events events = {0};
    uint64_t calls = UINT64_MAX;
    for (uint64_t silent_ms = 0; (double)silent_ms < run->plan->timeout * 1000;) {
        if (wait_for_child(false, SLICE_MS, &events) && (events.can_read || events.has_ended)) {
            break;
        }
        const uint64_t now = run->ring->calls;
        silent_ms = now == calls ? silent_ms + SLICE_MS : 0;
        calls = now;
    }
    return events;
}

/* Keeps the ring full, and takes whole batches until the child ends or hangs. */
static void exchange_batches(library_run *run, question_series *questions, number_taker take,
                             void *context, exchange_result *result) {
    for (;;) {
        while (questions->taken < run->total &&
               questions->taken - result->answers < BATCHES * CALLS_IN_BATCH) {
            const size_t batch = batch_of(questions->taken);
            const size_t count = batch_size(run->total, questions->taken);
            next_questions(questions, run->rows[batch], count);
            memcpy(run->ring->rows[batch], run->rows[batch], count * run->width);
            (void)write_to_child("", 1); /* if it has died, its ending says so */
        }
        const child_events news = wait_for_news(run);
        if (news.has_ended) {
            note_ending(result);
            return;
        }
        if (!news.can_read) {
            result->trouble = TROUBLE_TIMEOUT;
            return;
        }
        char byte = 0;
        if (read_from_child(&byte, 1) == 1) {
            const size_t batch = batch_of(result->answers);
            const size_t count = batch_size(run->total, result->answers);
            take(context, run->rows[batch], run->ring->numbers[batch], count, result->answers + 1);
            result->answers += count;
        }
    }
}

/* Takes the answers of the batch that was cut short, and names the hand that did it. */
static void find_culprit(const library_run *run, number_taker take, void *context,
                         against_result *result) {
    exchange_result *talk = &result->exchange;
    const size_t batch = batch_of(talk->answers);
    const uint64_t returned = run->ring->calls - talk->answers;
    if (returned < batch_size(run->total, talk->answers)) {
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
    shared_ring *ring = os_share_memory(sizeof *ring);
    const bool has_memory = run != NULL && ring != NULL;
    if (has_memory) {
        run->plan = plan;
        run->width = ring->width = hand_width(plan->scoring);
        run->total = ring->total = questions->counts.total;
        run->ring = ring;
        (void)snprintf(ring->name, sizeof ring->name, "%s", plan->library);
    }
    if (strlen(plan->library) >= LONGEST_NAME) {
        result->exchange = (exchange_result){.trouble = TROUBLE_SYSTEM, .code = ENAMETOOLONG};
    } else if (has_memory &&
               start_child(&(child_program){.run = answer_library_calls, .shared = ring})) {
        run_child(run, questions, take, context, result);
    } else {
        result->exchange = (exchange_result){.trouble = TROUBLE_SYSTEM, .code = errno};
    }
    if (ring != NULL) {
        os_unshare_memory(ring, sizeof *ring);
    }
    free(run);
}
