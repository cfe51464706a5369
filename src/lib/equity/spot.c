#include "lib/equity/spot.h"

#include "lib/core/cards.h"
#include "lib/core/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COST_OF_A_HOLDING = 40 }; /* rough nanoseconds to list it, and to pass over it a few times */

hr_status hr_open_spot(const hr_kernel *kernel, hr_game game, const hr_equity_options *options,
                       hr_spot *spot, hr_error *error) {
    const hr_rules *rules = hr_rules_of(game);
    memset(spot, 0, sizeof *spot);
    if (rules == NULL) {
        return hr_fail_game(error, game);
    }
    spot->game = game;
    spot->time_share = 1;
    spot->rules = rules;
    spot->kernel = kernel;
    spot->kernel_is_foreign = true;
    for (size_t i = 0; hr_kernel_at(i) != NULL; i++) {
        spot->kernel_is_foreign &= hr_kernel_at(i) != kernel;
    }
    spot->board_size = rules->with_board.most != 0 ? HR_MAX_BOARD : 0;
    spot->out = hr_card_bit(hr_lowest_card(rules)) - 1;
    if (options->board_count > spot->board_size) {
        return hr_fail(error, HR_ERROR_COUNT, "a board of %zu card%s, but %s has %s",
                       options->board_count, options->board_count == 1 ? "" : "s", rules->name,
                       spot->board_size == 0 ? "no board" : "at most 5");
    }
    for (; spot->board.count < options->board_count; spot->board.count++) {
        spot->board.cards[spot->board.count] = options->board[spot->board.count];
    }
    const hr_status status =
        hr_take_cards(rules, options->board, options->board_count, "board", &spot->out, error);
    return status != HR_OK ? status
                           : hr_take_cards(rules, options->dead, options->dead_count,
                                           "board and dead cards", &spot->out, error);
}

hr_status hr_seat_players(hr_spot *spot, size_t count, hr_error *error) {
    if (count < (spot->categories != NULL ? 1 : 2) || count > HR_SEATS) {
        return hr_fail(error, HR_ERROR_COUNT, "equity takes 2 to %d players, not %zu", HR_SEATS,
                       count);
    }
    spot->players = (unsigned)count;
    return HR_OK;
}

void hr_report_categories(const hr_spot *spot, const hr_categories *sums, double weight) {
    for (unsigned seat = 0; spot->categories != NULL && seat < spot->players; seat++) {
        for (unsigned i = 0; i < HR_CATEGORY_COUNT; i++) {
            spot->categories->of[seat][i] = fmin(fmax(sums->of[seat][i] / weight, 0), 1);
        }
    }
}

hr_status hr_fail_blocked(hr_error *error) {
    return hr_fail(error, HR_ERROR_NO_DEAL,
                   "no deal is possible: the ranges block one another, so two players would need "
                   "the same card");
}

void hr_close_spot(hr_spot *spot) {
    for (unsigned seat = 0; seat < HR_SEATS; seat++) {
        hr_free_range(&spot->ranges[seat]);
    }
}

/* Removes what the other cards block, and notes a range that comes down to one hand. */
static hr_status narrow_range(hr_spot *spot, unsigned seat, hr_error *error) {
    hr_range *range = &spot->ranges[seat];
    const uint64_t gone = spot->out | spot->held;
    const uint64_t clash = range->count == 1 ? range->at->cards & gone : 0;
    hr_remove_blocked(range, gone);
    if (clash != 0) {
        return hr_fail(error, HR_ERROR_NO_DEAL, "no deal is possible: %s appears twice",
                       hr_name_card(hr_bottom_card(clash)).text);
    }
    if (range->count == 0) {
        return hr_fail(error, HR_ERROR_NO_DEAL,
                       "no deal is possible: every hand in this range has a weight of 0 or a card "
                       "that is already in use");
    }
    if (range->count == 1) {
        hr_give_hand(spot, seat, range->at->cards);
    }
    return HR_OK;
}

