/* Two ranges on a flop, a turn or a river: a sweep (see board/sweeper.h) on each way to finish the
 * board. All sums over boards are whole numbers, so threads cannot change them. */
#include "lib/board/sweeper.h"
#include "lib/equity/exact/exact.h"

#include <math.h>
#include <stdlib.h>

/* A range has less than so many units, which leaves room to add up a chunk's boards. */
#define UNITS_IN_A_RANGE 0x1p58
enum { MOST_BOARDS_A_CHUNK = 30, MOST_PASSES = 3 };

/* high * 2^32 + low, for sums that outgrow 64 bits. */
typedef struct {
    int64_t high, low;
} wide_sum;

/* One sweep a board: what each holding of `seat` beats and ties of the other player's weights. */
typedef struct {
    unsigned seat;
    double unit; /* what one weighs */
    hr_units *weights;
    hr_units *totals; /* that each holding meets in any one deal of the board */
    wide_sum *wins, *ties;
} pass;

/* Arrays by holding are by hr_combo_index for two cards, and in the range's order for four. */
typedef struct {
    const hr_spot *spot;
    hr_job *job;
    const hr_sweeper *sweeper;
    size_t places[2];
    size_t boards, boards_a_chunk;
    hr_card runouts[HR_MAX_COMBOS][2];
    unsigned pass_count;
    pass passes[MOST_PASSES];
    hr_squares squares;       /* for two cards */
    hr_holding_list lists[2]; /* for four */
    hr_card *cards[2];
    uint32_t *matches[2];
    double (*categories)[2][HR_CATEGORY_COUNT]; /* by board, if the spot asks for them */
} heads_up;

/* One thread's memory, and the order of the holdings on its board. */
typedef struct {
    hr_unit_values sums[MOST_PASSES];
    hr_tiles tiles;
    hr_units *scratch;
    hr_rank *ranks;
    hr_sorted_list sorted[2];
    hr_levels levels;
    hr_units memory[];
} workspace;

static size_t place_of(const heads_up *all, unsigned seat, size_t i) {
    return hr_has_two_cards(all->spot) ? hr_two_card_index(all->spot->ranges[seat].at[i].cards) : i;
}

static size_t count_sums(const heads_up *all) {
    size_t count = 0;
    for (unsigned i = 0; i < all->pass_count; i++) {
        count += 3 * all->places[all->passes[i].seat];
    }
    return count;
}

static size_t workspace_size(const heads_up *all) {
    const size_t both = all->places[0] + all->places[1];
    const size_t for_lists = hr_has_two_cards(all->spot) ? 0 : hr_list_scratch(4, both) + both;
    return sizeof(workspace) + (count_sums(all) + for_lists) * sizeof(hr_units);
}

static workspace *open_workspace(const heads_up *all, void *memory) {
    workspace *own = memory;
    hr_units *next = memset(own->memory, 0, count_sums(all) * sizeof *next);
    for (unsigned i = 0; i < all->pass_count; i++) {
        const size_t places = all->places[all->passes[i].seat];
        own->sums[i] = (hr_unit_values){next, next + places,
                                        all->categories != NULL ? next + 2 * places : NULL};
        next += 3 * places;
    }
    if (!hr_has_two_cards(all->spot)) {
        own->scratch = next;
        uint32_t *orders = (uint32_t *)(next + hr_list_scratch(4, all->places[0] + all->places[1]));
        for (unsigned seat = 0; seat < 2; orders += all->places[seat++]) {
            own->sorted[seat].list = &all->lists[seat];
            own->sorted[seat].order = orders;
        }
        own->ranks = (hr_rank *)orders;
    }
    return own;
}

