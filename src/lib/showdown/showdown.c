#include "lib/core/error.h"
#include "lib/showdown/seats.h"

#include <string.h>

/* A hand has 1 to 7 cards. Two copies of a fixed size, which may overlap, cost less than a call. */
static void copy_hand(const hr_card *cards, size_t count, hr_card *to) {
    if (count >= 4) {
        memcpy(to, cards, 4);
        memcpy(to + count - 4, cards + count - 4, 4);
        return;
    }
    to[0] = cards[0];
    to[count / 2] = cards[count / 2];
    to[count - 1] = cards[count - 1];
}

/* A checked table shows no more cards than the deck has. */
typedef struct {
    hr_card cards[HR_MAX_ROW_CARDS];
    size_t count, size;
} shown_hands;

static void gather_hands(const hr_seating *seating, shown_hands *hands) {
    size_t count = 0;
    size_t size = 0;
    for (size_t seat = 0; seat < seating->player_count; seat++) {
        const hr_player *player = &seating->players[seat];
        if (!player->folded) {
            size = player->card_count;
            copy_hand(player->cards, size, hands->cards + count++ * size);
        }
    }
    hands->count = count;
    hands->size = size;
}

/* False if the game has no such side. */
static inline bool rank_side(const hr_kernel *kernel, const hr_seating *seating,
                             const shown_hands *hands, hr_side side, hr_rank *ranks) {
    hr_scoring scoring;
    if (!hr_make_scoring(seating->game, side, hands->size, seating->board_count, &scoring)) {
        return false;
    }
    if (seating->board_count > 0) {
        kernel->rank->holdings(&scoring, hands->cards, hands->count, seating->board, ranks);
    } else {
        kernel->rank->rows(&scoring, hands->cards, hands->count, ranks);
    }
    return true;
}

size_t hr_settle_seating(const hr_kernel *kernel, const hr_seating *seating, hr_outcome *outcomes,
                         hr_pot *pots) {
    shown_hands hands;
    hr_rank highs[HR_MAX_SEATS];
    hr_rank lows[HR_MAX_SEATS];
    gather_hands(seating, &hands);
    const bool has_highs = rank_side(kernel, seating, &hands, HR_SIDE_HIGH, highs);
    const bool has_lows = rank_side(kernel, seating, &hands, HR_SIDE_LOW, lows);
    for (size_t seat = 0, hand = 0; seat < seating->player_count; seat++) {
        outcomes[seat] = (hr_outcome){0};
        if (!seating->players[seat].folded) {
            outcomes[seat].rank = has_highs ? highs[hand] : HR_NO_LOW;
            outcomes[seat].low_rank = has_lows ? lows[hand] : HR_NO_LOW;
            hand++;
        }
    }
    return hr_pay_pots(seating->players, seating->player_count, outcomes, pots);
}

hr_status hr_showdown(hr_game game, const hr_player *players, size_t player_count,
                      const hr_card *board, size_t board_count, hr_outcome *outcomes, hr_pot *pots,
                      size_t *pot_count, hr_error *error) {
    if (outcomes == NULL || pots == NULL || pot_count == NULL ||
        (players == NULL && player_count > 0) || (board == NULL && board_count > 0)) {
        return hr_fail_null(error);
    }
    if (hr_rules_of(game) == NULL) {
        return hr_fail_game(error, game);
    }
    const hr_seating seating = {game, players, player_count, board, board_count};
    const hr_card *culprit = NULL;
    hr_fault fault;
    if (hr_check_seating(&seating, &culprit, &fault) != HR_OK) {
        return hr_report_fault(&fault, NULL, error);
    }
    *pot_count = hr_settle_seating(hr_fastest_kernel(), &seating, outcomes, pots);
    return HR_OK;
}
