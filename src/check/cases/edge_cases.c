#include "check/cases/edge_cases.h"

#include "check/cases/classes.h"
#include "check/cases/deal_search.h"

#include <stdlib.h>

/* How many classes away to look for one that the same deck can deal. The 66 classes of three aces
 * all exclude each other. With a board or spare cards each try is a search, so they are fewer. */
enum { FARTHEST_EXACT = 100, FARTHEST_SEARCHED = 4 };

typedef struct {
    edge_cases made;
    size_t room;
    bool out_of_memory;
    hr_scoring scoring;
    hr_random random;
    /* The ranks that hands of this size can have, best first: 4824 of 7462 with seven cards. */
    hr_rank ranks[HR_MOST_RANKS];
    uint8_t fewest_wilds[HR_MOST_RANKS]; /* that each of those needs */
    size_t rank_count;
} dealer;

static void add_row(dealer *to, const hr_card *black, const hr_card *white, const hr_card *board) {
    const hr_scoring scoring = to->made.scoring;
    if (to->made.rows == to->room) {
        hr_card *grown = realloc(to->made.cards, (2 * to->room + 1) * pair_width(scoring));
        if (grown == NULL) {
            to->out_of_memory = true;
            return;
        }
        to->made.cards = grown;
        to->room = 2 * to->room + 1;
    }
    hr_card *row = to->made.cards + to->made.rows++ * pair_width(scoring);
    memcpy(row, black, scoring.hand);
    memcpy(row + scoring.hand, white, scoring.hand);
    memcpy(row + 2 * scoring.hand, board, scoring.board);
}

static void add_both_ways(dealer *to, const hr_card *pair) {
    const size_t hand = to->made.scoring.hand;
    add_row(to, pair, pair + hand, pair + 2 * hand);
    add_row(to, pair + hand, pair, pair + 2 * hand);
}

static bool add_hands(dealer *to, wanted_hand one, wanted_hand other) {
    hr_card pair[HR_MAX_PAIR_CARDS];
    if (!search_for_pair(&to->scoring, &one, &other, &to->random, pair)) {
        return false;
    }
    add_both_ways(to, pair);
    return true;
}

static wanted_hand wanted(const dealer *from, size_t place) {
    const hr_rank rank = from->ranks[place];
    return (wanted_hand){rank, &from->scoring.order->classes[rank], from->fewest_wilds[place]};
}

static bool add_classes(dealer *to, size_t one, size_t other) {
    return add_hands(to, wanted(to, one), wanted(to, other));
}

static bool needs_search(const dealer *of) {
    return of->scoring.board > 0 || of->scoring.hand != 5 || of->scoring.play != HR_PLAY_ANY_FIVE;
}

static unsigned wilds_in_deck(const dealer *of) {
    return hr_count_cards(wild_cards(of->scoring));
}

/* A search can leave a class with no neighbour, so each then also meets a hand dealt by chance. It
 * does so once for each number of wild cards that can make it. */
static void find_possible_ranks(dealer *to) {
    const hr_order *order = to->scoring.order;
    to->rank_count = 0;
    for (hr_rank rank = 1; rank <= order->ranks; rank++) {
        bool is_possible = false;
        for (unsigned wilds = wilds_in_deck(to) + 1; wilds-- > 0;) {
            hr_card pair[HR_MAX_PAIR_CARDS];
            const wanted_hand hand = {rank, &order->classes[rank], wilds};
            if (search_for_pair(&to->scoring, &hand, NULL, &to->random, pair)) {
                is_possible = true;
                to->ranks[to->rank_count] = rank;
                to->fewest_wilds[to->rank_count] = (uint8_t)wilds;
                if (needs_search(to)) {
                    add_both_ways(to, pair);
                }
            }
        }
        to->rank_count += is_possible;
    }
}

/* Each class meets the nearest worse one and the nearest better one that its deck allows. */
static void add_neighbours(dealer *to) {
    const size_t farthest = needs_search(to) ? FARTHEST_SEARCHED : FARTHEST_EXACT;
    bool met_the_one_above = true;
    for (size_t at = 0; at < to->rank_count; at++) {
        for (size_t up = 2; !met_the_one_above && up <= at && up <= farthest; up++) {
            met_the_one_above = add_classes(to, at - up, at);
        }
        size_t down = 1;
        while (at + down < to->rank_count && down <= farthest && !add_classes(to, at, at + down)) {
            down++;
        }
        met_the_one_above = down == 1;
    }
}

