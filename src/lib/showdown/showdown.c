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
    uint64_t seats;
} shown_hands;

static void gather_hands(const hr_seating *seating, shown_hands *hands) {
    hands->seats = hr_shown_seats(seating);
    const size_t size =
        hands->seats != 0 ? seating->players[hr_first_seat(hands->seats)].card_count : 0;
    size_t count = 0;
    for (uint64_t rest = size > 0 ? hands->seats : 0; rest != 0; rest = hr_later_seats(rest)) {
        copy_hand(seating->players[hr_first_seat(rest)].cards, size, hands->cards + count++ * size);
    }
    hands->count = count;
    hands->size = size;
}

/* False if the game has no such side, or the hands are not complete. */
static inline bool rank_side(const hr_kernel *kernel, const hr_seating *seating,
                             const hr_card *board, const shown_hands *hands, hr_side side,
                             hr_rank *ranks) {
    hr_scoring scoring;
    if (!hr_make_scoring(seating->game, side, hands->size, seating->board_count, &scoring)) {
        return false;
    }
    if (seating->board_count > 0) {
        kernel->rank->holdings(&scoring, hands->cards, hands->count, board, ranks);
    } else {
        kernel->rank->rows(&scoring, hands->cards, hands->count, ranks);
    }
    return true;
}

static inline void rank_on_board(const hr_kernel *kernel, const hr_seating *seating,
                                 const hr_card *board, const shown_hands *hands,
                                 hr_outcome *outcomes) {
    hr_rank highs[HR_MAX_SEATS];
    hr_rank lows[HR_MAX_SEATS];
    const bool has_highs = rank_side(kernel, seating, board, hands, HR_SIDE_HIGH, highs);
    const bool has_lows = rank_side(kernel, seating, board, hands, HR_SIDE_LOW, lows);
    for (size_t seat = 0, hand = 0; seat < seating->player_count; seat++) {
        outcomes[seat] = (hr_outcome){0};
        if ((hands->seats >> seat & 1) != 0) {
            outcomes[seat].rank = has_highs ? highs[hand] : 0;
            outcomes[seat].low_rank = has_lows ? lows[hand] : HR_NO_LOW;
            hand++;
        }
    }
}

/* For a game with no board and no low. */
static void rank_uneven_hands(const hr_kernel *kernel, const hr_seating *seating,
                              hr_outcome *outcomes) {
    memset(outcomes, 0, seating->player_count * sizeof *outcomes);
    for (uint64_t rest = hr_shown_seats(seating); rest != 0; rest = hr_later_seats(rest)) {
        const size_t seat = hr_first_seat(rest);
        const hr_player *player = &seating->players[seat];
        hr_scoring scoring;
        if (hr_make_scoring(seating->game, HR_SIDE_HIGH, player->card_count, 0, &scoring)) {
            kernel->rank->rows(&scoring, player->cards, 1, &outcomes[seat].rank);
        }
        outcomes[seat].low_rank = HR_NO_LOW;
    }
}

size_t hr_settle_seating(const hr_kernel *kernel, const hr_seating *seating, hr_outcome *outcomes,
                         hr_pot *pots) {
    if (hr_takes_uneven_hands(&hr_games[seating->game])) {
        rank_uneven_hands(kernel, seating, outcomes);
        return hr_pay_seating(seating, outcomes, pots);
    }
    shown_hands hands;
    gather_hands(seating, &hands);
    for (size_t i = 0; i <= seating->extra_boards; i++) {
        rank_on_board(kernel, seating, hr_board_at(seating, i), &hands,
                      outcomes + hr_block_of_board(seating, i) * seating->player_count);
    }
    return hr_pay_seating(seating, outcomes, pots);
}

hr_status hr_take_pot_options(const hr_pot_options *given, hr_seating *seating, hr_error *error) {
    hr_pot_options options;
    const hr_status status =
        hr_take_options(given, offsetof(hr_pot_options, boards) + sizeof options.boards,
                        "hr_pot_options", &options, sizeof options, error);
    if (status != HR_OK) {
        return status;
    }
    if ((unsigned)options.odd_chips > HR_ODD_CHIPS_FIRST) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "%d is not a valid value for `odd_chips`",
                       (int)options.odd_chips);
    }
    seating->antes = options.antes;
    seating->rake = options.rake;
    seating->mucked = options.mucked;
    seating->odd_chips = options.odd_chips;
    seating->extra_boards = options.boards > 0 ? options.boards - 1 : 0;
    return options.boards <= HR_MAX_BOARDS
               ? HR_OK
               : hr_fail(error, HR_ERROR_COUNT, "more than %d boards", HR_MAX_BOARDS);
}

