/* A reader turns a chunk into rows, in two ways. The fast path fills a batch without checking the
 * cards. The slow path reads and validates one row: any that is in no batch, or that failed there.
 */
#pragma once

#include "rows/read/batch.h"
#include "rows/read/npy.h"
#include "rows/read/table.h"
#include "rows/source/chunks.h"

typedef struct reader reader;
struct reader {
    const read_plan *plan;
    const hr_decoder *decoder; /* NULL to read every row by the slow path */
    /* For each worker. The first bytes start as zeros, and are kept from chunk to chunk. */
    size_t state_size, zeroed_size;

    /* The columns have room for BATCH_ROWS. A count of 0 leaves the first row to read_row, which
     * also gets any row that would add to the `ignored` columns. */
    bool (*read_batch)(const reader *self, void *state, const chunk *rest, buffer *ignored,
                       batch *rows, failure *why);
    /* A fault need not be located. */
    hr_status (*read_row)(const reader *self, void *state, const line *text, row *out,
                          located_fault *bad);
    /* Sees a row that was accepted, to read those like it in batches. May be NULL. */
    void (*learn)(const reader *self, void *state, const line *text, const row *accepted);

    size_t row_bytes;    /* 0 for lines of text */
    const void *context; /* for columns in memory */

    /* For arrays. */
    const source *input;
    npy_header header;
    size_t largest_chunk;
    size_t columns[HR_MAX_PAIR_CARDS];
    row_shape shape;
};

reader text_reader(const read_plan *plan, const hr_decoder *decoder);

/* Takes the array's header off the input. */
bool open_array_reader(const read_plan *plan, const hr_decoder *decoder, source *input, reader *out,
                       failure *why);

/* Where a ranker should prefetch once `used` bytes are decoded: past what the decoder asked for. */
static inline const char *upcoming_input(const chunk *rest, size_t used) {
    const size_t skipped = used + HR_PREFETCH_DISTANCE;
    return skipped + (size_t)BATCH_ROWS * HR_UPCOMING_BYTES <= rest->length ? rest->text + skipped
                                                                            : NULL;
}
