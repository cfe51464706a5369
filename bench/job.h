/* A benchmark is a workload done one way. Every way must give the same results. */
#ifndef HANDRANK_BENCH_JOB_H
#define HANDRANK_BENCH_JOB_H

#include "lib/kernel/kernel.h"

enum {
    FULL_ITEMS = 1 << 21,
    SHRINK = 16 /* --quick divides the work by this, and the reference does so again */
};

typedef struct {
    void *bytes;
    size_t size;
} block;

typedef struct job job;
struct job {
    const char *group, *subject; /* together the workload: "random" and "high-5" */
    const char *way;             /* a kernel's name, or "single" for one public call an item */
    const void *spec;            /* what `prepare` and `pass` need to know of the workload */
    const hr_kernel *kernel;
    size_t items; /* hands, lines or deals in one pass */
    size_t batch; /* items a call; 0 for all at once */

    void (*prepare)(job *self); /* allocates the two blocks and fills the input; not timed */
    void (*pass)(job *self);    /* writes all of the results; timed */
    block input, results;
};

void add_job(job model);
/* Adds the job once for each kernel, the reference with fewer items. */
void add_job_for_each_kernel(job model);

/* These exit on a failure. */
block allocate(size_t size); /* zeroed */
void deal_rows(hr_game game, size_t first, size_t row_size, size_t rows, hr_card *cards);
void require(bool condition, const char *what);

/* Each divides its workloads' full size by `divisor`. */
void add_ranking_jobs(size_t divisor);
void add_text_jobs(size_t divisor);
void add_table_jobs(size_t divisor);
void add_showdown_jobs(size_t divisor);
void add_history_jobs(size_t divisor);
void add_equity_jobs(size_t divisor);
void add_solver_jobs(size_t divisor);
void add_sweep_jobs(size_t divisor); /* over batch sizes */

#endif
