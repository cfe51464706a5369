/* Finds the cards that play: the rank names their faces, and a search picks cards for them. */
#include "lib/core/cards.h"
#include "lib/eval/hand_words.h"

#include <handrank/cards.h>
#include <handrank/eval.h>
#include <string.h>

typedef struct {
    const hr_rules *rules;
    hr_rank rank;
    const hr_class *class;
    hr_card cards[HR_MAX_CARDS]; /* the hand and its board, but with any wild cards last */
    size_t hand_count, count;
    hr_card best[5];
} search;

static bool fits(const search *s, size_t place, hr_card card) {
    if (hr_is_wild(s->rules, card)) {
        return true;
    }
    for (size_t i = 0; i < place; i++) {
        const bool same = hr_suit(s->best[i]) == hr_suit(card);
        if (!hr_is_wild(s->rules, s->best[i]) &&
            (same ? s->rules->play == HR_PLAY_BADUGI : hr_is_flush(s->class))) {
            return false;
        }
    }
    return hr_face(card) == s->class->faces[place];
}

/* Fills s->best from `place` on. `used` has a bit for each card taken so far. */
// NOLINTNEXTLINE(misc-no-recursion): at most five deep
static bool fill_from(search *s, size_t place, unsigned used) {
    if (place == s->class->size || place == HR_COUNT_OF(s->best)) {
        const unsigned from_hand = used & ((1U << s->hand_count) - 1);
        return s->rules->play != HR_PLAY_TWO_AND_THREE || __builtin_popcount(from_hand) == 2;
    }
    for (size_t i = 0; i < s->count; i++) {
        if (!(used >> i & 1) && fits(s, place, s->cards[i])) {
            s->best[place] = s->cards[i];
            if (fill_from(s, place + 1, used | 1U << i)) {
                return true;
            }
        }
    }
    return false;
}

static void take_cards(search *s, const hr_card *cards, size_t count, bool wild_ones) {
    for (size_t i = 0; i < count && s->count < HR_MAX_CARDS; i++) {
        if (hr_is_wild(s->rules, cards[i]) == wild_ones) {
            s->cards[s->count++] = cards[i];
        }
    }
}

static bool find_best(hr_game game, hr_side side, const hr_card *hand, size_t hand_count,
                      const hr_card *board, size_t board_count, search *s) {
    const hr_rank rank = (side == HR_SIDE_LOW ? hr_eval_low : hr_eval_board)(game, hand, hand_count,
                                                                             board, board_count);
    hr_scoring scoring;
    if (rank == 0 || rank == HR_NO_LOW ||
        !hr_make_scoring(game, side, hand_count, board_count, &scoring)) {
        return false;
    }
    *s = (search){&hr_games[game], rank, &scoring.order->classes[rank], .hand_count = hand_count};
    take_cards(s, hand, hand_count, false);
    take_cards(s, board, board_count, false);
    take_cards(s, hand, hand_count, true);
    return fill_from(s, 0, 0);
}

static size_t store_best(hr_game game, hr_side side, const hr_card *hand, size_t hand_count,
                         const hr_card *board, size_t board_count, hr_card best[5]) {
    search s;
    if (best == NULL || !find_best(game, side, hand, hand_count, board, board_count, &s)) {
        return 0;
    }
    memcpy(best, s.best, s.class->size);
    return s.class->size;
}

size_t hr_best_cards(hr_game game, const hr_card *hand, size_t hand_count, const hr_card *board,
                     size_t board_count, hr_card best[5]) {
    return store_best(game, HR_SIDE_HIGH, hand, hand_count, board, board_count, best);
}

size_t hr_best_low_cards(hr_game game, const hr_card *hand, size_t hand_count, const hr_card *board,
                         size_t board_count, hr_card best[5]) {
    return store_best(game, HR_SIDE_LOW, hand, hand_count, board, board_count, best);
}

/* In a flush it has that suit. Elsewhere any will do, so it is the highest that is not yet shown.
 */
static hr_card stand_in(const search *s, size_t place, uint64_t shown) {
    const unsigned face = s->class->faces[place];
    for (size_t i = 0; hr_is_flush(s->class) && i < HR_COUNT_OF(s->best); i++) {
        if (!hr_is_wild(s->rules, s->best[i])) {
            return hr_make_card(face, hr_suit(s->best[i]));
        }
    }
    unsigned suit = HR_SUITS - 1;
    while (suit > 0 && (shown & hr_card_bit(hr_make_card(face, suit))) != 0) {
        suit--;
    }
    return hr_make_card(face, suit);
}

static void word_wilds(const search *s, hr_text text) {
    uint64_t shown = hr_card_set(s->cards, s->count);
    for (size_t place = 0; place < s->class->size; place++) {
        if (hr_is_wild(s->rules, s->best[place])) {
            const hr_card meant = stand_in(s, place, shown);
            shown |= hr_card_bit(meant);
            hr_text_format(&text, "%s%s as %s", text.length > 0 ? ", " : "",
                           hr_name_card(s->best[place]).text, hr_name_card(meant).text);
        }
    }
}

bool hr_word_hand(hr_game game, hr_side side, const hr_card *hand, size_t hand_count,
                  const hr_card *board, size_t board_count, hr_hand_words *words) {
    search s;
    if (!find_best(game, side, hand, hand_count, board, board_count, &s)) {
        return false;
    }
    hr_format_game_cards(game, s.best, s.class->size, words->best, sizeof words->best);
    hr_describe(side == HR_SIDE_LOW ? HR_GAME_RAZZ : game, s.rank, words->description,
                sizeof words->description);
    word_wilds(&s, hr_text_in(words->wilds, sizeof words->wilds));
    return true;
}
