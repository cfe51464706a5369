/* Two ranges on a known flop, one finished board at a time. The holdings are sorted by rank, and a
 * sweep from the worst keeps the weight that it has passed: in all, and for each card. Suits seldom
 * matter, so it takes up to 16 holdings of the same two faces in one step. */
#include "lib/core/tally.h"
#include "lib/equity/exact/exact.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Weights are whole numbers of a small unit, so that taking out a card's part leaves no crumb.
 * Twice a range's weight on each of a chunk's boards fits in 63 bits. */
#define UNITS_IN_A_RANGE 0x1p58
enum { BOARDS_A_CHUNK = 15 };

enum { CELLS = HR_SUITS * HR_SUITS, RANK_WORDS = HR_MOST_RANKS / 64 + 1 };

/* One number for each player. */
typedef int64_t pair __attribute__((vector_size(2 * sizeof(int64_t))));

/* The holdings of two faces: a row for each suit of the higher card, and a column for the lower. */
typedef struct {
    pair cells[CELLS];
} square;

/* The holdings of one square that have the same rank. Without a flush, that is all of them. */
typedef struct {
    uint16_t square;
    uint16_t cells; /* a bit for each */
    uint16_t next;  /* another tie of this rank, or 0 */
} tie;

typedef struct {
    pair all, with[HR_DECK];
} passed_weight;

typedef struct {
    const hr_spot *spot;
    hr_job *job;
    hr_scoring scoring;
    size_t squares;                          /* those in which either player has a holding */
    hr_card first_cards[HR_FACE_PAIRS][2];   /* of the lower face and the higher */
    hr_card cards[HR_FACE_PAIRS * CELLS][2]; /* no hand, where neither has one */
    square weights[HR_FACE_PAIRS];
    size_t boards;
    hr_card runouts[HR_MAX_COMBOS][2];
    /* For each holding, twice the weight that it beats and once what it ties, by whose that is.
     * In two parts of 32 bits, so that the sum is exact in whatever order the chunks end. */
    square high_halves[HR_FACE_PAIRS], low_halves[HR_FACE_PAIRS];
} sweep;

#define MASK(bits)                                                                                 \
    { -((bits) % 2), -((bits) % 2) }
#define ROW(bits)                                                                                  \
    { MASK(bits), MASK((bits) / 2), MASK((bits) / 4), MASK((bits) / 8) }
#define FOUR_ROWS(bits) ROW(bits), ROW((bits) + 1), ROW((bits) + 2), ROW((bits) + 3)
static const pair row_masks[1 << HR_SUITS][HR_SUITS] = {FOUR_ROWS(0), FOUR_ROWS(4), FOUR_ROWS(8),
                                                        FOUR_ROWS(12)};

HR_INLINE pair if_among(unsigned cells, unsigned cell, pair value) {
    const unsigned column = cell % HR_SUITS;
    return value & row_masks[(cells >> (cell - column)) % (1 << HR_SUITS)][column];
}

HR_INLINE void pass(const sweep *all, tie equals, passed_weight *passed) {
    const pair *weights = all->weights[equals.square].cells;
    pair *with_lower = passed->with + all->first_cards[equals.square][0];
    pair *with_higher = passed->with + all->first_cards[equals.square][1];
    pair rows[HR_SUITS] = {0};
    pair columns[HR_SUITS] = {0};
    HR_UNROLL
    for (unsigned cell = 0; cell < CELLS; cell++) {
        const pair weight = if_among(equals.cells, cell, weights[cell]);
        rows[cell / HR_SUITS] += weight;
        columns[cell % HR_SUITS] += weight;
    }
    passed->all += rows[0] + rows[1] + rows[2] + rows[3];
    HR_UNROLL
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        with_higher[suit] += rows[suit];
        with_lower[suit] += columns[suit];
    }
}

/* The passed weight that a cell's cards do not block is its row less its column. */
typedef struct {
    pair rows[HR_SUITS], columns[HR_SUITS];
} margins;

HR_INLINE margins margins_of(const sweep *all, tie equals, const passed_weight *passed) {
    const pair *with_lower = passed->with + all->first_cards[equals.square][0];
    const pair *with_higher = passed->with + all->first_cards[equals.square][1];
    margins found;
    HR_UNROLL
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        found.rows[suit] = passed->all - with_higher[suit];
        found.columns[suit] = with_lower[suit];
    }
    return found;
}

