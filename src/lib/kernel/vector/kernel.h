/* The vector kernel, written once. An instruction set's file defines the operations in types.h
 * and then includes this. */
#pragma once

#include "lib/kernel/vector/cell_cards.h"
#include "lib/kernel/vector/cell_index.h"
#include "lib/kernel/vector/decode.h"

#if VEC_BORROWS
#include "lib/kernel/vector/borrowed.h"
#else
#include "lib/kernel/vector/deals.h"
#include "lib/kernel/vector/few.h"
#include "lib/kernel/vector/wild.h"
#endif

static const hr_ranker vector_ranker = {rank_rows,      rank_columns, rank_holdings,
                                        find_bad_deals, rank_seats,   find_winners};
static const hr_cell_decoder vector_cells = {index_cells, decode_cells};
static const hr_decoder vector_decoder = {decode_lines, shorten_tens, split_rows, count_shared,
                                          &vector_cells};