hr_status hr_accept_seating(const hr_pot_options *options, hr_seating *seating, hr_error *error) {
    if ((seating->players == NULL && seating->player_count > 0) ||
        (seating->board == NULL && seating->board_count > 0)) {
        return hr_fail_null(error);
    }
    if (hr_rules_of(seating->game) == NULL) {
        return hr_fail_game(error, seating->game);
    }
    const hr_status status = options != NULL ? hr_take_pot_options(options, seating, error) : HR_OK;
    if (status != HR_OK) {
        return status;
    }
    const hr_card *culprit = NULL;
    hr_fault fault;
    return hr_check_seating(seating, &culprit, &fault) == HR_OK
               ? HR_OK
               : hr_report_fault(&fault, NULL, error);
}

hr_status hr_showdown_with(hr_game game, const hr_player *players, size_t player_count,
                           const hr_card *board, size_t board_count, const hr_pot_options *options,
                           hr_outcome *outcomes, hr_pot *pots, size_t *pot_count, hr_error *error) {
    if (outcomes == NULL || pots == NULL || pot_count == NULL) {
        return hr_fail_null(error);
    }
    hr_seating seating = {.game = game,
                          .players = players,
                          .player_count = player_count,
                          .board = board,
                          .board_count = board_count};
    const hr_status status = hr_accept_seating(options, &seating, error);
    if (status == HR_OK) {
        *pot_count = hr_settle_seating(hr_fastest_kernel(), &seating, outcomes, pots);
    }
    return status;
}

hr_status hr_showdown(hr_game game, const hr_player *players, size_t player_count,
                      const hr_card *board, size_t board_count, hr_outcome *outcomes, hr_pot *pots,
                      size_t *pot_count, hr_error *error) {
    return hr_showdown_with(game, players, player_count, board, board_count, NULL, outcomes, pots,
                            pot_count, error);
}

/* The caller's numbers may be too large for a rank, but only their order matters. */
static hr_rank place_of(uint64_t shown, const uint64_t *numbers, size_t seat) {
    hr_rank place = 1;
    for (; shown != 0; shown = hr_later_seats(shown)) {
        place += numbers[hr_first_seat(shown)] < numbers[seat];
    }
    return place;
}

static void place_on_board(const hr_seating *seating, const uint64_t *highs, const uint64_t *lows,
                           hr_outcome *outcomes) {
    const uint64_t shown = hr_shown_seats(seating);
    for (size_t seat = 0; seat < seating->player_count; seat++) {
        outcomes[seat] = (hr_outcome){0};
        if ((shown >> seat & 1) != 0) {
            outcomes[seat].rank = place_of(shown, highs, seat);
            outcomes[seat].low_rank = lows != NULL && lows[seat] != HR_NO_OWN_LOW
                                          ? place_of(shown, lows, seat)
                                          : HR_NO_LOW;
        }
    }
}

hr_status hr_pay_pots(const hr_player *players, size_t player_count, const uint64_t *ranks,
                      const uint64_t *low_ranks, const hr_pot_options *options,
                      hr_outcome *outcomes, hr_pot *pots, size_t *pot_count, hr_error *error) {
    if (outcomes == NULL || pots == NULL || pot_count == NULL ||
        ((players == NULL || ranks == NULL) && player_count > 0)) {
        return hr_fail_null(error);
    }
    hr_seating seating = {.players = players, .player_count = player_count};
    const hr_status status = hr_take_pot_options(options, &seating, error);
    if (status != HR_OK) {
        return status;
    }
    hr_fault fault;
    if (hr_check_stakes(&seating, &fault) != HR_OK) {
        return hr_report_fault(&fault, NULL, error);
    }
    for (size_t i = 0; i <= seating.extra_boards; i++) {
        place_on_board(&seating, ranks + i * player_count,
                       low_ranks != NULL ? low_ranks + i * player_count : NULL,
                       outcomes + hr_block_of_board(&seating, i) * player_count);
    }
    *pot_count = hr_pay_seating(&seating, outcomes, pots);
    return HR_OK;
}
