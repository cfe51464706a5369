#include "lib/equity/rows/starting_hands.h"

#include "lib/text/tokenizer.h"

enum { SUITED = 1, OFFSUIT = 2 };

/* Returns the face plus one, or 0. */
static unsigned take_face(const char *word, size_t length, size_t *at) {
    if (*at + 1 < length && word[*at] == '1' && word[*at + 1] == '0') {
        *at += 2;
        return HR_TEN + 1;
    }
    return *at < length ? hr_face_letters[(uint8_t)word[(*at)++]] : 0;
}

bool hr_read_starting_hand(const char *word, size_t length, hr_card codes[2]) {
    size_t at = 0;
    const unsigned one = take_face(word, length, &at);
    const unsigned other = take_face(word, length, &at);
    const int letter = at + 1 == length && one != other ? word[at] | 0x20 : 0;
    const unsigned suits = at == length    ? SUITED | OFFSUIT
                           : letter == 's' ? SUITED
                           : letter == 'o' ? OFFSUIT
                                           : 0;
    codes[0] = (hr_card)(HR_HIGHER_FACE_CODES + (one > other ? one : other) - 1);
    codes[1] = (hr_card)(HR_LOWER_FACE_CODES + 16 * suits + (one > other ? other : one) - 1);
    return one != 0 && other != 0 && suits != 0;
}

uint64_t hr_set_of_starting_hand(const hr_card codes[2]) {
    const uint64_t in_each_suit = UINT64_C(0x0001000100010001);
    return in_each_suit << codes[0] % 16 | in_each_suit << codes[1] % 16 |
           (codes[1] / 16 & SUITED ? hr_tally_bit(HR_JOKER) : 0) |
           (codes[1] / 16 & OFFSUIT ? hr_tally_bit(HR_JOKER + 1) : 0);
}

hr_range hr_list_starting_hand(uint64_t set, uint64_t out,
                               hr_holding room[HR_MOST_IN_STARTING_HAND]) {
    const uint64_t faces = set % HR_FACE_MASKS;
    hr_range range = {0, room};
    for (unsigned suits = HR_SUITS * HR_SUITS; suits-- > 0;) {
        const hr_card higher = hr_make_card(hr_top_card(faces), suits / HR_SUITS);
        const hr_card lower = hr_make_card(hr_bottom_card(faces), suits % HR_SUITS);
        const uint64_t cards = hr_card_bit(higher) | hr_card_bit(lower);
        const uint64_t kind =
            hr_tally_bit(hr_suit(higher) == hr_suit(lower) ? HR_JOKER : HR_JOKER + 1);
        if (higher > lower && (set & kind) != 0 && (cards & out) == 0) {
            room[range.count++] = (hr_holding){cards, 1};
        }
    }
    return range;
}
