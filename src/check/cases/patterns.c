#include "check/cases/patterns.h"

enum {
    FLUSH_CARDS = 5,
    MOST_PATTERNS = 73775 + 10725, /* those of seven cards in joker */
    TRIES = 6                      /* at choosing a rival's suits */
};

static uint64_t faces_of(const hr_card *cards, size_t count) {
    uint64_t faces = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t copies = faces & hr_cards_of_face(hr_face(cards[i]));
        faces |= copies << 1 | hr_card_bit(hr_make_card(hr_face(cards[i]), 0));
    }
    return faces;
}

static unsigned longest_suit(uint64_t cards) {
    unsigned longest = 0;
    for (unsigned suit = 1; suit < HR_SUITS; suit++) {
        if (hr_count_cards(cards & hr_cards_of_suit(suit)) >
            hr_count_cards(cards & hr_cards_of_suit(longest))) {
            longest = suit;
        }
    }
    return longest;
}

/* How many cards of a suit make a flush beside so many wild ones. Four of those always make five of
 * a kind instead. */
static unsigned flush_length(unsigned wilds) {
    return wilds < HR_SUITS ? FLUSH_CARDS - wilds : HR_FACES;
}

/* The faces of the flush among these cards, without the wild ones, or 0. */
static uint64_t flush_faces(uint64_t cards, uint64_t wild) {
    const uint64_t faces = (cards & ~wild) >> longest_suit(cards & ~wild) & hr_cards_of_suit(0);
    return hr_count_cards(faces) >= flush_length(hr_count_cards(cards & wild)) ? faces : 0;
}

/* Draws a card of `suits` for each of `faces`, and the rest of `count` from the other suits. False
 * if they are not all left. */
static bool draw_faces(uint64_t stub, uint64_t faces, uint64_t suits, hr_card *cards, size_t count,
                       hr_random *random) {
    for (size_t i = 0; i < count; i++, faces &= faces - 1) {
        const uint64_t wished =
            faces != 0 ? hr_cards_of_face(hr_face(hr_bottom_card(faces))) & suits : ~suits;
        if ((stub & wished) == 0) {
            return false;
        }
        cards[i] = draw_wished(&stub, wished, random);
    }
    shuffle_cards(cards, count, random);
    return faces == 0;
}

static hr_rank rank_of(const hr_scoring *scoring, const hr_card *hand) {
    return rank_beside(scoring, hand, hand + scoring->hand);
}

/* Beside a wild card, a pair could outrank the flush that the hand is meant to have. */
static bool reaches_its_entry(const pattern_list *list, const hand_pattern *made) {
    const size_t width = hand_width(list->scoring);
    const uint64_t flush = flush_faces(hr_card_set(made->cards, width), list->wild);
    if (!made->is_flush) {
        return flush == 0;
    }
    const uint64_t repeats = faces_of(made->cards, width) & ~(hr_cards_of_suit(0) | list->wild);
    return flush == (made->faces & ~list->wild) && (repeats == 0 || flush == made->faces);
}

static void add_pattern(pattern_list *to, uint64_t faces, bool is_flush, hr_random *random) {
    const uint64_t deck = hr_deck_cards(rules_in(to->scoring));
    const uint64_t suits =
        is_flush ? hr_cards_of_suit(hr_random_below(random, HR_SUITS)) | to->wild : deck;
    hand_pattern *made = &to->sorted[to->count++];
    *made = (hand_pattern){.faces = faces, .is_flush = is_flush};
    do {
        draw_faces(deck, faces, suits, made->cards, hand_width(to->scoring), random);
    } while (!reaches_its_entry(to, made));
    made->rank = rank_of(&to->scoring, made->cards);
    to->flush_sets += is_flush;
}

/* Adds the patterns that go on from these `count` faces with `face` or higher ones. The jokers are
 * one more face, above the ace. */
