/* The hands of each self-check.
 *
 * The reference is slow, and no game cares which suit is which. So of the up to 24 hands that
 * differ only by the names of their suits, the reference ranks one, and the kernels rank all. */
#include "check/self/self_check.h"

#include "check/cases/deal_search.h"
#include "check/reference/reference.h"
#include "check/self/checker.h"
#include "lib/core/combinations.h"

#include <handrank/cards.h>

enum { RENAMINGS = 24, DEALS_A_CHUNK = 250, SPOIL_ONE_IN = 16 };

typedef struct {
    uint8_t suit[RENAMINGS][HR_SUITS];
} renamings;

static hr_rank rank_by_reference(const hr_scoring *scoring, const hr_card *cards) {
    return reference_rank(scoring->game, scoring->side, cards, scoring->hand, scoring->board);
}

static renamings list_renamings(void) {
    renamings all;
    size_t count = 0;
    for (unsigned code = 0; code < 256; code++) {
        const uint8_t suit[] = {code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6};
        if ((1U << suit[0] | 1U << suit[1] | 1U << suit[2] | 1U << suit[3]) == 0xF) {
            memcpy(all.suit[count++], suit, sizeof suit);
        }
    }
    return all;
}

/* Swapping two suits that hold the same faces gives the same hand, so those must keep their order.
 */
static bool gives_a_new_hand(const uint8_t suit[HR_SUITS], const unsigned faces[HR_SUITS]) {
    for (unsigned i = 1; i < HR_SUITS; i++) {
        if (faces[i - 1] == faces[i] && suit[i - 1] > suit[i]) {
            return false;
        }
    }
    return true;
}

/* Does nothing unless the hand's suits are in descending order of their faces, which makes it the
 * one that stands for all its renamings. */
static void add_renamings(const renamings *all, checker *work, const hr_card *hand, size_t width,
                          hr_random *random) {
    unsigned faces[HR_SUITS] = {0};
    for (size_t i = 0; i < width; i++) {
        faces[hr_suit(hand[i])] |= 1U << hr_face(hand[i]);
    }
    if ((faces[0] < faces[1]) | (faces[1] < faces[2]) | (faces[2] < faces[3])) {
        return;
    }
    hr_card shuffled[HR_MAX_CARDS];
    memcpy(shuffled, hand, width);
    shuffle_cards(shuffled, width, random);
    const hr_rank expected = rank_by_reference(work->scoring, shuffled);
    for (size_t n = 0; n < RENAMINGS; n++) {
        if (gives_a_new_hand(all->suit[n], faces)) {
            hr_card renamed[HR_MAX_CARDS];
            for (size_t i = 0; i < width; i++) {
                renamed[i] = hr_make_card(hr_face(shuffled[i]), all->suit[n][hr_suit(shuffled[i])]);
            }
            add_to_batch(work, renamed, expected);
        }
    }
}

/* A chunk is the hands that have the same two lowest cards. */
static void add_hands_that_start_alike(const void *context, checker *work) {
    const size_t width = work->scoring->hand + work->scoring->board;
    hr_card hand[HR_DECK] = {work->chunk / HR_DECK, work->chunk % HR_DECK};
    if (hand[0] < work->scoring->order->lowest_card || hand[0] >= hand[1] ||
        hand[1] + width - 1 > HR_DECK) {
        return;
    }
    hr_random random = hr_random_stream(work->options->seed, work->chunk);
    hr_first_combination(hand + 2, width - 2, hand[1] + 1);
    do {
        add_renamings(context, work, hand, width, &random);
    } while (hr_next_combination(hand + 2, width - 2));
}

int check_every_hand(const hr_scoring *scoring, const check_options *options,
                     check_result *result) {
    const renamings all = list_renamings();
    const check_plan plan = {HR_DECK * HR_DECK, &all, add_hands_that_start_alike};
    return run_checkers(&plan, scoring, options, result);
}

/* Repeats a card, or puts any byte in its place. */
static void spoil(hr_card *cards, uint32_t width, hr_random *random) {
    const hr_card repeat = cards[hr_random_below(random, width)];
    const hr_card any = (hr_card)hr_random_next(random);
    cards[hr_random_below(random, width)] = any % 3 == 0 ? any : repeat;
}

/* Every other chunk deals all its hands onto the board of its first. */
static void add_dealt_hands(const void *context, checker *work) {
    const hr_scoring *scoring = work->scoring;
    const uint32_t width = scoring->hand + scoring->board;
    const uint64_t first = work->chunk * DEALS_A_CHUNK;
    const uint64_t left = *(const uint64_t *)context - first;
    const bool one_board =
        scoring->board > 0 && scoring->side == HR_SIDE_HIGH && work->chunk % 2 == 1;
    hr_random random = hr_random_stream(~work->options->seed, work->chunk);
    hr_card board[HR_MAX_BOARD];
    for (uint64_t i = 0; i < left && i < DEALS_A_CHUNK; i++) {
        hr_card cards[HR_MAX_CARDS];
        hr_deal(scoring->game, work->options->seed, first + i, width, 1, cards, NULL);
        if (i == 0) {
            memcpy(board, cards + scoring->hand, scoring->board);
        }
        if (hr_random_below(&random, SPOIL_ONE_IN) == 0) {
            spoil(cards, width, &random);
        }
        if (one_board) {
            memcpy(cards + scoring->hand, board, scoring->board);
        }
        add_to_batch(work, cards, rank_by_reference(scoring, cards));
    }
    check_batch(work, one_board ? board : NULL);
}

int check_dealt_hands(const hr_scoring *scoring, uint64_t deals, const check_options *options,
                      check_result *result) {
    const check_plan plan = {(deals + DEALS_A_CHUNK - 1) / DEALS_A_CHUNK, &deals, add_dealt_hands};
    return run_checkers(&plan, scoring, options, result);
}