static void sweep_board(const heads_up *all, const hr_card *board, size_t count, workspace *own) {
    const hr_spot *spot = all->spot;
    if (hr_has_two_cards(spot)) {
        hr_find_tiles(spot->game, board, count, &all->squares, &own->tiles);
        for (unsigned i = 0; i < all->pass_count; i++) {
            /* A holding's equity needs only its half pots, which count as so many ties. */
            const hr_unit_values sums = own->sums[i];
            all->sweeper->add_tiles(
                &own->tiles, all->passes[i].weights,
                spot->holdings != NULL ? (hr_unit_values){sums.ties, NULL, sums.totals} : sums);
        }
        return;
    }
    hr_scoring scoring;
    hr_make_scoring(spot->game, HR_SIDE_HIGH, spot->hand_size, count, &scoring);
    hr_sort_lists(spot->kernel, &scoring, board, own->ranks, own->sorted, &own->levels);
    for (unsigned i = 0; i < all->pass_count; i++) {
        const unsigned seat = all->passes[i].seat;
        const hr_list_pair pair = {spot->hand_size, own->levels.count, &own->sorted[seat],
                                   &own->sorted[1 - seat], all->matches[seat]};
        all->sweeper->add_lists(&pair, all->passes[i].weights, own->scratch, own->sums[i]);
    }
}

/* Uses up the board's totals. The first two passes are each seat's. */
static void count_categories(const heads_up *all, workspace *own,
                             double (*sums)[HR_CATEGORY_COUNT]) {
    const hr_class *classes = hr_orders[all->spot->rules->order].classes;
    for (unsigned seat = 0; seat < 2; seat++) {
        const hr_sorted_list *sorted = &own->sorted[seat];
        for (unsigned level = 0, i = 0; level < own->levels.count; level++) {
            double *sum = &sums[seat][classes[own->levels.ranks[level]].category];
            for (; i < sorted->starts[level + 1]; i++) {
                hr_units *total = &own->sums[seat].totals[sorted->order[i]];
                *sum += all->spot->ranges[seat].at[sorted->order[i]].weight *
                        all->passes[seat].unit * (double)*total;
                *total = 0;
            }
        }
    }
}

static wide_sum widen(hr_units units) {
    return (wide_sum){(int64_t)(units >> 32), (int64_t)(units & UINT32_MAX)};
}

static void add_wide(const hr_units *part, size_t count, wide_sum *sums) {
    for (size_t i = 0; i < count; i++) {
        sums[i].high += widen(part[i]).high;
        sums[i].low += widen(part[i]).low;
    }
}

/* The last chunk sweeps the board as it is, for the totals. */
static void sweep_chunk(void *context, uint64_t chunk, void *scratch) {
    heads_up *all = context;
    const hr_known *known = &all->spot->board;
    workspace *own = open_workspace(all, scratch);
    const size_t first = chunk * all->boards_a_chunk;
    if (first >= all->boards) {
        for (unsigned i = 0; i < all->pass_count; i++) {
            own->sums[i] = (hr_unit_values){.totals = all->passes[i].totals};
        }
        sweep_board(all, known->cards, known->count, own);
        return;
    }
    hr_card board[HR_MAX_HAND];
    memcpy(board, known->cards, sizeof board);
    for (size_t i = first;
         i < all->boards && i < first + all->boards_a_chunk && hr_job_goes_on(all->job); i++) {
        memcpy(board + known->count, all->runouts[i], 2);
        sweep_board(all, board, HR_MAX_BOARD, own);
        if (all->categories != NULL) {
            count_categories(all, own, all->categories[i]);
        }
    }
    pthread_mutex_lock(&all->job->lock);
    for (unsigned i = 0; i < all->pass_count; i++) {
        const pass *each = &all->passes[i];
        add_wide(own->sums[i].wins, all->places[each->seat], each->wins);
        add_wide(own->sums[i].ties, all->places[each->seat], each->ties);
    }
    pthread_mutex_unlock(&all->job->lock);
}

static bool has_one_weight(const hr_range *range) {
    size_t i = 1;
    while (i < range->count && range->at[i].weight == range->at[0].weight) {
        i++;
    }
    return i >= range->count;
}

