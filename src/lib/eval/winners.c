/* From rows of deals to their winners: split into columns, check the deck, rank, compare. */
#include "lib/eval/winners.h"

#include "lib/core/tally.h"

#include <handrank/eval.h>
#include <string.h>

enum {
    BLOCK = 32,          /* every kernel is quick at a multiple of these rows */
    STRETCH = 256,       /* rows whose cards and ranks stay in the first-level cache */
    MOST_SEATS = HR_DECK /* in `partial` */
};

/* For up to STRETCH rows. The loops run along each seat's ranks, so that compilers vectorise them.
 */
static void find_winners_portably(const hr_rank *const *ranks, size_t seats, size_t first,
                                  size_t count, uint64_t *winners) {
    hr_rank best[STRETCH];
    for (size_t i = 0; i < count; i++) {
        best[i] = HR_NO_LOW - 1; /* worse than any rank, and never equal to one */
        winners[first + i] = 0;
    }
    for (size_t seat = 0; seat < seats; seat++) {
        for (size_t i = 0; i < count; i++) {
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a kernel stored them
            const hr_rank rank = ranks[seat][first + i];
            best[i] = (hr_rank)(rank - 1) < best[i] ? rank : best[i]; /* 0 wraps round */
        }
    }
    for (size_t seat = 0; seat < seats; seat++) {
        for (size_t i = 0; i < count; i++) {
            winners[first + i] |= (uint64_t)(ranks[seat][first + i] == best[i]) << seat;
        }
    }
}

static void find_winners(const hr_ranker *ranker, const hr_rank *const *ranks, size_t seats,
                         size_t rows, uint64_t *winners) {
    size_t row = ranker->winners != NULL ? ranker->winners(ranks, seats, 0, rows, winners) : 0;
    for (; row < rows; row += STRETCH) {
        find_winners_portably(ranks, seats, row, rows - row < STRETCH ? rows - row : STRETCH,
                              winners);
    }
}

void hr_find_winners(const hr_rank *const *ranks, size_t seats, size_t rows, uint64_t *winners) {
    find_winners(hr_fastest_kernel()->rank, ranks, seats, rows, winners);
}

size_t hr_rank_each_seat(const hr_ranker *ranker, const hr_scoring *scoring,
                         const hr_seat_columns *deals, size_t from, size_t to,
                         hr_rank *const *ranks) {
    const size_t hand = deals->hand;
    size_t invalid = 0;
    for (size_t seat = 0; seat < deals->seats && from < to; seat++) {
        hr_columns own;
        own.upcoming =
            deals->upcoming != NULL ? deals->upcoming + seat % 2 * to * HR_UPCOMING_BYTES : NULL;
        for (size_t i = 0; i < scoring->hand + scoring->board; i++) {
            own.at[i] = deals->at[(i < hand ? seat : deals->seats - 1) * hand + i] + from;
        }
        invalid += ranker->columns(scoring, &own, to - from, ranks[seat] + from);
    }
    return invalid;
}

void hr_rank_seats(const hr_ranker *ranker, const hr_scoring *scoring, const hr_columns *deals,
                   size_t seats, size_t rows, hr_rank *const *ranks) {
    const size_t done =
        ranker->seats != NULL ? ranker->seats(scoring, deals, seats, 0, rows, ranks) : 0;
    if (done < rows) {
        hr_rank_each_seat(ranker, scoring,
                          &(hr_seat_columns){deals->at, seats, scoring->hand, deals->upcoming},
                          done, rows, ranks);
    }
}

hr_deck_check hr_deck_check_of(hr_game game, hr_card *const *at, size_t columns) {
    return (hr_deck_check){at, columns, hr_lowest_card(&hr_games[game]),
                           hr_deck_end(&hr_games[game]) - 1, false};
}

static bool is_one_deck(const hr_deck_check *deals, size_t row) {
    uint64_t dealt = 0;
    for (size_t i = 0; i < deals->columns; i++) {
        const hr_card card = deals->at[i][row];
        if (card >= deals->lowest && card <= deals->highest && (dealt >> card & 1) == 0) {
            dealt |= UINT64_C(1) << card;
        } else if (card != HR_NO_CARD || !deals->has_gaps) {
            return false;
        }
    }
    return true;
}

size_t hr_find_bad_deals(const hr_ranker *ranker, const hr_deck_check *deals, size_t rows,
                         uint8_t *is_bad) {
    size_t row =
        ranker->find_bad_deals != NULL ? ranker->find_bad_deals(deals, 0, rows, is_bad) : 0;
    for (; row < rows; row++) {
        is_bad[row] = !is_one_deck(deals, row);
    }
    const bool has_bad = memchr(is_bad, 1, rows) != NULL; /* quicker than counting */
    size_t bad = 0;
    for (row = 0; has_bad && row < rows; row++) {
        bad += is_bad[row];
    }
    return bad;
}

