#include "lib/equity/rows/solver.h"

#include "lib/core/cards.h"
#include "lib/core/random.h"
#include "lib/core/tally.h"
#include "lib/equity/call.h"
#include "lib/equity/rows/against_random.h"
#include "lib/equity/rows/memo.h"
#include "lib/equity/rows/preflop.h"
#include "lib/equity/rows/starting_hands.h"

#include <math.h>
#include <stdlib.h>

enum { DEALS_A_CHUNK = 256, DEALS_WORTH_A_CACHE = 64 };

struct hr_solver {
    hr_call call;           /* its spot has no players */
    uint64_t dead, deck;    /* by hr_tally_bit; the deck is without the dead */
    hr_opponents opponents; /* the caller owns the ranges */
    bool do_suits_matter;
    hr_memo memo;
    hr_preflop_cache preflop;
    hr_board_cache *boards; /* NULL where it could not pay */
    /* By the numbers of players and board cards. Chosen once, as a row can take under 100 ns. */
    hr_row_method *row_methods[HR_SEATS + 1][HR_MAX_BOARD + 1];
};

static uint64_t as_card_bits(uint64_t set) {
    uint64_t cards = 0;
    for (; set != 0; set &= set - 1) {
        cards |= hr_card_bit(hr_first_tally_card(set));
    }
    return cards;
}

static void choose_row_methods(hr_solver *solver, unsigned most_players) {
    hr_spot shape = solver->call.spot;
    for (shape.players = 1; shape.players <= most_players; shape.players++) {
        for (shape.board.count = 0; shape.board.count <= shape.board_size; shape.board.count++) {
            solver->row_methods[shape.players][shape.board.count] = hr_choose_row_method(&shape);
        }
    }
}

static hr_status open_solver(hr_solver *solver, size_t players, size_t deals, hr_error *error) {
    const hr_equity_options *options = &solver->call.options;
    if (players < 1 || players > HR_SEATS) {
        return hr_fail(error, HR_ERROR_COUNT, "equity takes 1 to %d hands, not %zu", HR_SEATS,
                       players);
    }
    if (options->board_count > 0) {
        return hr_fail(error, HR_ERROR_ARGUMENT,
                       "each row has its own board, and the options none");
    }
    const hr_rules *rules = solver->call.spot.rules;
    for (unsigned card = hr_lowest_card(rules); card < hr_deck_end(rules); card++) {
        *(solver->call.spot.out >> card & 1 ? &solver->dead : &solver->deck) |= hr_tally_bit(card);
    }
    if (hr_has_two_cards(&solver->call.spot) && solver->dead == 0 && deals >= DEALS_WORTH_A_CACHE) {
        solver->boards = hr_new_board_cache(solver->call.spot.kernel, solver->call.spot.game);
    }
    solver->call.spot.preflop = &solver->preflop;
    choose_row_methods(solver, (unsigned)players);
    return hr_open_memo(&solver->memo, (unsigned)players, deals) ? HR_OK : hr_fail_memory(error);
}

hr_solver *hr_new_solver(const hr_kernel *kernel, hr_game game, size_t players, size_t deals,
                         const hr_equity_options *options, hr_error *error) {
    hr_solver *solver = calloc(1, sizeof *solver);
    if (solver == NULL) {
        hr_fail_memory(error);
    } else if (hr_open_call(&solver->call, kernel, game, options, error) != HR_OK ||
               open_solver(solver, players, deals, error) != HR_OK) {
        hr_free_solver(solver);
        return NULL;
    }
    return solver;
}

void hr_free_solver(hr_solver *solver) {
    if (solver == NULL) {
        return;
    }
    hr_free_board_cache(solver->boards);
    hr_close_preflop_cache(&solver->preflop);
    if (solver->memo.slots > 0) {
        hr_close_memo(&solver->memo);
    }
    hr_close_call(&solver->call, HR_OK);
    free(solver);
}

void hr_solve_for_table(hr_solver *solver, const hr_opponents *opponents) {
    solver->opponents = *opponents;
    solver->do_suits_matter = hr_do_suits_matter(opponents);
    solver->call.spot.is_exact_if_quick = true;
    if (opponents->count > 0) { /* with weights, the cache would add in another order */
        solver->call.spot.preflop = NULL;
    }
}

/* Returns whether all are known hands. */
static bool seat_hands(const hr_standard_deal *deal, hr_holding (*room)[HR_MOST_IN_STARTING_HAND],
                       hr_spot *spot) {
    bool are_known = true;
    for (unsigned seat = 0; seat < deal->players; seat++) {
        const uint64_t set = deal->sets[HR_FIRST_HAND_SET + seat];
        const bool is_known = !hr_has_two_cards(spot) || !hr_is_set_of_starting_hand(set);
        room[seat][0] = (hr_holding){as_card_bits(set), 1};
        spot->ranges[seat] = is_known ? (hr_range){1, room[seat]}
                                      : hr_list_starting_hand(set, spot->out, room[seat]);
        spot->hand_size = is_known ? hr_count_cards(set) : 2;
        are_known &= is_known;
    }
    return are_known;
}

