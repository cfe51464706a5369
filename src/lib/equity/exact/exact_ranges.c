/* Runs every matchup of the players' groups. Weighted sums are floating-point, so the chunks are
 * cut without regard to threads and added in order: the result is the same to the last bit. */
#include "lib/equity/exact/exact.h"
#include "lib/equity/exact/matchup.h"

#include <math.h>
#include <stdlib.h>

#define COST_OF_A_PART 5e5

enum { MOST_CHUNKS = 4096, ENOUGH_CHUNKS = 256 };

typedef struct {
    hr_job *job;
    hr_runouts runouts;
    hr_groups groups[HR_SEATS];
    double cost;
    unsigned parts; /* of each matchup */
    uint64_t all_parts, chunks;
    hr_totals *totals;         /* by chunk */
    hr_holding_sum *holdings;  /* by chunk, if the spot asks for them */
    hr_categories *categories; /* by chunk, likewise */
    double *equities;          /* of a grid */
} enumeration;

/* The first `by_cell` players are grouped by starting hand. */
static enumeration *open_enumeration(const hr_spot *spot, hr_job *job, unsigned by_cell) {
    enumeration *all = malloc(sizeof *all);
    if (all != NULL) {
        all->job = job;
        all->totals = NULL;
        all->categories = NULL;
        all->holdings = NULL;
        hr_open_runouts(spot, &all->runouts);
        for (unsigned seat = 0; seat < spot->players; seat++) {
            hr_group_range(&spot->ranges[seat], seat < by_cell, &all->groups[seat]);
        }
        all->cost = hr_matchups_cost(&all->runouts, all->groups);
    }
    return all;
}

static void close_enumeration(enumeration *all) {
    hr_close_runouts(&all->runouts);
    free(all->totals);
    free(all->categories);
    free(all->holdings);
    free(all);
}

static hr_status run(enumeration *all, void (*work)(void *, uint64_t, void *), uint64_t chunks,
                     hr_error *error) {
    const hr_status status = hr_rank_runouts(&all->runouts, all->groups, all->job, error);
    const hr_stage stage = {
        .work = work, .context = all, .chunks = chunks, .cost = all->cost, .to = 1};
    return status != HR_OK ? status : hr_run_stage(all->job, &stage, error);
}

static void count_chunk(void *context, uint64_t chunk, void *scratch) {
    (void)scratch;
    enumeration *all = context;
    hr_totals totals = {.categories = all->categories != NULL ? all->categories + chunk : NULL};
    if (all->holdings != NULL) {
        totals.holdings = all->holdings + chunk * all->runouts.spot->players * HR_MAX_COMBOS;
    }
    const uint64_t end = hr_chunk_start(all->all_parts, all->chunks, chunk + 1);
    for (uint64_t i = hr_chunk_start(all->all_parts, all->chunks, chunk);
         i < end && hr_job_goes_on(all->job); i++) {
        const hr_part part = {(unsigned)(i % all->parts), all->parts};
        const hr_group *groups[HR_SEATS];
        uint64_t rest = i / all->parts;
        for (unsigned seat = all->runouts.spot->players; seat-- > 0;) {
            groups[seat] = &all->groups[seat].at[rest % all->groups[seat].count];
            rest /= all->groups[seat].count;
        }
        hr_add_matchup(&all->runouts, groups, part, all->job, &totals);
    }
    all->totals[chunk] = totals;
}

static void report(const enumeration *all, hr_equity_result *result) {
    const unsigned players = all->runouts.spot->players;
    hr_totals sum = {0};
    hr_categories categories = {0};
    for (const hr_totals *part = all->totals; part < all->totals + all->chunks; part++) {
        if (part->categories != NULL) {
            hr_add_categories(part->categories, &categories);
        }
        sum.deals += part->deals;
        sum.weight += part->weight;
        for (unsigned seat = 0; seat < players; seat++) {
            sum.wins[seat] += part->wins[seat];
            sum.ties[seat] += part->ties[seat];
            sum.shares[seat] += part->shares[seat];
        }
        for (size_t i = 0; part->holdings != NULL && i < players * HR_MAX_COMBOS; i++) {
            all->runouts.spot->holdings[i].weight += part->holdings[i].weight;
            all->runouts.spot->holdings[i].pots += part->holdings[i].pots;
        }
    }
    hr_report_categories(all->runouts.spot, &categories, sum.weight);
    *result = (hr_equity_result){.method = HR_METHOD_EXACT, .deals = sum.deals};
    for (unsigned seat = 0; seat < players; seat++) {
        result->players[seat] = (hr_player_equity){
            .equity = hr_equity_of(&sum, seat), .wins = sum.wins[seat], .ties = sum.ties[seat]};
    }
}

