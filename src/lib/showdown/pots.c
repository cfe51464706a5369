/* From stakes and ranks to pots and payouts, by the rules in showdown.h. */
#include "lib/showdown/seats.h"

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

/* `share` is what these chips are of the main pot. */
static void divide(uint64_t chips, double share, uint64_t winners, hr_outcome *outcomes) {
    if (hr_later_seats(winners) == 0) { /* the usual case needs no division */
        outcomes[hr_first_seat(winners)].payout += chips;
        outcomes[hr_first_seat(winners)].share += share;
        return;
    }
    const unsigned count = hr_count_seats(winners);
    for (unsigned place = 0; place < count; place++, winners = hr_later_seats(winners)) {
        hr_outcome *outcome = &outcomes[hr_first_seat(winners)];
        outcome->payout += chips / count + (place < chips % count);
        outcome->share += share / count;
    }
}

static void pay_pot(const hr_pot *pot, double share, hr_outcome *outcomes) {
    if (pot->low_winners == 0) {
        divide(pot->chips, share, pot->winners, outcomes);
        return;
    }
    const uint64_t low_half = pot->chips / 2;
    divide(pot->chips - low_half, share / 2, pot->winners, outcomes);
    divide(low_half, share / 2, pot->low_winners, outcomes);
}

size_t hr_pay_pots(const hr_player *players, size_t player_count, hr_outcome *outcomes,
                   hr_pot *pots) {
    uint64_t stakes[HR_MAX_SEATS];
    uint64_t seats = 0;
    bool any_low = false;
    stakes[0] = 0;
    for (size_t seat = 0; seat < player_count; seat++) {
        stakes[seat] = players[seat].chips;
        seats |= (uint64_t)!players[seat].folded << seat;
        any_low |= !players[seat].folded & (outcomes[seat].low_rank != HR_NO_LOW);
    }
    return_uncalled_bet(stakes, player_count, outcomes);

    size_t pot_count = 0;
    for (; seats != 0; pot_count++) {
        hr_pot *pot = &pots[pot_count];
        *pot = (hr_pot){.seats = seats,
                        .winners = winners_among(outcomes, player_count, seats, HR_SIDE_HIGH)};
        if (any_low) {
            pot->low_winners = winners_among(outcomes, player_count, seats, HR_SIDE_LOW);
        }
        pot->chips = gather_pot(stakes, player_count, &seats);
        pay_pot(pot, pot_count == 0 ? 1 : 0, outcomes);
    }
    return pot_count;
}
