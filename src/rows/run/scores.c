#include "rows/run/scores.h"

#include "lib/eval/verdict.h"
#include "lib/eval/winners.h"

#include <string.h>

_Static_assert((int)MAX_PLACES <= HR_MAX_DEAL_COLUMNS, "a kernel can check every batch");

/* A batch and its scores, as the library takes them. */
typedef struct {
    hr_game game;
    const hr_ranker *ranker;
    const batch *rows;
    size_t sides;
    hr_card *columns[MAX_PLACES];
    hr_rank *ranks[2][MAX_HANDS]; /* by side and seat */
    uint8_t *is_bad;
} scorer;

static void open_scorer(scorer *self, hr_game game, const hr_kernel *kernel, const batch *rows,
                        batch_scores *out) {
    self->game = game;
    self->ranker = kernel->rank;
    self->rows = rows;
    self->sides = 1U + hr_games[game].hi_lo;
    self->is_bad = out->is_bad;
    for (size_t place = 0; place < cards_in_row(rows->shape); place++) {
        self->columns[place] = column_at(rows, place);
    }
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        self->ranks[HR_SIDE_HIGH][seat] = out->high[seat];
        self->ranks[HR_SIDE_LOW][seat] = out->low[seat];
    }
}

static void clear_ranks(const batch *rows, hr_rank *const *ranks) {
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        memset(ranks[seat], 0, rows->count * sizeof(hr_rank));
    }
}

/* Ranks the hands with the first `board` cards of the board. Returns whether all have a rank. */
static bool rank_side(const scorer *self, hr_side side, size_t board, hr_rank *const *ranks) {
    const batch *rows = self->rows;
    const hr_seat_columns deals = {self->columns, rows->shape.hands, rows->shape.hand,
                                   rows->upcoming};
    hr_scoring scoring;
    if (!scoring_for(self->game, side, deals.hand, board, &scoring)) {
        clear_ranks(rows, ranks);
        return false;
    }
    return hr_rank_each_seat(self->ranker, &scoring, &deals, 0, rows->count, ranks) == 0;
}

size_t count_shared_cards(const hr_kernel *kernel, const batch *rows, size_t from, size_t to) {
    hr_columns part;
    for (size_t i = 0; i < board_start(rows->shape); i++) {
        part.at[i] = column_at(rows, i) + from;
    }
    return hr_decoder_of(kernel)->count_shared(&part, rows->shape.hand, to - from);
}

/* Sets `is_bad` for every row, and returns whether all pass. */
static bool check_one_deck(const scorer *self, bool has_gaps) {
    hr_deck_check deals =
        hr_deck_check_of(self->game, self->columns, cards_in_row(self->rows->shape));
    deals.has_gaps = has_gaps;
    return hr_find_bad_deals(self->ranker, &deals, self->rows->count, self->is_bad) == 0;
}

/* The quickest way, where seats share a board and every row is a whole deal. False if not. */
static bool rank_whole_deals(const scorer *self) {
    const batch *rows = self->rows;
    const row_shape shape = rows->shape;
    hr_scoring scoring;
    if (rows->is_checked || shape.board == 0 || cards_in_row(shape) > HR_MAX_ROW_CARDS ||
        !hr_make_scoring(self->game, HR_SIDE_HIGH, shape.hand, shape.board, &scoring) ||
        !check_one_deck(self, false)) {
        return false;
    }
    hr_columns deals;
    view_columns(rows, 0, cards_in_row(shape), &deals);
    deals.upcoming = rows->upcoming;
    for (size_t side = 0; side < self->sides; side++) {
        hr_make_scoring(self->game, (hr_side)side, shape.hand, shape.board, &scoring);
        hr_rank_seats(self->ranker, &scoring, &deals, shape.hands, rows->count, self->ranks[side]);
    }
    return true;
}

/* Returns whether every hand has a rank. */
static bool rank_even_rows(const scorer *self) {
    bool has_all = true;
    for (size_t side = 0; side < self->sides; side++) {
        has_all &= rank_side(self, (hr_side)side, self->rows->shape.board, self->ranks[side]);
    }
    return has_all;
}

/* Counts each row's board, and finds the rows with a gap in it or in a hand. */
static void measure_rows(const batch *rows, uint8_t *restrict boards, uint8_t *restrict is_bad) {
    const row_shape shape = rows->shape;
    const size_t count = rows->count;
    memset(boards, 0, count);
    for (uint8_t card = 0; card < shape.board; card++) {
        const hr_card *column = column_at(rows, board_start(shape) + card);
        for (size_t i = 0; i < count; i++) {
            is_bad[i] |= (column[i] != HR_NO_CARD) & (boards[i] != card);
            boards[i] += column[i] != HR_NO_CARD;
        }
    }
    for (size_t place = 0; place < board_start(shape); place++) {
        const hr_card *first = column_at(rows, place - place % shape.hand);
        const hr_card *column = column_at(rows, place);
        for (size_t i = 0; column != first && i < count; i++) {
            is_bad[i] |= (column[i] == HR_NO_CARD) != (first[i] == HR_NO_CARD);
        }
    }
}

/* Ranks all rows as if they had a board of this size, and keeps the ranks of those that do. Vectors
 * make that cheaper than sorting the rows. */
