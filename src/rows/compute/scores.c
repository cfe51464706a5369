#include "rows/compute/scores.h"

#include "lib/eval/verdict.h"
#include "lib/eval/winners.h"
#include "rows/read/row.h"

_Static_assert((int)MAX_PLACES <= HR_MAX_DEAL_COLUMNS, "a kernel can check every batch");

/* A batch and its scores, as the library takes them. */
typedef struct {
    const row_format *format;
    hr_game game;
    const hr_ranker *ranker;
    const batch *rows;
    size_t sides;
    hr_card *columns[MAX_PLACES];
    hr_rank *ranks[2][MAX_HANDS]; /* by side and seat */
    uint8_t *is_bad;
} scorer;

static void open_scorer(scorer *self, const row_format *format, const hr_kernel *kernel,
                        const batch *rows, batch_scores *out) {
    const hr_game game = self->game = format->game;
    self->format = format;
    self->ranker = kernel->rank;
    self->rows = rows;
    self->sides = hr_count_sides(&hr_games[game]);
    self->is_bad = out->is_bad;
    for (size_t place = 0; place < cards_in_row(rows->shape); place++) {
        self->columns[place] = column_at(rows, place);
    }
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        self->ranks[HR_SIDE_HIGH][seat] = out->high[seat];
        self->ranks[HR_SIDE_LOW][seat] = out->low[seat];
    }
}

size_t count_shared_cards(const hr_kernel *kernel, const batch *rows, size_t from, size_t to) {
    hr_columns part;
    for (size_t i = 0; i < board_start(rows->shape); i++) {
        part.at[i] = column_at(rows, i) + from;
    }
    return hr_decoder_of(kernel)->count_shared(&part, rows->shape.hand, to - from);
}

static bool has_gaps(const scorer *self) {
    for (size_t place = cards_in_row(self->rows->shape); place-- > 0;) {
        if (memchr(self->columns[place], HR_NO_CARD, self->rows->count) != NULL) {
            return true;
        }
    }
    return false;
}

/* Sets `is_bad` for the rows that break --one-deck. Returns whether seats share a board and every
 * row is a whole deal from one deck, which allows the quickest way to rank them. */
static bool check_deck(const scorer *self) {
    const row_shape shape = self->rows->shape;
    const bool one_deck = self->format->one_deck;
    const bool shares_board =
        shape.hands >= 2 && shape.board > 0 && cards_in_row(shape) <= HR_MAX_ROW_CARDS &&
        hr_make_scoring(self->game, HR_SIDE_HIGH, shape.hand, shape.board, &(hr_scoring){0});
    hr_deck_check deals = hr_deck_check_of(self->game, self->columns, cards_in_row(shape));
    deals.has_gaps = (shares_board || one_deck) && has_gaps(self);
    const bool may_be_whole = shares_board && !deals.has_gaps;
    const bool all_pass =
        (may_be_whole || one_deck) &&
        hr_find_bad_deals(self->ranker, &deals, self->rows->count, self->is_bad) == 0;
    if (!all_pass && !one_deck) {
        memset(self->is_bad, 0, self->rows->count);
    }
    return may_be_whole && all_pass;
}

static void rank_whole_deals(const scorer *self) {
    const batch *rows = self->rows;
    const row_shape shape = rows->shape;
    hr_columns deals;
    view_columns(rows, 0, cards_in_row(shape), &deals);
    deals.upcoming = rows->upcoming;
    for (size_t side = 0; side < self->sides; side++) {
        hr_scoring scoring;
        hr_make_scoring(self->game, (hr_side)side, shape.hand, shape.board, &scoring);
        hr_rank_seats(self->ranker, &scoring, &deals, shape.hands, rows->count, self->ranks[side]);
    }
}

/* Returns whether every hand has a rank. */
static bool rank_even_rows(const scorer *self) {
    const batch *rows = self->rows;
    const hr_seat_columns deals = {self->columns, rows->shape.hands, rows->shape.hand,
                                   rows->upcoming};
    size_t invalid = 0;
    for (size_t side = 0; side < self->sides; side++) {
        hr_scoring scoring;
        scoring_for(self->game, (hr_side)side, deals.hand, rows->shape.board, &scoring);
        invalid +=
            hr_rank_each_seat(self->ranker, &scoring, &deals, 0, rows->count, self->ranks[side]);
    }
    return invalid == 0;
}

/* Counts each row's cards in so many columns, and finds the rows with a gap among them. */
static void count_cards(const scorer *self, size_t place, size_t columns, uint8_t *restrict sizes) {
    const size_t count = self->rows->count;
    uint8_t *restrict is_bad = self->is_bad;
    memset(sizes, 0, count);
    for (size_t card = 0; card < columns; card++) {
        const hr_card *restrict column = column_at(self->rows, place + card);
        for (size_t i = 0; i < count; i++) {
            is_bad[i] |= (column[i] != HR_NO_CARD) & (sizes[i] != (uint8_t)card);
            sizes[i] += column[i] != HR_NO_CARD;
        }
    }
}

/* Ranks a seat in all rows as if it had these sizes, and keeps the ranks where `keys` has `key`.
 * Vectors make that cheaper than sorting the rows. */
