/* Reads the inputs one after another, and cuts each into pieces of whole hands. */
#pragma once

#include "rows/history/formats.h"
#include "rows/history/inputs.h"
#include "rows/source/chunks.h"

enum { MAX_LOG_BYTES = 256 * 1024 * 1024 }; /* of a file whose format needs it whole */

typedef struct {
    size_t input;                 /* its index */
    const history_format *format; /* NULL for the start of a file that is not recognised */
    size_t from, to;              /* in the buffer that it was read into */
    bool is_refusal; /* the file cannot be read, and the piece's text is the error message */
    bool starts_in_long_hand; /* which the piece before has refused */
    uint64_t bytes_done;      /* of all inputs, as far as that can be told */
} history_piece;

/* Set the first two, and leave the rest as zeros. */
typedef struct {
    const history_inputs *inputs;
    size_t piece_bytes; /* a piece ends at the first hand that starts after so many */

    size_t input; /* the one that is open, or the next */
    bool is_open, is_in_long_hand;
    source source;
    const history_format *format;
    buffer unused; /* what was read past the last piece */
    uint64_t bytes_of_closed;
} piece_cutter;

/* Appends the next piece's text to the buffer. */
cut_result cut_piece(piece_cutter *from, bool may_wait, buffer *text, history_piece *piece,
                     failure *why);

void close_cutter(piece_cutter *cutter);
