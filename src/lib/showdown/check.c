/* All that can be wrong with a showdown, with the seat and the card at fault. */
#include "lib/core/cards.h"
#include "lib/showdown/seats.h"

#include <string.h>

static bool shows_a_hand(const hr_seating *seating, size_t seat) {
    return !seating->players[seat].folded && !hr_has_mucked(seating, seat);
}

const hr_player *hr_first_shown_hand(const hr_seating *seating) {
    for (size_t seat = 0; seat < seating->player_count; seat++) {
        if (shows_a_hand(seating, seat)) {
            return &seating->players[seat];
        }
    }
    return NULL;
}

bool hr_has_cards_to_come(const hr_seating *seating) {
    const hr_player *hand =
        seating->board_count < HR_MAX_BOARD ? hr_first_shown_hand(seating) : NULL;
    return hand != NULL && hr_sizes_allow(hr_games[seating->game].with_board, hand->card_count);
}

static bool has_card(const hr_card *cards, size_t count, hr_card card) {
    return count > 0 && memchr(cards, card, count) != NULL;
}

/* For a player's repeated card whose first copy is somewhere else. */
static void name_other_holder(const hr_seating *seating, size_t seat, hr_card card,
                              hr_fault *fault) {
    const hr_card_name name = hr_name_card(card);
    if (has_card(seating->board, seating->board_count * (1 + seating->extra_boards), card)) {
        hr_refuse(fault, HR_ERROR_REPEAT, 0, "%s is also on the board", name.text);
    }
    for (size_t i = 0; i < seat; i++) {
        const hr_player *other = &seating->players[i];
        if (shows_a_hand(seating, i) && has_card(other->cards, other->card_count, card)) {
            hr_refuse(fault, HR_ERROR_REPEAT, 0, "%s is also in player %zu's hand", name.text,
                      i + 1);
        }
    }
}

/* Takes the cards out of `*left`, which starts as the game's deck. */
static inline hr_status take_cards(const hr_rules *rules, const hr_card *cards, size_t count,
                                   uint64_t *left, const hr_card **culprit, hr_fault *fault) {
    for (size_t i = 0; i < count; i++) {
        if (cards[i] >= HR_LARGEST_DECK || (*left >> cards[i] & 1) == 0) {
            *culprit = &cards[i];
            hr_refuse_card(rules, cards[i], fault);
            return fault->status;
        }
        *left ^= hr_card_bit(cards[i]);
    }
    return HR_OK;
}

static bool may_await_boards(const hr_seating *seating) {
    return seating->may_be_preflop && hr_has_cards_to_come(seating);
}

static hr_status check_board(const hr_seating *seating, uint64_t *left, const hr_card **culprit,
                             hr_fault *fault) {
    const hr_rules *rules = &hr_games[seating->game];
    const size_t count = seating->board_count;
    if (count == 0 && seating->extra_boards > 0 && !may_await_boards(seating)) {
        return hr_refuse(fault, HR_ERROR_COUNT, 0,
                         "several boards are given, but they have no cards");
    }
    if (count == 0 || hr_rules_allow(rules, rules->with_board.least, count)) {
        const uint64_t deck = *left;
        hr_status status = HR_OK;
        for (size_t i = 0; status == HR_OK && i <= seating->extra_boards; i++) {
            uint64_t own = deck; /* boards may share cards with each other */
            status = take_cards(rules, hr_board_at(seating, i), count, &own, culprit, fault);
            *left &= own;
        }
        return status;
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(rules, sizes, sizeof sizes);
    return hr_refuse(fault, HR_ERROR_COUNT, 0, "%zu card%s, but %s takes %s%s", count,
                     count == 1 ? "" : "s", rules->name, sizes,
                     rules->with_board.most == 0 ? " and no board" : "");
}

/* Whether a hand is acceptable although it cannot be ranked. */
static bool may_be_incomplete(const hr_seating *seating, size_t card_count) {
    const hr_rules *rules = &hr_games[seating->game];
    const bool is_unopposed = hr_is_unopposed(seating);
    if (hr_sizes_allow(rules->with_board, card_count)) {
        return is_unopposed || seating->may_be_preflop;
    }
    return is_unopposed &&
           (card_count == 0 || (rules->with_board.most == 0 && card_count < rules->alone.least));
}

static hr_status check_hand(const hr_seating *seating, size_t seat, const hr_player *first,
                            uint64_t *left, const hr_card **culprit, hr_fault *fault) {
    const hr_rules *rules = &hr_games[seating->game];
    const hr_player *player = &seating->players[seat];
    const bool is_new_size = player == first || player->card_count != first->card_count;
    if (is_new_size && !hr_rules_allow(rules, player->card_count, seating->board_count) &&
        !may_be_incomplete(seating, player->card_count)) {
        return hr_check_sizes(rules, player->card_count, seating->board_count, fault);
    }
    if (player->card_count != first->card_count && !hr_takes_uneven_hands(rules)) {
        return hr_refuse(fault, HR_ERROR_COUNT, 0, "a hand of %zu card%s, but player %zu has %zu",
                         player->card_count, player->card_count == 1 ? "" : "s",
                         (size_t)(first - seating->players) + 1, first->card_count);
    }
    if (player->cards == NULL && player->card_count > 0) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "a required pointer is NULL");
    }
    const hr_status status =
        take_cards(rules, player->cards, player->card_count, left, culprit, fault);
    if (status == HR_ERROR_REPEAT && *culprit != NULL) {
        name_other_holder(seating, seat, **culprit, fault);
    }
    return status;
}

