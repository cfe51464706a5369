/* Finds the cards that play: the rank names their faces, and a search picks cards for them. */
#include "lib/eval/hand_words.h"

#include <handrank/cards.h>
#include <handrank/eval.h>

typedef struct {
    const hr_class *class;
    hr_play play;
    hr_card cards[HR_MAX_CARDS];
    size_t hand_count, count;
    hr_card *best;
} search;

static bool suit_fits(const search *s, size_t place, hr_card card) {
    const bool is_flush =
        s->class->category == HR_CATEGORY_FLUSH || s->class->category == HR_CATEGORY_STRAIGHT_FLUSH;
    for (size_t i = 0; i < place; i++) {
        const bool same = hr_suit(s->best[i]) == hr_suit(card);
        if (same ? s->play == HR_PLAY_BADUGI : is_flush) {
            return false;
        }
    }
    return true;
}

/* Fills s->best from `place` on. `used` has a bit for each card taken so far. */
// NOLINTNEXTLINE(misc-no-recursion): at most five deep
static bool fill_from(const search *s, size_t place, unsigned used) {
    if (place == s->class->size || place == HR_COUNT_OF(s->class->faces)) {
        const unsigned from_hand = used & ((1U << s->hand_count) - 1);
        return s->play != HR_PLAY_TWO_AND_THREE || __builtin_popcount(from_hand) == 2;
    }
    for (size_t i = 0; i < s->count; i++) {
        const hr_card card = s->cards[i];
        if (hr_face(card) == s->class->faces[place] && !(used >> i & 1) &&
            suit_fits(s, place, card)) {
            s->best[place] = card;
            if (fill_from(s, place + 1, used | 1U << i)) {
                return true;
            }
        }
    }
    return false;
}

static size_t find_best(hr_game game, hr_side side, const hr_card *hand, size_t hand_count,
                        const hr_card *board, size_t board_count, hr_card best[5]) {
    const hr_rank rank = (side == HR_SIDE_LOW ? hr_eval_low : hr_eval_board)(game, hand, hand_count,
                                                                             board, board_count);
    hr_scoring scoring;
    if (rank == 0 || rank == HR_NO_LOW || best == NULL ||
        !hr_make_scoring(game, side, hand_count, board_count, &scoring)) {
        return 0;
    }
    search s = {.class = &scoring.order->classes[rank],
                .play = scoring.play,
                .hand_count = hand_count,
                .count = hand_count + board_count};
    s.best = best;
    for (size_t i = 0; i < s.count && i < HR_MAX_CARDS; i++) {
        s.cards[i] = i < hand_count ? hand[i] : board[i - hand_count];
    }
    return fill_from(&s, 0, 0) ? s.class->size : 0;
}

size_t hr_best_cards(hr_game game, const hr_card *hand, size_t hand_count, const hr_card *board,
                     size_t board_count, hr_card best[5]) {
    return find_best(game, HR_SIDE_HIGH, hand, hand_count, board, board_count, best);
}

size_t hr_best_low_cards(hr_game game, const hr_card *hand, size_t hand_count, const hr_card *board,
                         size_t board_count, hr_card best[5]) {
    return find_best(game, HR_SIDE_LOW, hand, hand_count, board, board_count, best);
}

bool hr_word_hand(hr_game game, hr_side side, const hr_card *hand, size_t hand_count,
                  const hr_card *board, size_t board_count, hr_hand_words *words) {
    hr_card best[5];
    const size_t count = find_best(game, side, hand, hand_count, board, board_count, best);
    if (count > 0) {
        const hr_rank rank = (side == HR_SIDE_LOW ? hr_eval_low : hr_eval_board)(
            game, hand, hand_count, board, board_count);
        hr_format_cards(best, count, words->best, sizeof words->best);
        hr_describe(side == HR_SIDE_LOW ? HR_GAME_RAZZ : game, rank, words->description,
                    sizeof words->description);
    }
    return count > 0;
}
