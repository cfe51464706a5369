/* Each column is a class of draws. The first are by faces alone. The draws that can make somebody a
 * flush then move out of those, into columns of their own. */
#include "lib/equity/rows/draws.h"

#include "lib/equity/loops/loops.h"

enum { FLUSH = 5, MOST_COLUMNS = HR_BATCH };

typedef struct {
    const hr_order *order;
    unsigned seats, drawn, final_size;
    hr_tally known[HR_SEATS];
    uint64_t stub;
    int16_t left[HR_FACES];
    size_t columns;
    int16_t ways[MOST_COLUMNS];
    hr_rank ranks[HR_SEATS][MOST_COLUMNS];
} draws;

/* Eight bits of a suit's faces, as a byte each. */
static inline uint64_t spread_bits(uint64_t bits) {
    const uint64_t apart =
        (bits & 0xFF) * UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201);
    return (apart + UINT64_C(0x7F7F7F7F7F7F7F7F)) >> 7 & UINT64_C(0x0101010101010101);
}

static inline void count_faces(uint64_t stub, int16_t left[HR_FACES]) {
    uint64_t halves[2] = {0, 0};
    HR_UNROLL
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        halves[0] += spread_bits(stub >> 16 * suit);
        halves[1] += spread_bits(stub >> (16 * suit + 8));
    }
    HR_UNROLL
    for (unsigned face = 0; face < HR_FACES; face++) {
        left[face] = (int16_t)(halves[face / 8] >> 8 * (face % 8) & 0xFF);
    }
}

static inline int16_t ways_of_two(const int16_t *left, unsigned lower, unsigned higher) {
    return (int16_t)(lower == higher ? left[lower] * (left[lower] - 1) / 2
                                     : left[lower] * left[higher]);
}

static void add_plain_columns(draws *d) {
    d->columns = d->drawn == 1 ? HR_FACES : HR_FACE_PAIRS;
    if (d->drawn == 1) {
        for (unsigned face = 0; face < HR_FACES; face++) {
            d->ways[face] = d->left[face];
        }
        for (unsigned seat = 0; seat < d->seats; seat++) {
            hr_rank_with_each_face(d->order, d->known[seat].key, d->final_size, HR_FACES,
                                   d->ranks[seat]);
        }
        return;
    }
    HR_UNROLL
    for (unsigned higher = 0; higher < HR_FACES; higher++) {
        const unsigned first = hr_pair_index(0, higher);
        for (unsigned lower = 0; lower <= higher; lower++) {
            d->ways[first + lower] = ways_of_two(d->left, lower, higher);
        }
        for (unsigned seat = 0; seat < d->seats; seat++) {
            hr_rank_with_each_face(d->order, d->known[seat].key + hr_key_of_face(higher),
                                   d->final_size, higher + 1, d->ranks[seat] + first);
        }
    }
}

/* So many draws of a plain column bring these faces in the suit. */
HR_INLINE void split_column(draws *d, unsigned plain, unsigned suit, unsigned faces, int16_t ways) {
    const size_t column = d->columns++;
    d->ways[plain] = (int16_t)(d->ways[plain] - ways);
    d->ways[column] = ways;
    for (unsigned seat = 0; seat < d->seats; seat++) {
        const hr_rank flush = d->order->by_mask[hr_suit_faces(d->known[seat].bits, suit) | faces];
        const hr_rank without = d->ranks[seat][plain];
        d->ranks[seat][column] = flush != 0 ? flush : without;
    }
}

static inline unsigned unordered_pair(unsigned one, unsigned other) {
    return one < other ? hr_pair_index(one, other) : hr_pair_index(other, one);
}

