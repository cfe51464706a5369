/* The vector kernel, written once. An instruction set's file defines the operations in types.h
 * and then includes this. */
#pragma once

#include "lib/kernel/vector/decode.h"
#include "lib/kernel/vector/holdings.h"
#include "lib/kernel/vector/rank.h"

static const hr_ranker vector_ranker = {rank_rows, rank_columns, rank_holdings};
static const hr_decoder vector_decoder = {decode_lines, shorten_tens, split_rows, count_shared,
                                          &hr_vector_cells};
