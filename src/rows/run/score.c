#include "rows/run/batch.h"

bool score_source(source *input, const score_options *options, const scan_listener *listener,
                  score_totals *totals, failure *why) {
    score_options chosen = *options;
    chosen.kernel = options->kernel != NULL ? options->kernel : hr_fastest_kernel();
    const scorer base = {&chosen, totals};
    return (input->encoding == ENCODING_NPY ? score_array : score_text)(input, base, listener, why);
}
