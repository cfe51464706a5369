/* From stakes to pots, by the rules in showdown.h. */
#include "lib/showdown/seats.h"

/* Branches on stakes would be mispredicted, so the loops below visit every seat without any. */

/* The stakes without the uncalled bet. */
typedef struct {
    size_t count;
    uint64_t all[HR_MAX_SEATS];
    uint64_t live[HR_MAX_SEATS]; /* the same, but 0 for a seat that folded */
    uint64_t total;
} called_stakes;

/* The stakes cut at one level, and what lies above it. */
typedef struct {
    uint64_t chips_below;
    uint64_t seats;      /* still in, with a stake above the cut */
    uint64_t next_level; /* the smallest of their stakes */
} cut;

static inline uint64_t lesser(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

static inline uint64_t greater(uint64_t one, uint64_t other) {
    return one > other ? one : other;
}

/* Returns the cut below all stakes, which has every seat that is still in. */
static cut list_stakes(const hr_seating *seating, called_stakes *stakes,
                       hr_uncalled_bet *uncalled) {
    cut first = {0, 0, UINT64_MAX};
    size_t top = 0;
    uint64_t most = 0;
    uint64_t called = 0;
    uint64_t total = 0;
    stakes->count = seating->player_count;
    for (size_t seat = stakes->count; seat-- > 0;) {
        const uint64_t stake = seating->players[seat].chips;
        const uint64_t folded = hr_all_or_none(seating->players[seat].folded);
        stakes->all[seat] = stake;
        stakes->live[seat] = stake & ~folded;
        first.seats = 2 * first.seats + (folded == 0);
        first.next_level = lesser(first.next_level, stake | folded);
        called = greater(called, lesser(stake, most));
        top ^= (top ^ seat) & hr_all_or_none(stake > most);
        most = greater(most, stake);
        total += stake;
    }
    *uncalled = (hr_uncalled_bet){top, most - called};
    stakes->all[top] = called;
    stakes->live[top] = seating->players[top].folded ? 0 : called;
    stakes->total = total - uncalled->chips;
    first.next_level = lesser(first.next_level, called);
    return first;
}

static cut cut_stakes(const called_stakes *stakes, uint64_t level) {
    cut made = {0, 0, 0};
    uint64_t least_gap = UINT64_MAX;
    for (size_t seat = stakes->count; seat-- > 0;) {
        made.chips_below += lesser(stakes->all[seat], level);
        made.seats = 2 * made.seats + (stakes->live[seat] > level);
        /* A stake that is not above the level wraps round, past every true gap. */
        least_gap = lesser(least_gap, stakes->live[seat] - (level + 1));
    }
    made.next_level = level + 1 + least_gap;
    return made;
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
    called_stakes stakes;
    size_t pot_count = 0;
    cut lower = list_stakes(seating, &stakes, uncalled);
    while (lower.seats != 0) {
        const cut upper = cut_stakes(&stakes, lower.next_level);
        /* The last pot also takes the folded chips above it. */
        const uint64_t so_far = upper.seats != 0 ? upper.chips_below : stakes.total;
        pots[pot_count++] = (hr_pot){.chips = so_far - lower.chips_below, .seats = lower.seats};
        lower = upper;
    }
    pots[0].chips += seating->antes;
    if (seating->rake > 0) {
        take_rake(seating->rake, pots, pot_count);
    }
    return pot_count;
}