static void add_ties(dealer *to) {
    for (size_t at = 0; at < to->rank_count; at++) {
        for (wanted_hand hand = wanted(to, at); hand.wilds <= wilds_in_deck(to); hand.wilds++) {
            add_hands(to, hand, wanted(to, at));
        }
    }
}

/* Wheels, wrap-arounds, and the best and worst of each category. */
static bool is_landmark(const dealer *of, size_t at) {
    const wanted_hand hand = wanted(of, at);
    return at == 0 || at + 1 == of->rank_count ||
           wanted(of, at - 1).class->category != hand.class->category ||
           wanted(of, at + 1).class->category != hand.class->category ||
           is_wheel(of->scoring.order, hand.rank) || is_wrap_around(of->scoring.order, hand.rank);
}

static void add_landmarks(dealer *to) {
    for (size_t one = 0; one < to->rank_count; one++) {
        const size_t end = is_landmark(to, one) ? to->rank_count : 0;
        for (size_t other = one + 1; other < end; other++) {
            if (is_landmark(to, other)) {
                add_classes(to, one, other);
            }
        }
    }
}

static bool differ_in_last_card(const hr_class *one, const hr_class *other) {
    return one->category == other->category && first_difference(one, other) + 1 == one->size;
}

/* The best last kicker against the worst. Neighbours have tried the ones that lie close. */
static void add_last_kickers(dealer *to) {
    for (size_t first = 0, last = 0; first < to->rank_count; first = ++last) {
        while (last + 1 < to->rank_count &&
               differ_in_last_card(wanted(to, first).class, wanted(to, last + 1).class)) {
            last++;
        }
        if (last > first + 1) {
            add_classes(to, first, last);
        }
    }
}

/* A nine or a pair spoils a low. Both meet the worst low, the best, and each other. */
static void add_missed_lows(dealer *to) {
    static const hr_class nine_high = {HR_CATEGORY_HIGH_CARD, 5, {HR_EIGHT + 1, 2, 1, 0, HR_ACE}};
    static const hr_class paired = {HR_CATEGORY_PAIR, 5, {HR_ACE, HR_ACE, 2, 1, 0}};
    const wanted_hand misses[] = {{HR_NO_LOW, &nine_high, 0}, {HR_NO_LOW, &paired, 0}};
    for (size_t i = 0; i < HR_COUNT_OF(misses); i++) {
        add_hands(to, misses[i], wanted(to, to->rank_count - 1));
        add_hands(to, misses[i], wanted(to, 0));
    }
    add_hands(to, misses[0], misses[1]);
}

/* So far, the cards that play come first and in order. This adds each deal again, shuffled. */
static void add_shuffled(dealer *to) {
    const hr_scoring scoring = to->made.scoring;
    const size_t deals = to->made.rows / 2;
    for (size_t deal = 0; deal < deals; deal++) {
        const size_t row = 2 * deal + hr_random_below(&to->random, 2);
        hr_card pair[HR_MAX_PAIR_CARDS];
        memcpy(pair, to->made.cards + row * pair_width(scoring), pair_width(scoring));
        shuffle_cards(pair, scoring.hand, &to->random);
        shuffle_cards(pair + scoring.hand, scoring.hand, &to->random);
        shuffle_cards(pair + 2 * scoring.hand, scoring.board, &to->random);
        add_row(to, pair, pair + scoring.hand, pair + 2 * scoring.hand);
    }
}

edge_cases make_edge_cases(hr_scoring scoring) {
    dealer to = {.made = {.scoring = scoring}, .random = hr_random_stream(0, 0)};
    for (unsigned side = 0; side < hr_count_sides(rules_in(scoring)); side++) {
        to.scoring = on_side(scoring, (hr_side)side);
        find_possible_ranks(&to);
        add_neighbours(&to);
        add_ties(&to);
        add_landmarks(&to);
        add_last_kickers(&to);
        if (side == HR_SIDE_LOW) {
            add_missed_lows(&to);
        }
    }
    add_shuffled(&to);
    if (to.out_of_memory) {
        free(to.made.cards);
        return (edge_cases){.scoring = scoring};
    }
    return to.made;
}
