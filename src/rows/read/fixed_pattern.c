#include "rows/read/patterns.h"

#include <string.h>

/* Where the byte at this offset lands when the tens before it are shortened. */
static size_t shortened_offset(const line *text, size_t offset) {
    char scratch[HR_MAX_PATTERN_WIDTH];
    return hr_scalar_decoder.shorten_tens(text->text, offset, scratch);
}

bool learn_fixed_pattern(const line *text, const row *accepted, fixed_pattern *pattern) {
    char shortened[HR_MAX_PATTERN_WIDTH];
    if (text->whole > sizeof shortened || text->whole == text->length ||
        whole_lines_length(text->text, text->length) > 0 ||
        memchr(text->text, '\\', text->length) != NULL) {
        return false;
    }
    const size_t width = hr_scalar_decoder.shorten_tens(text->text, text->whole, shortened);
    pattern->line = hr_pattern_of(shortened, width);
    pattern->shape = accepted->shape;
    size_t tens = 0;
    for (size_t i = 0; i < accepted->count; i++) {
        const hr_spelled_card *card = &accepted->written[i].spelled;
        if (card->face == card->suit || hr_suit_letters[(uint8_t)text->text[card->suit]] == 0) {
            return false;
        }
        tens += text->text[card->face] == '1';
        hr_add_pattern_card(&pattern->line, shortened_offset(text, card->face),
                            shortened_offset(text, card->suit));
    }
    /* Shortening would let "WHI10E:" pass for "WHITE:". */
    const bool may_shorten = memchr(pattern->line.expected, 'T', width) == NULL;
    pattern->shortening = may_shorten && (pattern->shortening || tens > 0);
    return may_shorten || width == text->whole;
}

bool match_fixed_pattern(const hr_decoder *decoder, fixed_pattern *pattern, const chunk *rest,
                         batch *rows) {
    const size_t width = pattern->line.width;
    const char *text = rest->text;
    size_t length = rest->length;
    size_t unshortened = 0;
    if (pattern->shortening) {
        const size_t most =
            BATCH_ROWS * width < SHORTENED_BYTES ? BATCH_ROWS * width : SHORTENED_BYTES;
        unshortened = whole_lines_length(text, length < most ? length : most);
        length = decoder->shorten_tens(text, unshortened, pattern->shortened);
        text = pattern->shortened;
    }
    rows->shape = pattern->shape;
    hr_columns columns;
    view_columns(rows, 0, pattern->line.cards, &columns);
    rows->count = decoder->decode_lines(&pattern->line, text, length, BATCH_ROWS, &columns);
    const bool took_all = rows->count * width == length;
    rows->bytes = !pattern->shortening ? rows->count * width
                  : took_all           ? unshortened
                                       : length_of_lines(rest->text, rest->length, rows->count);
    /* A line that fits a pattern ending in CR may itself end in CRLF. */
    rows->bytes = next_line_start(rest->text, rest->length, rows->bytes);
    rows->upcoming = upcoming_input(rest, rows->bytes);
    return rows->count > 0 && (took_all || rows->count == BATCH_ROWS);
}