static void rank_board_size(const scorer *self, const uint8_t *boards, uint8_t board) {
    const size_t seats = self->rows->shape.hands;
    _Alignas(64) hr_rank room[MAX_HANDS][BATCH_ROWS];
    hr_rank *ranks[MAX_HANDS];
    for (size_t seat = 0; seat < seats; seat++) {
        ranks[seat] = room[seat];
    }
    for (size_t side = 0; side < self->sides; side++) {
        rank_side(self, (hr_side)side, board, ranks);
        for (size_t seat = 0; seat < seats; seat++) {
            hr_rank *restrict kept = self->ranks[side][seat];
            for (size_t i = 0, count = self->rows->count; i < count; i++) {
                kept[i] |= room[seat][i] & (hr_rank) - (boards[i] == board);
            }
        }
    }
}

static void rank_ragged_rows(const scorer *self) {
    const batch *rows = self->rows;
    const row_shape shape = rows->shape;
    uint8_t boards[BATCH_ROWS];
    measure_rows(rows, boards, self->is_bad);
    for (size_t side = 0; side < self->sides; side++) {
        clear_ranks(rows, self->ranks[side]);
    }
    for (uint8_t board = 0; board <= shape.board; board++) {
        if (memchr(boards, board, rows->count) == NULL) {
            continue;
        }
        if (scoring_for(self->game, HR_SIDE_HIGH, shape.hand, board, &(hr_scoring){0})) {
            rank_board_size(self, boards, board);
        } else if (shape.hand > 0 && !awaits_board(self->game, shape.hand, board)) {
            for (size_t i = 0; i < rows->count; i++) {
                self->is_bad[i] |= boards[i] == board;
            }
        }
    }
}

static void find_unranked(const batch *rows, batch_scores *out) {
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (size_t i = 0, count = rows->count; i < count; i++) {
            out->is_bad[i] |= out->high[seat][i] == 0;
        }
    }
}

static void rank_any_rows(const row_format *format, const scorer *self, batch_scores *out) {
    const batch *rows = self->rows;
    if (format->one_deck && !rows->is_checked) {
        check_one_deck(self, true);
    } else {
        memset(out->is_bad, 0, rows->count);
    }
    if (rows->is_ragged) {
        rank_ragged_rows(self);
    }
    /* In an annotation a hand may be out of the deal, or await its board. */
    if (rows->is_ragged ? !format->annotating : !rank_even_rows(self)) {
        find_unranked(rows, out);
    }
}

static void rank_uneven_rows(const scorer *self) {
    const batch *rows = self->rows;
    clear_ranks(rows, self->ranks[HR_SIDE_HIGH]);
    memset(self->is_bad, 0, rows->count);
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (size_t i = 0; i < rows->count; i++) {
            hr_card cards[HR_MAX_HAND + HR_MAX_BOARD];
            hr_scoring scoring;
            if (take_seat_cards(self->game, HR_SIDE_HIGH, rows, seat, i, cards, &scoring)) {
                self->ranker->rows(&scoring, cards, 1, &self->ranks[HR_SIDE_HIGH][seat][i]);
            }
        }
    }
}

bool score_batch(const row_format *format, const hr_kernel *kernel, const batch *rows,
                 batch_scores *out) {
    scorer self; /* too large to clear for one row */
    open_scorer(&self, format->game, kernel, rows, out);
    if (rows->is_checked && hr_takes_uneven_hands(&hr_games[format->game])) {
        rank_uneven_rows(&self);
    } else if (rows->shape.hands < 2 || !rank_whole_deals(&self)) {
        rank_any_rows(format, &self, out);
    }
    for (size_t i = 0, count = rows->has_unread ? rows->count : 0; i < count; i++) {
        out->is_bad[i] |= rows->is_unread[i];
    }
    if (rows->shape.hands == 2 && !format->annotating) {
        hr_judge_pairs(out->high[0], out->high[1], 1, rows->count, true, out->verdicts);
    }
    return memchr(out->is_bad, 1, rows->count) == NULL;
}

size_t compare_rows(const row_format *format, row_shape shape, const hr_card *cards, size_t count,
                    uint8_t *verdicts) {
    const hr_kernel *kernel = hr_fastest_kernel();
    const size_t width = cards_in_row(shape);
    batch_storage storage;
    batch_scores scores;
    batch rows;
    open_batch(&rows, storage.at[0], BATCH_ROWS);
    hr_columns columns;
    view_columns(&rows, 0, width, &columns);
    rows.shape = shape;
    size_t invalid = 0;
    for (size_t done = 0; done < count; done += rows.count) {
        rows.count = count - done < BATCH_ROWS ? count - done : BATCH_ROWS;
        kernel->decode->split_rows(cards + done * width, (count - done) * width, width, width,
                                   rows.count, &columns);
        const bool all_valid = score_batch(format, kernel, &rows, &scores);
        memcpy(verdicts + done, scores.verdicts, rows.count);
        for (size_t i = 0; !all_valid && i < rows.count; i++) {
            verdicts[done + i] |= scores.is_bad[i] ? HR_INVALID : 0;
            invalid += scores.is_bad[i];
        }
    }
    return invalid;
}
