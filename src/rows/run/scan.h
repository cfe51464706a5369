/* Answers every line of an input, on several threads, with output and faults in input order.
 *
 * A command describes what it does with a line as a scan_job. The scan looks after encodings, line
 * ends, titles, long lines, shards, line numbers and what happens after a bad line. */
#ifndef HANDRANK_ROWS_RUN_SCAN_H
#define HANDRANK_ROWS_RUN_SCAN_H

#include "rows/read/titles.h"
#include "rows/source/cutter.h"

typedef enum { ON_ERROR_STOP, ON_ERROR_MARK, ON_ERROR_SKIP } on_error;

enum {
    MAX_TITLE_LINES = 10,
    MAX_SHARDS = INT32_MAX,
    MAX_FAULTS_TOLD = 100 /* for each input; later ones are only counted */
};

/* All zeros is one thread, the whole input, titles detected, and a stop at the first bad line. */
typedef struct {
    unsigned threads;
    on_error on_error;
    bool fixed_header; /* skip exactly `header_lines`, and detect no titles */
    uint64_t header_lines;
    bool every_line;        /* skip nothing: a blank line is a bad line */
    uint64_t shard, shards; /* the shard-th part, from 1; 0 shards is the whole */
    size_t chunk_bytes;     /* 0 for the default; results never depend on it */
} scan_options;

/* Its calls come one at a time and in order, though from any thread. Each may be NULL. Returning
 * false ends the run with FAILURE_CANCELLED. */
typedef struct {
    void *context;
    bool (*write)(void *context, const char *bytes, size_t length);
    void (*fault)(void *context, const fault *what); /* a line that was marked or skipped */
    void (*titles)(void *context, unsigned count);   /* lines above the data that were skipped */
    bool (*progress)(void *context, uint64_t bytes_done, uint64_t total_or_zero);
} scan_listener;

/* A run of lines in the hands of one worker. */
typedef struct {
    piece rest;          /* what has not been answered yet */
    uint64_t first_line; /* its number, if the job is `numbered` */
    uint64_t lines;      /* answered or passed over so far */
    buffer output;
    void *state; /* the job's own: zeros at first, then kept from one chunk to the next */
    failure why; /* a job may set this to end the run, after its output so far */

    /* The scan's own. */
    uint64_t start, end, release_from, release_to, invalid;
    buffer faults;
} chunk;

typedef enum { LINE_ANSWERED, LINE_BLANK, LINE_BAD } line_outcome;

/* Only `answer` is required. With one thread, all calls come in input order. */
typedef struct {
    void *context;
    size_t state_size;
    bool numbered; /* needs true line numbers as it goes, which costs a pass over the text */

    /* Sorts the lines above the data, as classify_top_line does. Without it there are no titles. */
    top_line (*classify)(void *context, const line *text, hr_error *error);
    /* Sees the lines of data in order, before they are answered, until it returns true. Every
     * shard sees the same ones. What it learns may be read for that line and all later ones. */
    bool (*settle)(void *context, const line *text);

    /* In parallel. Appends to the chunk's output, or for a bad line fills in `error`. */
    line_outcome (*answer)(void *context, chunk *work, const line *text, hr_error *error);
    /* In parallel. Appends what stands for a bad line under ON_ERROR_MARK. */
    void (*mark)(void *context, chunk *work, uint64_t line_number);
    /* In parallel, before each line: may answer many good lines at once, and advance the chunk. */
    void (*answer_many)(void *context, chunk *work);
    /* In order, once for each chunk: takes totals out of its state. */
    void (*collect)(void *context, chunk *work);

    /* For binary input: `record_count` records from `records_start` take the place of lines.
     * `answer_many` must then answer them all, calling reject_line for the bad ones. */
    size_t record_bytes;
    uint64_t records_start, record_count;
} scan_job;

/* False if the run ended early, which includes a bad line under ON_ERROR_STOP. Adds the bad lines
 * that were marked or skipped to `*invalid`. */
bool scan_source(source *input, const scan_job *job, const scan_options *options,
                 const scan_listener *listener, uint64_t *invalid, failure *why);

/* Records that the chunk's next line is bad, and passes over it. False if the chunk must stop. */
bool reject_line(const scan_job *job, on_error policy, chunk *work, const fault *what);

#endif
