#include "lib/equity/exact/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Weights are whole numbers of a small unit, so that taking out a card's part leaves no crumb. */
#define UNITS_IN_A_RANGE 0x1p61

enum { MOST_CHUNKS = 8, RANK_WORDS = HR_MOST_RANKS / 64 + 1 };

/* One number for each player. */
typedef int64_t pair __attribute__((vector_size(2 * sizeof(int64_t))));

typedef struct {
    pair all, with[HR_DECK];
} passed_weight;

typedef struct {
    const hr_spot *spot;
    hr_scoring scoring;
    size_t count; /* of the holdings that either player has */
    hr_card cards[HR_MAX_COMBOS][2];
    pair weights[HR_MAX_COMBOS];
    size_t boards, chunks;
    hr_card runouts[HR_MAX_COMBOS][2];
    /* For each holding, twice the weight that it beats and once what it ties, by whose that is. */
    double halves[MOST_CHUNKS][HR_MAX_COMBOS][2];
} sweep;

static inline void pass(passed_weight *passed, const hr_card *cards, pair weight) {
    passed->all += weight;
    passed->with[cards[0]] += weight;
    passed->with[cards[1]] += weight;
}

/* If these very cards were passed, their weight is taken out twice. */
static inline pair passed_without(const passed_weight *passed, const hr_card *cards) {
    return passed->all - passed->with[cards[0]] - passed->with[cards[1]];
}

static void settle_rank(const sweep *all, const uint16_t *first, const uint16_t *end,
                        passed_weight *passed, double (*halves)[2]) {
    pair beaten[HR_MAX_COMBOS];
    for (const uint16_t *i = first; i < end; i++) {
        beaten[i - first] = passed_without(passed, all->cards[*i]);
    }
    pair total = passed->all;
    for (const uint16_t *i = first; i < end; i++) {
        total += all->weights[*i];
        passed->with[all->cards[*i][0]] += all->weights[*i];
        passed->with[all->cards[*i][1]] += all->weights[*i];
    }
    passed->all = total;
    for (const uint16_t *i = first; i < end; i++) {
        const pair sum =
            beaten[i - first] + passed_without(passed, all->cards[*i]) + all->weights[*i];
        halves[*i][0] += (double)sum[0];
        halves[*i][1] += (double)sum[1];
    }
}

/* `places` is all zeros, before and after. Rank 0 is a holding that the board blocks. */
static void sweep_board(const sweep *all, const hr_card *board, uint16_t *places,
                        double (*halves)[2]) {
    hr_rank ranks[HR_MAX_COMBOS];
    all->spot->kernel->rank->holdings(&all->scoring, all->cards[0], all->count, board, ranks);
    hr_rank present[HR_MAX_COMBOS + 1];
    size_t kinds = 0;
    uint16_t among_equals[HR_MAX_COMBOS];
    for (size_t i = 0; i < all->count; i++) {
        among_equals[i] = places[ranks[i]]++;
        present[kinds] = ranks[i];
        kinds += among_equals[i] == 0;
    }
    uint64_t seen[RANK_WORDS] = {0};
    while (kinds > 0) {
        const hr_rank rank = present[--kinds];
        seen[rank / 64] |= UINT64_C(1) << rank % 64;
    }
    uint16_t end = 0;
    for (unsigned word = 0; word < RANK_WORDS; word++) {
        for (uint64_t rest = seen[word]; rest != 0; rest &= rest - 1) {
            const hr_rank rank = present[kinds++] = (hr_rank)(64 * word + hr_bottom_card(rest));
            end += places[rank];
            places[rank] = end - places[rank];
        }
    }
    uint16_t sorted[HR_MAX_COMBOS];
    for (size_t i = 0; i < all->count; i++) {
        sorted[places[ranks[i]] + among_equals[i]] = (uint16_t)i;
    }
    passed_weight passed = {0};
    while (kinds-- > 0) {
        const hr_rank rank = present[kinds];
        if (rank != 0) {
            settle_rank(all, sorted + places[rank], sorted + end, &passed, halves);
        }
        end = places[rank];
        places[rank] = 0;
    }
}

static void sweep_chunk(void *context, uint64_t chunk) {
    sweep *all = context;
    const hr_known *known = &all->spot->board;
    uint16_t places[HR_MOST_RANKS + 1] = {0};
    hr_card board[HR_MAX_HAND];
    memcpy(board, known->cards, sizeof board);
    for (size_t i = (size_t)chunk; i < all->boards; i += all->chunks) {
        memcpy(board + known->count, all->runouts[i], 2);
        sweep_board(all, board, places, all->halves[chunk]);
    }
}

/* Stores each player's unit of weight. */
static void list_holdings(sweep *all, double units[2]) {
    uint16_t places[HR_MAX_COMBOS] = {0}; /* from 1 */
    for (unsigned seat = 0; seat < 2; seat++) {
        const hr_range *range = &all->spot->ranges[seat];
        double total = 0;
        for (size_t i = 0; i < range->count; i++) {
            total += range->at[i].weight;
        }
        units[seat] = ldexp(2, ilogb(total)) / UNITS_IN_A_RANGE;
        for (const hr_holding *held = range->at; held < range->at + range->count; held++) {
            uint16_t *place = &places[hr_two_card_index(held->cards)];
            *place = *place != 0 ? *place : (uint16_t)++all->count;
            hr_list_cards(held->cards, all->cards[*place - 1]);
            all->weights[*place - 1][seat] = llround(held->weight / units[seat]);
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
    all->chunks = all->boards < MOST_CHUNKS ? all->boards : MOST_CHUNKS;
}

static void report(const sweep *all, const double units[2], double boards_a_deal) {
    passed_weight every = {0};
    for (size_t i = 0; i < all->count; i++) {
        pass(&every, all->cards[i], all->weights[i]);
    }
    for (size_t i = 0; i < all->count; i++) {
        const unsigned index =
            hr_two_card_index(hr_card_bit(all->cards[i][0]) | hr_card_bit(all->cards[i][1]));
        const pair met = passed_without(&every, all->cards[i]) + all->weights[i];
        for (unsigned seat = 0; seat < 2; seat++) {
            const double scale = (double)all->weights[i][seat] * units[0] * units[1];
            double halves = 0;
            for (size_t chunk = 0; chunk < all->chunks; chunk++) {
                halves += all->halves[chunk][i][1 - seat];
            }
            all->spot->holdings[seat].weights[index] =
                scale * ((double)met[1 - seat] * boards_a_deal);
            all->spot->holdings[seat].pots[index] = scale * (halves / 2);
        }
    }
}

hr_status hr_sweep_boards(const hr_spot *spot, bool as_it_stands, hr_job *job, hr_error *error) {
    sweep *all = calloc(1, sizeof *all);
    if (all == NULL) {
        return hr_fail_memory(error);
    }
    const unsigned missing = as_it_stands ? 0 : HR_MAX_BOARD - spot->board.count;
    double units[2];
    all->spot = spot;
    hr_make_scoring(spot->game, HR_SIDE_HIGH, 2, spot->board.count + missing, &all->scoring);
    list_holdings(all, units);
    list_runouts(all, missing);
    const hr_stage stage = {sweep_chunk, all, all->chunks, 8.0 * (double)(all->boards * all->count),
                            0,           1};
    const hr_status status = hr_run_stage(job, &stage, error);
    if (status == HR_OK) {
        report(all, units, hr_choose(HR_DECK - hr_count_cards(spot->out) - 4, missing));
    }
    free(all);
    return status;
}
