#include "lib/core/error.h"
#include "lib/showdown/seats.h"

#include <string.h>

/* A checked table has fewer hands than the deck has cards. */
typedef struct {
    hr_card cards[HR_DECK * HR_MAX_CARDS];
    size_t count, hand_size;
} shown_hands;

/* Lays out each hand that is shown with the board after it, as kernels take them. */
static void gather_hands(const hr_seating *seating, shown_hands *hands) {
    hr_card *row = hands->cards;
    hands->count = hands->hand_size = 0;
    for (size_t seat = 0; seat < seating->player_count; seat++) {
        const hr_player *player = &seating->players[seat];
        if (player->folded) {
            continue;
        }
        memcpy(row, player->cards, player->card_count);
        row += player->card_count;
        for (size_t i = 0; i < seating->board_count; i++) {
            *row++ = seating->board[i];
        }
        hands->hand_size = player->card_count;
        hands->count++;
    }
}

static void rank_side(const hr_kernel *kernel, const hr_seating *seating, const shown_hands *hands,
                      hr_side side, hr_rank *ranks) {
    hr_scoring scoring;
    if (hr_make_scoring(seating->game, side, hands->hand_size, seating->board_count, &scoring)) {
        kernel->rank->rows(&scoring, hands->cards, hands->count, ranks);
        return;
    }
    for (size_t i = 0; i < hands->count; i++) {
        ranks[i] = HR_NO_LOW;
    }
}

size_t hr_settle_seating(const hr_kernel *kernel, const hr_seating *seating, hr_outcome *outcomes,
                         hr_pot *pots) {
    shown_hands hands;
    hr_rank highs[HR_DECK] = {0};
    hr_rank lows[HR_DECK] = {0};
    gather_hands(seating, &hands);
    rank_side(kernel, seating, &hands, HR_SIDE_HIGH, highs);
    rank_side(kernel, seating, &hands, HR_SIDE_LOW, lows);
    for (size_t seat = 0, hand = 0; seat < seating->player_count; seat++) {
        outcomes[seat] = (hr_outcome){0};
        if (!seating->players[seat].folded) {
            outcomes[seat].rank = highs[hand];
            outcomes[seat].low_rank = lows[hand++];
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
