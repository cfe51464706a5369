/* A reader turns a chunk into rows, in two ways. It fills a batch quickly and without checking the
 * cards, and it reads one row with care: any that it could not put in a batch, or that failed
 * there. */
#pragma once

#include "rows/read/batch.h"
#include "rows/read/npy.h"
#include "rows/read/table.h"
#include "rows/source/chunks.h"

typedef struct reader reader;
struct reader {
    const row_format *format;
    const hr_decoder *decoder; /* NULL to read every row with care */
    size_t state_size;         /* for each chunk: zeros at first, then kept for the next */

    /* The columns have room for BATCH_ROWS. A count of 0 leaves the first row to read_row. */
    bool (*read_batch)(const reader *self, void *state, const chunk *rest, batch *rows,
                       failure *why);
    /* A fault need not be located. */
    hr_status (*read_row)(const reader *self, void *state, const line *text, row *out,
                          located_fault *bad);
    /* Sees a row that was accepted, to read those like it in batches. May be NULL. */
    void (*learn)(const reader *self, void *state, const line *text, const row *accepted);

    const table *table; /* NULL for free-form lines and arrays */

    /* For arrays. */
    const source *input;
    npy_header header;
    size_t row_bytes, largest_chunk;
    size_t columns[HR_MAX_PAIR_CARDS];
    row_shape shape;
};

reader text_reader(const row_format *format, const table *layout, const hr_decoder *decoder);

/* Takes the array's header off the input. */
bool open_array_reader(const row_format *format, const hr_decoder *decoder, source *input,
                       reader *out, failure *why);

/* Where a ranker should prefetch once `used` bytes are decoded: past what the decoder asked for. */
static inline const char *upcoming_input(const chunk *rest, size_t used) {
    const size_t skipped = used + HR_PREFETCH_DISTANCE;
    return skipped + (size_t)BATCH_ROWS * HR_UPCOMING_BYTES <= rest->length ? rest->text + skipped
                                                                            : NULL;
}
