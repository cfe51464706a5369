/* Exact equity for hands of more than two cards: each seating, which is a holding for every range,
 * and then every deal of the rest. Chunks are cut without regard to threads, and added in order. */
#include "lib/equity/exact/exact.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CHUNKS = 512, SEATINGS_A_ROUND = 32 * MOST_CHUNKS };

typedef struct {
    hr_counts counts;
    double weight, shares[HR_SEATS], lows[HR_SEATS]; /* weighted */
    hr_categories categories;
    hr_error failure;
} totals;

typedef struct {
    double weight, pots[HR_SEATS];
} seating_result;

typedef struct {
    const hr_spot *spot;
    hr_job *job;
    hr_counter *count;
    uint64_t first, seatings; /* of the round */
    uint64_t chunks;
    totals *parts;
    seating_result *results; /* the round's, if the spot asks for holdings */
} enumeration;

/* Those in which holdings clash are among them. */
static double count_seatings(const hr_spot *spot) {
    double seatings = 1;
    for (unsigned seat = 0; seat < spot->players; seat++) {
        seatings *= spot->ranges[seat].count > 1 ? (double)spot->ranges[seat].count : 1;
    }
    return seatings;
}

hr_spot hr_some_seating(const hr_spot *spot) {
    hr_spot seated = *spot;
    seated.holdings = NULL;
    for (unsigned seat = 0; seat < spot->players; seat++) {
        if (spot->ranges[seat].count > 1) {
            uint64_t rest = hr_stub(&seated);
            for (unsigned i = 0; i < spot->hand_size; i++) {
                rest &= rest - 1;
            }
            hr_give_hand(&seated, seat, hr_stub(&seated) ^ rest);
        }
    }
    return seated;
}

/* Returns the seating's weight, or 0 if its holdings clash. */
static double seat_holdings(hr_spot *spot, uint64_t seating) {
    double weight = 1;
    for (unsigned seat = 0; seat < spot->players; seat++) {
        const hr_range *range = &spot->ranges[seat];
        if (range->count > 1) {
            const hr_holding held = range->at[seating % range->count];
            seating /= range->count;
            weight *= (held.cards & spot->held) == 0 ? held.weight : 0;
            hr_give_hand(spot, seat, held.cards);
        }
    }
    return weight;
}

static void add_seating(const hr_spot *spot, const hr_counts *counts, double weight, totals *sum) {
    hr_add_counts(counts, 1, &sum->counts);
    sum->weight += weight * (double)counts->deals;
    for (unsigned seat = 0; seat < spot->players; seat++) {
        sum->shares[seat] += weight * (double)counts->whole[seat].shares;
        sum->lows[seat] += weight * (double)counts->low[seat].shares;
        for (unsigned i = 0; spot->categories != NULL && i < HR_CATEGORY_COUNT; i++) {
            sum->categories.of[seat][i] += weight * (double)counts->categories[seat][i];
        }
    }
}

static seating_result weigh_seating(const hr_spot *spot, const hr_counts *counts, double weight) {
    seating_result result = {.weight = weight * (double)counts->deals};
    for (unsigned seat = 0; seat < spot->players; seat++) {
        result.pots[seat] = weight * (double)counts->whole[seat].shares / HR_BOTH_HALVES;
    }
    return result;
}

static void count_chunk(void *context, uint64_t chunk, void *scratch) {
    (void)scratch;
    const enumeration *all = context;
    totals *sum = &all->parts[chunk];
    hr_job job;
    hr_open_job(all->job->options, &job);
    job.outer = all->job;
    const uint64_t end = hr_chunk_start(all->seatings, all->chunks, chunk + 1);
    for (uint64_t i = hr_chunk_start(all->seatings, all->chunks, chunk); i < end; i++) {
        hr_spot seated = *all->spot;
        seated.holdings = NULL;
        const double weight = seat_holdings(&seated, all->first + i);
        if (weight > 0) {
            hr_counts counts = {0};
            if (all->count(&seated, &job, &counts, &sum->failure) != HR_OK) {
                break;
            }
            add_seating(&seated, &counts, weight, sum);
            if (all->results != NULL) {
                all->results[i] = weigh_seating(&seated, &counts, weight);
            }
        } else if (i % 1024 == 0 && !hr_job_goes_on(&job)) {
            break;
        }
    }
    hr_close_job(&job);
}

