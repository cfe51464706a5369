/* Reads text. A line is read with care, and those like it then go in the fastest way that takes
 * them: a fixed pattern; or else a table's cells, or a loose pattern. */
#include "lib/text/patterns.h"
#include "rows/read/table_batch.h"

#include <string.h>

typedef struct {
    cell_sizes sizes;
    row_shape shape; /* of the patterns' lines */
    hr_patterns patterns;
    char shortened[HR_SHORTENED_BYTES];
} text_state;

static hr_status read_row(const reader *self, void *state, const line *text, row *out,
                          located_fault *bad) {
    (void)state;
    return self->table != NULL
               ? parse_table_row(self->format, self->table, text, out, &bad->fault)
               : parse_row(self->format, text->text, text->length, out, &bad->fault);
}

static void learn(const reader *self, void *context, const line *text, const row *accepted) {
    text_state *state = context;
    if (self->decoder == NULL) {
        return;
    }
    if (self->table != NULL) {
        learn_cell_sizes(self, accepted, &state->sizes);
    }
    if (self->format->annotating) { /* it copies rows, and a pattern does not place them */
        return;
    }
    if (memcmp(&state->shape, &accepted->shape, sizeof state->shape) != 0) {
        hr_forget_patterns(&state->patterns);
        state->shape = accepted->shape;
    }
    hr_sample_line sample;
    sample.text = text;
    sample.count = accepted->count;
    for (size_t i = 0; i < accepted->count; i++) {
        sample.cards[i] = accepted->written[i].spelled;
    }
    hr_learn_patterns(&state->patterns,
                      HR_FIXED_PATTERN | (self->table == NULL ? HR_LOOSE_PATTERN : 0),
                      self->format->input, &sample);
}

static bool read_batch(const reader *self, void *context, const chunk *rest, batch *rows,
                       failure *why) {
    (void)why;
    text_state *state = context;
    const hr_lines_to_match lines = {
        rest->text,       rest->length,           BATCH_ROWS, rows->cards, rows->stride,
        state->shortened, sizeof state->shortened};
    hr_matched matched;
    const bool may_go_on = hr_match_patterns(&state->patterns, self->decoder, &lines, &matched);
    if (matched.rows > 0) {
        rows->shape = state->shape;
        rows->count = matched.rows;
        rows->bytes = matched.bytes;
        rows->upcoming = upcoming_input(rest, rows->bytes);
    } else if (may_go_on && state->sizes.is_known) {
        read_table_batch(self, &state->sizes, rest, rows);
    }
    return true;
}

reader text_reader(const row_format *format, const table *layout, const hr_decoder *decoder) {
    return (reader){format,   decoder, sizeof(text_state), read_batch,
                    read_row, learn,   .table = layout};
}
