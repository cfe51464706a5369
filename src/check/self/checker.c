#include "check/self/checker.h"

#include "lib/threads/workers.h"

#include <pthread.h>
#include <stdatomic.h>

static size_t width_of(const checker *work) {
    return hand_width(*work->scoring);
}

static void note_mismatch(checker *work, wrong_rank what, size_t hand) {
    if (work->result.mismatches++ == 0) {
        memcpy(what.cards, work->cards + hand * width_of(work), width_of(work));
        work->result.first = what;
        work->first_bad_chunk = work->chunk;
    }
}

/* Also wipes `got`, so that the next call cannot pass by writing nothing. */
static void compare_ranks(checker *work, const hr_kernel *kernel, const char *call, hr_rank *got,
                          size_t invalid) {
    const uint64_t before = work->result.mismatches;
    if (memcmp(got, work->expected, work->count * sizeof got[0]) != 0) {
        for (size_t i = 0; i < work->count; i++) {
            if (got[i] != work->expected[i]) {
                note_mismatch(
                    work, (wrong_rank){kernel->name, call, {0}, got[i], work->expected[i], false},
                    i);
            }
        }
    }
    for (size_t i = 0; i < work->count; i++) {
        invalid -= work->expected[i] == 0;
    }
    if (invalid != 0 && work->result.mismatches == before) {
        note_mismatch(work, (wrong_rank){kernel->name, call, {0}, got[0], got[0], true}, 0);
    }
    memset(got, 0x7F, work->count * sizeof got[0]);
}

static void check_holdings(checker *work, const hr_kernel *kernel, const hr_card *board,
                           hr_rank *got) {
    const size_t size = work->scoring->hand;
    hr_card holdings[BATCH_HANDS * HR_MAX_HAND];
    for (size_t i = 0; i < work->count; i++) {
        memcpy(holdings + i * size, work->cards + i * width_of(work), size);
    }
    compare_ranks(work, kernel, "holdings", got,
                  kernel->rank->holdings(work->scoring, holdings, work->count, board, got));
}

void check_batch(checker *work, const hr_card *common_board) {
    const hr_scoring *scoring = work->scoring;
    const size_t count = work->count;
    if (count == 0) {
        return;
    }
    hr_card by_position[HR_MAX_CARDS][BATCH_HANDS];
    hr_columns columns = {0};
    for (size_t position = 0, width = width_of(work); position < width; position++) {
        columns.at[position] = by_position[position];
        for (size_t i = 0; i < count; i++) {
            by_position[position][i] = work->cards[i * width + position];
        }
    }
    hr_rank got[BATCH_HANDS] = {0};
    for (size_t k = 0; k < work->options->kernel_count; k++) {
        const hr_kernel *kernel = work->options->kernels[k];
        const hr_ranker *rank = kernel->rank;
        compare_ranks(work, kernel, "rows", got, rank->rows(scoring, work->cards, count, got));
        compare_ranks(work, kernel, "columns", got, rank->columns(scoring, &columns, count, got));
        if (common_board != NULL) {
            check_holdings(work, kernel, common_board, got);
        }
    }
    work->result.hands += count;
    work->count = 0;
}

void add_to_batch(checker *work, const hr_card *cards, hr_rank expected) {
    memcpy(work->cards + work->count * width_of(work), cards, width_of(work));
    work->expected[work->count++] = expected;
    work->result.hands_by_rank[expected <= HR_MOST_RANKS ? expected : 0]++;
    if (work->count == BATCH_HANDS) {
        check_batch(work, NULL);
    }
}

typedef struct {
    const check_plan *plan;
    const hr_scoring *scoring;
    const check_options *options;
    _Atomic uint64_t next_chunk;
    pthread_mutex_t lock; /* over the rest */
    check_result *total;
    uint64_t first_bad_chunk;
} shared_check;

static void add_to_total(shared_check *all, const checker *work) {
    pthread_mutex_lock(&all->lock);
    if (work->first_bad_chunk < all->first_bad_chunk) {
        all->first_bad_chunk = work->first_bad_chunk;
        all->total->first = work->result.first;
    }
    all->total->hands += work->result.hands;
    all->total->mismatches += work->result.mismatches;
    for (size_t rank = 0; rank <= HR_MOST_RANKS; rank++) {
        all->total->hands_by_rank[rank] += work->result.hands_by_rank[rank];
    }
    pthread_mutex_unlock(&all->lock);
}

static void take_chunks(void *context, unsigned worker) {
    shared_check *all = context;
    checker work = {
        .scoring = all->scoring, .options = all->options, .first_bad_chunk = UINT64_MAX};
    while ((work.chunk = atomic_fetch_add(&all->next_chunk, 1)) < all->plan->chunks) {
        if (worker == 0 && all->options->show_progress != NULL) {
            all->options->show_progress(work.chunk, all->plan->chunks);
        }
        all->plan->fill(all->plan->context, &work);
        check_batch(&work, NULL);
    }
    add_to_total(all, &work);
}

int run_checkers(const check_plan *plan, const hr_scoring *scoring, const check_options *options,
                 check_result *result) {
    memset(result, 0, sizeof *result);
    shared_check all = {plan, scoring, options, 0, PTHREAD_MUTEX_INITIALIZER, result, UINT64_MAX};
    const unsigned threads =
        plan->chunks < options->threads ? (unsigned)plan->chunks : options->threads;
    return threads > 0 ? hr_run_workers(threads, take_chunks, &all) : 0;
}
