#include "rows/run/scores.h"

#include "lib/eval/verdict.h"

#include <string.h>

/* Ranks a seat's hands with the first `board` cards of the board. Returns how many are invalid. */
static size_t rank_seat(hr_game game, const hr_kernel *kernel, const batch *rows, size_t seat,
                        size_t board, hr_side side, hr_rank *ranks) {
    hr_scoring scoring;
    if (!scoring_for(game, side, rows->shape.hand, board, &scoring)) {
        memset(ranks, 0, rows->count * sizeof *ranks);
        return rows->count;
    }
    hr_columns own;
    own.upcoming =
        rows->upcoming != NULL ? rows->upcoming + seat % 2 * rows->count * HR_UPCOMING_BYTES : NULL;
    for (size_t i = 0; i < rows->shape.hand + board; i++) {
        own.at[i] = column_of_seat(rows, seat, i);
    }
    return kernel->rank->columns(&scoring, &own, rows->count, ranks);
}

static hr_rank *ranks_of(batch_scores *scores, hr_side side, size_t seat) {
    return side == HR_SIDE_LOW ? scores->low[seat] : scores->high[seat];
}

static hr_side last_side(hr_game game) {
    return hr_games[game].hi_lo ? HR_SIDE_LOW : HR_SIDE_HIGH;
}

size_t count_shared_cards(const hr_kernel *kernel, const batch *rows, size_t from, size_t to) {
    const hr_decoder *decoder = kernel->decode != NULL ? kernel->decode : &hr_scalar_decoder;
    hr_columns part;
    for (size_t i = 0; i < board_start(rows->shape); i++) {
        part.at[i] = column_at(rows, i) + from;
    }
    return decoder->count_shared(&part, rows->shape.hand, to - from);
}

/* The one-deck check, which also covers the hands that have no rank yet. */
static void find_repeats(hr_game game, const batch *rows, uint8_t *restrict is_bad) {
    const size_t count = rows->count;
    const hr_card lowest = hr_lowest_card(&hr_games[game]);
    for (size_t place = 0; place < cards_in_row(rows->shape); place++) {
        const hr_card *cards = column_at(rows, place);
        uint8_t is_repeat[BATCH_ROWS];
        for (size_t i = 0; i < count; i++) {
            /* A kernel has filled the columns, which the analyzer cannot see. */
            // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
            is_repeat[i] = (uint8_t) - (cards[i] < lowest);
        }
        for (size_t before = 0; before < place; before++) {
            const hr_card *others = column_at(rows, before);
            for (size_t i = 0; i < count; i++) {
                is_repeat[i] |= (uint8_t) - (cards[i] == others[i]);
            }
        }
        for (size_t i = 0; i < count; i++) {
            is_bad[i] |= is_repeat[i] & (cards[i] != HR_NO_CARD);
        }
    }
}

/* Returns whether every hand has a rank. */
static bool rank_even_rows(hr_game game, const hr_kernel *kernel, const batch *rows,
                           batch_scores *out) {
    size_t invalid = 0;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (hr_side side = HR_SIDE_HIGH; side <= last_side(game); side++) {
            invalid += rank_seat(game, kernel, rows, seat, rows->shape.board, side,
                                 ranks_of(out, side, seat));
        }
    }
    return invalid == 0;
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
static void rank_board_size(hr_game game, const hr_kernel *kernel, const batch *rows,
                            const uint8_t *boards, uint8_t board, batch_scores *out) {
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (hr_side side = HR_SIDE_HIGH; side <= last_side(game); side++) {
            _Alignas(64) hr_rank ranks[BATCH_ROWS];
            hr_rank *restrict kept = ranks_of(out, side, seat);
            rank_seat(game, kernel, rows, seat, board, side, ranks);
            for (size_t i = 0, count = rows->count; i < count; i++) {
                kept[i] |= ranks[i] & (hr_rank) - (boards[i] == board);
            }
        }
    }
}

static void rank_ragged_rows(const row_format *format, const hr_kernel *kernel, const batch *rows,
                             batch_scores *out) {
    const row_shape shape = rows->shape;
    uint8_t boards[BATCH_ROWS];
    measure_rows(rows, boards, out->is_bad);
    for (size_t seat = 0; seat < shape.hands; seat++) {
        for (hr_side side = HR_SIDE_HIGH; side <= last_side(format->game); side++) {
            memset(ranks_of(out, side, seat), 0, rows->count * sizeof(hr_rank));
        }
    }
    for (uint8_t board = 0; board <= shape.board; board++) {
        if (memchr(boards, board, rows->count) == NULL) {
            continue;
        }
        if (scoring_for(format->game, HR_SIDE_HIGH, shape.hand, board, &(hr_scoring){0})) {
            rank_board_size(format->game, kernel, rows, boards, board, out);
        } else if (shape.hand > 0 && !awaits_board(format->game, shape.hand, board)) {
            for (size_t i = 0; i < rows->count; i++) {
                out->is_bad[i] |= boards[i] == board;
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

bool score_batch(const row_format *format, const hr_kernel *kernel, const batch *rows,
                 batch_scores *out) {
    const bool are_pairs = rows->shape.hands == 2 && !format->annotating;
    memset(out->is_bad, 0, rows->count);
    if (rows->has_unread) {
        memcpy(out->is_bad, rows->is_unread, rows->count);
    }
    if (rows->is_ragged) {
        rank_ragged_rows(format, kernel, rows, out);
    }
    if (rows->is_ragged ? !format->annotating : !rank_even_rows(format->game, kernel, rows, out)) {
        find_unranked(rows, out);
    }
    if (format->one_deck && !rows->is_checked &&
        (!are_pairs || count_shared_cards(kernel, rows, 0, rows->count) > 0)) {
        find_repeats(format->game, rows, out->is_bad);
    }
    if (are_pairs) {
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
