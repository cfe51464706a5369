#include "lib/equity/batch.h"

#include "lib/equity/loops/loops.h"
#include "lib/eval/winners.h"

#include <math.h>
#include <string.h>

static void fill_known(const hr_known *known, hr_batch_column *columns) {
    for (unsigned i = 0; i < known->count; i++) {
        memset(columns[i], known->cards[i], HR_BATCH);
    }
}

void hr_open_batch(const hr_spot *spot, hr_batch *batch) {
    memset(batch, 0, hr_hand_column(spot, spot->players) * sizeof batch->columns[0]);
    fill_known(&spot->board, batch->columns);
    for (unsigned seat = 0; seat < spot->players; seat++) {
        fill_known(&spot->hands[seat], batch->columns + hr_hand_column(spot, seat));
    }
}

void hr_rank_batch(const hr_spot *spot, hr_batch *batch, unsigned board_size, size_t deals) {
    const unsigned in_hands = spot->players * spot->hand_size;
    hr_columns columns = {0};
    for (unsigned i = 0; i < in_hands; i++) {
        columns.at[i] = batch->columns[hr_hand_column(spot, 0) + i];
    }
    for (unsigned i = 0; i < board_size; i++) {
        columns.at[in_hands + i] = batch->columns[i];
    }
    for (unsigned side = 0; side < hr_count_sides(spot->rules); side++) {
        hr_scoring scoring;
        hr_make_scoring(spot->game, (hr_side)side, spot->hand_size, board_size, &scoring);
        hr_rank *by_seat[HR_SEATS];
        for (unsigned seat = 0; seat < HR_SEATS; seat++) {
            by_seat[seat] = batch->ranks.of[side][seat];
        }
        hr_rank_seats(spot->kernel->rank, &scoring, &columns, spot->players, deals, by_seat);
    }
}

static void share_side(const hr_spot *spot, hr_side side, const hr_batch_ranks *ranks, size_t deals,
                       hr_shares *shares) {
    const hr_rank *by_seat[HR_SEATS];
    for (unsigned seat = 0; seat < HR_SEATS; seat++) {
        by_seat[seat] = ranks->of[side][seat];
    }
    hr_loops_of(spot->kernel)->split_pots(by_seat, spot->players, deals, shares);
}

/* Replaces the shares of the high by those of both halves. */
static void count_hi_lo(const hr_spot *spot, const hr_batch_ranks *ranks, size_t deals,
                        hr_shares *high, hr_counts *counts) {
    const hr_equity_loops *loops = hr_loops_of(spot->kernel);
    hr_shares low;
    share_side(spot, HR_SIDE_LOW, ranks, deals, &low);
    int16_t any_low[HR_BATCH] = {0};
    for (unsigned seat = 0; seat < spot->players; seat++) {
        for (size_t i = 0; i < deals; i++) {
            any_low[i] = (int16_t)(any_low[i] | low.of[seat][i]);
        }
    }
    for (unsigned seat = 0; seat < spot->players; seat++) {
        int16_t whole[HR_BATCH];
        for (size_t i = 0; i < deals; i++) {
            const int16_t for_high = high->of[seat][i];
            const int16_t for_low = low.of[seat][i];
            whole[i] = (int16_t)(for_high + (any_low[i] != 0 ? for_low : for_high));
        }
        loops->count_shares(whole, deals, HR_BOTH_HALVES, 1, &counts->whole[seat]);
        loops->count_shares(high->of[seat], deals, HR_POT, 1, &counts->high[seat]);
        loops->count_shares(low.of[seat], deals, HR_POT, 1, &counts->low[seat]);
        memcpy(high->of[seat], whole, deals * sizeof *whole);
    }
}

void hr_count_ranks(const hr_spot *spot, const hr_batch_ranks *ranks, size_t deals,
                    hr_shares *shares, hr_counts *counts) {
    share_side(spot, HR_SIDE_HIGH, ranks, deals, shares);
    counts->deals += deals;
    const hr_class *classes = hr_orders[spot->rules->order].classes;
    for (unsigned seat = 0; spot->categories != NULL && seat < spot->players; seat++) {
        for (size_t i = 0; i < deals; i++) {
            counts->categories[seat][classes[ranks->of[HR_SIDE_HIGH][seat][i]].category]++;
        }
    }
    if (spot->rules->hi_lo) {
        count_hi_lo(spot, ranks, deals, shares, counts);
        return;
    }
    for (unsigned seat = 0; seat < spot->players; seat++) {
        hr_loops_of(spot->kernel)
            ->count_shares(shares->of[seat], deals, HR_POT, 2, &counts->whole[seat]);
    }
}

/* The sums are whole numbers, so their order does not matter. */
static void count_holdings(const hr_spot *spot, unsigned seat, hr_job *job, const hr_batch *batch,
                           size_t deals) {
    const hr_batch_column *columns = batch->columns + hr_hand_column(spot, seat);
    uint64_t cards[HR_BATCH] = {0};
    for (size_t i = 0; i < deals; i++) {
        for (unsigned card = 0; card < spot->hand_size; card++) {
            cards[i] |= hr_card_bit(columns[card][i]);
        }
    }
    uint32_t places[HR_BATCH];
    if (hr_has_two_cards(spot)) {
        for (size_t i = 0; i < deals; i++) {
            places[i] = hr_two_card_index(cards[i]);
        }
    } else {
        hr_find_holdings(&spot->ranges[seat], cards, deals, places);
    }
    hr_holding_sum *sums = spot->holdings + hr_first_holding(spot, seat);
    pthread_mutex_lock(&job->lock);
    for (size_t i = 0; i < deals; i++) {
        sums[places[i]].weight += HR_BOTH_HALVES;
        sums[places[i]].pots += batch->shares.of[seat][i] * (spot->rules->hi_lo ? 1 : 2);
    }
    pthread_mutex_unlock(&job->lock);
}

