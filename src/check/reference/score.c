/* The rules of each game, written to be checked by eye. */
#include "check/reference/reference.h"

enum { ACE = 14, LOW_ACE = 1 }; /* other cards have their printed value, and a king is 13 */

enum {
    HIGH_CARD,
    PAIR,
    TWO_PAIR,
    THREE_OF_A_KIND,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    FOUR_OF_A_KIND,
    STRAIGHT_FLUSH,
    FIVE_OF_A_KIND
};

typedef struct {
    int size;
    int value[5];  /* sorted: more copies first, then higher first */
    int copies[5]; /* of each of those values */
    int suits;     /* how many different ones */
} sorted_hand;

static sorted_hand count_and_sort(const hr_card *cards, size_t count, int ace) {
    int copies[ACE + 1] = {0};
    int in_suit[4] = {0};
    sorted_hand hand = {0};
    for (size_t i = 0; i < count; i++) {
        const int value = cards[i] / 4 + 2;
        copies[value == ACE ? ace : value]++;
        hand.suits += in_suit[cards[i] % 4]++ == 0;
    }
    for (int n = 5; n >= 1; n--) {
        for (int value = ACE; value >= LOW_ACE; value--) {
            for (int i = 0; copies[value] == n && i < n; i++) {
                hand.value[hand.size] = value;
                hand.copies[hand.size++] = n;
            }
        }
    }
    return hand;
}

/* Compares by category, then card by card. */
static reference_score score_of(int category, const sorted_hand *hand) {
    reference_score score = category;
    for (int i = 0; i < 5; i++) {
        score = score * 16 + hand->value[i];
    }
    return score;
}

static int category_by_copies(const sorted_hand *hand) {
    switch (hand->copies[0]) {
    case 5:
        return FIVE_OF_A_KIND;
    case 4:
        return FOUR_OF_A_KIND;
    case 3:
        return hand->copies[3] == 2 ? FULL_HOUSE : THREE_OF_A_KIND;
    case 2:
        return hand->copies[2] == 2 ? TWO_PAIR : PAIR;
    default:
        return HIGH_CARD;
    }
}

static int category_of(const sorted_hand *hand) {
    if (category_by_copies(hand) != HIGH_CARD) {
        return category_by_copies(hand);
    }
    const bool straight = hand->value[0] - hand->value[4] == 4;
    if (hand->suits == 1) {
        return straight ? STRAIGHT_FLUSH : FLUSH;
    }
    return straight ? STRAIGHT : HIGH_CARD;
}

/* The ace counts as `low_ace` if that makes a straight, and as high otherwise. */
static sorted_hand with_ace_either_way(const hr_card *cards, int low_ace) {
    const sorted_hand low = count_and_sort(cards, 5, low_ace);
    const int category = category_of(&low);
    return category == STRAIGHT || category == STRAIGHT_FLUSH ? low : count_and_sort(cards, 5, ACE);
}

static reference_score score_high(const hr_card *cards) {
    const sorted_hand hand = with_ace_either_way(cards, LOW_ACE);
    return score_of(category_of(&hand), &hand);
}

static reference_score score_contest(const hr_card *cards) {
    const sorted_hand hand = count_and_sort(cards, 5, ACE);
    return score_of(category_of(&hand), &hand);
}

static reference_score score_razz(const hr_card *cards) {
    const sorted_hand hand = count_and_sort(cards, 5, LOW_ACE);
    return -score_of(category_by_copies(&hand), &hand);
}

static int swapped(int category, int a, int b) {
    return category == a ? b : category == b ? a : category;
}

/* Doing it twice gives the category back. */
static int in_short_deck_order(int category, bool trips_beat_straight) {
    category = swapped(category, FLUSH, FULL_HOUSE);
    return trips_beat_straight ? swapped(category, THREE_OF_A_KIND, STRAIGHT) : category;
}

static reference_score score_short_deck(const hr_card *cards, bool trips_beat_straight) {
    const sorted_hand hand = with_ace_either_way(cards, 5);
    return score_of(in_short_deck_order(category_of(&hand), trips_beat_straight), &hand);
}

hr_category reference_category(hr_game game, reference_score score) {
    int category = score >> 20;
    if (game == HR_GAME_SHORT_DECK || game == HR_GAME_SHORT_DECK_TRIPS) {
        category = in_short_deck_order(category, game == HR_GAME_SHORT_DECK_TRIPS);
    }
    return (hr_category)(HR_CATEGORY_HIGH_CARD + category);
}

int reference_value_at(reference_score score, int place) {
    return score >> 4 * (4 - place) & 15;
}

static reference_score score_badugi(const hr_card *cards, size_t count) {
    const sorted_hand hand = count_and_sort(cards, count, LOW_ACE);
    if (hand.copies[0] > 1 || hand.suits < hand.size) {
        return REFERENCE_INVALID;
    }
    const int missing_cards = 4 - hand.size;
    return -score_of(missing_cards, &hand);
}

static reference_score score_ace_to_six(const hr_card *cards) {
    const sorted_hand hand = count_and_sort(cards, 5, LOW_ACE);
    return -score_of(category_of(&hand), &hand);
}

