/* The calls of handrank/board.h: checking and preparing. The sums are in sweeps/. */
#include "lib/board/sweeper.h"

#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/equity/range.h"

#include <stdlib.h>

enum { OURS, THEIRS };

static hr_status check_game(hr_game game, const hr_card *board, size_t board_count,
                            size_t hand_count, hr_error *error) {
    const hr_rules *rules = hr_rules_of(game);
    if (rules == NULL) {
        return hr_fail_game(error, game);
    }
    if (!rules->takes_ranges && game != HR_GAME_OMAHA) {
        return hr_fail(error, HR_ERROR_ARGUMENT,
                       "a prepared board is for holdem, short deck or omaha, not %s", rules->name);
    }
    if (board_count < HR_MIN_BOARD || board_count > HR_MAX_BOARD) {
        return hr_fail(error, HR_ERROR_COUNT, "a prepared board has 3 to 5 cards, not %zu",
                       board_count);
    }
    if (hand_count != rules->with_board.least) {
        return hr_fail(error, HR_ERROR_COUNT,
                       "holdings on a prepared board have %d cards in %s, not %zu",
                       rules->with_board.least, rules->name, hand_count);
    }
    uint64_t dealt = 0;
    return hr_take_cards(rules, board, board_count, "board", &dealt, error);
}

/* Copies the holdings, each with its cards in ascending order. */
static hr_status copy_list(const hr_rules *rules, size_t hand_count, hr_holding_list from,
                           unsigned side, hr_card *to, hr_error *error) {
    for (size_t place = 0; place < from.count; place++) {
        uint64_t held = 0;
        for (size_t i = 0; i < hand_count; i++) {
            hr_fault why;
            if (hr_take_card(rules, from.cards[place * hand_count + i], &held, &why) != HR_OK) {
                hr_fail(error, why.status, "%s holding at index %zu: %s",
                        side == OURS ? "our" : "their", place, why.message);
                return hr_mark_player(error, side, why.status);
            }
        }
        hr_list_cards(held, to + place * hand_count);
    }
    return HR_OK;
}

#define ALLOCATE(array, count)                                                                     \
    (((array) = calloc((count) + HR_LIST_PADDING, sizeof *(array))) != NULL)

/* Notes which of their holdings count, and which of those come twice. */
static bool survey_theirs(hr_board *made) {
    const hr_holding_list *theirs = &made->lists[THEIRS];
    const hr_sorted_list *sorted = &made->sorted[THEIRS];
    if (!ALLOCATE(made->counted, theirs->count) ||
        !hr_match_holdings(made->pair.hand_size, theirs, theirs, made->counted)) {
        return false;
    }
    const uint32_t *firsts = made->counted;
    for (size_t place = 0; place < theirs->count; place++) {
        made->repeat_count += firsts[place] != place;
    }
    if (!ALLOCATE(made->repeats, made->repeat_count)) {
        return false;
    }
    for (uint32_t place = 0, found = 0; found < made->repeat_count; place++) {
        made->repeats[found][0] = place;
        made->repeats[found][1] = firsts[place];
        found += firsts[place] != place;
    }
    for (size_t i = 0; i < theirs->count; i++) {
        made->counted[sorted->order[i]] = i < sorted->starts[made->pair.levels] ? UINT32_MAX : 0;
    }
    return true;
}

static bool sort_lists(const hr_kernel *kernel, hr_game game, const hr_card *board,
                       size_t board_count, hr_board *made) {
    const hr_holding_list *lists = made->lists;
    hr_rank *ranks = NULL;
    if (!ALLOCATE(made->matches, lists[OURS].count) ||
        !hr_match_holdings(made->pair.hand_size, &lists[OURS], &lists[THEIRS], made->matches) ||
        !ALLOCATE(made->sorted[OURS].order, lists[OURS].count) ||
        !ALLOCATE(made->sorted[THEIRS].order, lists[THEIRS].count) ||
        !ALLOCATE(ranks, lists[OURS].count + lists[THEIRS].count)) {
        return false;
    }
    hr_scoring scoring;
    hr_levels levels;
    hr_make_scoring(game, HR_SIDE_HIGH, made->pair.hand_size, board_count, &scoring);
    hr_sort_lists(kernel, &scoring, board, ranks, made->sorted, &levels);
    free(ranks);
    made->pair = (hr_list_pair){scoring.hand, levels.count, &made->sorted[OURS],
                                &made->sorted[THEIRS], made->matches};
    return true;
}