// NOLINTNEXTLINE(misc-no-recursion): fourteen deep
static void add_patterns_from(pattern_list *to, uint64_t faces, size_t count, unsigned face,
                              hr_random *random) {
    const size_t width = hand_width(to->scoring);
    const unsigned in_deck =
        hr_count_cards(hr_deck_cards(rules_in(to->scoring)) & hr_cards_of_face(face));
    if (in_deck == 0) {
        if (count == width) {
            add_pattern(to, faces, false, random);
        }
        const uint64_t natural = faces & ~to->wild;
        if (hr_count_cards(natural) >= flush_length(hr_count_cards(faces & to->wild)) &&
            (natural & ~hr_cards_of_suit(0)) == 0) {
            add_pattern(to, faces, true, random);
        }
        return;
    }
    for (size_t copies = 0; copies <= in_deck && count + copies <= width; copies++) {
        const uint64_t added = ((UINT64_C(1) << copies) - 1) << HR_SUITS * face;
        add_patterns_from(to, faces | added, count + copies, face + 1, random);
    }
}

/* No two patterns are equal in this, so every qsort gives the same order. */
static int best_first(const void *a, const void *b) {
    const hand_pattern *one = a;
    const hand_pattern *other = b;
    if (one->rank != other->rank) {
        return one->rank - other->rank;
    }
    return one->faces != other->faces ? (one->faces > other->faces) - (one->faces < other->faces)
                                      : one->is_flush - other->is_flush;
}

pattern_list list_patterns(hr_scoring scoring, uint64_t seed) {
    pattern_list list = {.scoring = scoring,
                         .wild = wild_cards(scoring),
                         .sorted = malloc(MOST_PATTERNS * sizeof *list.sorted)};
    if (list.sorted != NULL) {
        hr_random random = hr_random_stream(seed, 0);
        add_patterns_from(&list, 0, 0, hr_face(scoring.order->lowest_card), &random);
        qsort(list.sorted, list.count, sizeof *list.sorted, best_first);
    }
    return list;
}

typedef struct {
    const pattern_list *list;
    const hr_card *hand;
    bool needs_other_entry;
    hr_random *random;
    uint64_t cards, faces, flush; /* of the hand */
    unsigned suit;                /* its longest */
    uint64_t faces_left;          /* in the rest of the deck */
} rival_search;

/* A quick test, which most patterns fail. */
static bool is_within_reach(const rival_search *of, const hand_pattern *rival) {
    const hr_scoring *scoring = &of->list->scoring;
    if (scoring->board == 0) {
        return (rival->faces & ~of->faces_left) == 0;
    }
    uint64_t lacking = rival->faces & ~(rival->is_flush ? of->cards >> of->suit : of->faces);
    for (size_t i = 0; i < scoring->hand; i++) {
        lacking &= lacking - 1;
    }
    return lacking == 0;
}

/* Divides the hand into Black's cards and a board that serves the rival, and takes the faces that
 * it gives out of `needed`. False if too few cards serve. */
static bool share_board(const rival_search *of, uint64_t *needed, uint64_t suits, hr_card *pair) {
    const hr_scoring *scoring = &of->list->scoring;
    hr_card *board = pair + 2 * scoring->hand;
    size_t free_places = hand_width(*scoring) - hr_count_cards(*needed);
    size_t on_board = 0;
    for (size_t i = 0; i < hand_width(*scoring); i++) {
        const hr_card card = of->hand[i];
        const uint64_t copies = *needed & hr_cards_of_face(hr_face(card));
        const bool in_suits = (suits & hr_card_bit(card)) != 0;
        if (on_board < scoring->board && (in_suits ? copies != 0 : free_places > 0)) {
            board[on_board++] = card;
            *needed ^= in_suits ? copies & -copies : 0;
            free_places -= !in_suits;
        } else if (i - on_board < scoring->hand) {
            pair[i - on_board] = card;
        } else {
            return false;
        }
    }
    return true;
}

