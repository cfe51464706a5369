#include "rows/compute/columns.h"

#include "lib/eval/winners.h"
#include "lib/labels/labels.h"
#include "rows/compute/label_columns.h"

#include <handrank/equity.h>
#include <math.h>

static bool fill_rank(const column_context *context, const batch *rows, const batch_scores *scores,
                      void *values) {
    (void)context;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        memcpy((hr_rank *)values + seat * BATCH_ROWS, scores->high[seat],
               rows->count * sizeof(hr_rank));
    }
    return true;
}

static bool fill_low_rank(const column_context *context, const batch *rows,
                          const batch_scores *scores, void *values) {
    (void)context;
    hr_rank(*lows)[BATCH_ROWS] = values;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (size_t i = 0, count = rows->count; i < count; i++) {
            lows[seat][i] = scores->low[seat][i] != HR_NO_LOW ? scores->low[seat][i] : 0;
        }
    }
    return true;
}

_Static_assert(HR_CATEGORY_INVALID == 0, "a rank of 0 gives an empty cell");

static bool fill_category(const column_context *context, const batch *rows,
                          const batch_scores *scores, void *values) {
    const hr_class *classes = hr_orders[hr_games[context->game].order].classes;
    uint16_t(*restrict categories)[BATCH_ROWS] = values;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (size_t i = 0, count = rows->count; i < count; i++) {
            categories[seat][i] = classes[scores->high[seat][i]].category;
        }
    }
    return true;
}

static bool word_category(hr_game game, uint16_t category, char text[HR_TEXT_SIZE]) {
    (void)game;
    hr_text name = hr_text_in(text, HR_TEXT_SIZE);
    hr_text_add(&name, hr_category_name((hr_category)(category % HR_CATEGORY_COUNT)));
    return category < HR_CATEGORY_COUNT;
}

static uint16_t category_by_rank(hr_game game, size_t index) {
    return hr_rank_category(game, (hr_rank)(index + 1));
}

static bool word_description(hr_game game, uint16_t rank, char text[HR_TEXT_SIZE]) {
    hr_describe(game, rank, text, HR_TEXT_SIZE);
    return rank <= hr_rank_count(game);
}

static bool fill_best(const column_context *context, const batch *rows, const batch_scores *scores,
                      void *values) {
    char(*best)[BATCH_ROWS][CARDS_BYTES] = values;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        memset(best[seat], 0, rows->count * CARDS_BYTES);
        for (size_t i = 0; i < rows->count; i++) {
            hr_hand_words words;
            if (!scores->is_bad[i] && scores->high[seat][i] != 0 &&
                word_hand_in_row(context->game, HR_SIDE_HIGH, rows, seat, i, &words)) {
                memcpy(best[seat][i], words.best, strnlen(words.best, CARDS_BYTES));
            }
        }
    }
    return true;
}

static bool find_winners(const batch *rows, const hr_rank (*by_seat)[BATCH_ROWS], uint32_t *seats) {
    const hr_rank *ranks[MAX_HANDS];
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        ranks[seat] = by_seat[seat];
    }
    uint64_t winners[BATCH_ROWS];
    hr_find_winners(ranks, rows->shape.hands, rows->count, winners);
    for (size_t i = 0, count = rows->count; i < count; i++) {
        seats[i] = (uint32_t)winners[i];
    }
    return true;
}

static bool fill_winners(const column_context *context, const batch *rows,
                         const batch_scores *scores, void *values) {
    (void)context;
    return find_winners(rows, scores->high, values);
}

static bool fill_low_winners(const column_context *context, const batch *rows,
                             const batch_scores *scores, void *values) {
    (void)context;
    return find_winners(rows, scores->low, values);
}

static bool fill_error(const column_context *context, const batch *rows, const batch_scores *scores,
                       void *values) {
    (void)context;
    (void)scores;
    memset(values, 0, rows->count * sizeof(uint32_t));
    return true;
}

/* Appends the cards of so many places, up to the first that is missing. Returns their number. */
static unsigned copy_cards(const batch *rows, size_t place, size_t places, size_t index,
                           hr_card *to) {
    unsigned count = 0;
    while (count < places && column_at(rows, place + count)[index] != HR_NO_CARD) {
        to[count] = column_at(rows, place + count)[index];
        count++;
    }
    return count;
}

static unsigned copy_board(const batch *rows, size_t index, hr_card *to) {
    return copy_cards(rows, board_start(rows->shape), rows->shape.board, index, to);
}

static bool is_cancelled(const column_context *context) {
    return context->is_cancelled != NULL && context->is_cancelled(context->context);
}

static bool fill_strength(const column_context *context, const batch *rows,
                          const batch_scores *scores, void *values) {
    double(*strengths)[BATCH_ROWS] = values;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (size_t i = 0; i < rows->count; i++) {
            hr_card cards[2 + HR_MAX_BOARD];
            const bool has_two = !scores->is_bad[i] && rows->shape.hand == 2 &&
                                 copy_cards(rows, 2 * seat, 2, i, cards) == 2;
            strengths[seat][i] =
                has_two ? hr_solve_strength(context->solver, cards, copy_board(rows, i, cards + 2))
                        : NAN;
        }
    }
    return !is_cancelled(context);
}

