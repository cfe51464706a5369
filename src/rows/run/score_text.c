/* Scores text. The tokenizer reads a line; a kernel then takes all the lines that look like it.
 * Whatever the kernel refuses comes back to the tokenizer, which alone words errors. */
#include "lib/core/error.h"
#include "rows/read/pattern.h"
#include "rows/run/batch.h"

enum {
    SHORTENED_BYTES = 32 * 1024,
    WORTHWHILE_RUN = 16, /* lines in bulk that repay learning their pattern */
    LONGEST_PAUSE = 255
};

typedef struct {
    scorer base;
    row_shape shape; /* of the first valid line */
} text_scorer;

typedef struct {
    batch rows;
    row_pattern pattern;
    bool has_pattern, shortening;
    unsigned pause, next_pause; /* lines to leave to the tokenizer before learning again */
    char shortened[SHORTENED_BYTES];
} text_state;

static top_line classify(void *context, const line *text, hr_error *error) {
    return classify_top_line(&((const scorer *)context)->options->rows, text, error);
}

static bool settle(void *context, const line *text) {
    text_scorer *job = context;
    return learn_row_shape(&job->base.options->rows, text->text, text->length, &job->shape);
}

static bool is_settled_shape(const text_scorer *job, row_shape shape) {
    return job->base.options->rows.mixed ||
           (shape.hand == job->shape.hand && shape.board == job->shape.board);
}

static void fail_other_shape(const text_scorer *job, const line *text, const row *cards,
                             hr_error *error) {
    const size_t expected = cards_in_row(&job->base.options->rows, job->shape);
    const size_t column = column_of_card(text->text, cards, expected);
    if (cards->count != expected) {
        hr_fail_at(error, HR_ERROR_COUNT, column,
                   "found %zu cards, but the first line of data has %zu; if lines may differ, use "
                   "--mixed",
                   cards->count, expected);
    } else {
        hr_fail_at(error, HR_ERROR_COUNT, column,
                   "found a board of %u, but the first line of data has one of %u; if lines may "
                   "differ, use --mixed",
                   cards->shape.board, job->shape.board);
    }
}

static void back_off(text_state *state) {
    state->pause = state->next_pause;
    state->next_pause = (state->next_pause * 2 + 1) & LONGEST_PAUSE;
}

static void learn_from(const score_options *options, const line *text, text_state *state) {
    if (state->pause > 0) {
        state->pause--;
        return;
    }
    state->has_pattern =
        options->kernel->decode != NULL && learn_pattern(&options->rows, text, &state->pattern);
    if (state->has_pattern) {
        state->shortening =
            (state->shortening || state->pattern.has_tens) && state->pattern.may_have_tens;
    } else {
        back_off(state);
    }
}

static line_outcome answer(void *context, chunk *work, const line *text, hr_error *error) {
    const text_scorer *job = context;
    const score_options *options = job->base.options;
    row cards;
    if (parse_row(&options->rows, text->text, text->length, &cards, error) != HR_OK) {
        return LINE_BAD;
    }
    if (cards.count == 0) {
        return LINE_BLANK;
    }
    /* A valid line means that the shape has been settled. */
    if (!is_settled_shape(job, cards.shape)) {
        fail_other_shape(job, text, &cards, error);
        return LINE_BAD;
    }
    hr_columns columns;
    columns.upcoming = NULL;
    for (size_t i = 0; i < cards.count; i++) {
        columns.at[i] = &cards.cards[i].spelled.card;
    }
    score_batch(options, cards.shape, &columns, 1, work, text->number);
    learn_from(options, text, work->state);
    return LINE_ANSWERED;
}

static void pass_lines(piece *rest, size_t lines) {
    for (size_t i = 0; i < lines; i++) {
        advance_piece(rest, first_line_of(rest->text, rest->length).whole);
    }
}

/* Scores the next batch of lines, and returns whether all of them fitted. */
static bool answer_batch(const score_options *options, chunk *work, text_state *state) {
    const hr_decoder *decoder = options->kernel->decode;
    const hr_line_pattern *pattern = &state->pattern.line;
    piece *rest = &work->rest;
    const char *text = rest->text;
    size_t length = rest->length;
    size_t original_length = 0;
    if (state->shortening) {
        const size_t batch_bytes = BATCH_ROWS * pattern->width;
        const size_t most = batch_bytes < SHORTENED_BYTES ? batch_bytes : SHORTENED_BYTES;
        original_length = whole_lines_length(text, length < most ? length : most);
        length = decoder->shorten_tens(text, original_length, state->shortened);
        text = state->shortened;
    }
    hr_columns columns = batch_columns(&state->rows);
    size_t count = decoder->decode_lines(pattern, text, length, BATCH_ROWS, &columns);
    columns.upcoming = upcoming_input(rest->text, rest->length, count * pattern->width);
    count = score_batch(options, state->pattern.shape, &columns, count, work,
                        work->first_line + work->lines);
    state->rows.totals.scored_in_bulk += count;
    work->lines += count;

    const bool took_all = count * pattern->width == length;
    if (!state->shortening) {
        advance_piece(rest, count * pattern->width);
    } else if (took_all) {
        advance_piece(rest, original_length);
    } else {
        pass_lines(rest, count);
    }
    /* A line that fits a pattern ending in CR may itself end in CRLF. */
    if (count > 0 && rest->length > 0 && rest->text[-1] == '\r' && rest->text[0] == '\n') {
        advance_piece(rest, 1);
    }
    return count > 0 && (took_all || count == BATCH_ROWS);
}

static void answer_many(void *context, chunk *work) {
    text_state *state = work->state;
    if (!state->has_pattern) {
        return;
    }
    const uint64_t lines_before = work->lines;
    while (answer_batch(((const scorer *)context)->options, work, state) && work->rest.length > 0) {
    }
    if (work->lines - lines_before >= WORTHWHILE_RUN) {
        state->next_pause = 0;
    } else if (work->rest.length > 0) {
        back_off(state);
    }
    state->has_pattern = work->rest.length == 0;
}

bool score_text(source *input, scorer base, const scan_listener *listener, failure *why) {
    text_scorer context = {.base = base};
    const scan_job job = {.context = &context,
                          .state_size = sizeof(text_state),
                          .numbered = needs_line_numbers(&base.options->style),
                          .classify = classify,
                          .settle = settle,
                          .answer = answer,
                          .mark = mark_row,
                          .answer_many = answer_many,
                          .collect = collect_totals};
    return scan_source(input, &job, &base.options->scan, listener, &base.totals->invalid, why);
}
