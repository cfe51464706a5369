#include "check/against/numbering.h"

#include "check/cases/classes.h"

#include <stdlib.h>

enum { MOST_USES = 4, CLASSES = HR_MOST_RANKS + 2 }; /* by rank; the last is for no low */

/* A number that a class was given. A first and a last hand lie far apart, so they seldom share a
 * card. */
typedef struct {
    uint64_t hands;
    int64_t number;         /* under note_numbers */
    asked_hand last, first; /* only the first has its score and rank */
} use;

/* Classes whose numbers are in order, best first. */
typedef struct {
    size_t length;
    uint16_t classes[CLASSES];
} chain;

struct numbering {
    hr_side side;
    use uses[CLASSES][MOST_USES]; /* the most frequent first */
    chain longest;                /* as find_longest_chain left it */
    /* For a class that was scored as if it had another category: a code for the two categories, or
     * else 0. Classes with the same code were misplaced together. */
    uint8_t moves[CLASSES];
};

numbering *new_numbering(hr_side side) {
    numbering *made = calloc(1, sizeof *made);
    if (made != NULL) {
        made->side = side;
    }
    return made;
}

static use *uses_of(numbering *of, hr_rank rank) {
    return of->uses[rank == HR_NO_LOW ? CLASSES - 1 : rank];
}

static inline void count_use(use *again, const hr_card *cards, uint64_t line) {
    again->hands++;
    again->last.line = line;
    memcpy(again->last.cards, cards, sizeof again->last.cards);
}

static void keep_most_frequent_first(use *uses, size_t counted) {
    if (uses[counted].hands > uses[0].hands) {
        const use overtaken = uses[0];
        uses[0] = uses[counted];
        uses[counted] = overtaken;
    }
}

void note_score(numbering *of, const asked_hand *hand) {
    use *uses = uses_of(of, hand->rank);
    for (size_t i = 0; i < MOST_USES; i++) {
        if (uses[i].hands == 0) {
            uses[i].first = *hand;
        }
        if (verdict_by_scores(&uses[i].first.score, &hand->score, true) == HR_TIE) {
            count_use(&uses[i], hand->cards, hand->line);
            keep_most_frequent_first(uses, i);
            return;
        }
    }
}

static void note_unusual_number(use *uses, const hr_card *cards, hr_rank rank, int64_t number,
                                uint64_t line) {
    for (size_t i = 0; i < MOST_USES; i++) {
        if (uses[i].hands == 0) {
            uses[i].number = number;
            uses[i].first =
                (asked_hand){.rank = rank, .line = line, .score = score_of_number(number)};
            memcpy(uses[i].first.cards, cards, sizeof uses[i].first.cards);
        }
        if (uses[i].number == number) {
            count_use(&uses[i], cards, line);
            keep_most_frequent_first(uses, i);
            return;
        }
    }
}

void note_numbers(numbering *of, const hr_card *rows, size_t width, const hr_rank *ranks,
                  const int64_t *numbers, size_t count, uint64_t first_line) {
    for (size_t i = 0; i < count; i++) {
        use *uses = uses_of(of, ranks[i]);
        if (uses[0].hands > 0 && uses[0].number == numbers[i]) {
            count_use(&uses[0], rows + i * width, first_line + i);
        } else {
            note_unusual_number(uses, rows + i * width, ranks[i], numbers[i], first_line + i);
        }
    }
}

static bool beats(const numbering *of, size_t winner, size_t loser, bool higher_wins) {
    return verdict_by_scores(&of->uses[winner][0].first.score, &of->uses[loser][0].first.score,
                             higher_wins) == HR_BLACK_WINS;
}

enum { ALL_CLASSES = 0 };

static bool is_reviewed(const numbering *of, size_t rank, unsigned move) {
    return of->uses[rank][0].hands > 0 && (move == ALL_CLASSES || of->moves[rank] == move);
}

/* Among the classes with this move, by patience sorting. Returns its length. Blaming only the
 * classes outside it keeps one misplaced class from being reported against the thousands that it
 * jumped over. */