/* The ranges after the row's own are copies, to be freed. Outside hold'em a random hand needs none.
 */
static hr_status seat_opponents(const hr_solver *solver, unsigned first, hr_spot *spot,
                                hr_error *error) {
    hr_status status = HR_OK;
    for (unsigned seat = first; status == HR_OK && seat < spot->players; seat++) {
        if (seat - first < solver->opponents.count) {
            status =
                hr_copy_range(&solver->opponents.ranges[seat - first], &spot->ranges[seat], error);
        } else if (hr_has_two_cards(spot)) {
            status = hr_collect_range(NULL, 2, &spot->ranges[seat], error);
        }
    }
    return status;
}

static hr_status solve_standard(hr_solver *solver, const hr_standard_deal *deal, double *equities,
                                hr_error *error) {
    hr_spot spot = solver->call.spot;
    const uint64_t board = as_card_bits(deal->sets[HR_BOARD_SET]);
    spot.out = (hr_card_bit(hr_lowest_card(spot.rules)) - 1) | board |
               as_card_bits(deal->sets[HR_DEAD_SET]);
    spot.board.count = hr_list_cards(board, spot.board.cards);
    spot.players = deal->players + (unsigned)solver->opponents.count + deal->random_opponents;
    hr_holding room[HR_SEATS][HR_MOST_IN_STARTING_HAND];
    const bool are_all_known = seat_hands(deal, room, &spot) && spot.players == deal->players;
    /* The deal picks its stream, so that it does not matter where the row stands. */
    hr_equity_options options = solver->call.options;
    options.seed = hr_random_stream(options.seed, deal->hash).state;
    if (hr_has_two_cards(&spot) && (are_all_known || spot.players == 2)) {
        options.method = HR_METHOD_EXACT; /* as hr_equity_batch promises */
        options.trials = 0;
        options.target_error = 0;
    }
    hr_job job;
    hr_open_job(&options, &job);
    job.outer = &solver->call.job;
    hr_equity_result result;
    hr_status status = seat_opponents(solver, deal->players, &spot, error);
    status = status != HR_OK ? status : hr_finish_spot(&spot, error);
    status = status != HR_OK ? status : hr_solve(&spot, &job, &result, error);
    for (unsigned seat = 0; seat < deal->players; seat++) {
        equities[seat] = status == HR_OK ? result.players[seat].equity : NAN;
    }
    hr_close_job(&job);
    for (unsigned seat = deal->players; seat < spot.players; seat++) {
        hr_free_range(&spot.ranges[seat]);
    }
    const bool finds_no_deal =
        status == HR_ERROR_NO_DEAL || (status == HR_ERROR_TOO_LARGE && solver->opponents.count > 0);
    return finds_no_deal ? HR_OK : status;
}

/* Finds the stub. False if a card is repeated, dead or no card, or the deck is too small. Bit i of
 * `unchecked` is for card i. */
HR_INLINE bool check_deal(const hr_solver *solver, uint32_t unchecked, hr_known_deal *deal) {
    const hr_spot *spot = &solver->call.spot;
    const unsigned in_hands = deal->players * deal->hand_size;
    const unsigned needed = in_hands + deal->random_opponents * deal->hand_size + spot->board_size;
    if (deal->board_size > spot->board_size ||
        !hr_rules_allow(spot->rules, deal->hand_size, spot->board_size) ||
        needed + solver->call.options.dead_count > hr_deck_size(spot->rules)) {
        return false;
    }
    bool is_valid = true;
    uint64_t stub = solver->deck;
    for (unsigned i = 0; i < in_hands + deal->board_size; i++, unchecked >>= 1) {
        const uint64_t bit = hr_tally_table.bits[deal->hands[i]];
        is_valid &= ((stub & bit) | (unchecked & 1)) != 0;
        stub ^= bit;
    }
    deal->board = deal->hands + in_hands;
    deal->stub = stub;
    return is_valid;
}

static hr_status recall_or_solve(hr_solver *solver, const hr_known_deal *deal, double *equities,
                                 hr_error *error) {
    hr_standard_deal standard;
    double found[HR_SEATS] = {0};
    hr_standardize(deal, solver->dead, solver->do_suits_matter, &standard);
    if (!hr_recall(&solver->memo, &standard, found)) {
        const hr_status status = solve_standard(solver, &standard, found, error);
        if (status != HR_OK) {
            return status;
        }
        hr_remember(&solver->memo, &standard, found);
    }
    for (unsigned place = 0; place < deal->players; place++) {
        equities[standard.seats[place]] = found[place];
    }
    return HR_OK;
}

/* `starting_hands` has two bits for each. */
HR_INLINE hr_status solve_deal(hr_solver *solver, hr_known_deal deal, uint32_t starting_hands,
                               double *equities, hr_error *error) {
    const bool is_alone = deal.players + solver->opponents.count + deal.random_opponents == 1;
    deal.random_opponents += is_alone;
    if (!check_deal(solver, starting_hands, &deal)) {
        for (unsigned seat = 0; seat < deal.players; seat++) {
            equities[seat] = NAN;
        }
        return HR_OK;
    }
    hr_row_method *method = solver->row_methods[deal.players][deal.board_size];
    if (method == NULL || starting_hands != 0 || solver->opponents.count > 0 ||
        deal.random_opponents != (deal.players == 1)) {
        return recall_or_solve(solver, &deal, equities, error);
    }
    method(&hr_orders[solver->call.spot.rules->order], &deal, equities);
    return HR_OK;
}