static hr_status narrow_ranges(hr_spot *spot, hr_error *error) {
    hr_status status = HR_OK;
    /* Each hand that becomes known narrows the other ranges again. */
    for (uint64_t held_before = UINT64_MAX; held_before != spot->held;) {
        held_before = spot->held;
        for (unsigned seat = 0; status == HR_OK && seat < spot->players; seat++) {
            if (spot->ranges[seat].at != NULL && spot->hands[seat].count == 0) {
                status = hr_mark_player(error, seat, narrow_range(spot, seat, error));
            }
        }
    }
    return status;
}

static hr_status check_a_deal_exists(hr_spot *spot, hr_error *error) {
    const unsigned needed = spot->players * spot->hand_size + spot->board_size - spot->board.count;
    const unsigned left = hr_deck_end(spot->rules) - hr_count_cards(spot->out);
    if (needed > left) {
        return hr_fail(error, HR_ERROR_NO_DEAL,
                       "no deal is possible: %u cards are needed, but the deck has only %u left",
                       needed, left);
    }
    return hr_search_ranges(spot->rules, spot->ranges, spot->players, &spot->setup_cost)
               ? HR_OK
               : hr_fail_blocked(error);
}

hr_status hr_finish_spot(hr_spot *spot, hr_error *error) {
    for (unsigned seat = 0; seat < spot->players; seat++) {
        spot->setup_cost += COST_OF_A_HOLDING * spot->ranges[seat].count;
    }
    const hr_status status = narrow_ranges(spot, error);
    return status != HR_OK ? status : check_a_deal_exists(spot, error);
}

double hr_count_holdings(const hr_spot *spot, unsigned seat) {
    return spot->ranges[seat].at != NULL ? (double)spot->ranges[seat].count
                                         : hr_choose(hr_count_cards(hr_stub(spot)),
                                                     spot->hand_size - spot->hands[seat].count);
}

/* Adds each way to take so many of `cards`, highest cards first. */
static void add_completions(uint64_t held, uint64_t cards, unsigned missing, hr_range *range) {
    if (missing == 0) {
        range->at[range->count++] = (hr_holding){held, 1};
    }
    while (missing > 0 && cards != 0) {
        const uint64_t top = hr_card_bit(hr_top_card(cards));
        cards ^= top;
        add_completions(held | top, cards, missing - 1, range);
    }
}

hr_status hr_list_hands_as_ranges(hr_spot *spot, hr_error *error) {
    uint64_t released = 0;
    for (unsigned seat = 0; seat < spot->players; seat++) {
        hr_known *hand = &spot->hands[seat];
        hr_range *range = &spot->ranges[seat];
        const double count = hr_count_holdings(spot, seat);
        if (range->at != NULL) {
            continue;
        }
        if (count > hr_choose(HR_DECK, 4)) {
            return hr_mark_player(error, seat,
                                  hr_fail(error, HR_ERROR_TOO_LARGE,
                                          "%.0f holdings are too many to list; the limit is %u",
                                          count, hr_choose(HR_DECK, 4)));
        }
        range->at = malloc((size_t)count * sizeof *range->at);
        if (range->at == NULL) {
            return hr_fail_memory(error);
        }
        const uint64_t known = hr_card_set(hand->cards, hand->count);
        add_completions(known, hr_stub(spot), spot->hand_size - hand->count, range);
        if (hand->count < spot->hand_size) {
            released |= known;
            hand->count = 0;
        }
    }
    spot->held ^= released;
    return HR_OK;
}

size_t hr_first_holding(const hr_spot *spot, unsigned seat) {
    size_t first = 0;
    while (seat-- > 0) {
        first += hr_has_two_cards(spot) ? HR_MAX_COMBOS : spot->ranges[seat].count;
    }
    return first;
}

/* The searches take their steps together, so that their waits for memory overlap. */
void hr_find_holdings(const hr_range *range, const uint64_t *cards, size_t count,
                      uint32_t *places) {
    memset(places, 0, count * sizeof *places);
    for (size_t left = range->count; left > 1; left -= left / 2) {
        const uint32_t step = (uint32_t)(left / 2);
        for (size_t i = 0; i < count; i++) {
            places[i] += step * (range->at[places[i] + step].cards >= cards[i]);
        }
    }
}
