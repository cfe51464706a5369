/* An Omaha hand plays two of its own cards, so on a finished board it is behind a known hand just
 * if all its pairs of cards are. Such hands are the cliques of a graph on the stub, and can be
 * counted without being ranked. */
#include "lib/equity/exact/exact.h"

#include "lib/kernel/omaha.h"
#include "lib/kernel/scalar.h"

#include <string.h>

enum { MOST_CHUNKS = 256, LEVELS = HR_WINS + 1 };

/* For each card, the lower cards beside which it leaves the known hand at least some outcome. */
typedef struct {
    uint64_t below[HR_DECK];
} graph;

typedef struct {
    const hr_spot *spot;
    hr_job *job;
    unsigned seat; /* of the known hand */
    uint64_t chunks;
    hr_counts *counts;
} enumeration;

static uint64_t count_cliques(const graph *g, uint64_t cards, unsigned size) {
    uint64_t count = 0;
    for (uint64_t rest = cards; rest != 0; rest &= rest - 1) {
        const uint64_t others = cards & g->below[hr_bottom_card(rest)];
        count += size == 2 ? hr_count_cards(others) : count_cliques(g, others, size - 1);
    }
    return count;
}

static hr_rank rank_pair(hr_side side, hr_tally board, const hr_rank *row, hr_card lower,
                         hr_card higher) {
    const hr_tally pair = hr_tally_join(hr_tally_card(lower), hr_tally_card(higher));
    return side == HR_SIDE_LOW
               ? hr_omaha_lows[hr_low_mask(board) * HR_LOW_MASKS + hr_low_mask(pair)]
               : hr_omaha_with_flush(row[hr_pair_index(hr_face(lower), hr_face(higher))], pair,
                                     board);
}

/* `cards` is the known hand and then the board. Returns that hand's rank. */
static hr_rank draw_graphs(const hr_spot *spot, hr_side side, const hr_card *cards, uint64_t stub,
                           graph graphs[LEVELS]) {
    hr_scoring scoring;
    hr_make_scoring(spot->game, side, spot->hand_size, HR_MAX_BOARD, &scoring);
    const hr_rank own = hr_scalar_rank(&scoring, cards);
    const hr_tally board = hr_tally_cards(cards + spot->hand_size, HR_MAX_BOARD);
    const hr_rank *row = hr_omaha_row(board, HR_MAX_BOARD);
    for (uint64_t rest = stub; rest != 0; rest &= rest - 1) {
        const hr_card higher = hr_bottom_card(rest);
        graphs[HR_LOSES].below[higher] = stub ^ rest;
        for (uint64_t lower = stub ^ rest; lower != 0; lower &= lower - 1) {
            const hr_rank rank = rank_pair(side, board, row, hr_bottom_card(lower), higher);
            graphs[HR_TIES].below[higher] |= own <= rank ? lower & -lower : 0;
            graphs[HR_WINS].below[higher] |= own < rank ? lower & -lower : 0;
        }
    }
    return own;
}

static void count_board(const hr_spot *spot, const hr_card *cards, uint64_t stub, hr_outcomes *to) {
    graph highs[LEVELS] = {0};
    graph lows[LEVELS] = {0};
    draw_graphs(spot, HR_SIDE_HIGH, cards, stub, highs);
    const bool hi_lo = spot->rules->hi_lo;
    const bool has_low = hi_lo && draw_graphs(spot, HR_SIDE_LOW, cards, stub, lows) != HR_NO_LOW;
    const unsigned low_levels = hi_lo ? LEVELS : 1;
    uint64_t at_least[LEVELS + 1][LEVELS + 1] = {
        {hr_choose(hr_count_cards(stub), spot->hand_size)}};
    for (unsigned high = 0; high < LEVELS; high++) {
        for (unsigned low = high == 0; low < low_levels; low++) {
            graph both = highs[high];
            for (unsigned card = 0; low > 0 && card < HR_DECK; card++) {
                both.below[card] &= lows[low].below[card];
            }
            at_least[high][low] = count_cliques(&both, stub, spot->hand_size);
        }
    }
    for (unsigned high = 0; high < LEVELS; high++) {
        for (unsigned low = 0; low < low_levels; low++) {
            const bool is_nobodys = !hi_lo || (low == HR_TIES && !has_low);
            to->of[high][is_nobodys ? HR_NOBODY_HAS_ONE : low] +=
                at_least[high][low] - at_least[high + 1][low] - at_least[high][low + 1] +
                at_least[high + 1][low + 1];
        }
    }
}

static uint32_t count_boards(const hr_spot *spot) {
    return hr_choose(hr_count_cards(hr_stub(spot)), HR_MAX_BOARD - spot->board.count);
}

static void count_chunk(void *context, uint64_t chunk, void *scratch) {
    const enumeration *all = context;
    const hr_spot *spot = all->spot;
    hr_card stub[HR_DECK];
    hr_card cards[HR_MAX_CARDS];
    hr_list_cards(hr_stub(spot), stub);
    memcpy(cards, spot->hands[all->seat].cards, spot->hand_size);
    memcpy(cards + spot->hand_size, spot->board.cards, spot->board.count);
    const uint64_t first = hr_chunk_start(count_boards(spot), all->chunks, chunk);
    const uint64_t end = hr_chunk_start(count_boards(spot), all->chunks, chunk + 1);
    uint64_t places = (1U << (HR_MAX_BOARD - spot->board.count)) - 1;
    hr_outcomes outcomes = {0};
    for (uint64_t board = 0; board < end; board++) {
        places = board > 0 ? hr_next_subset(places) : places;
        if (board < first || !hr_job_goes_on(all->job)) {
            continue;
        }
        uint64_t left = hr_stub(spot);
        hr_card *next = cards + spot->hand_size + spot->board.count;
        for (uint64_t rest = places; rest != 0; rest &= rest - 1) {
            *next = stub[hr_bottom_card(rest)];
            left ^= hr_card_bit(*next++);
        }
        count_board(spot, cards, left, &outcomes);
    }
    hr_counts counts = {0};
    hr_count_outcomes(spot, all->seat, &outcomes, scratch, &counts);
    hr_merge_counts(all->job, &counts, all->counts);
}

bool hr_can_count_by_pairs(const hr_spot *spot) {
    return spot->rules->play == HR_PLAY_TWO_AND_THREE && spot->players == 2 &&
           spot->categories == NULL && hr_count_cards(spot->held) == spot->hand_size &&
           (spot->hands[0].count == 0 || spot->hands[1].count == 0);
}

double hr_pairs_cost(const hr_spot *spot) {
    const unsigned left = hr_count_cards(hr_stub(spot)) - (HR_MAX_BOARD - spot->board.count);
    const double graphs = spot->rules->hi_lo ? 6 : 2;
    return 1e4 + count_boards(spot) * graphs * (3e3 + 2.5 * hr_choose(left, spot->hand_size - 1));
}

hr_status hr_count_by_pairs(const hr_spot *spot, hr_job *job, hr_counts *counts, hr_error *error) {
    const uint32_t chunks = 1 + count_boards(spot) / 8;
    enumeration all = {spot, job, spot->hands[0].count == 0,
                       chunks < MOST_CHUNKS ? chunks : MOST_CHUNKS, counts};
    const hr_stage stage = {.work = count_chunk,
                            .context = &all,
                            .chunks = all.chunks,
                            .cost = hr_pairs_cost(spot),
                            .to = 1,
                            .scratch = sizeof(hr_batch)};
    return hr_run_stage(job, &stage, error);
}
