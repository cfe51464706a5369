/* Reads text. A line takes the slow path, and those like it then go in the fastest way that takes
 * them: a fixed pattern; or else a table's cells, or a loose pattern. */
#include "lib/text/patterns.h"
#include "rows/read/cell_cards.h"
#include "rows/read/cell_sizes.h"
#include "rows/read/equity_cells.h"
#include "rows/read/ignored.h"

typedef struct {
    cell_sizes sizes;
    row_shape shape; /* of the patterns' lines */
    hr_patterns patterns;
    known_key keys[REMEMBERED_KEYS];
    unsigned failures,
        pause; /* consecutive empty batches, and how many lines to wait before the next try */
    /* What follows is filled in for each batch. */
    cell_source from;
    const read_plan *plan;
    const buffer *ignored;
    char shortened[HR_SHORTENED_BYTES];
    indexed_text indexed;
    cell_column cells[];
} text_state;

static hr_status read_row(const reader *self, void *state, const line *text, row *out,
                          located_fault *bad) {
    (void)state;
    const read_plan *plan = self->plan;
    const hr_status status = read_planned_line(plan, parse_deal_line, text, out, &bad->fault);
    return status == HR_OK && plan->format.opponents_column != NULL && !out->is_blank
               ? find_opponents(plan, text, out, &bad->fault)
               : status;
}

static void learn(const reader *self, void *context, const line *text, const row *accepted) {
    text_state *state = context;
    const read_plan *plan = self->plan;
    if (self->decoder == NULL) {
        return;
    }
    if (accepted->is_from_cells) {
        learn_cell_sizes(plan, accepted, raggedness_of_table(plan, accepted), &state->sizes);
    }
    /* Patterns cannot express missing cards, or `--na` texts that look like cards. */
    if (plan->format.allows_gaps || plan->format.na_count > 0) {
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
    const bool is_free_form = !accepted->is_from_cells && plan->falls_back != FALLBACK_ALWAYS;
    hr_learn_patterns(&state->patterns, HR_FIXED_PATTERN | (is_free_form ? HR_LOOSE_PATTERN : 0),
                      plan->format.input, &sample);
}

static bool may_be_blank(const read_plan *plan, const batch *rows, size_t i) {
    line text = {rows->text + rows->starts[i], .length = rows->starts[i + 1] - rows->starts[i]};
    while (text.length > 0 && hr_ends_line(text.text[text.length - 1])) {
        text.length--;
    }
    return is_passed_over(plan, &text) || may_be_a_comment(&text);
}

/* A line without cards may be no row at all. */
static void mark_blank_rows_unread(const read_plan *plan, batch *rows) {
    const size_t count = rows->count;
    uint8_t common_bits[BATCH_ROWS];
    memset(common_bits, HR_NO_CARD, count);
    for (size_t place = 0; place + plan->format.board.count < cards_in_row(rows->shape); place++) {
        const hr_card *cards = column_at(rows, place);
        for (size_t i = 0; i < count; i++) {
            common_bits[i] &= cards[i];
        }
    }
    for (const uint8_t *at = common_bits;
         (at = memchr(at, HR_NO_CARD, count - (size_t)(at - common_bits))) != NULL; at++) {
        if (may_be_blank(plan, rows, (size_t)(at - common_bits))) {
            rows->is_unread[at - common_bits] = 1;
            rows->has_unread = true;
        }
    }
}

/* Once it has been reported, an alternative is passed over in the rows where an earlier one has
 * cards. */
static void pass_over_alternative(text_state *state, size_t index, const batch *rows) {
    const table_column *column = &state->plan->chosen.columns[index];
    bool has_earlier = false;
    for (size_t i = 0; i < index; i++) {
        const table_column *other = &state->plan->chosen.columns[i];
        has_earlier |= other->part == column->part && other->alternative < column->alternative &&
                       state->sizes.cards[i] > 0;
    }
    if (has_earlier && is_ignored(state->ignored, 0, column->name)) {
        const hr_card *first =
            column_at(rows, column->part == THE_BOARD ? board_start(rows->shape) : 0);
        for (size_t i = 0; i < rows->count; i++) {
            cell_column *cells = &state->cells[index];
            cells->ends[i] = first[i] != HR_NO_CARD ? cells->starts[i] : cells->ends[i];
        }
    }
}

static void decode_cells(void *context, size_t index, size_t room, hr_card *cards, batch *rows) {
    text_state *state = context;
    if (room == 0 && state->plan->has_alternatives) {
        if (!state->cells[index].is_present) {
            return;
        }
        pass_over_alternative(state, index, rows);
    }
    state->from.cells.groups_from = first_group_allowed(state->plan, index);
    /* Each column asks for its share of the next batch, past what the index has asked for. */
    state->from.cells.upcoming = (uintptr_t)rows->text + rows->bytes + HR_PREFETCH_DISTANCE +
                                 index * rows->count * HR_UPCOMING_CELL_BYTES;
    decode_column(&state->from, &state->cells[index], room, cards, rows->is_unread);
}

static void read_table_batch(const reader *self, text_state *state, const chunk *rest,
                             buffer *ignored, batch *rows) {
    const read_plan *plan = state->plan = self->plan;
    if (state->pause > 0) {
        state->pause--;
        return;
    }
    state->indexed.keys = state->keys;
    find_cell_columns(self, rest, ignored, &state->indexed, rows, state->cells);
    enum { LONGEST_PAUSE = 32 };
    state->failures = rows->count == 0 ? state->failures + (state->failures < LONGEST_PAUSE) : 0;
    if (rows->count == 0) {
        state->pause = state->failures - 1;
        return;
    }
    state->ignored = ignored;
    state->from = (cell_source){.decoder = self->decoder->cells,
                                .format = &plan->format,
                                .cells = {.text = rows->text,
                                          .readable = rest->length,
                                          .count = rows->count,
                                          .are_numbers = plan->format.input == INPUT_IDS,
                                          .has_escapes = plan->delimiter == HR_JSON}};
    fill_batch(plan, &state->sizes, decode_cells, state, rows);
    if (plan->format.allows_gaps) { /* elsewhere such a row has no rank, and is read again anyway */
        mark_blank_rows_unread(plan, rows);
    }
}

static bool read_batch(const reader *self, void *context, const chunk *rest, buffer *ignored,
                       batch *rows, failure *why) {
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
    } else if (may_go_on && state->sizes.shape.hand > 0) {
        read_table_batch(self, state, rest, ignored, rows);
    }
    return true;
}

reader text_reader(const read_plan *plan, const hr_decoder *decoder) {
    return (reader){.plan = plan,
                    .decoder = decoder,
                    .state_size = sizeof(text_state) + plan->chosen.count * sizeof(cell_column),
                    .zeroed_size = offsetof(text_state, from),
                    .read_batch = read_batch,
                    .read_row = read_row,
                    .learn = learn};
}
