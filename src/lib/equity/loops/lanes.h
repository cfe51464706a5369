/* Vectors with a lane for each deal. Where a loop over players or cards encloses one over deals,
 * GCC would merge two turns of the outer and then leave the inner scalar, so those loops use these.
 */
#pragma once

#include "lib/core/tally.h"

#include <string.h>

#ifdef __AVX2__
enum { LANE_BYTES = 32 };
#else
enum { LANE_BYTES = 16 };
#endif

/* A comparison gives -1 in the lanes where it holds. They may lie at any address. */
typedef int8_t card_lanes __attribute__((vector_size(LANE_BYTES), aligned(1), may_alias));
typedef int16_t rank_lanes __attribute__((vector_size(LANE_BYTES), aligned(1), may_alias));
