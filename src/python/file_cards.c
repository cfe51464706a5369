#include "python/file_cards.h"

#include "lib/core/error.h"

typedef struct {
    const row_format *format;
    row_shape shape; /* of the first valid line */
} card_reader;

static top_line classify(void *context, const line *text, hr_error *error) {
    return classify_top_line(((const card_reader *)context)->format, text, error);
}

static bool learn_shape(void *context, const line *text) {
    card_reader *reader = context;
    return learn_row_shape(reader->format, text->text, text->length, &reader->shape);
}

static line_outcome answer(void *context, chunk *work, const line *text, hr_error *error) {
    const card_reader *reader = context;
    row parsed;
    if (parse_row(reader->format, text->text, text->length, &parsed, error) != HR_OK) {
        return LINE_BAD;
    }
    if (parsed.count == 0) {
        return LINE_BLANK;
    }
    if (parsed.shape.hand != reader->shape.hand || parsed.shape.board != reader->shape.board) {
        hr_fail(error, HR_ERROR_COUNT,
                "found %zu cards with %u in a hand, but the first line of data has %zu with %u",
                parsed.count, parsed.shape.hand, cards_in_row(reader->format, reader->shape),
                reader->shape.hand);
        return LINE_BAD;
    }
    hr_card cards[HR_MAX_ROW_CARDS];
    for (size_t i = 0; i < parsed.count; i++) {
        cards[i] = parsed.cards[i].spelled.card;
    }
    buffer_add_bytes(&work->output, cards, parsed.count);
    return LINE_ANSWERED;
}

size_t read_file_cards(source *input, const score_options *options, const scan_listener *listener,
                       score_totals *totals, failure *why) {
    card_reader reader = {.format = &options->rows};
    const scan_job job = {
        .context = &reader, .classify = classify, .settle = learn_shape, .answer = answer};
    scan_source(input, &job, &options->scan, listener, &totals->invalid, why);
    return cards_in_row(reader.format, reader.shape);
}
