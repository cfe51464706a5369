/* Cuts a source into pieces of whole lines, or of whole records. */
#ifndef HANDRANK_ROWS_SOURCE_CUTTER_H
#define HANDRANK_ROWS_SOURCE_CUTTER_H

#include "rows/source/source.h"

/* A piece owns the lines that start in its range. A line longer than MAX_LINE_BYTES may be cut
 * short, but never to a length that is allowed; the rest of it belongs to no piece. */
typedef struct {
    uint64_t from, to; /* the range, until it is loaded */
    bool loaded;
    const char *text;
    size_t length;
    uint64_t offset; /* of text[0] */
    buffer storage;
} piece;

typedef struct {
    source *input;
    size_t piece_bytes;
    size_t record_bytes;    /* 0 for lines */
    uint64_t position, end; /* the range that is left; a stream's end is unknown */
    bool inside_long_line, after_cr;
} cutter;

typedef enum { CUT_MADE, CUT_WOULD_WAIT, CUT_ENDED, CUT_FAILED } cut_result;

/* A stream's piece comes loaded, with what could be read at once. */
cut_result cut_piece(cutter *from, bool may_wait, piece *next, failure *why);

/* Finds the piece's lines. Safe from any thread, so that page faults are taken in parallel. */
bool load_piece(const cutter *from, piece *which, failure *why);

static inline void advance_piece(piece *which, size_t bytes) {
    which->text += bytes;
    which->length -= bytes;
    which->offset += bytes;
}

/* How many lines start before `offset`, which is where one starts. Not for streams. */
bool count_lines_before(const source *input, uint64_t offset, uint64_t *count, failure *why);

#endif