static size_t find_longest_chain(numbering *of, bool higher_wins, unsigned move) {
    /* At first, for each length, the class that ends such a chain with most room left. */
    chain *ends = &of->longest;
    ends->length = 0;
    uint16_t previous[CLASSES] = {0};
    for (size_t rank = 1; rank < CLASSES; rank++) {
        if (!is_reviewed(of, rank, move)) {
            continue;
        }
        size_t low = 0;
        for (size_t high = ends->length; low < high;) {
            const size_t middle = (low + high) / 2;
            if (beats(of, ends->classes[middle], rank, higher_wins)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        previous[rank] = low > 0 ? ends->classes[low - 1] : 0;
        ends->classes[low] = (uint16_t)rank;
        ends->length += low == ends->length;
    }
    for (size_t at = ends->length; at > 1; at--) {
        ends->classes[at - 2] = previous[ends->classes[at - 1]];
    }
    return ends->length;
}

static bool share_a_card(const asked_hand *one, const asked_hand *other, size_t width) {
    for (size_t i = 0; i < width; i++) {
        if (memchr(other->cards, one->cards[i], width) != NULL) {
            return true;
        }
    }
    return false;
}

typedef struct {
    const numbering *numbers;
    bool higher_wins;
    const chain *kept;
    failure_log *log;
} review;

static void blame(const review *of, const use *black, const use *white) {
    wrong_answer what = {
        of->numbers->side, black->first, white->last,
        verdict_by_scores(&black->first.score, &white->first.score, of->higher_wins)};
    what.white.rank = white->first.rank;
    what.white.score = white->first.score;
    log_failure(of->log, &what);
}

static bool are_in_order(const review *of, const asked_hand *one, const asked_hand *other) {
    return verdict_by_scores(&one->score, &other->score, of->higher_wins) ==
           (one->rank < other->rank ? HR_BLACK_WINS : HR_WHITE_WINS);
}

/* Of the chain's classes that this number conflicts with, the farthest, since that shows what the
 * hand was taken for; or one of that category that the same deck can deal beside it. NULL if there
 * is no conflict. The walk starts at the place `at` and goes in steps of 1 or -1. */
static const use *find_rival(const review *of, const asked_hand *hand, size_t at, size_t step) {
    const hr_order *order = on_side(of->log->scoring, of->numbers->side).order;
    const use *found = NULL;
    bool can_be_dealt = false;
    for (; at < of->kept->length; at += step) {
        const use *rival = of->numbers->uses[of->kept->classes[at]];
        if (are_in_order(of, hand, &rival->first)) {
            break;
        }
        const bool fits = !share_a_card(hand, &rival->last, hand_width(of->log->scoring));
        if (fits || !can_be_dealt ||
            category_in(order, rival->first.rank) != category_in(order, found->first.rank)) {
            found = rival;
            can_be_dealt = fits;
        }
    }
    return found;
}

bool higher_numbers_win(numbering *of) {
    const size_t descending = find_longest_chain(of, true, ALL_CLASSES);
    return descending > find_longest_chain(of, false, ALL_CLASSES);
}

static uint8_t move_of(const review *of, const use *moved, const use *rival) {
    const hr_order *order = on_side(of->log->scoring, of->numbers->side).order;
    const unsigned from = category_in(order, moved->first.rank);
    const unsigned to = category_in(order, rival->first.rank);
    /* Classes that tie with one rival tie with each other, which says nothing new. */
    const bool ties = verdict_by_scores(&moved->first.score, &rival->first.score, true) == HR_TIE;
    return (uint8_t)(from != to && !ties ? from * HR_CATEGORY_COUNT + to : 0);
}

/* Blames the classes with this move that are out of order among themselves. */
static void review_classes(numbering *of, bool higher_wins, unsigned move, failure_log *log) {
    find_longest_chain(of, higher_wins, move);
    const chain *kept = &of->longest;
    const review check = {of, higher_wins, kept, log};
    const size_t most_uses = move == ALL_CLASSES ? MOST_USES : 1;
    for (size_t rank = 1, better = 0; rank < CLASSES; rank++) {
        const use *uses = of->uses[rank];
        const bool is_kept = better < kept->length && kept->classes[better] == rank;
        /* A class outside the chain has a rival there, or it would have made the chain longer. */
        for (size_t i = is_kept; is_reviewed(of, rank, move) && i < most_uses && uses[i].hands > 0;
             i++) {
            const use *rival = find_rival(&check, &uses[i].first, better - 1, (size_t)-1);
            if (rival == NULL) {
                rival = find_rival(&check, &uses[i].first, better + is_kept, 1);
            }
            blame(&check, rival != NULL ? &uses[i] : uses, rival != NULL ? rival : &uses[i]);
            if (move == ALL_CLASSES && i == 0 && rival != NULL) {
                of->moves[rank] = move_of(&check, uses, rival);
            }
        }
        better += is_kept;
    }
}

void check_numbering(numbering *of, failure_log *log) {
    const bool higher_wins = higher_numbers_win(of);
    review_classes(of, higher_wins, ALL_CLASSES, log);
    /* Flushes that all beat a full house may also be out of order among themselves. */
    for (unsigned move = 1; move < HR_CATEGORY_COUNT * HR_CATEGORY_COUNT; move++) {
        if (memchr(of->moves, (int)move, sizeof of->moves) != NULL) {
            review_classes(of, higher_wins, move, log);
        }
    }
}
