/* Expected payouts: each pot times each contender's equity in it. */
#include "lib/core/error.h"
#include "lib/equity/rows/solver.h"
#include "lib/showdown/seats.h"

#include <stdlib.h>
#include <string.h>

enum { HEADS_UP_DEALS = 47008 }; /* hold'em's matchups before the flop, up to suits */

/* Deals with more hands or with dead cards hardly ever repeat, so only heads-up ones are cached. */
struct hr_payout_cache {
    hr_solver *_Atomic heads_up[HR_GAME_COUNT]; /* NULL until a game is first needed */
};

hr_status hr_payout_cache_create(hr_payout_cache **created, hr_error *error) {
    if (created == NULL) {
        return hr_fail_null(error);
    }
    *created = calloc(1, sizeof **created);
    return *created != NULL ? HR_OK : hr_fail_memory(error);
}

void hr_payout_cache_free(hr_payout_cache *cache) {
    for (size_t game = 0; cache != NULL && game < HR_GAME_COUNT; game++) {
        hr_free_solver(cache->heads_up[game]);
    }
    free(cache);
}

/* The hands that contest a pot, on one board. */
typedef struct {
    hr_game game;
    unsigned players, hand_size, board_size;
    hr_card cards[HR_MAX_ROW_CARDS]; /* each hand, and then the board */
    hr_card dead[HR_LARGEST_DECK];
    unsigned dead_count;
} contest;

/* Those of every shown hand and every board. */
static uint64_t known_cards(const hr_seating *seating) {
    uint64_t known =
        hr_card_set(seating->board, seating->board_count * (1 + seating->extra_boards));
    for (uint64_t rest = hr_shown_seats(seating); rest != 0; rest = hr_later_seats(rest)) {
        const hr_player *player = &seating->players[hr_first_seat(rest)];
        known |= hr_card_set(player->cards, player->card_count);
    }
    return known;
}

static contest contest_of(const hr_seating *seating, uint64_t seats, size_t board, uint64_t known) {
    contest deal = {.game = seating->game,
                    .players = hr_count_seats(seats),
                    .hand_size = (unsigned)seating->players[hr_first_seat(seats)].card_count,
                    .board_size = (unsigned)seating->board_count};
    size_t count = 0;
    for (; seats != 0; seats = hr_later_seats(seats), count += deal.hand_size) {
        memcpy(deal.cards + count, seating->players[hr_first_seat(seats)].cards, deal.hand_size);
    }
    for (size_t i = 0; i < deal.board_size; i++) {
        deal.cards[count++] = hr_board_at(seating, board)[i];
    }
    deal.dead_count = hr_list_cards(known & ~hr_card_set(deal.cards, count), deal.dead);
    return deal;
}

static hr_solver *new_solver(const hr_kernel *kernel, const contest *deal, size_t deals,
                             hr_error *error) {
    const hr_equity_options options = {.size = sizeof options,
                                       .dead = deal->dead,
                                       .dead_count = deal->dead_count,
                                       .method = HR_METHOD_EXACT,
                                       .threads = 1};
    return hr_new_solver(kernel, deal->game, deal->players, deals, &options, error);
}

/* If two threads make one at once, the later frees its own. */
static hr_solver *cached_solver(const hr_kernel *kernel, const contest *deal,
                                hr_payout_cache *cache, hr_error *error) {
    hr_solver *kept = cache->heads_up[deal->game];
    if (kept != NULL) {
        return kept;
    }
    hr_solver *made = new_solver(kernel, deal, HEADS_UP_DEALS, error);
    if (atomic_compare_exchange_strong(&cache->heads_up[deal->game], &kept, made)) {
        return made;
    }
    hr_free_solver(made);
    return kept;
}

static hr_status find_equities(const hr_kernel *kernel, const contest *deal, hr_payout_cache *cache,
                               double *equities, hr_error *error) {
    const bool is_cached = cache != NULL && deal->players == 2 && deal->dead_count == 0;
    hr_solver *solver =
        is_cached ? cached_solver(kernel, deal, cache, error) : new_solver(kernel, deal, 1, error);
    if (solver == NULL) {
        return hr_fail_memory(error); /* the deal was checked, so nothing else can fail */
    }
    const hr_status status = hr_solve_deal(solver, deal->cards, deal->players, deal->hand_size,
                                           deal->board_size, equities, error);
    hr_free_solver(is_cached ? NULL : solver);
    return status;
}