/* With `counts`, each of the other player's holdings is one unit. */
static bool add_pass(heads_up *all, unsigned seat, bool counts) {
    const hr_range *theirs = &all->spot->ranges[1 - seat];
    pass *added = &all->passes[all->pass_count++];
    *added = (pass){
        .seat = seat,
        .unit = counts ? theirs->at[0].weight
                       : ldexp(2, ilogb(hr_total_weight(theirs))) / UNITS_IN_A_RANGE,
        .weights = calloc(all->places[1 - seat] + 1, sizeof *added->weights),
        .totals = calloc(all->places[seat], sizeof *added->totals),
        .wins = calloc(all->places[seat], sizeof *added->wins),
        .ties = calloc(all->places[seat], sizeof *added->ties),
    };
    for (size_t i = 0; added->weights != NULL && i < theirs->count; i++) {
        added->weights[place_of(all, 1 - seat, i)] =
            counts ? 1 : (hr_units)llround(theirs->at[i].weight / added->unit);
    }
    return added->weights != NULL && added->totals != NULL && added->wins != NULL &&
           added->ties != NULL;
}

static bool needs_both_seats(const hr_spot *spot) {
    return spot->holdings != NULL || spot->categories != NULL;
}

/* Wins and ties are counted without weights. */
static bool needs_counts_too(const hr_spot *spot) {
    return spot->holdings == NULL && !has_one_weight(&spot->ranges[1]);
}

static bool list_holdings(heads_up *all, unsigned seat) {
    const hr_range *range = &all->spot->ranges[seat];
    if (hr_has_two_cards(all->spot)) {
        all->places[seat] = HR_PADDED_COMBOS;
        for (const hr_holding *held = range->at; held < range->at + range->count; held++) {
            hr_add_to_squares(&all->squares, hr_bottom_card(held->cards), hr_top_card(held->cards));
        }
        return true;
    }
    all->places[seat] = range->count;
    all->cards[seat] = malloc(4 * range->count);
    all->matches[seat] = malloc(range->count * sizeof *all->matches[seat]);
    all->lists[seat] = (hr_holding_list){range->count, all->cards[seat]};
    for (size_t i = 0; all->cards[seat] != NULL && i < range->count; i++) {
        hr_list_cards(range->at[i].cards, all->cards[seat] + 4 * i);
    }
    return all->cards[seat] != NULL && all->matches[seat] != NULL;
}

static void list_runouts(heads_up *all) {
    const unsigned missing = HR_MAX_BOARD - all->spot->board.count;
    all->boards = missing == 0;
    for (uint64_t cards = (1U << missing) - 1; cards != 0 && cards < hr_card_bit(HR_DECK);
         cards = hr_next_subset(cards)) {
        if ((cards & ~hr_stub(all->spot)) == 0) {
            hr_list_cards(cards, all->runouts[all->boards++]);
        }
    }
    /* An Omaha board is much work, so that even a turn's few are worth sharing among threads. */
    all->boards_a_chunk = hr_has_two_cards(all->spot) || missing == 2 ? MOST_BOARDS_A_CHUNK : 3;
}

static bool prepare(heads_up *all) {
    const hr_spot *spot = all->spot;
    list_runouts(all);
    if (!list_holdings(all, 0) || !list_holdings(all, 1)) {
        return false;
    }
    for (unsigned seat = 0; seat < 1U + needs_both_seats(spot); seat++) {
        if (!add_pass(all, seat, has_one_weight(&spot->ranges[1 - seat])) ||
            (!hr_has_two_cards(spot) &&
             !hr_match_holdings(4, &all->lists[seat], &all->lists[1 - seat], all->matches[seat]))) {
            return false;
        }
    }
    if (spot->categories != NULL) {
        all->categories = calloc(all->boards, sizeof *all->categories);
    }
    return (spot->categories == NULL || all->categories != NULL) &&
           (!needs_counts_too(spot) || add_pass(all, 0, true));
}

