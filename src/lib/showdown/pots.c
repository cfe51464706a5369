/* From stakes to pots, by the rules in showdown.h. */
#include "lib/showdown/seats.h"

/* Stakes cannot be guessed, so the loops below go over every seat and do not branch. */

static hr_uncalled_bet take_uncalled_bet(uint64_t *stakes, size_t count) {
    size_t top = 0;
    uint64_t most = stakes[0];
    uint64_t called = 0;
    for (size_t seat = 1; seat < count; seat++) {
        const uint64_t lesser = stakes[seat] < most ? stakes[seat] : most;
        called = lesser > called ? lesser : called;
        top ^= (top ^ seat) & hr_all_or_none(stakes[seat] > most);
        most = stakes[seat] > most ? stakes[seat] : most;
    }
    stakes[top] = called;
    return (hr_uncalled_bet){top, most - called};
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
    return chips + (left & hr_all_or_none(*seats == 0));
}

typedef struct {
    uint64_t chips, remainder;
} proportion;

static void add_to_proportion(proportion *sum, uint64_t numerator, uint64_t total) {
    const bool carries = sum->remainder >= total - numerator;
    sum->chips += carries;
    sum->remainder += numerator - (carries ? total : 0);
}

/* rake * chips / total, where neither factor is above the total. */
static proportion proportion_of(uint64_t rake, uint64_t chips, uint64_t total) {
    uint64_t product;
    if (!__builtin_mul_overflow(rake, chips, &product)) {
        return (proportion){product / total, product % total};
    }
    proportion sum = {0, 0};
    for (unsigned bit = 64; bit-- > 0;) { /* long multiplication, which never passes the total */
        sum.chips *= 2;
        add_to_proportion(&sum, sum.remainder, total);
        add_to_proportion(&sum, (rake >> bit & 1) != 0 ? chips : 0, total);
    }
    return sum;
}

/* Each pot pays its proportion rounded down. Those with the largest remainders, and then the
 * earliest, pay one chip more. */
static void take_rake(uint64_t rake, hr_pot *pots, size_t pot_count) {
    uint64_t total = 0;
    for (size_t i = 0; i < pot_count; i++) {
        total += pots[i].chips;
    }
    if (total == 0) {
        return;
    }
    uint64_t remainders[HR_MAX_SEATS];
    uint64_t unpaid = rake;
    for (size_t i = 0; i < pot_count; i++) {
        const proportion part = proportion_of(rake, pots[i].chips, total);
        pots[i].rake = part.chips;
        remainders[i] = part.remainder;
        unpaid -= part.chips;
    }
    for (; unpaid > 0; unpaid--) {
        size_t next = 0;
        for (size_t i = 1; i < pot_count; i++) {
            next = remainders[i] > remainders[next] ? i : next;
        }
        pots[next].rake++;
        remainders[next] = 0;
    }
    for (size_t i = 0; i < pot_count; i++) {
        pots[i].chips -= pots[i].rake;
    }
}

size_t hr_gather_pots(const hr_seating *seating, hr_uncalled_bet *uncalled, hr_pot *pots) {
    const size_t count = seating->player_count;
    uint64_t stakes[HR_MAX_SEATS];
    uint64_t seats = 0;
    stakes[0] = 0;
    for (size_t seat = count; seat-- > 0;) {
        stakes[seat] = seating->players[seat].chips;
        seats = 2 * seats + !seating->players[seat].folded;
    }
    *uncalled = take_uncalled_bet(stakes, count);

    size_t pot_count = 0;
    for (uint64_t antes = seating->antes; seats != 0; pot_count++, antes = 0) {
        pots[pot_count] = (hr_pot){.seats = seats};
        pots[pot_count].chips = antes + gather_pot(stakes, count, &seats);
    }
    if (seating->rake > 0) {
        take_rake(seating->rake, pots, pot_count);
    }
    return pot_count;
}