static void rank_one_size(const scorer *self, size_t seat, row_shape sizes, const uint8_t *keys,
                          uint8_t key) {
    const batch *rows = self->rows;
    hr_columns own;
    view_columns(rows, seat * rows->shape.hand, sizes.hand, &own);
    memcpy(own.at + sizes.hand, self->columns + board_start(rows->shape),
           sizes.board * sizeof own.at[0]);
    for (size_t side = 0; side < self->sides; side++) {
        _Alignas(64) hr_rank found[BATCH_ROWS];
        hr_scoring scoring;
        scoring_for(self->game, (hr_side)side, sizes.hand, sizes.board, &scoring);
        self->ranker->columns(&scoring, &own, rows->count, found);
        hr_rank *restrict kept = self->ranks[side][seat];
        for (size_t i = 0, count = rows->count; i < count; i++) {
            kept[i] |= found[i] & (hr_rank) - (keys[i] == key);
        }
    }
}

enum { BOARD_SIZES = HR_MAX_BOARD + 1 };

/* `keys` has each row's sizes, as hand * BOARD_SIZES + board. */
static void rank_ragged_seat(const scorer *self, size_t seat, const uint8_t *keys) {
    const row_shape most = self->rows->shape;
    const size_t count = self->rows->count;
    const unsigned least = self->rows->ragged == RAGGED_BOARDS ? most.hand : 1;
    for (size_t side = 0; side < self->sides; side++) {
        memset(self->ranks[side][seat], 0, count * sizeof(hr_rank));
    }
    for (row_shape sizes = {most.hands, least, 0}; sizes.hand <= most.hand; sizes.hand++) {
        for (sizes.board = 0; sizes.board <= most.board; sizes.board++) {
            const uint8_t key = (uint8_t)(sizes.hand * BOARD_SIZES + sizes.board);
            row_shape counted = sizes;
            if (memchr(keys, key, count) == NULL) {
                continue;
            }
            if (scoring_for(self->game, HR_SIDE_HIGH, sizes.hand, sizes.board, &(hr_scoring){0}) &&
                (self->rows->ragged != RAGGED_BY_COUNT ||
                 (count_divides(self->format, cards_in_row(sizes), &counted) &&
                  counted.hand == sizes.hand))) {
                rank_one_size(self, seat, sizes, keys, key);
            } else if (sizes.hand < most.hand ||
                       !awaits_board(self->game, sizes.hand, sizes.board)) {
                for (size_t i = 0; i < count; i++) {
                    self->is_bad[i] |= keys[i] == key;
                }
            }
        }
    }
}

static void rank_ragged_rows(const scorer *self) {
    const row_shape shape = self->rows->shape;
    const size_t count = self->rows->count;
    uint8_t *restrict is_bad = self->is_bad;
    uint8_t boards[BATCH_ROWS];
    uint8_t hands[BATCH_ROWS]; /* the size that a row's hands must have, or 0 while any will do */
    count_cards(self, board_start(shape), shape.board, boards);
    memset(hands, self->rows->ragged == RAGGED_BOARDS ? (int)shape.hand : 0, count);
    for (size_t seat = 0; seat < shape.hands; seat++) {
        uint8_t keys[BATCH_ROWS];
        count_cards(self, seat * shape.hand, shape.hand, keys);
        for (size_t i = 0; i < count; i++) {
            is_bad[i] |= (keys[i] != 0) & (hands[i] != 0) & (keys[i] != hands[i]);
            hands[i] |= keys[i];
            keys[i] = (uint8_t)(keys[i] * BOARD_SIZES + boards[i]);
        }
        rank_ragged_seat(self, seat, keys);
    }
}

static void rank_any_rows(const scorer *self) {
    const batch *rows = self->rows;
    if (rows->ragged != EVEN_ROWS) {
        rank_ragged_rows(self);
    }
    if (rows->ragged != EVEN_ROWS ? self->format->allows_gaps : rank_even_rows(self)) {
        return;
    }
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        uint8_t *restrict is_bad = self->is_bad;
        const hr_rank *restrict ranks = self->ranks[HR_SIDE_HIGH][seat];
        for (size_t i = 0, count = rows->count; i < count; i++) {
            is_bad[i] |= ranks[i] == 0;
        }
    }
}

hr_rank rank_seat(hr_game game, hr_side side, const hr_ranker *ranker, const batch *rows,
                  size_t seat, size_t index) {
    hr_card cards[HR_MAX_HAND + HR_MAX_BOARD];
    hr_scoring scoring;
    hr_rank rank = 0;
    if (take_seat_cards(game, side, rows, seat, index, cards, &scoring)) {
        ranker->rows(&scoring, cards, 1, &rank);
    }
    return rank;
}

static void rank_checked_row(const scorer *self) {
    self->is_bad[0] = false;
    for (size_t side = 0; side < self->sides; side++) {
        for (size_t seat = 0; seat < self->rows->shape.hands; seat++) {
            self->ranks[side][seat][0] =
                rank_seat(self->game, (hr_side)side, self->ranker, self->rows, seat, 0);
        }
    }
}

bool score_batch(const row_format *format, const hr_kernel *kernel, const batch *rows,
                 batch_scores *out) {
    scorer self; /* too large to clear for one row */
    open_scorer(&self, format, kernel, rows, out);
    if (rows->is_checked) {
        rank_checked_row(&self);
    } else if (check_deck(&self)) {
        rank_whole_deals(&self);
    } else {
        rank_any_rows(&self);
    }
    for (size_t i = 0, count = rows->has_unread ? rows->count : 0; i < count; i++) {
        out->is_bad[i] |= rows->is_unread[i];
    }
    if (rows->shape.hands == 2 && !format->allows_gaps) {
        hr_judge_pairs(out->high[0], out->high[1], 1, rows->count, true, out->verdicts);
    }
    return memchr(out->is_bad, 1, rows->count) == NULL;
}
