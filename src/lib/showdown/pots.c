/* From stakes and ranks to pots and payouts, by the rules in showdown.h. */
#include "lib/showdown/seats.h"

hr_rank hr_best_rank(const hr_outcome *outcomes, uint64_t seats, hr_side side) {
    hr_rank best = HR_NO_LOW;
    for (; seats != 0; seats = hr_later_seats(seats)) {
        const hr_rank rank = hr_side_rank(&outcomes[hr_first_seat(seats)], side);
        best = rank < best ? rank : best;
    }
    return best;
}

static uint64_t winners_among(const hr_outcome *outcomes, uint64_t seats, hr_side side) {
    const hr_rank best = hr_best_rank(outcomes, seats, side);
    uint64_t winners = 0;
    for (; best != HR_NO_LOW && seats != 0; seats = hr_later_seats(seats)) {
        const size_t seat = hr_first_seat(seats);
        winners |= hr_side_rank(&outcomes[seat], side) == best ? hr_seat_bit(seat) : 0;
    }
    return winners;
}

static void return_uncalled_bet(uint64_t *stakes, size_t count, hr_outcome *outcomes) {
    size_t top = 0;
    uint64_t called = 0;
    for (size_t seat = 1; seat < count; seat++) {
        const uint64_t lesser = stakes[seat] < stakes[top] ? stakes[seat] : stakes[top];
        called = lesser > called ? lesser : called;
        top = stakes[seat] > stakes[top] ? seat : top;
    }
    outcomes[top].payout = outcomes[top].returned = stakes[top] - called;
    stakes[top] = called;
}

/* Takes a pot out of the stakes, and drops from `*seats` those that have nothing left. */
static uint64_t gather_pot(uint64_t *stakes, size_t count, uint64_t *seats) {
    uint64_t level = UINT64_MAX;
    for (uint64_t rest = *seats; rest != 0; rest = hr_later_seats(rest)) {
        const uint64_t stake = stakes[hr_first_seat(rest)];
        level = stake < level ? stake : level;
    }
    for (size_t seat = 0; seat < count; seat++) {
        *seats &= stakes[seat] == level ? ~hr_seat_bit(seat) : UINT64_MAX;
    }
    const bool is_last = *seats == 0;
    uint64_t chips = 0;
    for (size_t seat = 0; seat < count; seat++) {
        const uint64_t part = is_last || stakes[seat] < level ? stakes[seat] : level;
        stakes[seat] -= part;
        chips += part;
    }
    return chips;
}

/* `share` is what these chips are of the main pot. */
static void divide(uint64_t chips, double share, uint64_t winners, hr_outcome *outcomes) {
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
    stakes[0] = 0;
    for (size_t seat = 0; seat < player_count; seat++) {
        stakes[seat] = players[seat].chips;
        seats |= players[seat].folded ? 0 : hr_seat_bit(seat);
    }
    return_uncalled_bet(stakes, player_count, outcomes);

    size_t pot_count = 0;
    for (; seats != 0; pot_count++) {
        hr_pot *pot = &pots[pot_count];
        *pot = (hr_pot){.seats = seats,
                        .winners = winners_among(outcomes, seats, HR_SIDE_HIGH),
                        .low_winners = winners_among(outcomes, seats, HR_SIDE_LOW)};
        pot->chips = gather_pot(stakes, player_count, &seats);
        pay_pot(pot, pot_count == 0 ? 1 : 0, outcomes);
    }
    return pot_count;
}