/* Uses up the round's results. */
static void add_to_holdings(const enumeration *all) {
    const hr_spot *spot = all->spot;
    for (uint64_t i = 0; i < all->seatings; i++) {
        uint64_t rest = all->first + i;
        hr_holding_sum *sums = spot->holdings;
        for (unsigned seat = 0; all->results[i].weight > 0 && seat < spot->players; seat++) {
            const size_t count = spot->ranges[seat].count;
            sums[rest % count].weight += all->results[i].weight;
            sums[rest % count].pots += all->results[i].pots[seat];
            rest /= count;
            sums += count;
        }
        all->results[i].weight = 0;
    }
}

/* Sums for each holding are too large to keep for each chunk. So the seatings then go in rounds,
 * whose results one thread adds up in order. */
static hr_status run_rounds(enumeration *all, uint64_t seatings, double cost, hr_error *error) {
    const uint64_t round = all->results != NULL ? SEATINGS_A_ROUND : seatings;
    hr_status status = HR_OK;
    for (; status == HR_OK && all->first < seatings; all->first += round) {
        all->seatings = seatings - all->first < round ? seatings - all->first : round;
        const double part = (double)all->seatings / (double)seatings;
        const double before = (double)all->first / (double)seatings;
        const hr_stage stage = {.work = count_chunk,
                                .context = all,
                                .chunks = all->chunks,
                                .cost = cost * part,
                                .from = before,
                                .to = before + part};
        status = hr_run_stage(all->job, &stage, error);
        if (all->results != NULL) {
            add_to_holdings(all);
        }
    }
    return status;
}

static hr_status report(const enumeration *all, hr_equity_result *result, hr_error *error) {
    const hr_spot *spot = all->spot;
    totals sum = {0};
    for (const totals *part = all->parts; part < all->parts + all->chunks; part++) {
        if (part->failure.status != HR_OK) {
            return hr_fail(error, part->failure.status, "%s", part->failure.message);
        }
        hr_add_counts(&part->counts, 1, &sum.counts);
        hr_add_categories(&part->categories, &sum.categories);
        sum.weight += part->weight;
        for (unsigned seat = 0; seat < spot->players; seat++) {
            sum.shares[seat] += part->shares[seat];
            sum.lows[seat] += part->lows[seat];
        }
    }
    if (sum.counts.deals == 0) {
        return hr_fail_blocked(error);
    }
    hr_report_counts(spot, &sum.counts, HR_METHOD_EXACT, result);
    hr_report_categories(spot, &sum.categories, sum.weight);
    for (unsigned seat = 0; seat < spot->players; seat++) {
        hr_player_equity *player = &result->players[seat];
        player->equity = fmin(sum.shares[seat] / (sum.weight * HR_BOTH_HALVES), 1);
        player->low_equity = sum.lows[seat] / (sum.weight * HR_BOTH_HALVES);
        player->high_equity = spot->rules->hi_lo ? player->equity - player->low_equity : 0;
    }
    return HR_OK;
}

double hr_seatings_cost(const hr_spot *spot, hr_cost *cost_of_one) {
    const hr_spot seated = hr_some_seating(spot);
    const double to_seat = 300 + 150 * spot->players * hr_count_sides(spot->rules);
    return count_seatings(spot) * (to_seat + cost_of_one(&seated));
}

hr_status hr_enumerate_seatings(const hr_spot *spot, hr_cost *cost_of_one, hr_counter *count,
                                hr_job *job, hr_equity_result *result, hr_error *error) {
    const hr_spot seated = hr_some_seating(spot);
    const double deals = count_seatings(spot) * hr_count_deals(&seated);
    if (deals >= 0x1p64 / HR_BOTH_HALVES) { /* below that, the double is exact as well */
        return hr_fail_too_many_deals(error, deals);
    }
    const uint64_t seatings = (uint64_t)count_seatings(spot);
    if (seatings == 1 && spot->holdings == NULL) {
        hr_counts counts = {0};
        const hr_status status = count(spot, job, &counts, error);
        hr_report_counts(spot, &counts, HR_METHOD_EXACT, result);
        return status;
    }
    enumeration all = {.spot = spot,
                       .job = job,
                       .count = count,
                       .chunks = seatings < MOST_CHUNKS ? seatings : MOST_CHUNKS};
    all.parts = calloc(all.chunks, sizeof *all.parts);
    all.results = spot->holdings != NULL ? calloc(SEATINGS_A_ROUND, sizeof *all.results) : NULL;
    hr_status status = HR_ERROR_RESOURCES;
    if (all.parts == NULL || (spot->holdings != NULL && all.results == NULL)) {
        hr_fail_memory(error);
    } else {
        status = run_rounds(&all, seatings, hr_seatings_cost(spot, cost_of_one), error);
        status = status != HR_OK ? status : report(&all, result, error);
    }
    free(all.parts);
    free(all.results);
    return status;
}
