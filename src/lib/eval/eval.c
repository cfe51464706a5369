/* The public calls that rank hands. */
#include "lib/kernel/kernel.h"
#include "lib/kernel/scalar.h"

#include <handrank/eval.h>
#include <string.h>

static hr_rank rank_hand(hr_game game, hr_side side, const hr_card *hand, size_t hand_count,
                         const hr_card *board, size_t board_count) {
    hr_scoring scoring;
    if (hand == NULL || (board == NULL && board_count > 0) ||
        !hr_make_scoring(game, side, hand_count, board_count, &scoring)) {
        return 0;
    }
    if (board_count == 0 || board == hand + hand_count) {
        return hr_scalar_rank(&scoring, hand);
    }
    hr_card cards[HR_MAX_CARDS];
    memcpy(cards, hand, hand_count);
    memcpy(cards + hand_count, board, board_count);
    return hr_scalar_rank(&scoring, cards);
}

static size_t implied_board(hr_game game, size_t count) {
    const hr_rules *rules = hr_rules_of(game);
    const size_t board = rules != NULL ? hr_implied_board(rules, count) : 0;
    return board < count ? board : 0;
}

/* Kept apart so that hr_eval's short cuts need no stack frame. */
__attribute__((noinline)) static hr_rank rank_any(hr_game game, const hr_card *cards,
                                                  size_t count) {
    if (cards == NULL || count > HR_MAX_CARDS) {
        return 0;
    }
    const size_t board = implied_board(game, count);
    return rank_hand(game, HR_SIDE_HIGH, cards, count - board, cards + (count - board), board);
}

hr_rank hr_eval(hr_game game, const hr_card *cards, size_t count) {
    if ((game == HR_GAME_HIGH || game == HR_GAME_HOLDEM) && cards != NULL) {
        if (count == 5) {
            return hr_rank_high(cards, 5);
        }
        if (count == 7) {
            return hr_rank_high(cards, 7);
        }
    }
    return rank_any(game, cards, count);
}

hr_rank hr_eval_board(hr_game game, const hr_card *hand, size_t hand_count, const hr_card *board,
                      size_t board_count) {
    return rank_hand(game, HR_SIDE_HIGH, hand, hand_count, board, board_count);
}

hr_rank hr_eval_low(hr_game game, const hr_card *hand, size_t hand_count, const hr_card *board,
                    size_t board_count) {
    return rank_hand(game, HR_SIDE_LOW, hand, hand_count, board, board_count);
}

static size_t rank_batch(hr_game game, hr_side side, const hr_card *cards, size_t hand_count,
                         size_t board_count, size_t hands, hr_rank *ranks) {
    hr_scoring scoring;
    if (cards == NULL || ranks == NULL ||
        !hr_make_scoring(game, side, hand_count, board_count, &scoring)) {
        return hr_all_invalid(hands, ranks);
    }
    return hr_fastest_kernel()->rank->rows(&scoring, cards, hands, ranks);
}

/* Made in advance, since a short batch would notice the time. Five to seven cards of `high` rank
 * the same way. The first call goes the long way, which also chooses the kernel. */
static const hr_scoring holdem[] = {
    {HR_GAME_HOLDEM, HR_SIDE_HIGH, HR_PLAY_ANY_FIVE, &hr_orders[HR_ORDER_HIGH], 2, 3},
    {HR_GAME_HOLDEM, HR_SIDE_HIGH, HR_PLAY_ANY_FIVE, &hr_orders[HR_ORDER_HIGH], 2, 4},
    {HR_GAME_HOLDEM, HR_SIDE_HIGH, HR_PLAY_ANY_FIVE, &hr_orders[HR_ORDER_HIGH], 2, 5}};

/* GCC would join several such tests into one, which takes more steps and registers. */
HR_INLINE bool is_given(const void *pointer) {
    __asm__ volatile("");
    return pointer != NULL;
}

__attribute__((noinline)) static size_t rank_any_batch(hr_game game, const hr_card *cards,
                                                       size_t count, size_t hands, hr_rank *ranks) {
    const size_t board = implied_board(game, count);
    return rank_batch(game, HR_SIDE_HIGH, cards, count - board, board, hands, ranks);
}

size_t hr_eval_batch(hr_game game, const hr_card *cards, size_t cards_per_hand, size_t hands,
                     hr_rank *ranks) {
    const hr_kernel *kernel = hr_fastest_if_known();
    if ((game == HR_GAME_HIGH || game == HR_GAME_HOLDEM) && cards_per_hand >= 5 &&
        cards_per_hand <= HR_MAX_ANY_CARDS && is_given(cards) && is_given(ranks) &&
        is_given(kernel)) {
        return kernel->rank->rows(&holdem[cards_per_hand - 5], cards, hands, ranks);
    }
    return rank_any_batch(game, cards, cards_per_hand, hands, ranks);
}

size_t hr_eval_board_batch(hr_game game, const hr_card *cards, size_t hand_count,
                           size_t board_count, size_t hands, hr_rank *ranks) {
    return rank_batch(game, HR_SIDE_HIGH, cards, hand_count, board_count, hands, ranks);
}

size_t hr_eval_low_batch(hr_game game, const hr_card *cards, size_t hand_count, size_t board_count,
                         size_t hands, hr_rank *ranks) {
    return rank_batch(game, HR_SIDE_LOW, cards, hand_count, board_count, hands, ranks);
}

__attribute__((noinline)) static size_t rank_any_holdings(hr_game game, const hr_card *cards,
                                                          size_t hand_count, size_t hands,
                                                          const hr_card *board, size_t board_count,
                                                          hr_rank *ranks) {
    if (board_count == 0) {
        return rank_batch(game, HR_SIDE_HIGH, cards, hand_count, 0, hands, ranks);
    }
    hr_scoring scoring;
    if (cards == NULL || board == NULL || ranks == NULL ||
        !hr_make_scoring(game, HR_SIDE_HIGH, hand_count, board_count, &scoring)) {
        return hr_all_invalid(hands, ranks);
    }
    return hr_fastest_kernel()->rank->holdings(&scoring, cards, hands, board, ranks);
}

size_t hr_eval_holdings(hr_game game, const hr_card *cards, size_t hand_count, size_t hands,
                        const hr_card *board, size_t board_count, hr_rank *ranks) {
    const hr_kernel *kernel = hr_fastest_if_known();
    if (game == HR_GAME_HOLDEM && hand_count == 2 && board_count >= HR_MIN_BOARD &&
        board_count <= HR_MAX_BOARD && is_given(cards) && is_given(board) && is_given(ranks) &&
        is_given(kernel)) {
        return kernel->rank->holdings(&holdem[board_count - HR_MIN_BOARD], cards, hands, board,
                                      ranks);
    }
    return rank_any_holdings(game, cards, hand_count, hands, board, board_count, ranks);
}
