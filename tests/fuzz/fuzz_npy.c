/* Any bytes after the .npy magic. A header that is accepted describes exactly the bytes there are,
 * and then every row gets an answer. */
#include "../unit/scored.h"
#include "rows/read/npy.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    source input = source_of_memory((const char *)data, size);
    npy_header header;
    failure why;
    if (!input.is_array || !read_npy_header(&input, &header, &why)) {
        return 0;
    }
    if (header.data_start + header.rows * header.columns * header.item_bytes != size) {
        abort();
    }
    const score_options options = {
        .rows = {.game = HR_GAME_HIGH, .hands = header.columns > 7 ? 2 : 1},
        .scan = {.on_error = ON_ERROR_MARK, .chunk_bytes = 64}};
    scored result = score_memory((const char *)data, size, &options);
    if (result.why.kind == FAILURE_NONE &&
        result.totals.scored + result.totals.invalid != header.rows) {
        abort();
    }
    buffer_free(&result.transcript);
    return 0;
}
