#include "lib/equity/methods.h"

#include "lib/equity/exact/exact.h"
#include "lib/equity/rows/against_random.h"
#include "lib/equity/rows/preflop.h"
#include "lib/equity/sample/sample.h"

#include <math.h>

#define QUICK_COST 2e7
#define NEGLIGIBLE_COST 2e4 /* cheaper than estimating the cost of another method */

typedef struct {
    bool (*applies)(const hr_spot *spot);
    hr_cost *cost; /* NULL if it is always quick enough */
    /* One of these three runs it. */
    hr_row_method *run_row;
    hr_status (*run)(const hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error);
    hr_counter *run_seating; /* then `applies` and `cost` get one seating too */
    bool needs_own_kernel;   /* a foreign kernel, such as the reference, skips it */
} exact_method;

static bool has_larger_hands(const hr_spot *spot) {
    return !hr_has_two_cards(spot);
}

/* The cheapest that applies is used, but the search stops at one of negligible cost. */
static const exact_method methods[] = {
    {hr_can_count_draws, NULL, .run_row = hr_draw_equities, .needs_own_kernel = true},
    {hr_can_meet_random_hand, NULL, .run_row = hr_equity_against_random, .needs_own_kernel = true},
    {hr_can_use_preflop_cache, NULL, .run = hr_solve_preflop},
    {hr_can_sweep, hr_sweep_cost, .run = hr_sweep_boards, .needs_own_kernel = true},
    {hr_has_two_cards, hr_ranges_cost, .run = hr_enumerate_ranges},
    {hr_can_count_by_triples, hr_triples_cost, .run_seating = hr_count_by_triples},
    {hr_can_count_by_pairs, hr_pairs_cost, .run_seating = hr_count_by_pairs,
     .needs_own_kernel = true},
    {has_larger_hands, hr_every_deal_cost, .run_seating = hr_count_every_deal},
};

typedef struct {
    const exact_method *method;
    double cost; /* NaN if there was no memory to find out */
} choice;

static double cost_of(const exact_method *method, const hr_spot *spot) {
    if (method->cost == NULL) {
        return 0;
    }
    return method->run_seating != NULL ? hr_seatings_cost(spot, method->cost) : method->cost(spot);
}

static choice choose(const hr_spot *spot, bool kernel_is_foreign) {
    const hr_spot seating = hr_some_seating(spot);
    choice best = {NULL, INFINITY};
    for (const exact_method *method = methods;
         method < methods + HR_COUNT_OF(methods) && best.cost > NEGLIGIBLE_COST; method++) {
        if (method->run_row == NULL && !(method->needs_own_kernel && kernel_is_foreign) &&
            method->applies(method->run_seating != NULL ? &seating : spot)) {
            const double cost = cost_of(method, spot);
            best = best.method != NULL && cost >= best.cost ? best : (choice){method, cost};
        }
    }
    return best;
}

hr_row_method *hr_choose_row_method(const hr_spot *shape) {
    for (const exact_method *method = methods; method < methods + HR_COUNT_OF(methods); method++) {
        if (method->run_row != NULL && !(method->needs_own_kernel && shape->kernel_is_foreign) &&
            method->applies(shape)) {
            return method->run_row;
        }
    }
    return NULL;
}

bool hr_asks_for_sampling(const hr_equity_options *options) {
    return options->method == HR_METHOD_SAMPLED || options->trials != 0 ||
           options->target_error != 0;
}

hr_status hr_solve(const hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error) {
    const bool asks_for_sampling = hr_asks_for_sampling(job->options);
    if (asks_for_sampling && !spot->is_exact_if_quick) {
        return hr_sample(spot, job, result, error);
    }
    /* The cost ignores the kernel, so that all kernels agree on which spots are sampled. */
    const choice usual = choose(spot, false);
    if (isnan(usual.cost)) {
        return hr_fail_memory(error);
    }
    if (job->options->method == HR_METHOD_AUTO &&
        usual.cost > (asks_for_sampling ? QUICK_COST : HR_MOST_EXACT_COST * spot->time_share)) {
        return hr_sample(spot, job, result, error);
    }
    const exact_method *method = spot->kernel_is_foreign ? choose(spot, true).method : usual.method;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): some method applies to every spot
    return method->run_seating != NULL
               ? hr_enumerate_seatings(spot, method->cost, method->run_seating, job, result, error)
               : method->run(spot, job, result, error);
}
