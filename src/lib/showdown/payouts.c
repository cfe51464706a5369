/* From pots and ranks to payouts, by the rules in showdown.h. */
#include "lib/showdown/seats.h"

#include <string.h>

/* Branches on ranks would be mispredicted, so this visits every seat without any. */
static inline uint64_t winners_among(const hr_outcome *outcomes, size_t count, uint64_t seats,
                                     hr_side side) {
    uint64_t best = HR_NO_LOW - 1; /* worse than any rank, and never equal to one */
    uint64_t winners = 0;
    for (size_t seat = 0; seat < count; seat++) {
        const uint64_t rank = hr_side_rank(&outcomes[seat], side) | ((seats >> seat & 1) - 1);
        winners = (winners & hr_all_or_none(rank >= best)) | (uint64_t)(rank <= best) << seat;
        best = rank < best ? rank : best;
    }
    return winners;
}

/* What the winners of one side of one board divide. */
typedef struct {
    uint64_t chips;
    double share;       /* of the main pot */
    bool is_rounded_up; /* it got an odd chip when the pot was cut into boards and halves */
} pot_part;

/* For each seat, the parts of one pot in which it was rounded up so far. */
typedef struct {
    uint8_t counts[HR_MAX_SEATS];
} odd_chips_had;

static size_t next_for_an_odd_chip(uint64_t seats, const odd_chips_had *had) {
    size_t next = hr_first_seat(seats);
    for (; had != NULL && seats != 0; seats = hr_later_seats(seats)) {
        next = had->counts[hr_first_seat(seats)] < had->counts[next] ? hr_first_seat(seats) : next;
    }
    return next;
}

/* Returns who got one of the chips left over. */
static uint64_t split(pot_part part, uint64_t winners, const odd_chips_had *had,
                      hr_outcome *outcomes) {
    const unsigned count = hr_count_seats(winners);
    for (uint64_t rest = winners; rest != 0; rest = hr_later_seats(rest)) {
        outcomes[hr_first_seat(rest)].payout += part.chips / count;
        outcomes[hr_first_seat(rest)].share += part.share / count;
    }
    uint64_t lucky = 0;
    for (uint64_t odd = part.chips % count; odd > 0; odd--) {
        const size_t seat = next_for_an_odd_chip(winners & ~lucky, had);
        outcomes[seat].payout++;
        lucky |= hr_seat_bit(seat);
    }
    return lucky;
}

/* With a NULL `had`, odd chips go to the earliest seats. */
static inline void pay_part(pot_part part, uint64_t winners, odd_chips_had *had,
                            hr_outcome *outcomes) {
    if (hr_later_seats(winners) == 0) { /* the usual case needs no division */
        outcomes[hr_first_seat(winners)].payout += part.chips;
        outcomes[hr_first_seat(winners)].share += part.share;
        if (had != NULL) {
            had->counts[hr_first_seat(winners)] += part.is_rounded_up;
        }
        return;
    }
    const uint64_t lucky = split(part, winners, had, outcomes);
    /* If the part divided evenly only because it was rounded up, all its winners gained. */
    uint64_t rounded_up = lucky == 0 && part.is_rounded_up ? winners : lucky;
    for (; had != NULL && rounded_up != 0; rounded_up = hr_later_seats(rounded_up)) {
        had->counts[hr_first_seat(rounded_up)]++;
    }
}

/* Finds the winners of a pot, or of its part on one board, and pays them. */
static inline void award(const hr_seating *seating, hr_pot *pot, pot_part whole, bool any_low,
                         odd_chips_had *had, hr_outcome *outcomes) {
    const size_t count = seating->player_count;
    const uint64_t shown = pot->seats & ~seating->mucked;
    pot->winners = shown != 0 ? winners_among(outcomes, count, shown, HR_SIDE_HIGH) : pot->seats;
    if (any_low) {
        pot->low_winners = winners_among(outcomes, count, shown, HR_SIDE_LOW);
    }
    if (pot->low_winners == 0) {
        pay_part(whole, pot->winners, had, outcomes);
        return;
    }
    const bool is_odd = whole.chips % 2 == 1;
    const pot_part low = {whole.chips / 2, whole.share / 2, whole.is_rounded_up && !is_odd};
    const pot_part high = {whole.chips - low.chips, low.share, whole.is_rounded_up || is_odd};
    pay_part(high, pot->winners, had, outcomes);
    pay_part(low, pot->low_winners, had, outcomes);
}

static void award_on_one_board(const hr_seating *seating, hr_outcome *outcomes, hr_pot *pots,
                               size_t pot_count) {
    bool any_low = false;
    for (size_t seat = 0; seat < seating->player_count; seat++) {
        any_low |= (outcomes[seat].low_rank != 0) & (outcomes[seat].low_rank != HR_NO_LOW);
    }
    for (size_t i = 0; i < pot_count; i++) {
        const pot_part whole = {pots[i].chips, i == 0 ? 1 : 0, false};
        if (any_low) {
            odd_chips_had had = {{0}};
            award(seating, &pots[i], whole, true,
                  seating->odd_chips == HR_ODD_CHIPS_SPREAD ? &had : NULL, outcomes);
        } else {
            award(seating, &pots[i], whole, false, NULL, outcomes);
        }
    }
}

/* Awards a part of each pot on each board, and adds the boards up in block 0. */
static void award_on_boards(const hr_seating *seating, hr_outcome *outcomes, hr_pot *pots,
                            size_t pot_count) {
    const size_t boards = 1 + seating->extra_boards;
    const size_t count = seating->player_count;
    for (size_t i = 0; i < pot_count; i++) {
        odd_chips_had had = {{0}};
        for (size_t board = 0; board < boards; board++) {
            const bool gets_odd_chip = board < pots[i].chips % boards;
            hr_pot *part = &pots[(board + 1) * count + i];
            *part =
                (hr_pot){.chips = pots[i].chips / boards + gets_odd_chip, .seats = pots[i].seats};
            award(seating, part, (pot_part){part->chips, i == 0 ? 1 : 0, gets_odd_chip}, true,
                  seating->odd_chips == HR_ODD_CHIPS_SPREAD ? &had : NULL,
                  outcomes + (board + 1) * count);
            pots[i].winners |= part->winners;
            pots[i].low_winners |= part->low_winners;
        }
    }
    memset(outcomes, 0, count * sizeof *outcomes);
    for (size_t block = 1; block <= boards; block++) {
        for (size_t seat = 0; seat < count; seat++) {
            outcomes[seat].payout += outcomes[block * count + seat].payout;
            outcomes[seat].share += outcomes[block * count + seat].share / (double)boards;
        }
    }
}

size_t hr_pay_seating(const hr_seating *seating, hr_outcome *outcomes, hr_pot *pots) {
    hr_uncalled_bet uncalled;
    const size_t pot_count = hr_gather_pots(seating, &uncalled, pots);
    if (seating->extra_boards == 0) {
        award_on_one_board(seating, outcomes, pots, pot_count);
    } else {
        award_on_boards(seating, outcomes, pots, pot_count);
    }
    outcomes[uncalled.seat].returned = uncalled.chips;
    outcomes[uncalled.seat].payout += uncalled.chips;
    return pot_count;
}
