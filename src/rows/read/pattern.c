#include "rows/read/pattern.h"

#include <string.h>

bool learn_pattern(const row_format *format, const line *text, row_pattern *pattern) {
    char shortened[HR_MAX_PATTERN_WIDTH];
    if (format->input != INPUT_TEXT || text->whole > sizeof shortened ||
        text->whole == text->length) {
        return false;
    }
    const size_t width = hr_scalar_decoder.shorten_tens(text->text, text->whole, shortened);
    row cards;
    if (parse_row(format, shortened, width - (text->whole - text->length), &cards, NULL) != HR_OK ||
        cards.count == 0) {
        return false;
    }
    *pattern = (row_pattern){.line = hr_pattern_of(shortened, width),
                             .shape = cards.shape,
                             .has_tens = width < text->whole};
    for (size_t i = 0; i < cards.count; i++) {
        const hr_spelled_card *card = &cards.cards[i].spelled;
        if (hr_suit_letters[(uint8_t)shortened[card->suit]] == 0) {
            return false;
        }
        hr_add_pattern_card(&pattern->line, card->face, card->suit);
    }
    /* Shortening would let "WHI10E:" pass for "WHITE:". */
    pattern->may_have_tens = memchr(pattern->line.expected, 'T', width) == NULL;
    return true;
}
