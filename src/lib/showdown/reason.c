/* Why a pot was won or split. */
#include "lib/core/describe.h"
#include "lib/showdown/seats.h"

/* HR_NO_LOW if these seats have none. */
static hr_rank best_rank(const hr_outcome *outcomes, uint64_t seats, hr_side side) {
    hr_rank best = HR_NO_LOW;
    for (; seats != 0; seats = hr_later_seats(seats)) {
        const hr_rank rank = hr_side_rank(&outcomes[hr_first_seat(seats)], side);
        best = rank < best ? rank : best;
    }
    return best;
}

/* Compares a sole winner with the runner-up, and tied winners with each other. */
static void add_side(hr_text *text, hr_game game, const hr_outcome *outcomes, uint64_t seats,
                     uint64_t winners, hr_side side) {
    const hr_rank best = best_rank(outcomes, winners, side);
    const hr_rank rival = best_rank(outcomes, seats & ~hr_seat_bit(hr_first_seat(winners)), side);
    if (hr_count_seats(winners) > 2) {
        hr_text_format(text, "all %u have ", hr_count_seats(winners));
        hr_text_add_hand(text, game, best);
        return;
    }
    char reason[HR_TEXT_SIZE];
    hr_explain(game, best, rival, reason, sizeof reason);
    hr_text_add(text, reason);
}

static bool is_a_pot(const hr_pot *pot, size_t player_count) {
    const uint64_t all = player_count < HR_MAX_SEATS ? hr_seat_bit(player_count) - 1 : UINT64_MAX;
    return pot != NULL && pot->winners != 0 && (pot->seats & ~all) == 0 &&
           ((pot->winners | pot->low_winners) & ~pot->seats) == 0;
}

/* A seat that mucked is in the pot, but has no rank. */
static uint64_t ranked_seats(const hr_outcome *outcomes, uint64_t seats) {
    uint64_t ranked = 0;
    for (; seats != 0; seats = hr_later_seats(seats)) {
        ranked |= outcomes[hr_first_seat(seats)].rank != 0 ? hr_seat_bit(hr_first_seat(seats)) : 0;
    }
    return ranked;
}

size_t hr_explain_pot(hr_game game, const hr_outcome *outcomes, size_t player_count,
                      const hr_pot *pot, char *text, size_t size) {
    hr_text out = hr_text_in(text, size);
    const hr_rules *rules = hr_rules_of(game);
    if (rules == NULL || outcomes == NULL || !is_a_pot(pot, player_count)) {
        hr_text_add(&out, "invalid");
        return out.length;
    }
    const uint64_t seats = ranked_seats(outcomes, pot->seats);
    if (hr_later_seats(seats) == 0) {
        hr_text_add(&out, "no other hand contests the pot");
    } else {
        add_side(&out, game, outcomes, seats, pot->winners, HR_SIDE_HIGH);
        if (pot->low_winners != 0) {
            hr_text_add(&out, "; for the low, ");
            add_side(&out, HR_GAME_RAZZ, outcomes, seats, pot->low_winners, HR_SIDE_LOW);
        } else if (rules->hi_lo) {
            hr_text_add(&out, "; nobody has a low, so the high takes all");
        }
    }
    return out.length;
}