static size_t combo_at(const hr_holding_list *list, size_t place) {
    return hr_combo_index(list->cards[2 * place], list->cards[2 * place + 1]);
}

static bool place_in_tiles(hr_game game, const hr_card *board, size_t board_count, hr_board *made) {
    const hr_holding_list *lists = made->lists;
    if (!ALLOCATE(made->our_places, lists[OURS].count) ||
        !ALLOCATE(made->their_cells, lists[THEIRS].count)) {
        return false;
    }
    hr_squares wanted = {0};
    for (unsigned side = 0; side < 2; side++) {
        for (size_t i = 0; i < lists[side].count; i++) {
            hr_add_to_squares(&wanted, lists[side].cards[2 * i], lists[side].cards[2 * i + 1]);
        }
    }
    hr_find_tiles(game, board, board_count, &wanted, &made->tiles);

    /* What the board blocks goes to an empty tile after the last. */
    const size_t count = made->tiles.starts[made->tiles.levels];
    const uint16_t empty = (uint16_t)(HR_CELLS * count);
    uint16_t cells[HR_MAX_COMBOS];
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        cells[i] = empty;
    }
    for (size_t i = 0; i < count; i++) {
        const hr_tile tile = made->tiles.at[i];
        for (unsigned rest = tile.cells; rest != 0; rest &= rest - 1) {
            const unsigned cell = hr_bottom_card(rest);
            cells[hr_row_start(tile, cell / HR_SUITS) + cell % HR_SUITS] =
                (uint16_t)(HR_CELLS * i + cell);
        }
    }
    for (size_t i = 0; i < lists[OURS].count; i++) {
        const uint16_t cell = cells[combo_at(&lists[OURS], i)];
        const unsigned first = cell / HR_CELLS * HR_TILE_MARGINS;
        made->our_places[i] =
            cell == empty
                ? (hr_tile_places){0, 0, empty}
                : (hr_tile_places){
                      (uint16_t)(HR_MARGIN_BYTES * (first + cell / HR_SUITS % HR_SUITS)),
                      (uint16_t)(HR_MARGIN_BYTES * (first + HR_SUITS + cell % HR_SUITS)), cell};
    }
    for (size_t i = 0; i < lists[THEIRS].count + HR_LIST_PADDING; i++) {
        made->their_cells[i] = i < lists[THEIRS].count ? cells[combo_at(&lists[THEIRS], i)] : empty;
    }
    return true;
}

/* Neighbours in a list often share a card, and a sweep would wait for each sum before the next. So
 * each level is read in steps that have no factor in common with its length. */
static bool list_for_sweep(hr_board *made, unsigned side, uint16_t *their_turns) {
    const hr_sorted_list *sorted = &made->sorted[side];
    if (!ALLOCATE(made->swept[side], sorted->list->count)) {
        return false;
    }
    for (unsigned level = 0; level <= made->pair.levels; level++) {
        const size_t first = sorted->starts[level];
        const size_t count = sorted->starts[level + 1] - first;
        const size_t step = side == THEIRS && count > 5 && count % 5 != 0 ? 5 : 1;
        for (size_t i = first, from = 0; i < first + count; i++) {
            const uint32_t place = sorted->order[first + from];
            const hr_card *cards = sorted->list->cards + 2 * (size_t)place;
            made->swept[side][i] =
                (hr_swept_holding){place,
                                   {cards[0] * HR_CARD_BYTES, cards[1] * HR_CARD_BYTES},
                                   side == OURS ? their_turns[made->matches[place]] : 0};
            if (side == THEIRS) {
                their_turns[place] = (uint16_t)i;
            }
            from += from + step < count ? step : step - count;
        }
    }
    return true;
}

static bool prepare_two_cards(hr_game game, const hr_card *board, size_t board_count,
                              hr_board *made) {
    uint16_t their_turns[HR_MAX_COMBOS + 1];
    their_turns[made->lists[THEIRS].count] = (uint16_t)made->lists[THEIRS].count;
    return list_for_sweep(made, THEIRS, their_turns) && list_for_sweep(made, OURS, their_turns) &&
           place_in_tiles(game, board, board_count, made);
}

