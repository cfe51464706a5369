/* Cuts a source into chunks of whole lines, or of whole rows of an array. */
#pragma once

#include "rows/source/source.h"

/* A chunk owns the lines that start in its range. A line that is too long may be cut short, but
 * never to a length that is allowed; the rest of it belongs to no chunk. */
typedef struct {
    uint64_t from, to; /* the range */
    const char *text;  /* NULL until it is loaded */
    size_t length;
    uint64_t offset; /* of text[0] */
    buffer storage;
} chunk;

typedef struct {
    source *input;
    size_t chunk_bytes;
    size_t row_bytes;    /* of an array; 0 for lines */
    size_t longest_line; /* that is allowed */
    uint64_t first_line; /* the offset of the first line of data */
    uint64_t end;
    bool keeps_line_ends; /* so a CR at a stream's end waits for a possible LF */
    /* The first chunks have one line, and later ones grow to `chunk_bytes`, so that even a few slow
     * rows are spread over the threads. */
    bool starts_small;
    uint64_t bytes_cut;
    bool inside_long_line, after_cr;
} chunker;

typedef enum { CUT_MADE, CUT_WOULD_WAIT, CUT_ENDED, CUT_FAILED } cut_result;

/* A stream's chunk comes loaded, with what could be read at once. */
cut_result cut_chunk(chunker *from, bool may_wait, chunk *next, failure *why);

/* Finds the chunk's lines. Safe from any thread, so that page faults are taken in parallel. */
bool load_chunk(const chunker *from, chunk *which, failure *why);

static inline void advance_chunk(chunk *which, size_t bytes) {
    which->text += bytes;
    which->length -= bytes;
    which->offset += bytes;
}

/* Adds the number of lines of data, or rows of an array, that start before this offset of a file.
 */
bool count_lines_before(const chunker *from, uint64_t offset, uint64_t *count, failure *why);
