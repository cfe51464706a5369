/* Registers jobs, and runs each with a check of its results. */
#include "job.h"

#include "check/reference/reference.h"
#include "digests.h"
#include "shim.h"

#include <handrank/cards.h>
#include <stdio.h>
#include <stdlib.h>

void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "handrank-bench: %s\n", what);
        exit(3);
    }
}

block allocate(size_t size) {
    const block fresh = {calloc(1, size), size};
    require(fresh.bytes != NULL, "out of memory");
    return fresh;
}

void deal_rows(hr_game game, size_t first, size_t row_size, size_t rows, hr_card *cards) {
    require(hr_deal(game, 1, first, row_size, rows, cards, NULL) == HR_OK, "cannot deal");
}

/* Google Benchmark calls a body several times in a row, so the last job's data is kept. */
static void make_current(job *next) {
    static job *current;
    if (current == next) {
        return;
    }
    if (current != NULL) {
        free(current->input.bytes);
        free(current->results.bytes);
    }
    current = next;
    current->prepare(current);
}

/* scripts/bench --instructions has callgrind count the function of this name. */
void timed_pass(job *self);
__attribute__((noinline)) void timed_pass(job *self) {
    self->pass(self);
    __asm__ volatile("" ::: "memory"); /* rules out a tail call */
}

static void run_job(bench_state *state, void *context) {
    job *self = context;
    make_current(self);
    forget_results(self);
    while (bench_keep_running(state)) {
        timed_pass(self);
    }
    const digest_check check = check_digest(self);
    bench_report(state, self->items, check.digest);
    if (check.fault[0] != '\0') {
        bench_fail(state, check.fault);
    }
}

void add_job(job model) {
    static job jobs[512];
    static size_t count;
    require(count < HR_COUNT_OF(jobs), "too many benchmarks");
    char batch[32] = "";
    char name[128];
    if (model.batch != 0) {
        snprintf(batch, sizeof batch, "/batch:%zu", model.batch);
    }
    snprintf(name, sizeof name, "%s/%s/%s%s", model.group, model.subject, model.way, batch);
    jobs[count] = model;
    bench_register(name, run_job, &jobs[count++]);
}

void add_job_for_each_kernel(job model) {
    for (size_t i = 0; kernel_or_reference_at(i) != NULL; i++) {
        job each = model;
        each.kernel = kernel_or_reference_at(i);
        each.way = each.kernel->name;
        each.items /= each.kernel == &reference_kernel ? SHRINK : 1;
        add_job(each);
    }
}
