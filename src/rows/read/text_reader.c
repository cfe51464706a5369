/* Reads lines of text. The tokenizer reads one, and a kernel then takes all that look like it. */
#include "rows/read/reader.h"

#include <string.h>

enum {
    SHORTENED_BYTES = 32 * 1024,
    WORTHWHILE_RUN = 16, /* lines in batches that repay learning their pattern */
    LONGEST_PAUSE = 255
};

typedef struct {
    hr_line_pattern pattern;
    row_shape shape;
    bool has_pattern;
    bool shortening;            /* "10" becomes "T" before lines are matched */
    size_t run;                 /* lines that have fitted the pattern */
    unsigned pause, next_pause; /* lines to leave to the tokenizer before learning again */
    char shortened[SHORTENED_BYTES];
} text_state;

static hr_status read_row(const reader *self, void *state, const line *text, row *out,
                          located_fault *bad) {
    (void)state;
    return parse_row(self->format, text->text, text->length, out, &bad->fault);
}

/* Where the byte at this offset lands when the tens before it are shortened. */
static size_t shortened_offset(const line *text, size_t offset) {
    char scratch[HR_MAX_PATTERN_WIDTH];
    return hr_scalar_decoder.shorten_tens(text->text, offset, scratch);
}

/* The pattern comes from the careful reading of a line, so any line that fits it would be read the
 * same way. False if the line is too wide, unfinished, or not spelled in letters. */
static bool learn_pattern(const line *text, const row *accepted, text_state *state) {
    char shortened[HR_MAX_PATTERN_WIDTH];
    if (text->whole > sizeof shortened || text->whole == text->length) {
        return false;
    }
    const size_t width = hr_scalar_decoder.shorten_tens(text->text, text->whole, shortened);
    state->pattern = hr_pattern_of(shortened, width);
    state->shape = accepted->shape;
    size_t tens = 0;
    for (size_t i = 0; i < accepted->count; i++) {
        const hr_spelled_card *card = &accepted->written[i].spelled;
        if (hr_suit_letters[(uint8_t)text->text[card->suit]] == 0) {
            return false;
        }
        tens += text->text[card->face] == '1';
        hr_add_pattern_card(&state->pattern, shortened_offset(text, card->face),
                            shortened_offset(text, card->suit));
    }
    /* Shortening would let "WHI10E:" pass for "WHITE:". */
    const bool may_shorten = memchr(state->pattern.expected, 'T', width) == NULL;
    state->shortening = may_shorten && (state->shortening || tens > 0);
    return may_shorten || width == text->whole;
}

static void back_off(text_state *state) {
    state->has_pattern = false;
    state->pause = state->next_pause;
    state->next_pause = (state->next_pause * 2 + 1) & LONGEST_PAUSE;
}

static void learn(const reader *self, void *context, const line *text, const row *accepted) {
    text_state *state = context;
    if (state->pause > 0 || self->decoder == NULL || self->format->input != INPUT_TEXT) {
        state->pause -= state->pause > 0;
        return;
    }
    state->run = 0;
    state->has_pattern = learn_pattern(text, accepted, state);
    if (!state->has_pattern) {
        back_off(state);
    }
}

/* Returns whether the batch ended at a line that does not fit. */
static bool match_lines(const hr_decoder *decoder, text_state *state, const chunk *rest,
                        batch *rows) {
    const size_t width = state->pattern.width;
    const char *text = rest->text;
    size_t length = rest->length;
    size_t unshortened = 0;
    if (state->shortening) {
        const size_t most =
            BATCH_ROWS * width < SHORTENED_BYTES ? BATCH_ROWS * width : SHORTENED_BYTES;
        unshortened = whole_lines_length(text, length < most ? length : most);
        length = decoder->shorten_tens(text, unshortened, state->shortened);
        text = state->shortened;
    }
    rows->shape = state->shape;
    rows->count = decoder->decode_lines(&state->pattern, text, length, BATCH_ROWS, &rows->cards);
    const bool took_all = rows->count * width == length;
    rows->bytes = !state->shortening ? rows->count * width
                  : took_all         ? unshortened
                                     : length_of_lines(rest->text, rest->length, rows->count);
    /* A line that fits a pattern ending in CR may itself end in CRLF. */
    rows->bytes = next_line_start(rest->text, rest->length, rows->bytes);
    rows->cards.upcoming = upcoming_input(rest, rows->bytes);
    return rows->count == 0 || (!took_all && rows->count < BATCH_ROWS);
}

static bool read_batch(const reader *self, void *context, const chunk *rest, batch *rows,
                       failure *why) {
    (void)why;
    text_state *state = context;
    if (state->has_pattern) {
        state->has_pattern = !match_lines(self->decoder, state, rest, rows);
        state->run += rows->count;
        if (state->run >= WORTHWHILE_RUN) {
            state->next_pause = 0;
        } else if (!state->has_pattern) {
            back_off(state);
        }
    }
    return true;
}

reader text_reader(const row_format *format, const hr_decoder *decoder) {
    return (reader){format, decoder, sizeof(text_state), read_batch, read_row, .learn = learn};
}