/* A card that is missing has the value 0. */
static reference_score score_partial(const hr_card *cards, size_t count) {
    const sorted_hand hand = count_and_sort(cards, count, ACE);
    return count == 5 ? score_high(cards) : score_of(category_by_copies(&hand), &hand);
}

static bool is_wild(hr_game game, hr_card card) {
    return game == HR_GAME_DEUCES_WILD ? card / 4 + 2 == 2 : card >= 52;
}

/* Tries every face, from `least` up, for each card from `place` on. They take the first card's
 * suit, as no other could make a flush; and a copy of a card then makes a set, which is no flush.
 */
// NOLINTNEXTLINE(misc-no-recursion): at most four deep
static reference_score try_substitutes(hr_game game, hr_card *cards, size_t place, int least) {
    if (place == 5) {
        return score_high(cards);
    }
    reference_score best = REFERENCE_INVALID;
    for (int value = least; value <= ACE; value++) {
        cards[place] = (hr_card)(4 * (value - 2) + cards[0] % 4);
        const reference_score score = try_substitutes(game, cards, place + 1, value);
        const int category = score >> 20;
        const bool is_allowed = game != HR_GAME_BUG || value == ACE || category == STRAIGHT ||
                                category == FLUSH || category == STRAIGHT_FLUSH;
        best = is_allowed && score > best ? score : best;
    }
    return best;
}

static reference_score score_wild(hr_game game, const hr_card *cards) {
    hr_card naturals[5] = {0};
    size_t count = 0;
    for (size_t i = 0; i < 5; i++) {
        if (!is_wild(game, cards[i])) {
            naturals[count++] = cards[i];
        }
    }
    return try_substitutes(game, naturals, count, 2);
}

reference_score reference_score_exactly(hr_game game, const hr_card *cards, size_t count) {
    switch (game) {
    case HR_GAME_HIGH:
    case HR_GAME_HOLDEM:
    case HR_GAME_OMAHA:
    case HR_GAME_OMAHA8:
    case HR_GAME_STUD8:
        return score_high(cards);
    case HR_GAME_CONTEST:
        return score_contest(cards);
    case HR_GAME_DEUCE_TO_SEVEN:
        return -score_contest(cards);
    case HR_GAME_RAZZ:
        return score_razz(cards);
    case HR_GAME_SHORT_DECK:
        return score_short_deck(cards, false);
    case HR_GAME_SHORT_DECK_TRIPS:
        return score_short_deck(cards, true);
    case HR_GAME_BADUGI:
        return score_badugi(cards, count);
    case HR_GAME_JOKER:
    case HR_GAME_BUG:
    case HR_GAME_DEUCES_WILD:
        return score_wild(game, cards);
    case HR_GAME_ACE_TO_SIX:
        return score_ace_to_six(cards);
    case HR_GAME_PARTIAL:
        return score_partial(cards, count);
    }
    return REFERENCE_INVALID;
}

static reference_score score_eight_or_better(const hr_card *cards) {
    const sorted_hand hand = count_and_sort(cards, 5, LOW_ACE);
    return hand.copies[0] == 1 && hand.value[0] <= 8 ? score_razz(cards) : REFERENCE_NO_LOW;
}

static bool all_can_be_dealt(hr_game game, const hr_card *cards, size_t count) {
    const bool sixes_and_up = game == HR_GAME_SHORT_DECK || game == HR_GAME_SHORT_DECK_TRIPS;
    const int jokers = game == HR_GAME_JOKER ? 2 : game == HR_GAME_BUG ? 1 : 0;
    for (size_t i = 0; i < count; i++) {
        if (cards[i] >= 52 + jokers || (sixes_and_up && cards[i] / 4 + 2 < 6)) {
            return false;
        }
        for (size_t j = 0; j < i; j++) {
            if (cards[j] == cards[i]) {
                return false;
            }
        }
    }
    return true;
}

static bool may_play(hr_game game, int from_hand, int from_board, size_t count) {
    if (game == HR_GAME_PARTIAL) {
        return (size_t)from_hand == count;
    }
    if (game == HR_GAME_OMAHA || game == HR_GAME_OMAHA8) {
        return from_hand == 2 && from_board == 3;
    }
    return game == HR_GAME_BADUGI ? from_hand <= 4 : from_hand + from_board == 5;
}

reference_score reference_score_best(hr_game game, hr_side side, const hr_card *cards,
                                     size_t hand_count, size_t board_count) {
    const size_t count = hand_count + board_count;
    reference_score best = REFERENCE_INVALID;
    if (!all_can_be_dealt(game, cards, count)) {
        return best;
    }
    for (unsigned subset = 1; subset < 1U << count; subset++) {
        const int from_board = __builtin_popcount(subset >> hand_count);
        if (!may_play(game, __builtin_popcount(subset) - from_board, from_board, count)) {
            continue;
        }
        hr_card chosen[5] = {0};
        size_t size = 0;
        for (size_t i = 0; i < count; i++) {
            if (subset >> i & 1) {
                chosen[size++] = cards[i];
            }
        }
        const reference_score score = side == HR_SIDE_LOW
                                          ? score_eight_or_better(chosen)
                                          : reference_score_exactly(game, chosen, size);
        best = score > best ? score : best;
    }
    return best;
}
