/* From rows of deals to their winners: split into columns, check the deck, rank, compare. */
#include "lib/eval/winners.h"

#include "lib/core/tally.h"

#include <handrank/eval.h>
#include <string.h>

enum {
    BLOCK = 32,    /* the most rows that a kernel takes at a time here */
    STRETCH = 256, /* rows whose cards and ranks stay in the first-level cache */
    MOST_SEATS = HR_DECK / 2
};

static void find_winners(const hr_ranker *ranker, const hr_rank *const *ranks, size_t seats,
                         size_t rows, uint64_t *winners) {
    size_t row = ranker->winners != NULL ? ranker->winners(ranks, seats, rows, winners) : 0;
    for (; row < rows; row++) {
        hr_rank best = HR_NO_LOW - 1; /* worse than any rank, and never equal to one */
        for (size_t seat = 0; seat < seats; seat++) {
            const hr_rank rank = ranks[seat][row];
            best = rank != 0 && rank < best ? rank : best;
        }
        uint64_t mask = 0;
        for (size_t seat = 0; seat < seats; seat++) {
            mask |= (uint64_t)(ranks[seat][row] == best) << seat;
        }
        winners[row] = mask;
    }
}

void hr_find_winners(const hr_rank *const *ranks, size_t seats, size_t rows, uint64_t *winners) {
    find_winners(hr_fastest_kernel()->rank, ranks, seats, rows, winners);
}

void hr_rank_seats(const hr_ranker *ranker, const hr_scoring *scoring, const hr_columns *deals,
                   size_t seats, size_t rows, hr_rank *const *ranks) {
    const size_t done =
        ranker->seats != NULL ? ranker->seats(scoring, deals, seats, rows, ranks) : 0;
    for (size_t seat = 0; seat < seats && done < rows; seat++) {
        hr_columns own;
        own.upcoming = NULL;
        for (size_t i = 0; i < scoring->hand; i++) {
            own.at[i] = deals->at[seat * scoring->hand + i] + done;
        }
        for (size_t i = 0; i < scoring->board; i++) {
            own.at[scoring->hand + i] = deals->at[seats * scoring->hand + i] + done;
        }
        ranker->columns(scoring, &own, rows - done, ranks[seat] + done);
    }
}

static bool is_one_deck(const hr_columns *deals, size_t cards, hr_card lowest_card, size_t row) {
    uint64_t dealt = 0;
    for (size_t i = 0; i < cards; i++) {
        const hr_card card = deals->at[i][row];
        if (card < lowest_card || card >= HR_DECK || (dealt & hr_card_bit(card)) != 0) {
            return false;
        }
        dealt |= hr_card_bit(card);
    }
    return true;
}

/* Makes void each deal that has a card twice or one outside the deck, and returns their number. */
static size_t void_bad_deals(const hr_ranker *ranker, const hr_columns *deals, size_t cards,
                             hr_card lowest_card, size_t rows) {
    size_t bad = 0;
    size_t row = ranker->void_bad_deals != NULL
                     ? ranker->void_bad_deals(deals, cards, lowest_card, rows, &bad)
                     : 0;
    for (; row < rows; row++) {
        if (!is_one_deck(deals, cards, lowest_card, row)) {
            for (size_t i = 0; i < cards; i++) {
                deals->at[i][row] = UINT8_MAX;
            }
            bad++;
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
    const hr_decoder *decoder = kernel->decode != NULL ? kernel->decode : &hr_scalar_decoder;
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
    size_t invalid = 0;
    for (size_t done = 0; done < rows; done += STRETCH) {
        const size_t count = rows - done < STRETCH ? rows - done : STRETCH;
        split_deals(decoder, from, scoring->board, done, count, rows, &deals);
        const size_t padded = count + pad_rows(&deals, width, count);
        invalid +=
            void_bad_deals(kernel->rank, &deals, width, scoring->order->lowest_card, padded) -
            (padded - count);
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
        players <= MOST_SEATS && players * hand_count + board_count <= HR_DECK) {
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