/* A holding's own weight is in `after`, and is taken out for each card, so once too often. */
HR_INLINE void credit(const sweep *all, tie equals, const margins *before, margins after,
                      square *halves) {
    HR_UNROLL
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        after.rows[suit] += before->rows[suit];
        after.columns[suit] += before->columns[suit];
    }
    const pair *own = all->weights[equals.square].cells;
    pair *sums = halves[equals.square].cells;
    HR_UNROLL
    for (unsigned cell = 0; cell < CELLS; cell++) {
        const pair met = after.rows[cell / HR_SUITS] - after.columns[cell % HR_SUITS] + own[cell];
        sums[cell] += if_among(equals.cells, cell, met);
    }
}

/* A list of ties for each rank. It is empty between boards. */
typedef struct {
    uint64_t ranks[RANK_WORDS]; /* a bit for each that has one */
    uint16_t first[HR_MOST_RANKS + 1];
    tie ties[1 + HR_MAX_COMBOS];
} ladder;

HR_INLINE unsigned cells_of_rank(const hr_rank *ranks, hr_rank rank) {
    static const uint16_t bits[CELLS] = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint16_t cells = 0;
#pragma GCC unroll 1 /* so that it becomes vector code */
    for (unsigned cell = 0; cell < CELLS; cell++) {
        cells |= bits[cell] & -(ranks[cell] == rank);
    }
    return cells;
}

/* Rank 0 is no holding, or one that the board blocks. */
static void find_ties(const sweep *all, const hr_card *board, ladder *found) {
    hr_rank ranks[HR_FACE_PAIRS * CELLS];
    all->spot->kernel->rank->holdings(&all->scoring, all->cards[0], all->squares * CELLS, board,
                                      ranks);
    uint16_t count = 0;
    for (size_t i = 0; i < all->squares; i++) {
        const hr_rank *own = ranks + i * CELLS;
        for (unsigned left = cells_of_rank(own, 0) ^ UINT16_MAX; left != 0;) {
            const hr_rank rank = own[__builtin_ctz(left)];
            const unsigned cells = cells_of_rank(own, rank);
            found->ties[++count] = (tie){(uint16_t)i, (uint16_t)cells, found->first[rank]};
            found->first[rank] = count;
            found->ranks[rank / 64] |= UINT64_C(1) << rank % 64;
            left ^= cells;
        }
    }
}

/* From the worst rank to the best. Equals are passed together. */
static void climb(const sweep *all, ladder *found, square *halves) {
    passed_weight passed = {0};
    for (unsigned word = RANK_WORDS; word-- > 0;) {
        while (found->ranks[word] != 0) {
            const unsigned rank = 64 * word + hr_top_card(found->ranks[word]);
            margins beaten[HR_FACE_PAIRS];
            for (size_t i = found->first[rank]; i != 0; i = found->ties[i].next) {
                beaten[found->ties[i].square] = margins_of(all, found->ties[i], &passed);
            }
            for (size_t i = found->first[rank]; i != 0; i = found->ties[i].next) {
                pass(all, found->ties[i], &passed);
            }
            for (size_t i = found->first[rank]; i != 0; i = found->ties[i].next) {
                const tie equals = found->ties[i];
                credit(all, equals, &beaten[equals.square], margins_of(all, equals, &passed),
                       halves);
            }
            found->first[rank] = 0;
            found->ranks[word] ^= UINT64_C(1) << rank % 64;
        }
    }
}

typedef struct {
    ladder found;
    square halves[HR_FACE_PAIRS];
} workspace;

static void sweep_chunk(void *context, uint64_t chunk, void *scratch) {
    sweep *all = context;
    const hr_known *known = &all->spot->board;
    workspace *own = memset(scratch, 0, sizeof *own);
    square *halves = own->halves;
    hr_card board[HR_MAX_HAND];
    memcpy(board, known->cards, sizeof board);
    for (size_t i = chunk * BOARDS_A_CHUNK; i < all->boards && i / BOARDS_A_CHUNK == chunk; i++) {
        memcpy(board + known->count, all->runouts[i], 2);
        find_ties(all, board, &own->found);
        climb(all, &own->found, halves);
    }
    pthread_mutex_lock(&all->job->lock);
    for (size_t i = 0; i < all->squares; i++) {
        for (unsigned cell = 0; cell < CELLS; cell++) {
            all->high_halves[i].cells[cell] += halves[i].cells[cell] >> 32;
            all->low_halves[i].cells[cell] += halves[i].cells[cell] & UINT32_MAX;
        }
    }
    pthread_mutex_unlock(&all->job->lock);
}

