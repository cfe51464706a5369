#include "rows/run/scores.h"

#include "lib/eval/verdict.h"

#include <string.h>

void open_batch(batch_storage *storage, batch *rows) {
    rows->count = 0;
    rows->cards.upcoming = NULL;
    for (size_t i = 0; i < HR_MAX_ROW_CARDS; i++) {
        rows->cards.at[i] = storage->at[i];
    }
}

/* Returns how many of the seat's hands are invalid. */
static size_t rank_seat(hr_game game, const hr_kernel *kernel, const batch *rows, size_t seat,
                        hr_side side, hr_rank *ranks) {
    const row_shape shape = rows->shape;
    hr_scoring scoring;
    if (!hr_make_scoring(game, side, shape.hand, shape.board, &scoring)) {
        memset(ranks, 0, rows->count * sizeof *ranks);
        return rows->count;
    }
    const char *upcoming = rows->cards.upcoming;
    hr_columns own;
    own.upcoming = upcoming != NULL ? upcoming + seat * rows->count * HR_UPCOMING_BYTES : NULL;
    for (size_t i = 0; i < shape.hand + shape.board; i++) {
        own.at[i] = column_of_seat(rows, seat, i);
    }
    return kernel->rank->columns(&scoring, &own, rows->count, ranks);
}

size_t count_shared_cards(const hr_kernel *kernel, const batch *rows, size_t from, size_t to) {
    const hr_decoder *decoder = kernel->decode != NULL ? kernel->decode : &hr_scalar_decoder;
    const hr_columns part = hr_columns_from(&rows->cards, board_start(rows->shape), from);
    return decoder->count_shared(&part, rows->shape.hand, to - from);
}

static void find_bad_rows(const batch *rows, batch_scores *out) {
    memset(out->is_bad, 0, rows->count);
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (size_t i = 0; i < rows->count; i++) {
            out->is_bad[i] |= out->high[seat][i] == 0;
        }
    }
}

bool score_batch(const row_format *format, const hr_kernel *kernel, const batch *rows,
                 batch_scores *out) {
    const bool hi_lo = hr_games[format->game].hi_lo;
    const bool are_pairs = rows->shape.hands == 2;
    size_t invalid = 0;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        invalid += rank_seat(format->game, kernel, rows, seat, HR_SIDE_HIGH, out->high[seat]);
        if (hi_lo) {
            rank_seat(format->game, kernel, rows, seat, HR_SIDE_LOW, out->low[seat]);
        }
    }
    if (are_pairs) {
        hr_judge_pairs(out->high[0], out->high[1], 1, rows->count, true, out->verdicts);
    }
    const bool breaks_deck =
        are_pairs && format->one_deck && count_shared_cards(kernel, rows, 0, rows->count) > 0;
    if (invalid == 0 && !breaks_deck) {
        return true;
    }
    find_bad_rows(rows, out);
    for (size_t i = 0; breaks_deck && i < rows->count; i++) {
        out->is_bad[i] |= count_shared_cards(kernel, rows, i, i + 1);
    }
    return false;
}

size_t compare_rows(const row_format *format, row_shape shape, const hr_card *cards, size_t count,
                    uint8_t *verdicts) {
    const hr_kernel *kernel = hr_fastest_kernel();
    const size_t width = cards_in_row(shape);
    batch_storage storage;
    batch_scores scores;
    batch rows;
    open_batch(&storage, &rows);
    rows.shape = shape;
    size_t invalid = 0;
    for (size_t done = 0; done < count; done += rows.count) {
        rows.count = count - done < BATCH_ROWS ? count - done : BATCH_ROWS;
        kernel->decode->split_rows(cards + done * width, (count - done) * width, width, width,
                                   rows.count, &rows.cards);
        const bool all_valid = score_batch(format, kernel, &rows, &scores);
        memcpy(verdicts + done, scores.verdicts, rows.count);
        for (size_t i = 0; !all_valid && i < rows.count; i++) {
            verdicts[done + i] |= scores.is_bad[i] ? HR_INVALID : 0;
            invalid += scores.is_bad[i];
        }
    }
    return invalid;
}