static void free_heads_up(heads_up *all) {
    for (unsigned i = 0; i < all->pass_count; i++) {
        free(all->passes[i].weights);
        free(all->passes[i].totals);
        free(all->passes[i].wins);
        free(all->passes[i].ties);
    }
    for (unsigned seat = 0; seat < 2; seat++) {
        free(all->cards[seat]);
        free(all->matches[seat]);
    }
    free(all->categories);
    free(all);
}

static double to_double(int64_t high, int64_t low) {
    return (double)high * 0x1p32 + (double)low;
}

enum { ALL_DEALS = HR_WINS + 1 };

/* The units of the deals that a holding loses, ties and wins, and of all. */
static void find_outcomes(const heads_up *all, const pass *of, size_t i,
                          double outcomes[ALL_DEALS + 1]) {
    const hr_spot *spot = all->spot;
    const int64_t boards_a_deal =
        hr_choose(HR_DECK - hr_count_cards(spot->out) - 2 * spot->hand_size,
                  HR_MAX_BOARD - spot->board.count);
    const size_t place = place_of(all, of->seat, i);
    const wide_sum total = widen(of->totals[place]);
    const wide_sum wins = of->wins[place];
    const wide_sum ties = of->ties[place];
    outcomes[ALL_DEALS] = to_double(total.high * boards_a_deal, total.low * boards_a_deal);
    outcomes[HR_WINS] = to_double(wins.high, wins.low);
    outcomes[HR_TIES] = to_double(ties.high, ties.low);
    outcomes[HR_LOSES] = to_double(total.high * boards_a_deal - wins.high - ties.high,
                                   total.low * boards_a_deal - wins.low - ties.low);
}

static void report_holdings(const heads_up *all, const pass *of) {
    const hr_range *range = &all->spot->ranges[of->seat];
    hr_holding_sum *sums = all->spot->holdings + hr_first_holding(all->spot, of->seat);
    for (size_t i = 0; i < range->count; i++) {
        double outcomes[ALL_DEALS + 1];
        find_outcomes(all, of, i, outcomes);
        const double scale = range->at[i].weight * of->unit;
        sums[place_of(all, of->seat, i)] =
            (hr_holding_sum){.weight = scale * outcomes[ALL_DEALS],
                             .pots = scale * (outcomes[HR_WINS] + outcomes[HR_TIES] / 2)};
    }
}

static void report_categories(const heads_up *all, double weight) {
    hr_categories sums = {0};
    for (size_t board = 0; all->categories != NULL && board < all->boards; board++) {
        for (unsigned i = 0; i < HR_CATEGORY_COUNT; i++) {
            sums.of[0][i] += all->categories[board][0][i];
            sums.of[1][i] += all->categories[board][1][i];
        }
    }
    hr_report_categories(all->spot, &sums, weight);
}

static hr_status report(const heads_up *all, hr_equity_result *result, hr_error *error) {
    const hr_range *range = &all->spot->ranges[0];
    const pass *counting = &all->passes[needs_counts_too(all->spot) ? all->pass_count - 1 : 0];
    double counts[HR_WINS + 1] = {0}; /* exact, as there are fewer than 2^53 deals */
    double weights[HR_WINS + 1] = {0};
    for (size_t i = 0; i < range->count; i++) {
        double counted[ALL_DEALS + 1];
        double weighed[ALL_DEALS + 1];
        find_outcomes(all, counting, i, counted);
        find_outcomes(all, &all->passes[0], i, weighed);
        for (unsigned outcome = 0; outcome <= HR_WINS; outcome++) {
            counts[outcome] += counted[outcome];
            weights[outcome] += range->at[i].weight * weighed[outcome];
        }
    }
    const double weight = weights[HR_WINS] + weights[HR_TIES] + weights[HR_LOSES];
    if (weight == 0) {
        return hr_fail_blocked(error);
    }
    *result = (hr_equity_result){.method = HR_METHOD_EXACT};
    if (all->spot->holdings != NULL) {
        report_holdings(all, &all->passes[0]);
        report_holdings(all, &all->passes[1]);
        return HR_OK;
    }
    result->deals = (uint64_t)(counts[HR_WINS] + counts[HR_TIES] + counts[HR_LOSES]);
    for (unsigned seat = 0; seat < 2; seat++) {
        const unsigned wins = seat == 0 ? HR_WINS : HR_LOSES;
        result->players[seat] =
            (hr_player_equity){.equity = (weights[wins] + weights[HR_TIES] / 2) / weight,
                               .wins = (uint64_t)counts[wins],
                               .ties = (uint64_t)counts[HR_TIES]};
    }
    report_categories(all, weight * all->passes[0].unit);
    return HR_OK;
}

