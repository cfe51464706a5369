/* Reads text. A line is read with care, and those like it then go in the fastest way that takes
 * them: a fixed pattern; or else a table's cells, or a loose pattern. */
#include "rows/read/patterns.h"
#include "rows/read/table_batch.h"

enum {
    WORTHWHILE_RUN = 16, /* lines in batches that repay learning their pattern */
    LONGEST_PAUSE = 255
};

/* Learning costs time, so a pattern that keeps failing is tried less and less often. */
typedef struct {
    bool is_known;
    size_t run; /* lines that have fitted */
    unsigned pause, next_pause;
} attempt;

typedef struct {
    attempt fixed_attempt, loose_attempt;
    cell_sizes sizes;
    loose_pattern loose;
    fixed_pattern fixed;
} text_state;

static hr_status read_row(const reader *self, void *state, const line *text, row *out,
                          located_fault *bad) {
    (void)state;
    return self->table != NULL
               ? parse_table_row(self->format, self->table, text, out, &bad->fault)
               : parse_row(self->format, text->text, text->length, out, &bad->fault);
}

static bool is_due(attempt *which) {
    if (which->pause > 0) {
        which->pause--;
        return false;
    }
    which->run = 0;
    return true;
}

static void note_outcome(attempt *which, bool goes_on, size_t lines) {
    which->is_known = goes_on;
    which->run += lines;
    if (which->run >= WORTHWHILE_RUN) {
        which->next_pause = 0;
    } else if (!goes_on) {
        which->pause = which->next_pause;
        which->next_pause = (which->next_pause * 2 + 1) & LONGEST_PAUSE;
    }
}

static void learn(const reader *self, void *context, const line *text, const row *accepted) {
    text_state *state = context;
    const row_format *format = self->format;
    if (self->decoder == NULL) {
        return;
    }
    if (format->input == INPUT_TEXT && !format->annotating && is_due(&state->fixed_attempt)) {
        note_outcome(&state->fixed_attempt, learn_fixed_pattern(text, accepted, &state->fixed), 0);
    }
    if (self->table != NULL) {
        learn_cell_sizes(self, accepted, &state->sizes);
    } else if (is_due(&state->loose_attempt)) {
        note_outcome(&state->loose_attempt,
                     learn_loose_pattern(format->input, text, accepted, &state->loose), 0);
    }
}

static bool read_batch(const reader *self, void *context, const chunk *rest, batch *rows,
                       failure *why) {
    (void)why;
    text_state *state = context;
    if (state->fixed_attempt.is_known) {
        const bool goes_on = match_fixed_pattern(self->decoder, &state->fixed, rest, rows);
        note_outcome(&state->fixed_attempt, goes_on, rows->count);
    }
    /* After a long run, the next line is read with care, so that the fixed pattern is learnt again.
     */
    if (rows->count > 0 || state->fixed_attempt.run >= WORTHWHILE_RUN) {
        return true;
    }
    if (state->sizes.is_known) {
        read_table_batch(self, &state->sizes, rest, rows);
    } else if (state->loose_attempt.is_known) {
        const bool goes_on = match_loose_pattern(&state->loose, rest, rows);
        note_outcome(&state->loose_attempt, goes_on, rows->count);
    }
    return true;
}

reader text_reader(const row_format *format, const table *layout, const hr_decoder *decoder) {
    return (reader){format,   decoder, sizeof(text_state), read_batch,
                    read_row, learn,   .table = layout};
}
