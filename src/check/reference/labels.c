/* Written to be checked by eye. A card's value is the printed one, and an ace is 14. */
#include "check/reference/labels.h"

#include <stdlib.h>
#include <string.h>

enum { KING = 13, ACE = 14 };

static int value_of(hr_card card) {
    return card / 4 + 2;
}

static int lowest_value(hr_game game) {
    return game == HR_GAME_SHORT_DECK || game == HR_GAME_SHORT_DECK_TRIPS ? 6 : 2;
}

static int count_value(const hr_card *cards, size_t count, int value) {
    int found = 0;
    for (size_t i = 0; i < count; i++) {
        found += value_of(cards[i]) == value;
    }
    return found;
}

static int count_suit(const hr_card *cards, size_t count, int suit) {
    int found = 0;
    for (size_t i = 0; i < count; i++) {
        found += cards[i] % 4 == suit;
    }
    return found;
}

/* A set of values has a bit for each. */
static unsigned values_in(const hr_card *cards, size_t count) {
    unsigned values = 0;
    for (size_t i = 0; i < count; i++) {
        values |= 1U << value_of(cards[i]);
    }
    return values;
}

/* The lowest straight is the ace and the deck's four lowest values. */
static unsigned straight_up_to(int top, int lowest) {
    return top == lowest + 3 ? 1U << ACE | 0xFU << lowest : 0x1FU << (top - 4);
}