bool hr_can_sweep(const hr_spot *spot) {
    const bool is_omaha = spot->game == HR_GAME_OMAHA && spot->hand_size == 4;
    return spot->players == 2 && spot->board.count >= HR_MIN_BOARD &&
           (is_omaha || (hr_has_two_cards(spot) && spot->categories == NULL));
}

static double cost_of_sweeps(const hr_spot *spot) {
    const double boards =
        1.0 + hr_choose(hr_count_cards(hr_stub(spot)), HR_MAX_BOARD - spot->board.count);
    const double passes = 1.0 + needs_both_seats(spot) + needs_counts_too(spot);
    const double holdings = hr_count_holdings(spot, 0) + hr_count_holdings(spot, 1);
    if (hr_has_two_cards(spot)) {
        const double squares = fmin(HR_FACE_PAIRS, 2 + holdings / 6);
        return 1e4 + 30 * holdings + boards * (900 + squares * (10 + 20 * passes));
    }
    return 1e5 + 60 * holdings + boards * (1000 + 6 * holdings + passes * (5000 + 20 * holdings));
}

/* Whether all sums of their products are exact in a double. */
static bool has_round_weights(const hr_spot *spot) {
    bool are_round = true;
    for (unsigned seat = 0; seat < 2; seat++) {
        for (size_t i = 0; i < spot->ranges[seat].count; i++) {
            const double sixteenths = 16 * spot->ranges[seat].at[i].weight;
            are_round &= sixteenths == (int)sixteenths;
        }
    }
    return are_round;
}

/* With other weights, each method rounds the fifteenth digit in its own way. Stored results should
 * stay as they are, so the older methods then keep the questions that they answer in time. */
double hr_sweep_cost(const hr_spot *spot) {
    if (spot->holdings != NULL && hr_has_two_cards(spot)) {
        return 0;
    }
    const bool may_replace = spot->holdings != NULL || has_round_weights(spot);
    return fmax(cost_of_sweeps(spot), may_replace ? 0 : HR_MOST_EXACT_COST * spot->time_share);
}

static hr_status sweep_ranges(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                              hr_error *error) {
    heads_up *all = calloc(1, sizeof *all);
    if (all == NULL) {
        return hr_fail_memory(error);
    }
    all->spot = spot;
    all->job = job;
    all->sweeper = hr_sweeper_of(spot->kernel);
    if (!prepare(all)) {
        free_heads_up(all);
        return hr_fail_memory(error);
    }
    const hr_stage stage = {.work = sweep_chunk,
                            .context = all,
                            .chunks =
                                (all->boards + all->boards_a_chunk - 1) / all->boards_a_chunk + 1,
                            .cost = cost_of_sweeps(spot),
                            .to = 1,
                            .scratch = workspace_size(all)};
    hr_status status = hr_run_stage(job, &stage, error);
    status = status != HR_OK ? status : report(all, result, error);
    free_heads_up(all);
    return status;
}

hr_status hr_sweep_boards(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                          hr_error *error) {
    hr_spot listed = *spot;
    hr_status status = hr_list_hands_as_ranges(&listed, error);
    status = status != HR_OK ? status : sweep_ranges(&listed, job, result, error);
    for (unsigned seat = 0; seat < 2; seat++) {
        if (listed.ranges[seat].at != spot->ranges[seat].at) {
            hr_free_range(&listed.ranges[seat]);
        }
    }
    return status;
}
