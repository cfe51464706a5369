/* The loops for any processor, in whatever vectors its baseline has, and the choice of loops. */
#include "lib/equity/loops/draws.h"
#include "lib/equity/loops/pots.h"
#include "lib/equity/loops/stub.h"

const hr_equity_loops hr_portable_loops = {split_pots, count_shares, score_columns, draw_indexes,
                                           deal_stub};

const hr_equity_loops *hr_loops_of(const hr_kernel *kernel) {
#ifdef HR_HAVE_AVX512
    if (kernel == &hr_avx512_kernel) {
        return &hr_avx2_loops;
    }
#endif
#ifdef HR_HAVE_AVX2
    if (kernel == &hr_avx2_kernel) {
        return &hr_avx2_loops;
    }
#endif
    (void)kernel;
    return &hr_portable_loops;
}