/* The values of the best straight among these, or 0. */
static unsigned best_straight(unsigned values, int lowest) {
    for (int top = ACE; top >= lowest + 3; top--) {
        if ((straight_up_to(top, lowest) & ~values) == 0) {
            return straight_up_to(top, lowest);
        }
    }
    return 0;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void find_texture(reference_board *board) {
    const int lowest = lowest_value(board->game);
    board->same_face = board->same_suit = board->in_straight = 0;
    for (size_t i = 0; i < board->count; i++) {
        const hr_card card = board->cards[i];
        board->same_face =
            larger(board->same_face, count_value(board->cards, board->count, value_of(card)));
        board->same_suit =
            larger(board->same_suit, count_suit(board->cards, board->count, card % 4));
    }
    for (int top = ACE; top >= lowest + 3; top--) {
        const unsigned fitting =
            straight_up_to(top, lowest) & values_in(board->cards, board->count);
        board->in_straight = larger(board->in_straight, __builtin_popcount(fitting));
    }
}

static int best_first(const void *a, const void *b) {
    const struct reference_holding *one = a;
    const struct reference_holding *other = b;
    if (one->score != other->score) {
        return one->score > other->score ? -1 : 1;
    }
    return memcmp(one->cards, other->cards, 2);
}

static void list_holdings(reference_board *board) {
    struct reference_holding *holdings = board->holdings;
    size_t count = 0;
    hr_card cards[2 + HR_MAX_BOARD];
    memcpy(cards + 2, board->cards, board->count);
    for (cards[0] = 0; cards[0] < 52; cards[0]++) {
        for (cards[1] = 0; cards[1] < cards[0]; cards[1]++) {
            const reference_score score =
                reference_score_best(board->game, HR_SIDE_HIGH, cards, 2, board->count);
            if (score != REFERENCE_INVALID) {
                holdings[count++] = (struct reference_holding){score, {cards[0], cards[1]}, 0};
            }
        }
    }
    qsort(holdings, count, sizeof holdings[0], best_first);
    for (size_t i = count; i-- > 0;) {
        const bool ties_next = i + 1 < count && holdings[i + 1].score == holdings[i].score;
        holdings[i].next_worse = ties_next ? holdings[i + 1].next_worse : (uint16_t)(i + 1);
    }
    board->holding_count = count;
}

void reference_open_board(hr_game game, const hr_card *cards, size_t count,
                          reference_board *board) {
    const hr_card lowest = (hr_card)(4 * (lowest_value(game) - 2));
    const hr_card wheel[] = {51, lowest, lowest + 4, lowest + 8, lowest + 12};
    board->game = game;
    board->count = count;
    memcpy(board->cards, cards, count);
    board->alone = count == 5 ? reference_score_exactly(game, cards, 5) : REFERENCE_INVALID;
    board->lowest_straight = reference_score_exactly(game, wheel, 5);
    find_texture(board);
    list_holdings(board);
}

static int copies_in_best_five(reference_score score, int value) {
    int copies = 0;
    for (int place = 0; place < 5; place++) {
        copies += reference_value_at(score, place) == value;
    }
    return copies;
}

/* NULL below a straight, and where the board is as good. */
static const char *five_card_hand(const reference_board *board, hr_category category,
                                  reference_score score) {
    if (score <= board->alone || board->same_face == 4) {
        return NULL;
    }
    switch (category) {
    case HR_CATEGORY_STRAIGHT_FLUSH:
        return "straight flush";
    case HR_CATEGORY_FOUR_OF_A_KIND:
        return "four of a kind";
    case HR_CATEGORY_FULL_HOUSE:
        return "full house";
    case HR_CATEGORY_FLUSH:
        return "flush";
    case HR_CATEGORY_STRAIGHT:
        return "straight";
    default:
        return NULL;
    }
}

static const char *name_pair(const reference_board *board, int value, bool is_pocket) {
    static const char *const pocket[] = {"overpair", "pocket pair below top", "third pair"};
    static const char *const with_board[] = {"top pair", "second pair", "third pair"};
    const int above = __builtin_popcount(values_in(board->cards, board->count) >> (value + 1));
    return above > 2 ? "low pair" : is_pocket ? pocket[above] : with_board[above];
}

const char *reference_made(const reference_board *board, const hr_card hole[2],
                           reference_score score) {
    const hr_category category = reference_category(board->game, score);
    if (five_card_hand(board, category, score) != NULL) {
        return five_card_hand(board, category, score);
    }
    const int first = value_of(hole[0]);
    const int second = value_of(hole[1]);
    const int of_first = copies_in_best_five(score, first);
    const int of_second = copies_in_best_five(score, second);
    if (category == HR_CATEGORY_THREE_OF_A_KIND && (of_first == 3 || of_second == 3)) {
        return first == second ? "set" : "trips";
    }
    if (category == HR_CATEGORY_TWO_PAIR && first != second && of_first == 2 && of_second == 2) {
        return "two pair";
    }
    if ((category == HR_CATEGORY_PAIR || category == HR_CATEGORY_TWO_PAIR) &&
        (of_first == 2 || of_second == 2)) {
        return name_pair(board, of_first == 2 ? first : second, first == second);
    }
    const int higher = larger(first, second);
    return higher == ACE ? "ace high" : higher == KING ? "king high" : "nothing";
}

/* Whether a hole card is among exactly so many cards of one suit. */
static bool holds_suit_of(const reference_board *board, const hr_card hole[2], int cards) {
    for (int suit = 0; suit < 4; suit++) {
        const int held = count_suit(hole, 2, suit);
        if (held > 0 && held + count_suit(board->cards, board->count, suit) == cards) {
            return true;
        }
    }
    return false;
}

/* The values that would give a best straight that needs a value which only the player holds. */
static int count_straight_outs(const reference_board *board, const hr_card hole[2]) {
    const int lowest = lowest_value(board->game);
    const unsigned on_board = values_in(board->cards, board->count);
    const unsigned held = values_in(hole, 2);
    int outs = 0;
    for (int value = lowest; value <= ACE; value++) {
        const unsigned public = on_board | 1U << value;
        outs += (best_straight(public | held, lowest) & ~public) != 0;
    }
    return outs;
}

const char *reference_draw(const reference_board *board, const hr_card hole[2],
                           reference_score score) {
    if (board->count == 5) {
        return "no draw";
    }
    const int outs = score < board->lowest_straight ? count_straight_outs(board, hole) : 0;
    if (holds_suit_of(board, hole, 4)) {
        return outs > 0 ? "combo draw" : "flush draw";
    }
    if (outs > 0) {
        return outs > 1 ? "straight draw" : "gutshot";
    }
    return board->count == 3 && holds_suit_of(board, hole, 3) ? "backdoor flush draw" : "no draw";
}

unsigned reference_nut_rank(const reference_board *board, const hr_card *hand, size_t hand_count,
                            reference_score score) {
    bool is_held[52] = {false};
    for (size_t i = 0; i < hand_count; i++) {
        is_held[hand[i]] = true;
    }
    unsigned better = 0;
    for (size_t i = 0; i < board->holding_count && board->holdings[i].score > score;) {
        const struct reference_holding *theirs = &board->holdings[i];
        const bool is_possible = !is_held[theirs->cards[0]] && !is_held[theirs->cards[1]];
        better += is_possible;
        i = is_possible ? theirs->next_worse : i + 1;
    }
    return 1 + better;
}

void reference_starting_hand(const hr_card hole[2], char name[4]) {
    static const char letters[] = "..23456789TJQKA";
    const int higher = larger(value_of(hole[0]), value_of(hole[1]));
    const int lower = value_of(hole[0]) + value_of(hole[1]) - higher;
    const char *suffix = higher == lower ? "" : hole[0] % 4 == hole[1] % 4 ? "s" : "o";
    memcpy(name, (char[]){letters[higher], letters[lower], suffix[0], '\0'}, 4);
}