/* Makes void each bad deal of the first `count`, and returns their number. The rest are padding. */
static size_t void_bad_deals(const hr_ranker *ranker, const hr_deck_check *deals, size_t count,
                             size_t padded) {
    uint8_t is_bad[STRETCH];
    const size_t bad = hr_find_bad_deals(ranker, deals, padded, is_bad) - (padded - count);
    for (size_t i = 0; bad > 0 && i < deals->columns; i++) {
        hr_card *column = deals->at[i];
        for (size_t row = 0; row < count; row++) {
            column[row] |= (hr_card)-is_bad[row];
        }
    }
    return bad;
}

/* Fills up the last block with bad deals, unless it has so few that they are quicker one by one. */
static size_t pad_rows(const hr_columns *deals, size_t cards, size_t rows) {
    const size_t padding = rows % BLOCK > 2 ? BLOCK - rows % BLOCK : 0;
    for (size_t i = 0; i < cards && padding > 0; i++) {
        memset(deals->at[i] + rows, UINT8_MAX, BLOCK);
    }
    return padding;
}

/* Fills the columns of `count` deals, from deal `done` on, of `rows` in all. */
static void split_deals(const hr_decoder *decoder, const hr_deal_rows *from, size_t board,
                        size_t done, size_t count, size_t rows, const hr_columns *deals) {
    const size_t width = from->hands_step;
    const size_t step = from->boards_step;
    decoder->split_rows(from->hands + done * width, (rows - done) * width, width, width, count,
                        deals);
    if (from->boards == NULL || board == 0) {
        return;
    }
    hr_columns rest;
    rest.upcoming = NULL;
    for (size_t i = 0; i < board; i++) {
        rest.at[i] =
            step == 0 ? memset(deals->at[width + i], from->boards[i], count) : deals->at[width + i];
    }
    if (step != 0) {
        decoder->split_rows(from->boards + done * step, (rows - done) * step, step, board, count,
                            &rest);
    }
}

size_t hr_judge_deal_rows(const hr_kernel *kernel, const hr_scoring *scoring,
                          const hr_deal_rows *from, size_t seats, size_t rows, uint64_t *winners,
                          hr_rank *ranks) {
    const hr_decoder *decoder = hr_decoder_of(kernel);
    const size_t width = seats * scoring->hand + scoring->board;
    _Alignas(64) hr_card columns[HR_MAX_ROW_CARDS][STRETCH + 64];
    _Alignas(64) hr_rank seat_ranks[MOST_SEATS][STRETCH];
    hr_columns deals = {0};
    hr_rank *by_seat[MOST_SEATS];
    for (size_t i = 0; i < width; i++) {
        deals.at[i] = columns[i];
    }
    for (size_t seat = 0; seat < seats; seat++) {
        by_seat[seat] = seat_ranks[seat];
    }
    const hr_deck_check check = hr_deck_check_of(scoring->game, deals.at, width);
    size_t invalid = 0;
    for (size_t done = 0; done < rows; done += STRETCH) {
        const size_t count = rows - done < STRETCH ? rows - done : STRETCH;
        split_deals(decoder, from, scoring->board, done, count, rows, &deals);
        const size_t padded = count + pad_rows(&deals, width, count);
        invalid += void_bad_deals(kernel->rank, &check, count, padded);
        hr_rank_seats(kernel->rank, scoring, &deals, seats, padded, by_seat);
        find_winners(kernel->rank, (const hr_rank *const *)by_seat, seats, count, winners + done);
        for (size_t seat = 0; ranks != NULL && seat < seats; seat++) {
            HR_UNROLL
            for (size_t i = 0; i < count; i++) {
                ranks[(done + i) * seats + seat] = seat_ranks[seat][i];
            }
        }
    }
    return invalid;
}

size_t hr_judge_deals(const hr_kernel *kernel, const hr_scoring *scoring, const hr_card *cards,
                      size_t seats, size_t rows, uint64_t *winners, hr_rank *ranks) {
    const hr_deal_rows whole = {.hands = cards,
                                .hands_step = seats * scoring->hand + scoring->board};
    return hr_judge_deal_rows(kernel, scoring, &whole, seats, rows, winners, ranks);
}

size_t hr_winners_batch(hr_game game, const hr_card *cards, size_t players, size_t hand_count,
                        size_t board_count, size_t rows, uint64_t *winners, hr_rank *ranks) {
    hr_scoring scoring;
    if (cards != NULL && winners != NULL && hr_has_one_winner(game) &&
        hr_make_scoring(game, HR_SIDE_HIGH, hand_count, board_count, &scoring) && players > 0 &&
        players <= MOST_SEATS && players * hand_count + board_count <= HR_MAX_ROW_CARDS) {
        return hr_judge_deals(hr_fastest_kernel(), &scoring, cards, players, rows, winners, ranks);
    }
    if (winners != NULL) {
        memset(winners, 0, rows * sizeof *winners);
    }
    if (ranks != NULL) {
        memset(ranks, 0, rows * players * sizeof *ranks);
    }
    return rows;
}
