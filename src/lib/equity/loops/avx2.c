/* The loops, compiled for AVX2. */
#include "lib/equity/loops/draws.h"
#include "lib/equity/loops/pots.h"
#include "lib/equity/loops/stub.h"

const hr_equity_loops hr_avx2_loops = {split_pots, count_shares, score_columns, draw_indexes,
                                       deal_stub};