static bool shares_an_entry(const rival_search *of, const hr_card *white) {
    const size_t width = hand_width(of->list->scoring);
    return faces_of(white, width) == of->faces ||
           (of->flush != 0 && flush_faces(hr_card_set(white, width), of->list->wild) == of->flush);
}

static bool deal_rival(const rival_search *of, const hand_pattern *rival, hr_card *pair) {
    const hr_scoring *scoring = &of->list->scoring;
    const uint64_t deck = hr_deck_cards(rules_in(*scoring));
    for (unsigned tries = 0; tries < TRIES; tries++) {
        const unsigned suit = scoring->board > 0 ? of->suit : (of->suit + 1 + tries) % HR_SUITS;
        const uint64_t suits = rival->is_flush ? hr_cards_of_suit(suit) | of->list->wild : deck;
        uint64_t needed = rival->faces;
        hr_card white[HR_MAX_CARDS];
        if (share_board(of, &needed, suits, pair) &&
            draw_faces(deck & ~of->cards, needed, suits, pair + scoring->hand, scoring->hand,
                       of->random)) {
            copy_hand(*scoring, pair, 1, white);
            if (rank_of(scoring, white) == rival->rank &&
                !(of->needs_other_entry && shares_an_entry(of, white))) {
                return true;
            }
        }
    }
    return false;
}

/* Tries up to `count` patterns, from this one on in steps of 1 or -1. */
static bool deal_first_rival(const rival_search *of, size_t first, size_t count, ptrdiff_t step,
                             hr_card *pair) {
    for (size_t i = 0; i < count; i++) {
        const hand_pattern *rival = &of->list->sorted[(ptrdiff_t)first + (ptrdiff_t)i * step];
        if (is_within_reach(of, rival) && deal_rival(of, rival, pair)) {
            return true;
        }
    }
    return false;
}

static size_t count_better(const pattern_list *list, unsigned rank) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (list->sorted[middle].rank < rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void deal_any_rival(const rival_search *of, hr_card *pair) {
    const hr_scoring *scoring = &of->list->scoring;
    const uint64_t stub = hr_deck_cards(rules_in(*scoring)) & ~of->cards;
    memcpy(pair, of->hand, scoring->hand);
    draw_faces(stub, 0, 0, pair + scoring->hand, scoring->hand, of->random);
    memcpy(pair + 2 * scoring->hand, of->hand + scoring->hand, scoring->board);
}

rivals find_rivals(const pattern_list *list, const hr_card *hand, bool needs_other_entry,
                   hr_random *random) {
    const size_t width = hand_width(list->scoring);
    rival_search search = {.list = list,
                           .hand = hand,
                           .needs_other_entry = needs_other_entry,
                           .random = random,
                           .cards = hr_card_set(hand, width),
                           .faces = faces_of(hand, width),
                           .faces_left = hr_deck_cards(rules_in(list->scoring))};
    search.flush = flush_faces(search.cards, list->wild);
    search.suit = longest_suit(search.cards & ~list->wild);
    for (size_t i = 0; i < width; i++) {
        const uint64_t face = hr_cards_of_face(hr_face(hand[i]));
        search.faces_left &= ~face | (search.faces_left & face) >> 1;
    }

    const unsigned rank = rank_of(&list->scoring, hand);
    const size_t better = count_better(list, rank);
    const size_t not_worse = count_better(list, rank + 1);
    rivals found = {.count = 1};
    if (deal_first_rival(&search, better, not_worse - better, 1, found.pairs[0])) {
        return found;
    }
    found.count = deal_first_rival(&search, better - 1, better, -1, found.pairs[0]);
    found.count +=
        deal_first_rival(&search, not_worse, list->count - not_worse, 1, found.pairs[found.count]);
    if (found.count == 0) {
        deal_any_rival(&search, found.pairs[found.count++]);
    }
    return found;
}
