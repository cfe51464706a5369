#include "lib/text/patterns.h"

#include <string.h>

/* Where the byte at this offset lands when the tens before it are shortened. */
static size_t shortened_offset(const line *text, size_t offset) {
    char scratch[HR_MAX_PATTERN_WIDTH];
    return hr_scalar_decoder.shorten_tens(text->text, offset, scratch);
}

bool hr_learn_fixed_pattern(const hr_sample_line *sample, hr_fixed_pattern *pattern) {
    const line *text = sample->text;
    char shortened[HR_MAX_PATTERN_WIDTH];
    if (text->whole > sizeof shortened || text->whole == text->length ||
        hr_whole_lines_length(text->text, text->length) > 0 ||
        memchr(text->text, '\\', text->length) != NULL) {
        return false;
    }
    const size_t width = hr_scalar_decoder.shorten_tens(text->text, text->whole, shortened);
    pattern->line = hr_pattern_of(shortened, width);
    size_t tens = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const hr_spelled_card *card = &sample->cards[i];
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

hr_matched hr_match_fixed_pattern(const hr_decoder *decoder, const hr_fixed_pattern *pattern,
                                  const hr_lines_to_match *lines) {
    const size_t width = pattern->line.width;
    const char *text = lines->text;
    size_t length = lines->length;
    size_t unshortened = 0;
    if (pattern->shortening) {
        const size_t wanted = lines->most_rows * width;
        const size_t most = wanted < lines->spare_bytes ? wanted : lines->spare_bytes;
        unshortened = hr_whole_lines_length(text, length < most ? length : most);
        length = decoder->shorten_tens(text, unshortened, lines->spare);
        text = lines->spare;
    }
    hr_columns columns;
    columns.upcoming = NULL;
    for (size_t i = 0; i < pattern->line.cards; i++) {
        columns.at[i] = lines->cards + i * lines->stride;
    }
    const size_t rows =
        decoder->decode_lines(&pattern->line, text, length, lines->most_rows, &columns);
    const bool took_all = rows * width == length;
    const size_t bytes = !pattern->shortening ? rows * width
                         : took_all           ? unshortened
                                    : hr_length_of_lines(lines->text, lines->length, rows);
    /* A line that fits a pattern ending in CR may itself end in CRLF or CR CR LF. */
    return (hr_matched){rows, hr_next_line_start(lines->text, lines->length, bytes),
                        rows > 0 && (took_all || rows == lines->most_rows)};
}
