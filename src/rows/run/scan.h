/* Answers every line of an input, on several threads, with output and faults in input order.
 *
 * A scan_job says what to do with a line. The scan looks after chunks, long lines, shards, line
 * numbers, and what happens after a bad line. */
#pragma once

#include "lib/core/tables.h"
#include "rows/plan/plan.h"
#include "rows/source/chunks.h"

typedef enum { ON_ERROR_STOP, ON_ERROR_MARK, ON_ERROR_SKIP } on_error;

enum {
    MAX_SHARDS = INT32_MAX,
    STATE_ALIGNMENT = 64,
    MAX_FAULTS_TOLD = 100 /* for each input; later ones are only counted */
};

/* All zeros is one thread, the whole input, and a stop at the first bad line. */
typedef struct {
    unsigned threads;
    on_error on_error;
    uint64_t shard, shards; /* the shard-th part, from 1; 0 shards is the whole */
    size_t chunk_bytes;     /* 0 for the default; results never depend on it */
} scan_options;

/* Its calls come one at a time and in order, though from any thread. Each may be NULL. Returning
 * false ends the run with FAILURE_CANCELLED. */
typedef struct {
    void *context;
    bool (*write)(void *context, const char *bytes, size_t length);
    void (*fault)(void *context, const located_fault *what); /* a line that was marked or skipped */
    void (*top)(void *context,
                const read_plan *plan); /* which says what was skipped above the data */
    /* The last of these columns has just turned out to hold cards, though it was not chosen. */
    void (*ignored)(void *context, const read_plan *plan, const table_column *columns,
                    size_t count);
    bool (*progress)(void *context, uint64_t bytes_done, uint64_t total_or_zero);
} scan_listener;

/* The scan counts the invalid rows, and a job the rest. */
typedef struct {
    uint64_t invalid;    /* marked or skipped */
    uint64_t scored;     /* the valid ones */
    uint64_t in_batches; /* those of them that took the fast path */
    uint64_t shared;     /* those with a card in two hands */
    uint64_t comments_with_cards;
    uint64_t possible_boards;             /* showdowns whose last player could be one */
    uint64_t unfinished_boards;           /* showdowns that were paid with cards to come */
    uint64_t outcomes[HR_CATEGORY_COUNT]; /* by hr_verdict or hr_category, if they are counted */
} row_totals;

/* A chunk in the hands of one worker. */
typedef struct {
    chunk rest;          /* what has not been answered yet */
    uint64_t first_line; /* its number, if the job is `numbered` */
    uint64_t lines;      /* answered or passed over so far */
    buffer output;
    row_totals totals;
    buffer ignored; /* the unchosen columns in which this chunk has cards */
    void *state;    /* the job's own, kept from one chunk to the next */
    failure why;    /* a job may set this to end the run */

    /* The scan's own. */
    const struct scan_job *job;
    on_error on_error;
    chunk whole;
    bool is_answered;
    bool ends_in_quotes; /* `rest` is a line that goes on in the next chunk */
    uint64_t release_from, release_to;
    buffer faults;
} chunk_work;

typedef enum { LINE_ANSWERED, LINE_BLANK, LINE_BAD } line_outcome;

/* Only `answer` is required. Its calls come in parallel. */
typedef struct scan_job {
    void *context;
    const read_plan *plan;          /* NULL for free-form lines */
    size_t state_size, zeroed_size; /* the state's first bytes start as zeros */
    bool numbered;        /* needs true line numbers as it goes, which costs a pass over the text */
    bool copies_lines;    /* so one that is too long cannot be marked, and ends the run */
    size_t largest_chunk; /* 0 for any */
    bool has_slow_rows;   /* which may take a second each */
    /* If not NULL, lines are processed serially for as long as this is false. Every shard
     * first makes a dry run over those same lines, so that all know the shape of a row. */
    const bool *is_shape_fixed;

    /* Appends to the output, or for a bad line fills in the fault, and may leave it unlocated. */
    line_outcome (*answer)(void *context, chunk_work *work, const line *text, located_fault *bad);
    /* Appends what stands for a bad line under ON_ERROR_MARK. */
    void (*mark)(void *context, chunk_work *work, const line *text, const hr_fault *fault);
    /* Answers some of the chunk and advances it, in place of answer_next_line. */
    bool (*answer_some)(void *context, chunk_work *work);

    /* For an array: so many rows of so many bytes take the place of lines. */
    size_t row_bytes;
    uint64_t row_count;
} scan_job;

/* Scans from the input's position on, and adds to the totals. False if the run ended early, which
 * includes a bad line under ON_ERROR_STOP. */
bool scan_source(source *input, const scan_job *job, const scan_options *options,
                 const scan_listener *listener, row_totals *totals, failure *why);

/* Gives the chunk's next line to the job's `answer`. False if the chunk must stop. */
bool answer_next_line(chunk_work *work);
