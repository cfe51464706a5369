/* Reads text. A line is read with care, and those like it then go in the fastest way that takes
 * them: a fixed pattern; or else a table's cells, or a loose pattern. */
#include "lib/text/patterns.h"
#include "rows/read/table_batch.h"

typedef struct {
    hr_attempt fixed_attempt, loose_attempt;
    row_shape fixed_shape, loose_shape;
    cell_sizes sizes;
    hr_loose_pattern loose;
    hr_fixed_pattern fixed;
} text_state;

static hr_status read_row(const reader *self, void *state, const line *text, row *out,
                          located_fault *bad) {
    (void)state;
    return self->table != NULL
               ? parse_table_row(self->format, self->table, text, out, &bad->fault)
               : parse_row(self->format, text->text, text->length, out, &bad->fault);
}

static const hr_sample_line *sample_of(const line *text, const row *accepted,
                                       hr_sample_line *sample) {
    sample->text = text;
    sample->count = accepted->count;
    for (size_t i = 0; i < accepted->count; i++) {
        sample->cards[i] = accepted->written[i].spelled;
    }
    return sample;
}

static void learn(const reader *self, void *context, const line *text, const row *accepted) {
    text_state *state = context;
    const row_format *format = self->format;
    hr_sample_line sample;
    if (self->decoder == NULL) {
        return;
    }
    if (format->input == INPUT_TEXT && !format->annotating && hr_is_due(&state->fixed_attempt)) {
        state->fixed_shape = accepted->shape;
        hr_note_outcome(&state->fixed_attempt,
                        hr_learn_fixed_pattern(sample_of(text, accepted, &sample), &state->fixed),
                        0);
    }
    if (self->table != NULL) {
        learn_cell_sizes(self, accepted, &state->sizes);
    } else if (hr_is_due(&state->loose_attempt)) {
        state->loose_shape = accepted->shape;
        hr_note_outcome(&state->loose_attempt,
                        hr_learn_loose_pattern(format->input, sample_of(text, accepted, &sample),
                                               &state->loose),
                        0);
    }
}

static void take_matched(hr_matched matched, row_shape shape, hr_attempt *attempt, batch *rows) {
    hr_note_outcome(attempt, matched.goes_on, matched.rows);
    rows->shape = shape;
    rows->count = matched.rows;
    rows->bytes = matched.bytes;
}

static bool read_batch(const reader *self, void *context, const chunk *rest, batch *rows,
                       failure *why) {
    (void)why;
    text_state *state = context;
    const hr_lines_to_match lines = {rest->text, rest->length, BATCH_ROWS, rows->cards,
                                     rows->stride};
    if (state->fixed_attempt.is_known) {
        take_matched(hr_match_fixed_pattern(self->decoder, &state->fixed, &lines),
                     state->fixed_shape, &state->fixed_attempt, rows);
        rows->upcoming = upcoming_input(rest, rows->bytes);
    }
    if (rows->count > 0 || hr_deserves_another_try(&state->fixed_attempt)) {
        return true;
    }
    if (state->sizes.is_known) {
        read_table_batch(self, &state->sizes, rest, rows);
    } else if (state->loose_attempt.is_known) {
        take_matched(hr_match_loose_pattern(&state->loose, &lines), state->loose_shape,
                     &state->loose_attempt, rows);
    }
    return true;
}

reader text_reader(const row_format *format, const table *layout, const hr_decoder *decoder) {
    return (reader){format,   decoder, sizeof(text_state), read_batch,
                    read_row, learn,   .table = layout};
}