static hr_status prepare(const hr_kernel *kernel, hr_game game, const hr_card *board,
                         size_t board_count, const hr_holding_list lists[2], hr_board *made,
                         hr_error *error) {
    const size_t hand_count = made->pair.hand_size;
    if (!ALLOCATE(made->cards, (lists[OURS].count + lists[THEIRS].count) * hand_count)) {
        return hr_fail_memory(error);
    }
    for (unsigned side = 0; side < 2; side++) {
        hr_card *own = made->cards + side * lists[OURS].count * hand_count;
        const hr_status status =
            copy_list(&hr_games[game], hand_count, lists[side], side, own, error);
        if (status != HR_OK) {
            return status;
        }
        made->lists[side] = (hr_holding_list){lists[side].count, own};
        made->sorted[side].list = &made->lists[side];
    }
    const bool is_done = sort_lists(kernel, game, board, board_count, made) &&
                         survey_theirs(made) &&
                         (hand_count != 2 || made->repeat_count > 0 ||
                          prepare_two_cards(game, board, board_count, made));
    return is_done ? HR_OK : hr_fail_memory(error);
}

hr_status hr_board_create_with(const hr_kernel *kernel, hr_game game, const hr_card *board,
                               size_t board_count, size_t hand_count,
                               const hr_holding_list lists[2], hr_board **created,
                               hr_error *error) {
    if (created == NULL) {
        return hr_fail_null(error);
    }
    *created = NULL;
    for (unsigned side = 0; side < 2; side++) {
        if ((board == NULL && board_count > 0) ||
            (lists[side].cards == NULL && lists[side].count > 0)) {
            return hr_fail_null(error);
        }
        if (lists[side].count > HR_MAX_BOARD_HOLDINGS) {
            return hr_fail(error, HR_ERROR_COUNT, "a list has at most %d holdings, not %zu",
                           HR_MAX_BOARD_HOLDINGS, lists[side].count);
        }
    }
    hr_status status = check_game(game, board, board_count, hand_count, error);
    if (status != HR_OK) {
        return status;
    }
    hr_board *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return hr_fail_memory(error);
    }
    made->sweeper = hr_sweeper_of(kernel);
    made->pair.hand_size = (unsigned)hand_count;
    status = prepare(kernel, game, board, board_count, lists, made, error);
    if (status == HR_OK) {
        *created = made;
    } else {
        hr_board_free(made);
    }
    return status;
}

hr_status hr_board_create(hr_game game, const hr_card *board, size_t board_count, size_t hand_count,
                          const hr_card *ours, size_t our_count, const hr_card *theirs,
                          size_t their_count, hr_board **created, hr_error *error) {
    const hr_holding_list lists[] = {{our_count, ours}, {their_count, theirs}};
    return hr_board_create_with(hr_fastest_kernel(), game, board, board_count, hand_count, lists,
                                created, error);
}

void hr_board_free(hr_board *board) {
    if (board == NULL) {
        return;
    }
    free(board->cards);
    free(board->sorted[OURS].order);
    free(board->sorted[THEIRS].order);
    free(board->matches);
    free(board->counted);
    free(board->repeats);
    free(board->swept[OURS]);
    free(board->swept[THEIRS]);
    free(board->our_places);
    free(board->their_cells);
    free(board);
}

static bool lacks_input(const hr_board *board, const float *weights, size_t vectors) {
    return board == NULL || (weights == NULL && board->lists[THEIRS].count > 0 && vectors > 0);
}

hr_status hr_board_values(const hr_board *board, const float *weights, size_t vectors, float *wins,
                          float *ties, float *totals) {
    return lacks_input(board, weights, vectors)
               ? HR_ERROR_ARGUMENT
               : board->sweeper->values(board, weights, vectors,
                                        (hr_float_values){wins, ties, totals});
}

hr_status hr_board_check_weights(const hr_board *board, const float *weights, size_t vectors,
                                 hr_error *error) {
    if (lacks_input(board, weights, vectors)) {
        return hr_fail_null(error);
    }
    for (size_t i = 0; i < board->lists[THEIRS].count * vectors; i++) {
        if (!hr_is_weight(weights[i])) {
            return hr_fail(error, HR_ERROR_ARGUMENT,
                           "the weight at index %zu (holding %zu, vector %zu) is %g, but must be "
                           "finite and not negative",
                           i, i / vectors, i % vectors, (double)weights[i]);
        }
    }
    return HR_OK;
}