/* Every later sum is a part of `total`, so nothing else can overflow. */
static hr_status check_stake(const hr_player *player, uint64_t *total, hr_fault *fault) {
    if ((player->reserved[0] | player->reserved[1]) != 0) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "`reserved` is not 0; zero the struct first");
    }
    if (__builtin_add_overflow(*total, player->chips, total)) {
        return hr_refuse(fault, HR_ERROR_TOO_LARGE, 0, "the chips add up to more than 2^64 - 1");
    }
    return HR_OK;
}

static hr_status blame(hr_fault *fault, size_t seat) {
    fault->seat = seat;
    return fault->status;
}

static hr_status check_seat_count(const hr_seating *seating, hr_fault *fault) {
    return seating->player_count > HR_MAX_SEATS
               ? hr_refuse(fault, HR_ERROR_COUNT, 0, "more than %d seats", HR_MAX_SEATS)
               : HR_OK;
}

/* Mucked seats are alone in a pot if their stakes are above every shown hand's. */
static hr_status check_mucked(const hr_seating *seating, hr_fault *fault) {
    const uint64_t shown = hr_shown_seats(seating);
    uint64_t covered = 0;
    for (uint64_t rest = shown; rest != 0; rest = hr_later_seats(rest)) {
        const uint64_t stake = seating->players[hr_first_seat(rest)].chips;
        covered = stake > covered ? stake : covered;
    }
    size_t uncovered = 0; /* a seat, from 1 */
    for (uint64_t rest = seating->mucked; rest != 0; rest = hr_later_seats(rest)) {
        const size_t seat = hr_first_seat(rest);
        if (seat >= seating->player_count || seating->players[seat].folded) {
            return hr_refuse(fault, HR_ERROR_ARGUMENT, 0,
                             "seat %zu is marked as mucked, but it has folded or does not exist",
                             seat + 1);
        }
        if (shown != 0 && seating->players[seat].chips <= covered) {
            continue;
        }
        if (uncovered != 0) {
            hr_refuse(fault, HR_ERROR_COUNT, 0,
                      "this player and player %zu both mucked, and no shown hand can win their "
                      "pot; give the winner's cards",
                      uncovered);
            return blame(fault, seat + 1);
        }
        uncovered = seat + 1;
    }
    return HR_OK;
}

static hr_status check_rake(const hr_seating *seating, uint64_t total, hr_fault *fault) {
    uint64_t most = 0;
    uint64_t called = 0;
    for (size_t seat = 0; seat < seating->player_count; seat++) {
        const uint64_t stake = seating->players[seat].chips;
        called = stake > most ? most : stake > called ? stake : called;
        most = stake > most ? stake : most;
    }
    return seating->rake > total - (most - called)
               ? hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "the rake is more than the pots hold")
               : HR_OK;
}

hr_status hr_check_stakes(const hr_seating *seating, hr_fault *fault) {
    if (check_seat_count(seating, fault) != HR_OK) {
        return fault->status;
    }
    if (seating->mucked == 0 && hr_first_shown_hand(seating) == NULL) {
        return hr_refuse(fault, HR_ERROR_COUNT, 0, "no player shows a hand");
    }
    uint64_t total = seating->antes;
    for (size_t seat = 0; seat < seating->player_count; seat++) {
        if (check_stake(&seating->players[seat], &total, fault) != HR_OK) {
            return blame(fault, seat + 1);
        }
    }
    if (seating->mucked != 0 && check_mucked(seating, fault) != HR_OK) {
        return fault->status;
    }
    return seating->rake > 0 ? check_rake(seating, total, fault) : HR_OK;
}

hr_status hr_check_seating(const hr_seating *seating, const hr_card **culprit, hr_fault *fault) {
    *culprit = NULL;
    if (check_seat_count(seating, fault) != HR_OK) {
        return fault->status;
    }
    uint64_t left = hr_deck_cards(&hr_games[seating->game]);
    if (check_board(seating, &left, culprit, fault) != HR_OK) {
        return blame(fault, HR_THE_BOARD);
    }
    const hr_player *first = hr_first_shown_hand(seating);
    for (size_t seat = 0; first != NULL && seat < seating->player_count; seat++) {
        if (shows_a_hand(seating, seat) &&
            check_hand(seating, seat, first, &left, culprit, fault) != HR_OK) {
            return blame(fault, seat + 1);
        }
    }
    return hr_check_stakes(seating, fault);
}
