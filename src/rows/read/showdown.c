#include "rows/read/showdown.h"

#include <stdio.h>
#include <string.h>

void start_written(written_showdown *written, hr_game game) {
    written->seating = (hr_seating){.game = game, .players = written->players};
    written->board_offset = written->card_count = written->last_board_count = 0;
    written->seats_with_chips = 0;
    written->table_amounts[THE_ANTES] = written->table_amounts[THE_RAKE] = (hr_amount){0, 0};
    written->decimals = 0;
    written->has_fractions = written->has_expected = false;
}

/* A stake left out would count as nothing, and change every pot. */
static hr_status check_all_have_chips(const written_showdown *written, hr_fault *fault) {
    const uint64_t seats = written->seats_with_chips;
    if (seats == 0 && (written->seating.antes > 0 || written->seating.rake > 0)) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, 0,
                         "there %s, but no player has chips; write them as in AsAh=50",
                         written->seating.antes > 0 ? "are antes" : "is a rake");
    }
    for (size_t seat = 0; seats != 0 && seat < written->seating.player_count; seat++) {
        if ((seats & hr_seat_bit(seat)) == 0) {
            hr_refuse(fault, HR_ERROR_SYNTAX, 0,
                      "no chips are given, but player %zu has them; give chips for all players or "
                      "for none",
                      hr_first_seat(seats) + 1);
            fault->seat = seat + 1;
            return fault->status;
        }
    }
    return HR_OK;
}

/* Where the first hand suggests another game or a missing board. */
static hr_hint hint_for_first_hand(const hr_seating *seating, const hr_player *hand) {
    if (hand != hr_first_shown_hand(seating)) {
        return HR_HINT_NONE;
    }
    const hr_game other =
        seating->board_count == 0 && !seating->may_be_preflop ? HR_GAME_HOLDEM : HR_GAME_OMAHA;
    return !hr_sizes_allow(hr_games[other].with_board, hand->card_count) ? HR_HINT_NONE
           : other == HR_GAME_HOLDEM                                     ? HR_HINT_ADD_BOARD
                                                                         : HR_HINT_OMAHA;
}

void guess_preflop_game(written_showdown *written) {
    hr_seating *seating = &written->seating;
    const hr_player *hand = hr_first_shown_hand(seating);
    if (seating->may_be_preflop && seating->board_count == 0 && hand != NULL &&
        hand->card_count < hr_games[HR_GAME_HIGH].alone.least) {
        seating->game = HR_GAME_HOLDEM;
    }
}

static bool is_contested(const hr_seating *seating) {
    return hr_later_seats(hr_shown_seats(seating)) != 0;
}

static size_t count_blocks(const hr_seating *seating) {
    return hr_block_of_board(seating, seating->extra_boards) + 1;
}

static bool pays_whole_units(const written_showdown *settled) {
    const uint64_t unit = hr_chips_in_a_unit(settled->decimals);
    const size_t seats = settled->seating.player_count;
    uint64_t fractions = 0;
    for (size_t block = 0; block < count_blocks(&settled->seating); block++) {
        for (size_t i = 0; i < seats; i++) {
            fractions |= settled->outcomes[block * seats + i].payout % unit;
            fractions |= i < settled->pot_count ? settled->pots[block * seats + i].chips % unit : 0;
        }
    }
    return fractions == 0;
}

/* Unranked hands have tied, which is no result. */
static void forget_winners(written_showdown *written) {
    for (size_t block = 0; block < count_blocks(&written->seating); block++) {
        for (size_t i = 0; i < written->pot_count; i++) {
            hr_pot *pot = &written->pots[block * written->seating.player_count + i];
            pot->winners =
                hr_later_seats(pot->seats & ~written->seating.mucked) == 0 ? pot->winners : 0;
        }
    }
}