static hr_status add_pot(const hr_kernel *kernel, const hr_seating *seating, const hr_pot *pot,
                         hr_payout_cache *cache, double *expected, hr_error *error) {
    const uint64_t shown = pot->seats & ~seating->mucked;
    if (hr_later_seats(shown) == 0) {
        expected[hr_first_seat(shown != 0 ? shown : pot->seats)] += (double)pot->chips;
        return HR_OK;
    }
    const size_t boards = seating->board_count > 0 ? 1 + seating->extra_boards : 1;
    const uint64_t known = known_cards(seating);
    for (size_t board = 0; board < boards; board++) {
        const contest deal = contest_of(seating, shown, board, known);
        double equities[HR_SEATS] = {0};
        const hr_status status = find_equities(kernel, &deal, cache, equities, error);
        if (status != HR_OK) {
            return status;
        }
        const double *equity = equities;
        for (uint64_t rest = shown; rest != 0; rest = hr_later_seats(rest)) {
            expected[hr_first_seat(rest)] += (double)pot->chips * *equity++ / (double)boards;
        }
    }
    return HR_OK;
}

static hr_status check_draw(const hr_seating *seating, hr_error *error) {
    const unsigned hands = hr_count_seats(hr_shown_seats(seating));
    const size_t needed = HR_MAX_BOARD - seating->board_count;
    const size_t left =
        hr_deck_size(&hr_games[seating->game]) - hr_count_cards(known_cards(seating));
    if (hands > HR_SEATS) {
        return hr_fail(error, HR_ERROR_COUNT,
                       "expected payouts can be computed for at most %d hands, not %u", HR_SEATS,
                       hands);
    }
    return needed > left ? hr_fail(error, HR_ERROR_COUNT,
                                   "the board needs %zu more card%s, but the deck has %zu left",
                                   needed, needed == 1 ? "" : "s", left)
                         : HR_OK;
}

/* The blocks of several boards are too large for a small stack. */
static hr_status copy_payouts(const hr_kernel *kernel, const hr_seating *seating, double *expected,
                              hr_error *error) {
    const size_t room = (2 + seating->extra_boards) * seating->player_count;
    hr_outcome *outcomes = malloc(room * sizeof *outcomes);
    hr_pot *pots = malloc(room * sizeof *pots);
    const bool has_room = outcomes != NULL && pots != NULL;
    if (has_room) {
        hr_settle_seating(kernel, seating, outcomes, pots);
        for (size_t seat = 0; seat < seating->player_count; seat++) {
            expected[seat] = (double)outcomes[seat].payout;
        }
    }
    free(outcomes);
    free(pots);
    return has_room ? HR_OK : hr_fail_memory(error);
}

hr_status hr_expect_seating(const hr_kernel *kernel, const hr_seating *seating,
                            hr_payout_cache *cache, double *expected, hr_error *error) {
    if (!hr_has_cards_to_come(seating)) {
        return copy_payouts(kernel, seating, expected, error);
    }
    hr_pot pots[HR_MAX_SEATS];
    hr_uncalled_bet uncalled;
    const size_t pot_count = hr_gather_pots(seating, &uncalled, pots);
    double sums[HR_MAX_SEATS] = {0};
    sums[uncalled.seat] = (double)uncalled.chips;
    hr_status status = check_draw(seating, error);
    for (size_t i = 0; status == HR_OK && i < pot_count; i++) {
        status = add_pot(kernel, seating, &pots[i], cache, sums, error);
    }
    if (status == HR_OK) {
        memcpy(expected, sums, seating->player_count * sizeof *expected);
    }
    return status;
}

hr_status hr_expected_payouts(hr_game game, const hr_player *players, size_t player_count,
                              const hr_card *board, size_t board_count,
                              const hr_pot_options *options, hr_payout_cache *cache,
                              double *expected, hr_error *error) {
    if (expected == NULL) {
        return hr_fail_null(error);
    }
    hr_seating seating = {.game = game,
                          .players = players,
                          .player_count = player_count,
                          .board = board,
                          .board_count = board_count,
                          .may_be_preflop = true};
    const hr_status status = hr_accept_seating(options, &seating, error);
    return status != HR_OK
               ? status
               : hr_expect_seating(hr_fastest_kernel(), &seating, cache, expected, error);
}
