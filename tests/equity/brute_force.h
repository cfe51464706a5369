/* Equity the slow way: every deal, one at a time, scored by the reference. */
#ifndef HANDRANK_TESTS_EQUITY_BRUTE_FORCE_H
#define HANDRANK_TESTS_EQUITY_BRUTE_FORCE_H

#include "questions.h"

#include "check/reference/reference.h"

typedef struct {
    const question *q;
    size_t hand_size, board_size;
    hr_range ranges[SEATS];
    card_list hands[SEATS + 1]; /* the board comes after the last */
    double weight;
    hr_equity_result sums;
} brute_force;

static hr_categories brute_force_categories; /* of the last question */

/* Stores each player's part of one side's pot. False if nobody qualifies. */
static bool split_side(const brute_force *b, hr_side side, double *parts) {
    reference_score scores[SEATS];
    reference_score best = REFERENCE_NO_LOW;
    for (size_t seat = 0; seat < b->q->count; seat++) {
        hr_card cards[HR_MAX_CARDS];
        memcpy(cards, b->hands[seat].at, b->hand_size);
        memcpy(cards + b->hand_size, b->hands[b->q->count].at, b->board_size);
        scores[seat] = reference_score_best(b->q->game, side, cards, b->hand_size, b->board_size);
        best = scores[seat] > best ? scores[seat] : best;
    }
    int winners = 0;
    for (size_t seat = 0; seat < b->q->count; seat++) {
        winners += scores[seat] == best;
    }
    for (size_t seat = 0; best != REFERENCE_NO_LOW && seat < b->q->count; seat++) {
        parts[seat] = scores[seat] == best ? 1.0 / winners : 0;
    }
    return best != REFERENCE_NO_LOW;
}

static void count_part(double part, uint64_t *wins, uint64_t *ties) {
    *wins += part == 1;
    *ties += part > 0 && part < 1;
}

static void score_deal(brute_force *b, double weight) {
    const bool hi_lo = hr_rules_of(b->q->game)->hi_lo;
    double high[SEATS] = {0};
    double low[SEATS] = {0};
    split_side(b, HR_SIDE_HIGH, high);
    const double high_pot = hi_lo && split_side(b, HR_SIDE_LOW, low) ? 0.5 : 1;
    b->sums.deals++;
    b->weight += weight;
    for (size_t seat = 0; seat < b->q->count; seat++) {
        hr_player_equity *sum = &b->sums.players[seat];
        const double share = high[seat] * high_pot + low[seat] / 2;
        sum->equity += weight * share;
        const hr_rank rank = hr_eval_board(b->q->game, b->hands[seat].at, b->hand_size,
                                           b->hands[b->q->count].at, b->board_size);
        brute_force_categories.of[seat][hr_rank_category(b->q->game, rank)] += weight;
        count_part(share, &sum->wins, &sum->ties);
        if (hi_lo) {
            sum->high_equity += weight * high[seat] * high_pot;
            sum->low_equity += weight * low[seat] / 2;
            count_part(high[seat], &sum->high_wins, &sum->high_ties);
            count_part(low[seat], &sum->low_wins, &sum->low_ties);
        }
    }
}

static void fill_hands(brute_force *b, size_t seat, unsigned from, uint64_t dealt, double weight) {
    const hr_card lowest = hr_lowest_card(hr_rules_of(b->q->game));
    if (seat > b->q->count) {
        score_deal(b, weight);
        return;
    }
    card_list *hand = &b->hands[seat];
    if (hand->count == (seat < b->q->count ? b->hand_size : b->board_size)) {
        fill_hands(b, seat + 1, 0, dealt, weight);
        return;
    }
    for (unsigned card = from > lowest ? from : lowest; card < hr_deck_end(hr_rules_of(b->q->game));
         card++) {
        if ((dealt >> card & 1) == 0) {
            hand->at[hand->count++] = (hr_card)card;
            fill_hands(b, seat, card, dealt | UINT64_C(1) << card, weight);
            hand->count--;
        }
    }
}

static uint64_t set_of(const card_list *cards) {
    uint64_t set = 0;
    for (size_t i = 0; i < cards->count; i++) {
        set |= UINT64_C(1) << cards->at[i];
    }
    return set;
}

