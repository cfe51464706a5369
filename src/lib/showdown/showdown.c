#include "lib/core/error.h"
#include "lib/showdown/table.h"

#include <string.h>

/* A checked table has fewer hands than the deck has cards. */
typedef struct {
    hr_card cards[HR_DECK * HR_MAX_CARDS];
    size_t count, hand_size;
} shown_hands;

/* Lays out each hand that is shown with the board after it, as kernels take them. */
static void gather_hands(const hr_table *table, shown_hands *hands) {
    hr_card *row = hands->cards;
    hands->count = hands->hand_size = 0;
    for (size_t seat = 0; seat < table->player_count; seat++) {
        const hr_player *player = &table->players[seat];
        if (player->folded) {
            continue;
        }
        memcpy(row, player->cards, player->card_count);
        row += player->card_count;
        for (size_t i = 0; i < table->board_count; i++) {
            *row++ = table->board[i];
        }
        hands->hand_size = player->card_count;
        hands->count++;
    }
}

static void rank_side(const hr_kernel *kernel, const hr_table *table, const shown_hands *hands,
                      hr_side side, hr_rank *ranks) {
    hr_scoring scoring;
    if (hr_make_scoring(table->game, side, hands->hand_size, table->board_count, &scoring)) {
        kernel->rank->rows(&scoring, hands->cards, hands->count, ranks);
        return;
    }
    for (size_t i = 0; i < hands->count; i++) {
        ranks[i] = HR_NO_LOW;
    }
}

size_t hr_settle_table(const hr_kernel *kernel, const hr_table *table, hr_outcome *outcomes,
                       hr_pot *pots) {
    shown_hands hands;
    hr_rank highs[HR_DECK] = {0};
    hr_rank lows[HR_DECK] = {0};
    gather_hands(table, &hands);
    rank_side(kernel, table, &hands, HR_SIDE_HIGH, highs);
    rank_side(kernel, table, &hands, HR_SIDE_LOW, lows);
    for (size_t seat = 0, hand = 0; seat < table->player_count; seat++) {
        outcomes[seat] = (hr_outcome){0};
        if (!table->players[seat].folded) {
            outcomes[seat].rank = highs[hand];
            outcomes[seat].low_rank = lows[hand++];
        }
    }
    return hr_pay_pots(table->players, table->player_count, outcomes, pots);
}

hr_status hr_showdown(hr_game game, const hr_player *players, size_t player_count,
                      const hr_card *board, size_t board_count, hr_outcome *outcomes, hr_pot *pots,
                      size_t *pot_count, hr_error *error) {
    if (outcomes == NULL || pots == NULL || pot_count == NULL) {
        return hr_fail_null(error);
    }
    const hr_table table = {game, players, player_count, board, board_count};
    const hr_card *culprit = NULL;
    const hr_status status = hr_check_table(&table, &culprit, error);
    if (status == HR_OK) {
        *pot_count = hr_settle_table(hr_fastest_kernel(), &table, outcomes, pots);
    }
    return status;
}