void hr_count_batch(const hr_spot *spot, hr_job *job, hr_batch *batch, size_t deals,
                    hr_counts *counts) {
    hr_rank_batch(spot, batch, spot->board_size, deals);
    hr_count_ranks(spot, &batch->ranks, deals, &batch->shares, counts);
    for (unsigned seat = 0; spot->holdings != NULL && seat < spot->players; seat++) {
        count_holdings(spot, seat, job, batch, deals);
    }
}

static void add_count(const hr_count *part, uint64_t times, hr_count *total) {
    total->wins += times * part->wins;
    total->ties += times * part->ties;
    total->shares += times * part->shares;
    total->squares += times * part->squares;
}

void hr_add_counts(const hr_counts *part, uint64_t times, hr_counts *total) {
    total->deals += times * part->deals;
    for (unsigned seat = 0; seat < HR_SEATS; seat++) {
        add_count(&part->whole[seat], times, &total->whole[seat]);
        add_count(&part->high[seat], times, &total->high[seat]);
        add_count(&part->low[seat], times, &total->low[seat]);
        for (unsigned i = 0; i < HR_CATEGORY_COUNT; i++) {
            total->categories[seat][i] += times * part->categories[seat][i];
        }
    }
}

void hr_count_outcomes(const hr_spot *spot, unsigned seat, const hr_outcomes *outcomes,
                       hr_batch *scratch, hr_counts *counts) {
    static const hr_rank own[] = {2, 2, 2, HR_NO_LOW};
    static const hr_rank other[] = {1, 2, 3, HR_NO_LOW};
    for (unsigned high = 0; high <= HR_WINS; high++) {
        for (unsigned low = 0; low <= HR_NOBODY_HAS_ONE; low++) {
            hr_batch_ranks *ranks = &scratch->ranks;
            hr_counts one = {0};
            ranks->of[HR_SIDE_HIGH][seat][0] = own[high];
            ranks->of[HR_SIDE_HIGH][1 - seat][0] = other[high];
            ranks->of[HR_SIDE_LOW][seat][0] = own[low];
            ranks->of[HR_SIDE_LOW][1 - seat][0] = other[low];
            hr_count_ranks(spot, ranks, 1, &scratch->shares, &one);
            hr_add_counts(&one, outcomes->of[high][low], counts);
        }
    }
}

void hr_merge_counts(hr_job *job, const hr_counts *part, hr_counts *total) {
    pthread_mutex_lock(&job->lock);
    hr_add_counts(part, 1, total);
    pthread_mutex_unlock(&job->lock);
}

double hr_deal_cost(const hr_spot *spot) {
    static const double by_play[] = {[HR_PLAY_ANY_FIVE] = 4,
                                     [HR_PLAY_TWO_AND_THREE] = 9,
                                     [HR_PLAY_BADUGI] = 30,
                                     [HR_PLAY_WILD] = 8,
                                     [HR_PLAY_ALL] = 6};
    const double to_find_holding = spot->holdings != NULL && !hr_has_two_cards(spot) ? 100 : 0;
    return 6 + spot->players *
                   (by_play[spot->rules->play] + (spot->rules->hi_lo ? 4 : 0) + to_find_holding +
                    (spot->holdings != NULL || spot->categories != NULL ? 3 : 0));
}

static double standard_error(const hr_count *count, uint64_t deals) {
    if (deals < 2) {
        return 0.5; /* the most that a share can deviate */
    }
    const double mean = (double)count->shares / (double)deals;
    const double mean_squared = mean * mean; /* apart, so that no compiler fuses the two steps */
    const double variance = (double)count->squares / (double)deals - mean_squared;
    /* A sample in which nothing varied may have missed a rare outcome: count as if one deal had. */
    return fmax(sqrt(fmax(variance, 0) / (double)(deals - 1)) / HR_BOTH_HALVES, 1 / (double)deals);
}

void hr_report_counts(const hr_spot *spot, const hr_counts *counts, hr_method method,
                      hr_equity_result *result) {
    *result = (hr_equity_result){.method = method, .deals = counts->deals};
    const double all_pots = (double)counts->deals * HR_BOTH_HALVES;
    for (unsigned seat = 0; seat < spot->players; seat++) {
        for (unsigned i = 0; spot->categories != NULL && i < HR_CATEGORY_COUNT; i++) {
            spot->categories->of[seat][i] =
                (double)counts->categories[seat][i] / (double)counts->deals;
        }
        const hr_count *whole = &counts->whole[seat];
        const hr_count *high = &counts->high[seat];
        const hr_count *low = &counts->low[seat];
        result->players[seat] = (hr_player_equity){
            .equity = (double)whole->shares / all_pots,
            .standard_error = method == HR_METHOD_EXACT ? 0 : standard_error(whole, counts->deals),
            .wins = whole->wins,
            .ties = whole->ties,
            .high_equity =
                spot->rules->hi_lo ? (double)(whole->shares - low->shares) / all_pots : 0,
            .low_equity = (double)low->shares / all_pots,
            .high_wins = high->wins,
            .high_ties = high->ties,
            .low_wins = low->wins,
            .low_ties = low->ties,
        };
    }
}
