/* From stakes and ranks to pots and payouts, by the rules in showdown.h. */
#include "lib/showdown/seats.h"

#include <string.h>

/* Stakes and ranks cannot be guessed, so the loops below go over every seat and do not branch. */

static inline uint64_t all_or_none(bool condition) {
    return -(uint64_t)condition;
}

static inline uint64_t winners_among(const hr_outcome *outcomes, size_t count, uint64_t seats,
                                     hr_side side) {
    uint64_t best = HR_NO_LOW - 1; /* worse than any rank, and never equal to one */
    uint64_t winners = 0;
    for (size_t seat = 0; seat < count; seat++) {
        const uint64_t rank = hr_side_rank(&outcomes[seat], side) | ((seats >> seat & 1) - 1);
        winners = (winners & all_or_none(rank >= best)) | (uint64_t)(rank <= best) << seat;
        best = rank < best ? rank : best;
    }
    return winners;
}

static void return_uncalled_bet(uint64_t *stakes, size_t count, hr_outcome *outcomes) {
    size_t top = 0;
    uint64_t most = stakes[0];
    uint64_t called = 0;
    for (size_t seat = 1; seat < count; seat++) {
        const uint64_t lesser = stakes[seat] < most ? stakes[seat] : most;
        called = lesser > called ? lesser : called;
        top ^= (top ^ seat) & all_or_none(stakes[seat] > most);
        most = stakes[seat] > most ? stakes[seat] : most;
    }
    outcomes[top].payout = outcomes[top].returned = most - called;
    stakes[top] = called;
}

/* Takes a pot out of the stakes, and drops from `*seats` those that have nothing left. */
static uint64_t gather_pot(uint64_t *stakes, size_t count, uint64_t *seats) {
    uint64_t level = UINT64_MAX;
    for (size_t seat = 0; seat < count; seat++) {
        const uint64_t stake = stakes[seat] | ((*seats >> seat & 1) - 1);
        level = stake < level ? stake : level;
    }
    uint64_t chips = 0;
    uint64_t left = 0;
    uint64_t have_more = 0;
    for (size_t seat = count; seat-- > 0;) {
        const uint64_t part = stakes[seat] < level ? stakes[seat] : level;
        stakes[seat] -= part;
        chips += part;
        left += stakes[seat];
        have_more = 2 * have_more + (stakes[seat] != 0);
    }
    *seats &= have_more;
    return chips + (left & all_or_none(*seats == 0));
}

/* Gives a chip each to as many of these seats as there are chips for, and returns who got one. */
static uint64_t hand_out(uint64_t *chips, uint64_t seats, hr_outcome *outcomes) {
    uint64_t left = seats;
    for (; *chips > 0 && left != 0; --*chips, left = hr_later_seats(left)) {
        outcomes[hr_first_seat(left)].payout++;
    }
    return seats & ~left;
}

/* `share` is what these chips are of the main pot. Returns who got one of those left over, for
 * which the seats in `served` come last. */
static uint64_t divide(uint64_t chips, double share, uint64_t winners, uint64_t served,
                       hr_outcome *outcomes) {
    if (hr_later_seats(winners) == 0) { /* the usual case needs no division */
        outcomes[hr_first_seat(winners)].payout += chips;
        outcomes[hr_first_seat(winners)].share += share;
        return 0;
    }
    const unsigned count = hr_count_seats(winners);
    for (uint64_t rest = winners; rest != 0; rest = hr_later_seats(rest)) {
        outcomes[hr_first_seat(rest)].payout += chips / count;
        outcomes[hr_first_seat(rest)].share += share / count;
    }
    uint64_t odd = chips % count;
    const uint64_t first = hand_out(&odd, winners & ~served, outcomes);
    return first | hand_out(&odd, winners & served, outcomes);
}

static void pay_pot(const hr_pot *pot, double share, hr_outcome *outcomes) {
    if (pot->low_winners == 0) {
        divide(pot->chips, share, pot->winners, 0, outcomes);
        return;
    }
    const uint64_t low_half = pot->chips / 2;
    const uint64_t lucky = divide(pot->chips - low_half, share / 2, pot->winners, 0, outcomes);
    /* If the high half came out even only through the pot's odd chip, they all have a part of it.
     */
    const uint64_t rounded_up = lucky == 0 && pot->chips % 2 == 1 ? pot->winners : lucky;
    divide(low_half, share / 2, pot->low_winners, rounded_up, outcomes);
}

/* For a pot that has its chips and seats. */
static inline void award(hr_pot *pot, bool is_main, bool any_low, size_t count,
                         hr_outcome *outcomes) {
    pot->winners = winners_among(outcomes, count, pot->seats, HR_SIDE_HIGH);
    if (any_low) {
        pot->low_winners = winners_among(outcomes, count, pot->seats, HR_SIDE_LOW);
    }
    pay_pot(pot, is_main ? 1 : 0, outcomes);
}

/* Awards a part of each pot on each board, and adds the boards up in block 0. */
static void award_on_boards(size_t boards, size_t count, hr_outcome *outcomes, hr_pot *pots,
                            size_t pot_count) {
    for (size_t board = 0; board < boards; board++) {
        hr_outcome *own = outcomes + (board + 1) * count;
        for (size_t i = 0; i < pot_count; i++) {
            hr_pot *part = &pots[(board + 1) * count + i];
            *part = (hr_pot){.chips = pots[i].chips / boards + (board < pots[i].chips % boards),
                             .seats = pots[i].seats};
            award(part, i == 0, true, count, own);
            pots[i].winners |= part->winners;
            pots[i].low_winners |= part->low_winners;
        }
        for (size_t seat = 0; seat < count; seat++) {
            outcomes[seat].payout += own[seat].payout;
            outcomes[seat].share += own[seat].share / (double)boards;
        }
    }
}

size_t hr_pay_seating(const hr_seating *seating, hr_outcome *outcomes, hr_pot *pots) {
    const hr_player *players = seating->players;
    const size_t count = seating->player_count;
    const bool has_one_board = seating->extra_boards == 0;
    if (!has_one_board) {
        memset(outcomes, 0, count * sizeof *outcomes);
    }
    uint64_t stakes[HR_MAX_SEATS];
    uint64_t seats = 0;
    bool any_low = false;
    stakes[0] = 0;
    for (size_t seat = 0; seat < count; seat++) {
        stakes[seat] = players[seat].chips;
        seats |= (uint64_t)!players[seat].folded << seat;
        any_low |= !players[seat].folded & (outcomes[seat].low_rank != HR_NO_LOW);
    }
    return_uncalled_bet(stakes, count, outcomes);

    size_t pot_count = 0;
    for (uint64_t antes = seating->antes; seats != 0; pot_count++, antes = 0) {
        hr_pot *pot = &pots[pot_count];
        *pot = (hr_pot){.seats = seats};
        pot->chips = antes + gather_pot(stakes, count, &seats);
        if (has_one_board) {
            award(pot, pot_count == 0, any_low, count, outcomes);
        }
    }
    if (!has_one_board) {
        award_on_boards(1 + seating->extra_boards, count, outcomes, pots, pot_count);
    }
    return pot_count;
}
