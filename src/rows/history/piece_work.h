/* A worker's part: from the text of some pieces to their output, notices and totals. */
#pragma once

#include "rows/history/history.h"
#include "rows/history/pieces.h"

#include <handrank/showdown.h>

typedef struct {
    history_piece piece;
    uint64_t lines;
    size_t notices; /* how many of the work's are this piece's */
} worked_piece;

typedef struct {
    hand_receiver receiver; /* first, so that its address is the work's */

    const history_options *options;
    const history_inputs *inputs;
    hr_payout_cache *cache;
    buffer text;
    buffer pieces; /* of worked_piece */

    buffer output;  /* rows, or a ledger's list */
    buffer notices; /* of history_notice, with lines counted from their piece's first as 1 */
    history_totals totals;
    bool has_stopped; /* at the last notice, or for want of memory */
    bool lacks_memory;

    /* Within a piece. */
    worked_piece *current;
    size_t faults;
    const char *counted_to;
    uint64_t counted_line;
} piece_work;

void work_on_pieces(piece_work *work);
void free_piece_work(void *work);
