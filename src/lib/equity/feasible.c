/* Whether two-card ranges allow any deal. A search can take years to find that nine players cannot
 * each hold an ace or a king, and this algebraic test takes milliseconds.
 *
 * Give each card a random vector of 2n numbers modulo a prime, for n players, and each range the
 * skew matrix A = sum of r (u v' - v u') over its combinations, with their cards' vectors u and v
 * and a random r. The part of the Pfaffian of A1 + ... + An that takes one factor from each range
 * is a sum over deals, each term holding the determinant of the deal's 2n vectors. A card dealt
 * twice makes that determinant 0. So anything but 0 proves a deal, and where there is one, 0 comes
 * by chance at most 3n times in 2^31. */
#include "lib/core/random.h"
#include "lib/equity/range.h"

enum {
    PRIME = 0x7FFFFFFF,
    MAX_SIZE = 2 * HR_MAX_EQUITY_PLAYERS,
    ROUNDS = 4 /* a possible deal is missed less than once in 2^100 */
};

typedef struct {
    uint32_t at[MAX_SIZE][MAX_SIZE];
} matrix;

/* sum + a * b */
static uint32_t add_product(uint32_t sum, uint32_t a, uint32_t b) {
    return (uint32_t)((sum + (uint64_t)a * b) % PRIME);
}

/* By Fermat's little theorem. */
static uint32_t inverse(uint32_t value) {
    uint32_t result = 1;
    for (uint32_t exponent = PRIME - 2; exponent != 0; exponent >>= 1) {
        result = exponent & 1 ? add_product(0, result, value) : result;
        value = add_product(0, value, value);
    }
    return result;
}

/* Adds scale * (u v' - v u') from row and column `first` on. */
static void add_wedge(matrix *m, unsigned first, unsigned size, uint32_t scale, const uint32_t *u,
                      const uint32_t *v) {
    for (unsigned i = first; i < size; i++) {
        const uint32_t plus = add_product(0, scale, u[i]);
        const uint32_t minus = add_product(0, PRIME - scale, v[i]);
        for (unsigned j = first; j < size; j++) {
            m->at[i][j] = add_product(add_product(m->at[i][j], plus, v[j]), minus, u[j]);
        }
    }
}

/* Adds one row to another and likewise the columns, which keeps the Pfaffian. */
static void add_line(matrix *m, unsigned size, unsigned to, unsigned from) {
    for (unsigned i = 0; i < size; i++) {
        m->at[to][i] = add_product(m->at[to][i], 1, m->at[from][i]);
    }
    for (unsigned i = 0; i < size; i++) {
        m->at[i][to] = add_product(m->at[i][to], 1, m->at[i][from]);
    }
}

/* By elimination, two rows at a time. */
static uint32_t pfaffian(matrix *m, unsigned size) {
    uint32_t result = 1;
    for (unsigned row = 0; row < size && result != 0; row += 2) {
        for (unsigned other = row + 2; other < size && m->at[row][row + 1] == 0; other++) {
            add_line(m, size, row + 1, other);
        }
        const uint32_t pivot = m->at[row][row + 1];
        result = add_product(0, result, pivot);
        add_wedge(m, row + 2, size, inverse(pivot), m->at[row + 1], m->at[row]);
    }
    return result;
}

static void draw_matrices(const hr_range *ranges, unsigned players, hr_random random,
                          matrix *matrices) {
    uint32_t vectors[HR_DECK][MAX_SIZE];
    for (unsigned card = 0; card < HR_DECK; card++) {
        for (unsigned i = 0; i < MAX_SIZE; i++) {
            vectors[card][i] = hr_random_below(&random, PRIME);
        }
    }
    for (unsigned seat = 0; seat < players; seat++) {
        matrices[seat] = (matrix){{{0}}};
        for (size_t i = 0; i < ranges[seat].count; i++) {
            const uint64_t cards = ranges[seat].at[i].cards;
            add_wedge(&matrices[seat], 0, 2 * players, hr_random_below(&random, PRIME),
                      vectors[hr_top_card(cards)], vectors[hr_bottom_card(cards)]);
        }
    }
}

static void add_matrix(matrix *sum, const matrix *term, unsigned size) {
    for (unsigned i = 0; i < size; i++) {
        for (unsigned j = 0; j < size; j++) {
            sum->at[i][j] = add_product(sum->at[i][j], 1, term->at[i][j]);
        }
    }
}

/* Inclusion and exclusion over the sets of players leaves the terms that have them all. */
static uint32_t mixed_pfaffian(const matrix *matrices, unsigned players) {
    uint32_t total = 0;
    for (unsigned set = 1; set < 1U << players; set++) {
        matrix sum = {{{0}}};
        for (unsigned rest = set; rest != 0; rest &= rest - 1) {
            add_matrix(&sum, &matrices[__builtin_ctz(rest)], 2 * players);
        }
        const uint32_t sign = __builtin_parity(set) ? PRIME - 1 : 1;
        total = add_product(total, sign, pfaffian(&sum, 2 * players));
    }
    return total;
}

/* Settles most spots at once. */
static bool first_fit_succeeds(const hr_range *ranges, unsigned players) {
    uint64_t dealt = 0;
    for (const hr_range *range = ranges; range < ranges + players; range++) {
        size_t left = range->count;
        while (left > 0 && (range->at[left - 1].cards & dealt) != 0) {
            left--;
        }
        if (left == 0) {
            return false;
        }
        dealt |= range->at[left - 1].cards;
    }
    return true;
}

bool hr_search_two_card_ranges(const hr_range *ranges, unsigned players, uint64_t *cost) {
    bool found = first_fit_succeeds(ranges, players);
    for (unsigned round = 0; !found && round < ROUNDS; round++) {
        matrix matrices[HR_MAX_EQUITY_PLAYERS];
        draw_matrices(ranges, players, hr_random_stream(0, round), matrices);
        found = mixed_pfaffian(matrices, players) != 0;
        *cost += (uint64_t)12 * players * players * players << players;
        for (unsigned seat = 0; seat < players; seat++) {
            *cost += (uint64_t)20 * players * players * ranges[seat].count;
        }
    }
    return found;
}

bool hr_ranges_leave_a_deal(const hr_range *ranges, unsigned players) {
    uint64_t cost = 0;
    return hr_search_two_card_ranges(ranges, players, &cost);
}