static hr_status count_all(enumeration *all, hr_equity_result *result, hr_error *error) {
    const hr_spot *spot = all->runouts.spot;
    double most_deals = all->runouts.per_deal;
    uint64_t matchups = 1;
    for (unsigned seat = 0; seat < spot->players; seat++) {
        most_deals *= (double)spot->ranges[seat].count;
        matchups *= all->groups[seat].count;
    }
    if (most_deals >= 0x1p63) {
        return hr_fail_too_many_deals(error, most_deals);
    }
    all->parts = (unsigned)ceil(fmin(all->cost / COST_OF_A_PART, ENOUGH_CHUNKS) / (double)matchups);
    all->all_parts = matchups * all->parts;
    const uint64_t most_chunks = spot->holdings != NULL ? ENOUGH_CHUNKS : MOST_CHUNKS;
    all->chunks = all->all_parts < most_chunks ? all->all_parts : most_chunks;
    if (spot->holdings != NULL) {
        // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): a spot has players
        all->holdings = calloc(all->chunks * spot->players * HR_MAX_COMBOS, sizeof *all->holdings);
    }
    if (spot->categories != NULL) {
        all->categories = calloc(all->chunks, sizeof *all->categories);
    }
    all->totals = malloc(all->chunks * sizeof *all->totals);
    if (all->totals == NULL || (spot->categories != NULL && all->categories == NULL) ||
        (spot->holdings != NULL && all->holdings == NULL)) {
        return hr_fail_memory(error);
    }
    const hr_status status = run(all, count_chunk, all->chunks, error);
    if (status == HR_OK) {
        report(all, result);
    }
    return status;
}

hr_status hr_enumerate_ranges(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                              hr_error *error) {
    enumeration *all = open_enumeration(spot, job, 0);
    if (all == NULL) {
        return hr_fail_memory(error);
    }
    const hr_status status = count_all(all, result, error);
    close_enumeration(all);
    return status;
}

double hr_ranges_cost(const hr_spot *spot) {
    enumeration *all = open_enumeration(spot, NULL, 0);
    if (all == NULL) {
        return NAN;
    }
    const double cost = all->cost;
    close_enumeration(all);
    return cost;
}

static void count_cell_against_range(void *context, uint64_t chunk, void *scratch) {
    (void)scratch;
    const enumeration *all = context;
    const hr_group *groups[2] = {&all->groups[0].at[chunk]};
    hr_totals totals = {0};
    for (unsigned i = 0; i < all->groups[1].count; i++) {
        groups[1] = &all->groups[1].at[i];
        hr_add_matchup(&all->runouts, groups, HR_WHOLE_MATCHUP, all->job, &totals);
    }
    all->equities[groups[0]->cell] = hr_equity_of(&totals, 0);
}

/* One matchup gives a cell and its mirror image. Chunks shrink towards the end, so that threads
 * finish together. */
static void count_matrix_row(void *context, uint64_t chunk, void *scratch) {
    (void)scratch;
    const enumeration *all = context;
    const hr_group *groups[2] = {&all->groups[0].at[chunk]};
    for (uint64_t i = chunk; i < all->groups[1].count; i++) {
        hr_totals totals = {0};
        groups[1] = &all->groups[1].at[i];
        hr_add_matchup(&all->runouts, groups, HR_WHOLE_MATCHUP, all->job, &totals);
        for (unsigned seat = 0; seat < 2; seat++) {
            all->equities[groups[seat]->cell * HR_STARTING_HANDS + groups[1 - seat]->cell] =
                hr_equity_of(&totals, seat);
        }
    }
}

hr_status hr_enumerate_grid(const hr_spot *spot, hr_job *job, bool both, double *equities,
                            hr_error *error) {
    enumeration *all = open_enumeration(spot, job, both ? 2 : 1);
    if (all == NULL) {
        return hr_fail_memory(error);
    }
    for (unsigned i = 0; i < HR_STARTING_HANDS * (both ? HR_STARTING_HANDS : 1); i++) {
        equities[i] = NAN;
    }
    all->equities = equities;
    const hr_status status =
        run(all, both ? count_matrix_row : count_cell_against_range, all->groups[0].count, error);
    close_enumeration(all);
    return status;
}
