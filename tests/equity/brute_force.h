/* Equity the slow way: every deal, one at a time, scored by the reference. */
#ifndef HANDRANK_TESTS_EQUITY_BRUTE_FORCE_H
#define HANDRANK_TESTS_EQUITY_BRUTE_FORCE_H

#include "questions.h"

#include "check/reference/reference.h"

typedef struct {
    const question *q;
    size_t hand_size, board_size;
    size_t combo_counts[SEATS]; /* if the game takes ranges */
    hr_combo combos[SEATS][HR_MAX_COMBOS];
    card_list hands[SEATS + 1]; /* the board comes after the last */
    double weight;
    hr_equity_result sums;
} brute_force;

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
    for (unsigned card = from > lowest ? from : lowest; card < HR_DECK; card++) {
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
    for (size_t i = 0; i < b->combo_counts[seat]; i++) {
        const hr_combo *combo = &b->combos[seat][i];
        b->hands[seat] = (card_list){{combo->cards[0], combo->cards[1]}, 2};
        if ((set_of(&b->hands[seat]) & dealt) == 0) {
            pick_combos(b, seat + 1, dealt | set_of(&b->hands[seat]), weight * combo->weight);
        }
    }
}

static void deal_ranges(brute_force *b, uint64_t dealt) {
    b->hand_size = 2;
    for (size_t seat = 0; seat < b->q->count; seat++) {
        const char *text = b->q->players[seat];
        assert_int_equal(hr_parse_range(b->q->game, text, strlen(text), b->combos[seat],
                                        HR_MAX_COMBOS, &b->combo_counts[seat], NULL),
                         HR_OK);
    }
    pick_combos(b, 0, dealt, 1);
}

static void deal_hands(brute_force *b, uint64_t dealt) {
    for (size_t seat = 0; seat < b->q->count; seat++) {
        const char *text = b->q->players[seat];
        const size_t known = strcspn(text, "x");
        card_list *hand = &b->hands[seat];
        assert_int_equal(hr_parse_cards(text, known, hand->at, HR_DECK, &hand->count, NULL), HR_OK);
        b->hand_size = hand->count + strlen(text) - known;
        dealt |= set_of(hand);
    }
    fill_hands(b, 0, 0, dealt, 1);
}

static hr_equity_result by_brute_force(const question *q) {
    brute_force b;
    const hr_sizes with_board = hr_rules_of(q->game)->with_board;
    memset(&b, 0, sizeof b);
    b.q = q;
    b.board_size = with_board.most != 0 ? HR_MAX_BOARD : 0;
    b.hands[q->count] = q->board;
    (with_board.most == 2 ? deal_ranges : deal_hands)(&b, set_of(&q->board) | set_of(&q->dead));
    for (size_t seat = 0; b.sums.deals > 0 && seat < q->count; seat++) {
        b.sums.players[seat].equity /= b.weight;
        b.sums.players[seat].high_equity /= b.weight;
        b.sums.players[seat].low_equity /= b.weight;
    }
    return b.sums;
}

#endif
