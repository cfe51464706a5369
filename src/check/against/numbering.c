#include "check/against/numbering.h"

#include "check/cases/classes.h"

#include <stdlib.h>

enum { MOST_USES = 4, CLASSES = HR_MOST_RANKS + 2 }; /* by rank; the last is for no low */

/* A number that a class was given. Hands come in ascending order, so a first and a last seldom
 * share a card. */
typedef struct {
    uint64_t hands;
    asked_hand first, last;
} use;

struct numbering {
    hr_side side;
    use uses[CLASSES][MOST_USES]; /* the most frequent first */
};

/* Classes whose numbers are in order, best first. */
typedef struct {
    size_t length;
    uint16_t classes[CLASSES];
} chain;

numbering *new_numbering(hr_side side) {
    numbering *made = calloc(1, sizeof *made);
    if (made != NULL) {
        made->side = side;
    }
    return made;
}

void note_score(numbering *of, const asked_hand *hand) {
    use *uses = of->uses[hand->rank == HR_NO_LOW ? CLASSES - 1 : hand->rank];
    for (size_t i = 0; i < MOST_USES; i++) {
        if (uses[i].hands == 0) {
            uses[i].first = *hand;
        }
        if (verdict_by_scores(&uses[i].first.score, &hand->score, true) == HR_TIE) {
            uses[i].last = *hand;
            if (++uses[i].hands > uses[0].hands) {
                const use overtaken = uses[0];
                uses[0] = uses[i];
                uses[i] = overtaken;
            }
            return;
        }
    }
}

static bool beats(const numbering *of, size_t winner, size_t loser, bool higher_wins) {
    return verdict_by_scores(&of->uses[winner][0].first.score, &of->uses[loser][0].first.score,
                             higher_wins) == HR_BLACK_WINS;
}

/* The longest one, by patience sorting. Blaming only the classes outside it keeps one misplaced
 * class from being reported against the thousands that it jumped over. */
static chain longest_chain(const numbering *of, bool higher_wins) {
    chain ends = {0}; /* for each length, the class that ends such a chain with most room left */
    uint16_t previous[CLASSES] = {0};
    for (size_t rank = 1; rank < CLASSES; rank++) {
        if (of->uses[rank][0].hands == 0) {
            continue;
        }
        size_t low = 0;
        for (size_t high = ends.length; low < high;) {
            const size_t middle = (low + high) / 2;
            if (beats(of, ends.classes[middle], rank, higher_wins)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        previous[rank] = low > 0 ? ends.classes[low - 1] : 0;
        ends.classes[low] = (uint16_t)rank;
        ends.length += low == ends.length;
    }
    for (size_t at = ends.length; at > 1; at--) {
        ends.classes[at - 2] = previous[ends.classes[at - 1]];
    }
    return ends;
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
    const hr_verdict answer =
        verdict_by_scores(&black->first.score, &white->last.score, of->higher_wins);
    log_failure(of->log, &(wrong_answer){of->numbers->side, black->first, white->last, answer});
}

static bool are_in_order(const review *of, size_t one, size_t other) {
    return one < other ? beats(of->numbers, one, other, of->higher_wins)
                       : beats(of->numbers, other, one, of->higher_wins);
}

/* A class outside the chain conflicts with a neighbour there, or it would have made the chain
 * longer. Of the classes it conflicts with, this is the nearest that one deck can deal beside it,
 * or else the nearest. `next` is the place of the first worse class. */
static const use *find_rival(const review *of, size_t rank, size_t next) {
    const chain *kept = of->kept;
    const bool too_good = next > 0 && !are_in_order(of, kept->classes[next - 1], rank);
    const size_t nearest = next - too_good;
    const asked_hand *hand = &of->numbers->uses[rank][0].first;
    for (size_t at = nearest; at < kept->length && !are_in_order(of, kept->classes[at], rank);
         at = too_good ? at - 1 : at + 1) {
        const use *rival = of->numbers->uses[kept->classes[at]];
        if (!share_a_card(hand, &rival->last, hand_width(of->log->scoring))) {
            return rival;
        }
    }
    return of->numbers->uses[kept->classes[nearest]];
}

bool check_numbering(const numbering *of, failure_log *log) {
    const chain rising = longest_chain(of, false);
    const chain falling = longest_chain(of, true);
    const bool higher_wins = falling.length > rising.length;
    const review check = {of, higher_wins, higher_wins ? &falling : &rising, log};
    size_t next = 0;
    for (size_t rank = 1; rank < CLASSES; rank++) {
        const use *uses = of->uses[rank];
        if (next < check.kept->length && check.kept->classes[next] == rank) {
            next++;
        } else if (uses[0].hands > 0) {
            blame(&check, uses, find_rival(&check, rank, next));
        }
        for (size_t i = 1; i < MOST_USES && uses[i].hands > 0; i++) {
            blame(&check, &uses[0], &uses[i]);
        }
    }
    return higher_wins;
}