hr_status hr_solve_deal(hr_solver *solver, const hr_card *cards, unsigned players,
                        unsigned hand_size, unsigned board_size, double *equities,
                        hr_error *error) {
    const hr_known_deal deal = {players, hand_size, board_size, cards, .cache = solver->boards};
    return solve_deal(solver, deal, 0, equities, error);
}

hr_status hr_solve_row(hr_solver *solver, const hr_card *cards, unsigned players,
                       unsigned hand_size, unsigned board_size, unsigned random_opponents,
                       double *equities) {
    uint32_t starting_hands = 0;
    for (unsigned i = 0; hand_size == 2 && i < 2 * players; i += 2) {
        starting_hands |= hr_is_starting_hand(cards + i) ? 3U << i : 0;
    }
    const hr_known_deal deal = {players,
                                hand_size,
                                board_size,
                                cards,
                                .random_opponents = random_opponents,
                                .cache = solver->boards};
    return solve_deal(solver, deal, starting_hands, equities, NULL);
}

double hr_solve_strength(const hr_solver *solver, const hr_card *cards, unsigned board_size) {
    const hr_spot *spot = &solver->call.spot;
    hr_known_deal deal = {1, 2, board_size, cards, .random_opponents = 1, .cache = solver->boards};
    if (board_size < HR_MIN_BOARD || !check_deal(solver, 0, &deal)) {
        return NAN;
    }
    return solver->opponents.count > 0 ? hr_strength_against(spot, solver->opponents.ranges, &deal)
                                       : hr_strength(&hr_orders[spot->rules->order], &deal);
}

typedef struct {
    hr_solver *solver;
    const hr_card *cards;
    unsigned players, hand_size, board_size;
    size_t rows, per_chunk;
    double *equities;
    hr_error failure; /* the first */
} batch;

static void solve_chunk(void *context, uint64_t chunk, void *scratch) {
    (void)scratch;
    batch *all = context;
    hr_job *job = &all->solver->call.job;
    const size_t width = all->players * all->hand_size + all->board_size;
    const size_t first = (size_t)chunk * all->per_chunk;
    for (size_t row = first; row < first + all->per_chunk && row < all->rows; row++) {
        hr_error error;
        if (hr_solve_deal(all->solver, all->cards + row * width, all->players, all->hand_size,
                          all->board_size, all->equities + row * all->players, &error) != HR_OK) {
            pthread_mutex_lock(&job->lock);
            all->failure = all->failure.status != HR_OK ? all->failure : error;
            job->cancelled = true;
            pthread_mutex_unlock(&job->lock);
            return;
        }
    }
}

static hr_status solve_batch(batch *all, size_t hand_count, size_t board_count, hr_error *error) {
    const hr_spot *spot = &all->solver->call.spot;
    hr_fault why;
    if (hr_check_sizes(spot->rules, hand_count,
                       board_count > spot->board_size ? board_count : spot->board_size,
                       &why) != HR_OK) {
        return hr_fail(error, why.status, "%s", why.message);
    }
    if (board_count > spot->board_size) {
        return hr_fail(error, HR_ERROR_COUNT, "%s has no board", spot->rules->name);
    }
    all->hand_size = (unsigned)hand_count;
    all->board_size = (unsigned)board_count;
    const bool is_quick = all->solver->row_methods[all->players][board_count] != NULL &&
                          (all->players > 1 || board_count > HR_MIN_BOARD);
    all->per_chunk = is_quick ? DEALS_A_CHUNK : 1 + all->rows / DEALS_A_CHUNK / DEALS_A_CHUNK;
    const hr_stage stage = {.work = solve_chunk,
                            .context = all,
                            .chunks = (all->rows + all->per_chunk - 1) / all->per_chunk,
                            .cost = (double)all->rows * (is_quick ? 200 : 2e5),
                            .to = 1};
    const hr_status status = hr_run_stage(&all->solver->call.job, &stage, error);
    return all->failure.status == HR_OK
               ? status
               : hr_fail(error, all->failure.status, "%s", all->failure.message);
}

hr_status hr_equity_batch(hr_game game, const hr_card *cards, size_t players, size_t hand_count,
                          size_t board_count, size_t rows, const hr_equity_options *options,
                          double *equities, hr_error *error) {
    if (rows > 0 && (cards == NULL || equities == NULL)) {
        return hr_fail_null(error);
    }
    hr_error own;
    error = error != NULL ? error : &own;
    batch all = {.solver = hr_new_solver(hr_fastest_kernel(), game, players, rows, options, error),
                 .cards = cards,
                 .players = (unsigned)players,
                 .rows = rows};
    all.equities = equities;
    const hr_status status =
        all.solver != NULL ? solve_batch(&all, hand_count, board_count, error) : error->status;
    hr_free_solver(all.solver);
    return status;
}