void settle_written(written_showdown *written, const hr_kernel *kernel) {
    const hr_seating *seating = &written->seating;
    written->pot_count = hr_settle_seating(kernel, seating, written->outcomes, written->pots);
    /* Programs that write whole chips as "50.00" read whole numbers back. */
    if (written->decimals > 0 && !written->has_fractions && pays_whole_units(written)) {
        written->decimals = 0;
        count_in_chips(written, &(hr_fault){0});
        hr_settle_seating(kernel, seating, written->outcomes, written->pots);
    }
    written->is_undecided =
        seating->board_count == 0 && hr_has_cards_to_come(seating) && is_contested(seating);
    if (written->is_undecided) {
        forget_winners(written);
    }
}

bool is_paid_too_early(const written_showdown *settled) {
    return settled->seats_with_chips != 0 && !settled->has_expected &&
           hr_has_cards_to_come(&settled->seating) && is_contested(&settled->seating);
}

hr_status expect_written(written_showdown *settled, const hr_kernel *kernel, hr_payout_cache *cache,
                         hr_fault *fault) {
    if (settled->seats_with_chips == 0) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, 0,
                         "expected payouts need each player's chips; write them as in AsAh=50");
    }
    hr_error error;
    if (hr_expect_seating(kernel, &settled->seating, cache, settled->expected, &error) != HR_OK) {
        return hr_refuse(fault, error.status, 0, "%s", error.message);
    }
    settled->has_expected = true;
    return HR_OK;
}

hr_status check_written(written_showdown *written, hr_fault *fault) {
    const hr_seating *seating = &written->seating;
    const hr_card *culprit = NULL;
    if (count_in_chips(written, fault) == HR_OK && check_all_have_chips(written, fault) == HR_OK &&
        hr_check_seating(seating, &culprit, fault) == HR_OK) {
        return HR_OK;
    }
    const bool is_a_player = fault->seat != 0 && fault->seat != HR_THE_BOARD;
    fault->offset = culprit != NULL ? written->card_offsets[culprit - written->cards]
                    : is_a_player   ? written->player_offsets[fault->seat - 1]
                                    : written->board_offset;
    if (is_a_player && fault->status == HR_ERROR_COUNT) {
        hr_advise(fault, hint_for_first_hand(seating, &seating->players[fault->seat - 1]));
    }
    return fault->status;
}

showdown_view view_whole(const written_showdown *settled) {
    const size_t extra = settled->seating.extra_boards;
    return (showdown_view){settled, extra > 0 ? 1 + extra : 0, settled->seating.board,
                           settled->outcomes, settled->pots};
}

showdown_view view_board(const written_showdown *settled, size_t board) {
    const hr_seating *seating = &settled->seating;
    const size_t first = hr_block_of_board(seating, board) * seating->player_count;
    return (showdown_view){settled, 0, hr_board_at(seating, board), settled->outcomes + first,
                           settled->pots + first};
}

bool word_seat(const showdown_view *view, size_t seat, hr_side side, hr_hand_words *words) {
    const hr_seating *seating = &view->settled->seating;
    const hr_player *player = &seating->players[seat];
    return view->boards == 0 && view->outcomes[seat].rank != 0 &&
           hr_word_hand(seating->game, side, player->cards, player->card_count, view->board,
                        seating->board_count, words);
}

pot_reason explain_pot(const showdown_view *view, size_t pot) {
    const hr_seating *seating = &view->settled->seating;
    pot_reason reason;
    if (view->pots[pot].winners == 0) {
        return (pot_reason){"the board is still to come"};
    }
    char *at = reason.text;
    for (size_t i = 0; i == 0 || i < view->boards; i++) {
        const showdown_view part = view->boards > 0 ? view_board(view->settled, i) : *view;
        at += i > 0 ? snprintf(at, sizeof " / ", " / ") : 0;
        at += hr_explain_pot(seating->game, part.outcomes, seating->player_count, &part.pots[pot],
                             at, HR_REASON_SIZE);
    }
    return reason;
}
