#include "lib/equity/rows/preflop.h"

#include "lib/equity/exact/exact.h"
#include "lib/equity/exact/matchup.h"

#include <stdlib.h>

enum { DEALS_WORTH_RANKING_ALL = 16 };

typedef struct hr_preflop_ranks {
    hr_spot spot;
    hr_groups groups[2];
    hr_runouts runouts;
} preflop_ranks;

static void free_ranks(preflop_ranks *all) {
    if (all != NULL) {
        hr_close_runouts(&all->runouts);
    }
    free(all);
}

void hr_close_preflop_cache(hr_preflop_cache *cache) {
    free_ranks(cache->ranks);
}

/* NULL after a failure, which only leaves each deal to rank its own hands. */
static preflop_ranks *rank_all(const hr_spot *spot, hr_job *job) {
    preflop_ranks *all = calloc(1, sizeof *all);
    hr_range any;
    if (all == NULL || hr_collect_range(NULL, 2, &any, NULL) != HR_OK) {
        free(all);
        return NULL;
    }
    hr_open_spot(spot->kernel, spot->game, &(hr_equity_options){0}, &all->spot, NULL);
    all->spot.players = 2;
    hr_remove_blocked(&any, all->spot.out);
    hr_group_range(&any, false, &all->groups[0]);
    hr_free_range(&any);
    hr_open_runouts(&all->spot, &all->runouts);
    if (hr_rank_runouts(&all->runouts, all->groups, job, NULL) != HR_OK) {
        free_ranks(all);
        return NULL;
    }
    return all;
}

bool hr_can_use_preflop_cache(const hr_spot *spot) {
    /* With no board and no dead cards, only the cards below the game's deck are out. */
    return spot->preflop != NULL && hr_has_two_cards(spot) && spot->players == 2 &&
           spot->out < hr_card_bit(hr_lowest_card(spot->rules));
}

/* All sums are whole numbers, so this gives the very bits that hr_enumerate_ranges does. */
hr_status hr_solve_preflop(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                           hr_error *error) {
    hr_preflop_cache *cache = spot->preflop;
    if (cache->ranks == NULL && ++cache->deals == DEALS_WORTH_RANKING_ALL) {
        cache->ranks = rank_all(spot, job);
    }
    const preflop_ranks *all = cache->ranks;
    if (all == NULL) {
        return hr_enumerate_ranges(spot, job, result, error);
    }
    hr_groups *groups = malloc(2 * sizeof *groups);
    if (groups == NULL) {
        return hr_fail_memory(error);
    }
    hr_totals totals = {0};
    for (unsigned seat = 0; seat < 2; seat++) {
        hr_group_range(&spot->ranges[seat], false, &groups[seat]);
    }
    for (unsigned i = 0; i < groups[1].count; i++) {
        const hr_group *const matchup[] = {groups[0].at, &groups[1].at[i]};
        hr_add_matchup(&all->runouts, matchup, HR_WHOLE_MATCHUP, job, &totals);
    }
    for (unsigned seat = 0; seat < 2; seat++) {
        result->players[seat].equity = hr_equity_of(&totals, seat);
    }
    free(groups);
    return hr_job_status(job, error);
}
