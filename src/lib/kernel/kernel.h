/* A kernel does the bulk work for one instruction set. All kernels give the same results. */
#pragma once

#include "lib/core/games.h"
#include "lib/kernel/cells.h"

#include <stdatomic.h>

enum {
    HR_PREFETCH_DISTANCE = 4096, /* how far ahead of its loads a kernel asks for memory */
    HR_UPCOMING_BYTES = 8,
    HR_MAX_ROW_CARDS = HR_LARGEST_DECK, /* every player's hand, and the board */
    HR_MAX_PAIR_CARDS = 17,             /* two six-card Omaha hands and their board */
    HR_MAX_PATTERN_WIDTH = 128          /* bytes in a fixed-width line, with its line end */
};

/* Hands stored by position: card p of hand i is at[p][i]. */
typedef struct {
    hr_card *at[HR_MAX_ROW_CARDS];
    /* A hint, or NULL: input that the caller will read next. Memory would stand idle during the
     * ranking, so a ranker may prefetch HR_UPCOMING_BYTES of it for each hand. */
    const void *upcoming;
} hr_columns;

static inline hr_columns hr_columns_from(const hr_columns *columns, size_t count, size_t row) {
    hr_columns rest;
    rest.upcoming = NULL;
    for (size_t i = 0; i < count; i++) {
        rest.at[i] = columns->at[i] + row;
    }
    return rest;
}

/* A fixed-width line: each byte is a face letter, a suit letter, or always the same. */
typedef struct {
    size_t width, cards;
    uint8_t face_at[HR_MAX_ROW_CARDS], suit_at[HR_MAX_ROW_CARDS];
    /* Each byte equals `expected` in its `compared` bits: all of them where it is always the same.
     */
    uint8_t expected[HR_MAX_PATTERN_WIDTH], compared[HR_MAX_PATTERN_WIDTH];
} hr_line_pattern;

/* A pattern that only this line fits, until cards are added. */
hr_line_pattern hr_pattern_of(const char *line, size_t width);
void hr_add_pattern_card(hr_line_pattern *pattern, size_t face_at, size_t suit_at);

enum { HR_MAX_DEAL_COLUMNS = 192 }; /* seats that are out of a deal have columns too */

/* Deals that should each come from one deck: card p of deal i is at[p][i]. */
typedef struct {
    hr_card *const *at;
    size_t columns;
    hr_card lowest, highest; /* of the deck */
    bool has_gaps;           /* HR_NO_CARD is then no fault */
} hr_deck_check;

/* The ranking calls return how many hands were invalid. No call reads or writes past its data. */
typedef struct {
    /* Each row is a hand and then its board. */
    size_t (*rows)(const hr_scoring *scoring, const hr_card *cards, size_t hands, hr_rank *ranks);
    size_t (*columns)(const hr_scoring *scoring, const hr_columns *columns, size_t hands,
                      hr_rank *ranks);
    /* Each row is a hand, and all share the board. The scoring must have one. */
    size_t (*holdings)(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                       const hr_card *board, hr_rank *ranks);

    /* The steps of eval/winners.c, which says what they do. Each may be NULL. It does as many rows
     * from `first` on as it is quick at, and returns where it stopped. */
    size_t (*find_bad_deals)(const hr_deck_check *deals, size_t first, size_t rows,
                             uint8_t *is_bad);
    size_t (*seats)(const hr_scoring *scoring, const hr_columns *deals, size_t seats, size_t first,
                    size_t rows, hr_rank *const *ranks);
    size_t (*winners)(const hr_rank *const *ranks, size_t seats, size_t first, size_t rows,
                      uint64_t *winners);
} hr_ranker;

typedef struct {
    /* Decodes at most `most` lines, up to the first that does not fit. Returns their number. */
    size_t (*decode_lines)(const hr_line_pattern *pattern, const char *text, size_t length,
                           size_t most, const hr_columns *columns);
    /* Copies text with each "10" as "T", and returns the new length. `out` holds `length`. */
    size_t (*shorten_tens)(const char *text, size_t length, char *out);
    /* Copies the first `count` bytes of `row_count` rows, `stride` bytes apart, into columns.
     * `length` bytes may be read; a few more than the rows hold keep the last block fast. */
    void (*split_rows)(const uint8_t *rows, size_t length, size_t stride, size_t count,
                       size_t row_count, const hr_columns *columns);
    /* Counts the rows whose first and second `hand` cards, all valid, have one in common. */
    size_t (*count_shared)(const hr_columns *columns, size_t hand, size_t rows);
    const hr_cell_decoder *cells;
} hr_decoder;

typedef struct {
    const char *name;
    const hr_ranker *rank;
    const hr_decoder *decode; /* NULL if it has no fast path for input */
} hr_kernel;

/* Each exists only in builds for its processor. */
extern const hr_kernel hr_avx512_kernel, hr_avx2_kernel, hr_neon_kernel, hr_simd128_kernel;

extern const hr_ranker hr_scalar_ranker;
extern const hr_decoder hr_scalar_decoder;

static inline const hr_decoder *hr_decoder_of(const hr_kernel *kernel) {
    return kernel->decode != NULL ? kernel->decode : &hr_scalar_decoder;
}

/* The kernels that this processor can run, fastest first; NULL after the last. */
const hr_kernel *hr_kernel_at(size_t index);

/* Inline, since a call would weigh on short batches. The pointer is NULL until hr_kernel_at runs.
 */
extern __attribute__((visibility("hidden"))) const hr_kernel *_Atomic hr_known_fastest;

static inline const hr_kernel *hr_fastest_if_known(void) {
    return atomic_load_explicit(&hr_known_fastest, memory_order_relaxed);
}

static inline const hr_kernel *hr_fastest_kernel(void) {
    const hr_kernel *known = hr_fastest_if_known();
    return __builtin_expect(known != NULL, 1) ? known : hr_kernel_at(0);
}