static bool solve_row(const column_context *context, const batch *rows, size_t index,
                      double (*out)[BATCH_ROWS]) {
    const row_shape shape = rows->shape;
    hr_card cards[MAX_PLACES] = {0};
    size_t seats[HR_SEATS];
    unsigned players = 0;
    for (size_t seat = 0; seat < shape.hands; seat++) {
        out[seat][index] = NAN;
        seats[players] = seat;
        players += copy_cards(rows, seat * shape.hand, shape.hand, index,
                              cards + (size_t)players * shape.hand) > 0;
    }
    double equities[HR_SEATS] = {1}; /* the result if all the others have folded */
    hr_status status = HR_OK;
    if (players > 1 || players == shape.hands || (players == 1 && context->has_opponents)) {
        const unsigned board = copy_board(rows, index, cards + (size_t)players * shape.hand);
        status = hr_solve_row(context->solver, cards, players, shape.hand, board,
                              rows->opponents + context->random_opponents, equities);
    }
    for (unsigned i = 0; i < players; i++) {
        out[seats[i]][index] = equities[i];
    }
    return status == HR_OK;
}

static bool fill_equity(const column_context *context, const batch *rows,
                        const batch_scores *scores, void *values) {
    double(*equities)[BATCH_ROWS] = values;
    /* Hands of different sizes make no deal for the solver, and no cards are to come. */
    if (rows->shape.hands > 1 && hr_takes_uneven_hands(&hr_games[context->game])) {
        uint32_t winners[BATCH_ROWS];
        find_winners(rows, scores->high, winners);
        for (size_t seat = 0; seat < rows->shape.hands; seat++) {
            for (size_t i = 0; i < rows->count; i++) {
                const double wins = winners[i] >> seat & 1;
                equities[seat][i] =
                    scores->high[seat][i] == 0 ? NAN : wins / __builtin_popcount(winners[i]);
            }
        }
        return true;
    }
    for (size_t i = 0; i < rows->count; i++) {
        if (!scores->is_bad[i] &&
            (!solve_row(context, rows, i, equities) || is_cancelled(context))) {
            return false;
        }
    }
    return true;
}

static bool is_hi_lo(const hr_rules *rules) {
    return rules->hi_lo;
}

static bool is_holdem(const hr_rules *rules) {
    return hr_game_of(rules) == HR_GAME_HOLDEM;
}

static const char *lacks_equity(const hr_rules *rules, size_t hands, bool has_board) {
    _Static_assert(HR_MAX_EQUITY_PLAYERS == 10, "the message says so");
    return hands > HR_MAX_EQUITY_PLAYERS              ? "at most 10 hands"
           : has_board && rules->with_board.most == 0 ? "no board, or a game that has one"
                                                      : NULL;
}

const column_kind column_kinds[] = {
    {"rank", COLUMN_NUMBER, .fill = fill_rank},
    {"category", COLUMN_WORD, .fill = fill_category, .word = word_category,
     .sorted_word = category_by_rank},
    {"low_rank", COLUMN_NUMBER, .is_in_game = is_hi_lo, .fill = fill_low_rank},
    {"best", COLUMN_CARDS, .fill = fill_best},
    {"description", COLUMN_WORD, .fill = fill_rank, .word = word_description},
    {"strength", COLUMN_FRACTION, .solver_hands = 1, .is_in_game = hr_has_hole_pairs,
     .fill = fill_strength},
    {"equity", COLUMN_FRACTION, .solver_hands = MAX_HANDS, .lacks = lacks_equity,
     .fill = fill_equity},
    {"made", COLUMN_WORD, .is_in_game = hr_has_hole_pairs, .fill = fill_made, .word = word_made},
    {"draw", COLUMN_WORD, .is_in_game = hr_has_hole_pairs, .fill = fill_draw, .word = word_draw},
    {"nut_rank", COLUMN_NUMBER, .is_in_game = hr_has_board, .fill = fill_nut_rank},
    {"starting_hand", COLUMN_WORD, .is_in_game = hr_has_hole_pairs, .fill = fill_starting_hand,
     .word = word_starting_hand},
    {"index", COLUMN_INDEX, .is_in_game = is_holdem, .fill = fill_index},
    {"winners", COLUMN_SEATS, .is_for_row = true, .fill = fill_winners},
    {"low_winners", COLUMN_SEATS, .is_for_row = true, .comes_with = "winners",
     .is_in_game = is_hi_lo, .fill = fill_low_winners},
    {"texture", COLUMN_NUMBER, .is_in_game = hr_has_board},
    {"board_same_face", COLUMN_NUMBER, .is_for_row = true, .comes_with = "texture",
     .fill = fill_same_face},
    {"board_same_suit", COLUMN_NUMBER, .is_for_row = true, .comes_with = "texture",
     .fill = fill_same_suit},
    {"board_in_straight", COLUMN_NUMBER, .is_for_row = true, .comes_with = "texture",
     .fill = fill_in_straight},
    {"error", COLUMN_MESSAGE, .is_for_row = true, .comes_with = "", .fill = fill_error},
    {.name = NULL}};

_Static_assert(HR_COUNT_OF(column_kinds) <= MAX_COLUMN_KINDS, "lists have room for every kind");