/* Stores each player's unit of weight. */
static void list_holdings(sweep *all, double units[2]) {
    size_t places[HR_FACE_PAIRS] = {0}; /* from 1 */
    for (unsigned seat = 0; seat < 2; seat++) {
        const hr_range *range = &all->spot->ranges[seat];
        units[seat] = ldexp(2, ilogb(hr_total_weight(range))) / UNITS_IN_A_RANGE;
        for (const hr_holding *held = range->at; held < range->at + range->count; held++) {
            const hr_card lower = hr_bottom_card(held->cards);
            const hr_card higher = hr_top_card(held->cards);
            size_t *place = &places[hr_pair_index(hr_face(lower), hr_face(higher))];
            *place = *place != 0 ? *place : ++all->squares;
            const size_t i = *place - 1;
            const unsigned cell = hr_suit(higher) * HR_SUITS + hr_suit(lower);
            all->first_cards[i][0] = hr_make_card(hr_face(lower), 0);
            all->first_cards[i][1] = hr_make_card(hr_face(higher), 0);
            hr_list_cards(held->cards, all->cards[i * CELLS + cell]);
            all->weights[i].cells[cell][seat] = llround(held->weight / units[seat]);
        }
    }
}

static void list_runouts(sweep *all, unsigned missing) {
    all->boards = missing == 0;
    for (uint64_t cards = (1U << missing) - 1; cards != 0 && cards < hr_card_bit(HR_DECK);
         cards = hr_next_subset(cards)) {
        if ((cards & all->spot->out) == 0) {
            hr_list_cards(cards, all->runouts[all->boards++]);
        }
    }
}

static void report(const sweep *all, const double units[2], double boards_a_deal) {
    passed_weight every = {0};
    for (size_t i = 0; i < all->squares; i++) {
        pass(all, (tie){(uint16_t)i, UINT16_MAX, 0}, &every);
    }
    for (size_t place = 0; place < all->squares * CELLS; place++) {
        const hr_card *cards = all->cards[place];
        if (cards[0] == cards[1]) {
            continue;
        }
        const size_t index = hr_combo_index(cards[0], cards[1]);
        const pair weight = all->weights[place / CELLS].cells[place % CELLS];
        const pair high = all->high_halves[place / CELLS].cells[place % CELLS];
        const pair low = all->low_halves[place / CELLS].cells[place % CELLS];
        const pair met = every.all - every.with[cards[0]] - every.with[cards[1]] + weight;
        for (unsigned seat = 0; seat < 2; seat++) {
            const double scale = (double)weight[seat] * units[0] * units[1];
            const double halves = (double)high[1 - seat] * 0x1p32 + (double)low[1 - seat];
            all->spot->holdings[seat].weights[index] =
                scale * ((double)met[1 - seat] * boards_a_deal);
            all->spot->holdings[seat].pots[index] = scale * (halves / 2);
        }
    }
}

bool hr_can_sweep(const hr_spot *spot) {
    return spot->holdings != NULL && hr_has_two_cards(spot) && spot->players == 2 &&
           spot->board.count >= HR_MIN_BOARD;
}

hr_status hr_sweep_boards(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                          hr_error *error) {
    sweep *all = calloc(1, sizeof *all);
    if (all == NULL) {
        return hr_fail_memory(error);
    }
    const unsigned missing = spot->board_size - spot->board.count;
    double units[2];
    all->spot = spot;
    all->job = job;
    hr_make_scoring(spot->game, HR_SIDE_HIGH, 2, spot->board_size, &all->scoring);
    list_holdings(all, units);
    list_runouts(all, missing);
    const size_t chunks = (all->boards + BOARDS_A_CHUNK - 1) / BOARDS_A_CHUNK;
    const double cost = 50.0 * (double)(all->boards * all->squares);
    const hr_stage stage = {.work = sweep_chunk,
                            .context = all,
                            .chunks = chunks,
                            .cost = cost,
                            .to = 1,
                            .scratch = sizeof(workspace)};
    const hr_status status = hr_run_stage(job, &stage, error);
    if (status == HR_OK) {
        report(all, units, hr_choose(HR_DECK - hr_count_cards(spot->out) - 4, missing));
        result->method = HR_METHOD_EXACT;
    }
    free(all);
    return status;
}
