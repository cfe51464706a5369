/* The loops for any processor, in whatever vectors its baseline has. */
#include "lib/equity/loops/draws.h"
#include "lib/equity/loops/pots.h"
#include "lib/equity/loops/stub.h"

const hr_equity_loops hr_portable_loops = {split_pots, count_shares, score_columns, draw_indexes,
                                           deal_stub};