static void pick_combos(brute_force *b, size_t seat, uint64_t dealt, double weight) {
    if (seat == b->q->count) {
        fill_hands(b, 0, 0, dealt, weight);
        return;
    }
    for (size_t i = 0; i < b->ranges[seat].count; i++) {
        const hr_holding held = b->ranges[seat].at[i];
        if ((held.cards & dealt) == 0) {
            b->hand_size = b->hands[seat].count = hr_list_cards(held.cards, b->hands[seat].at);
            pick_combos(b, seat + 1, dealt | held.cards, weight * held.weight);
        }
    }
}

static void deal_ranges(brute_force *b, uint64_t dealt) {
    for (size_t seat = 0; seat < b->q->count; seat++) {
        const char *text = b->q->players[seat];
        assert_int_equal(hr_read_range(hr_rules_of(b->q->game), text, strlen(text), NULL, NULL,
                                       &b->ranges[seat], NULL),
                         HR_OK);
        hr_remove_blocked(&b->ranges[seat], dealt);
    }
    pick_combos(b, 0, dealt, 1);
    for (size_t seat = 0; seat < b->q->count; seat++) {
        hr_free_range(&b->ranges[seat]);
    }
}

static void deal_hands(brute_force *b, uint64_t dealt) {
    for (size_t seat = 0; seat < b->q->count; seat++) {
        const char *text = b->q->players[seat];
        const size_t known = strcspn(text, "x");
        card_list *hand = &b->hands[seat];
        assert_int_equal(
            hr_parse_game_cards(b->q->game, text, known, hand->at, HR_DECK, &hand->count, NULL),
            HR_OK);
        for (hr_card *card = hand->at; card < hand->at + hand->count; card++) {
            *card += *card == HR_JOKER && (dealt >> HR_JOKER & 1); /* the other one */
        }
        b->hand_size = hand->count + strlen(text) - known;
        dealt |= set_of(hand);
    }
    fill_hands(b, 0, 0, dealt, 1);
}

/* Omaha's players are ranges if the first has a weight. */
static hr_equity_result by_brute_force(const question *q) {
    brute_force b;
    const hr_sizes with_board = hr_rules_of(q->game)->with_board;
    memset(&b, 0, sizeof b);
    b.q = q;
    brute_force_categories = (hr_categories){0};
    b.board_size = with_board.most != 0 ? HR_MAX_BOARD : 0;
    b.hands[q->count] = q->board;
    const bool has_ranges = with_board.most == 2 || strchr(q->players[0], ':') != NULL;
    (has_ranges ? deal_ranges : deal_hands)(&b, set_of(&q->board) | set_of(&q->dead));
    for (size_t seat = 0; b.sums.deals > 0 && seat < q->count; seat++) {
        b.sums.players[seat].equity /= b.weight;
        for (size_t i = 0; i < HR_CATEGORY_COUNT; i++) {
            brute_force_categories.of[seat][i] /= b.weight;
        }
        b.sums.players[seat].high_equity /= b.weight;
        b.sums.players[seat].low_equity /= b.weight;
    }
    return b.sums;
}

static const hr_equity_options exactly = {.method = HR_METHOD_EXACT};

/* Returns whether there was a deal. */
static inline bool agrees_with_brute_force(question q) {
    const hr_equity_result wanted = by_brute_force(&q);
    if (wanted.deals == 0) {
        assert_int_equal(error_of(q, exactly).status, HR_ERROR_NO_DEAL);
        return false;
    }
    const hr_equity_result found = exact(q);
    assert_int_equal(found.deals, wanted.deals);
    for (size_t seat = 0; seat < SEATS; seat++) {
        const hr_player_equity *a = &found.players[seat];
        const hr_player_equity *b = &wanted.players[seat];
        assert_near(a->equity, b->equity, 1e-10);
        assert_near(a->high_equity, b->high_equity, 1e-10);
        assert_near(a->low_equity, b->low_equity, 1e-10);
        assert_true(a->standard_error == 0);
        assert_int_equal(a->wins, b->wins);
        assert_int_equal(a->ties, b->ties);
        assert_int_equal(a->high_wins, b->high_wins);
        assert_int_equal(a->high_ties, b->high_ties);
        assert_int_equal(a->low_wins, b->low_wins);
        assert_int_equal(a->low_ties, b->low_ties);
    }
    return true;
}

#endif
