#include "io/pattern.h"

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
    *pattern = (row_pattern){.line = {.width = width, .cards = cards.count},
                             .shape = cards.shape,
                             .has_tens = width < text->whole,
                             .may_have_tens = true};
    hr_line_pattern *out = &pattern->line;
    bool varies[HR_MAX_PATTERN_WIDTH] = {false};
    for (size_t i = 0; i < cards.count; i++) {
        const hr_spelled_card *card = &cards.cards[i].spelled;
        if (hr_suit_letters[(uint8_t)shortened[card->suit]] == 0) {
            return false;
        }
        out->face_at[i] = (uint8_t)card->face;
        out->suit_at[i] = (uint8_t)card->suit;
        varies[card->face] = varies[card->suit] = true;
    }
    for (size_t at = 0; at < width; at++) {
        if (!varies[at]) {
            out->fixed_at[out->fixed] = (uint8_t)at;
            out->fixed_byte[out->fixed++] = (uint8_t)shortened[at];
            /* Shortening would let "WHI10E:" pass for "WHITE:". */
            pattern->may_have_tens &= shortened[at] != 'T';
        }
    }
    return true;
}