/* The nearest seat lacks `needed` cards of a flush in the suit. */
static void add_flush_columns(draws *d, unsigned suit, unsigned needed) {
    const unsigned suited = hr_suit_faces(d->stub, suit);
    int16_t others[HR_FACES];
    count_faces(d->stub ^ (uint64_t)suited << 16 * suit, others);
    for (unsigned rest = suited; rest != 0; rest &= rest - 1) {
        const unsigned face = (unsigned)__builtin_ctz(rest);
        if (d->drawn == 1) {
            split_column(d, face, suit, 1U << face, 1);
            continue;
        }
        for (unsigned later = rest & (rest - 1); later != 0; later &= later - 1) {
            const unsigned higher = (unsigned)__builtin_ctz(later);
            split_column(d, hr_pair_index(face, higher), suit, 1U << face | 1U << higher, 1);
        }
        for (unsigned other = 0; needed <= 1 && other < HR_FACES; other++) {
            split_column(d, unordered_pair(face, other), suit, 1U << face, others[other]);
        }
    }
    for (unsigned higher = 0; needed == 0 && higher < HR_FACES; higher++) {
        if (d->drawn == 1) {
            split_column(d, higher, suit, 0, others[higher]);
        }
        for (unsigned lower = 0; d->drawn == 2 && lower <= higher; lower++) {
            split_column(d, hr_pair_index(lower, higher), suit, 0,
                         ways_of_two(others, lower, higher));
        }
    }
}

/* A bit for each suit in which some seat is at most `needed` cards from a flush. */
static inline unsigned suits_within(const draws *d, unsigned needed) {
    unsigned marks = 0;
    for (unsigned seat = 0; seat < d->seats; seat++) {
        marks |= hr_tally_suits_with(d->known[seat], FLUSH - needed);
    }
    return marks;
}

/* A flush takes three cards of the board, so no draw moves out for two suits. */
static void fill_columns(draws *d) {
    count_faces(d->stub, d->left);
    add_plain_columns(d);
    for (unsigned marks = suits_within(d, d->drawn); marks != 0; marks &= marks - 1) {
        const unsigned mark = marks & -marks;
        const unsigned needed = (mark & suits_within(d, 0))   ? 0
                                : (mark & suits_within(d, 1)) ? 1
                                                              : 2;
        add_flush_columns(d, hr_marked_suit(mark), needed);
    }
}

static void open_draws(draws *d, const hr_order *order, uint64_t stub, unsigned seats,
                       unsigned drawn, unsigned final_size) {
    d->order = order;
    d->stub = stub;
    d->seats = seats;
    d->drawn = drawn;
    d->final_size = final_size;
}

bool hr_can_count_draws(const hr_spot *shape) {
    return hr_has_two_cards(shape) && shape->players > 1 && shape->board.count >= HR_MIN_BOARD;
}

void hr_draw_equities(const hr_order *order, const hr_known_deal *deal, double *equities) {
    const hr_tally board = hr_tally_cards(deal->board, deal->board_size);
    const hr_rank *ranks[HR_SEATS];
    hr_score scores[HR_SEATS];
    draws d;
    open_draws(&d, order, deal->stub, deal->players, HR_MAX_BOARD - deal->board_size,
               HR_MAX_ANY_CARDS);
    for (size_t seat = 0; seat < d.seats; seat++) {
        d.known[seat] = hr_tally_join(board, hr_tally_cards(deal->hands + 2 * seat, 2));
        ranks[seat] = d.ranks[seat];
        scores[seat] = (hr_score){0};
        if (d.drawn == 0) {
            d.ranks[seat][0] = hr_tally_rank_valid(order, d.known[seat], HR_MAX_ANY_CARDS);
        }
    }
    d.columns = 1;
    d.ways[0] = 1;
    if (d.drawn > 0) {
        fill_columns(&d);
    }
    hr_portable_loops.score_columns(ranks, d.seats, d.ways, d.columns, 1, scores);
    int64_t all_pots = 0;
    for (unsigned seat = 0; seat < d.seats; seat++) {
        all_pots += scores[seat].shares;
    }
    for (unsigned seat = 0; seat < d.seats; seat++) {
        equities[seat] = (double)scores[seat].shares / (double)all_pots;
    }
}

uint32_t hr_count_halves(const hr_order *order, hr_tally hand, hr_tally board, unsigned board_size,
                         uint64_t stub) {
    draws d;
    open_draws(&d, order, stub, 1, 2, board_size + 2);
    d.known[0] = board;
    fill_columns(&d);
    const hr_rank own = hr_tally_rank_valid(order, hr_tally_join(board, hand), d.final_size);
    int32_t halves = 0;
    for (size_t i = 0; i < d.columns; i++) {
        halves += d.ways[i] * ((own < d.ranks[0][i]) + (own <= d.ranks[0][i]));
    }
    return (uint32_t)halves;
}
